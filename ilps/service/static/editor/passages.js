// Lists of sentences with some of their words marked, such as a search's matches.

import { bdi, button, html, span } from "../shared/dom.js";
import { grouped } from "../shared/format.js";
import { directionOf } from "../shared/typography.js";

/** @import { Passage } from "../shared/answers.js" */
/** @import { Child } from "../shared/elements.js" */

export const PAGE = 50;
/** The words that are shown on either side of a marked one. */
const CONTEXT = 8;

/** @type {Record<string, string>} */
const COLUMN_NAMES = {
  form: "spelling",
  upos: "tag",
  xpos: "own label",
  feats: "features",
  deprel: "label",
  misc: "MISC",
};

/** @param {string} column */
export const columnName = (column) => COLUMN_NAMES[column] ?? column;

/**
 * A cell as a person reads it. A head is shown as its word.
 * @param {Passage} passage @param {string} column @param {string} cell
 */
export function cellText({ forms }, column, cell) {
  if (cell === "_") return span("quiet", "none");
  if (column !== "head") return bdi(cell);
  return cell === "0" ? "the root" : [bdi(forms[Number(cell) - 1]), ` (${cell})`];
}

/**
 * The words around the marked ones, each of which has its name, tag and label below it.
 * @param {Passage} passage @param {Map<number, string>} marked Names, by the words' numbers.
 */
export function wordsOf({ forms, glosses, tags, deprels }, marked) {
  const places = [...marked.keys()].filter(Boolean);
  /** @param {number} id */
  const isShown = (id) => !places.length || places.some((at) => Math.abs(at - id) <= CONTEXT);
  const words = forms.map((form, at) => {
    if (!isShown(at + 1)) return (!at || isShown(at)) && span("quiet", "…");
    const name = marked.get(at + 1);
    const lines = [bdi(form, "form"), glosses[at] && bdi(glosses[at], "gloss")];
    if (name === undefined) return html("span", {}, lines);
    const cells = bdi([name && html("b", {}, `${name} `), `${tags[at]} ${deprels[at]}`], "cells");
    return html("mark", {}, lines, cells);
  });
  const dir = directionOf(forms.map((form) => ({ form })));
  return html("div", { class: "words", dir }, words);
}

/**
 * One line of a list. Its number opens the sentence in the editor.
 * @param {Pick<Passage, "number" | "status" | "translation">} passage
 * @param {{ href: string, open: () => unknown, words: Child, before?: Child, beside?: Child }} parts
 */
export function passageItem({ number, status, translation }, { href, open, words, ...parts }) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open();
  };
  const link = html("a", { href, onclick, title: "Open in the editor" }, `Sentence ${number}`);
  return html(
    "li",
    {},
    parts.before,
    html(
      "div",
      { class: "place" },
      link,
      html("span", { class: "badge", "data-status": status }, status),
    ),
    html("div", { class: "passage" }, words, translation && bdi(`‘${translation}’`, "hint")),
    parts.beside && html("div", { class: "beside" }, parts.beside),
  );
}

/** @param {number} offset @param {number} total @param {(offset: number) => unknown} turn */
export function pager(offset, total, turn) {
  if (total <= PAGE) return null;
  const last = Math.min(offset + PAGE, total);
  return html(
    "nav",
    { class: "actions pages", "aria-label": "Pages" },
    button("Earlier", () => turn(Math.max(0, offset - PAGE)), { disabled: !offset }),
    span("quiet", `${grouped(offset + 1)}–${grouped(last)} of ${grouped(total)}`),
    button("Later", () => turn(last), { disabled: last === total }),
  );
}
