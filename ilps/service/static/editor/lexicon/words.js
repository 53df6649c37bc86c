// Drawing the lexicon's list of words, and the uses of the chosen one.

import { bdi, hint, html, span } from "../../shared/dom.js";
import { counted, grouped } from "../../shared/format.js";
import { addressOf } from "../address.js";
import { NONE } from "../features.js";
import { columnName, passageItem, wordsOf } from "../passages.js";
import { tagsOf } from "./cells.js";

/** @import { Member, WordInContext } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */
/** @import { Row } from "./entries.js" */

export const HEADINGS = { upos: "Tag", lemma: "Lemma", feats: "Features" };

/** @param {string} cell */
const readable = (cell) => (cell === NONE ? "none" : cell.replaceAll("|", " "));

/** @param {Row} row @param {Member} member */
function cellOf(row, member) {
  const text = member === "upos" ? tagsOf(row).join(" ") : readable(row[member] ?? "");
  const kind = row.guessed.includes(member) ? "guess" : "user-set";
  return bdi(row.leftOpen?.includes(member) ? "left open" : text, kind);
}

/**
 * All that Enter would confirm, which the list and the pickers may have no room for.
 * @param {Row} row @param {Member[]} members
 */
export const wholeEntry = (row, members) => [
  bdi(row.form, "form"),
  members.map((member) =>
    html("span", {}, span("hint", `${HEADINGS[member]} `), cellOf(row, member)),
  ),
];

/** @param {Row} row @param {Member[]} members */
export function rowCells(row, members) {
  const cells = members.map((member) => html("td", { "data-member": member }, cellOf(row, member)));
  const title = `${counted(row.disagreeing, "use")} with another value`;
  const isSet = row.guessed.length < members.length;
  const mark = row.disagreeing ? html("b", { class: "disputed", title }, "≠") : isSet && "✓";
  return [
    html("td", { class: "mark user-set" }, mark),
    html("th", { scope: "row" }, bdi(row.form, "form"), row.gloss && bdi(row.gloss, "gloss")),
    html("td", { class: "number" }, grouped(row.count)),
    cells,
  ];
}

/** @param {View} view @param {Row} row */
export function usesOf(view, row) {
  const { form, gloss, count, uses, disagreements, disagreeing, shared } = row;
  /** @param {WordInContext[]} found @param {string} title */
  const list = (found, title) => {
    const places = found.map(({ sentence, word }) => ({ sentence, words: [word] }));
    const items = found.map((use, at) =>
      passageItem(use, {
        href: view.addressOf(places[at]),
        open: () => view.goThrough(title, places, at),
        words: [wordsOf(use, new Map([[use.word, ""]])), use.cells && differences(use.cells)],
      }),
    );
    return html("ol", { class: "passages" }, items);
  };
  const others = uses.filter(
    (use) =>
      !disagreements.some(({ sentence, word }) => sentence === use.sentence && word === use.word),
  );
  const search = addressOf(view.routes.name, "search", { pattern: patternOf(row) });
  return [
    html(
      "div",
      { class: "heading" },
      html("h2", {}, bdi(form, "form"), gloss && bdi(gloss, "gloss")),
      count > 0 &&
        html("a", { href: search }, count > 1 ? `All ${grouped(count)} uses` : "Its use"),
    ),
    shared.length > 0 &&
      hint("It follows the entry for this form, which holds whatever the gloss."),
    !count && hint("No word of the text has this form. It still teaches the models."),
    disagreeing > 0 &&
      html(
        "div",
        { id: "disagreements" },
        html(
          "h3",
          {},
          `You have set another value in ${counted(disagreeing, "use")}, where it stays`,
        ),
        list(disagreements, `Disagreements with “${form}”`),
      ),
    list(others, `Uses of “${form}”`),
  ];
}

/** @param {NonNullable<WordInContext["cells"]>} cells */
const differences = (cells) =>
  html(
    "p",
    { class: "disputed" },
    Object.entries(cells).map(([member, cell]) => [
      span("quiet", ` ${columnName(member)}: `),
      bdi(readable(cell)),
    ]),
  );

/** @param {Row} row */
function patternOf({ cells, gloss }) {
  const forms = cells.form.map(({ value }) => JSON.stringify(value)).join("|");
  return `pattern { X [form=${forms}, ${gloss ? `gloss=${JSON.stringify(gloss)}` : "!gloss"}] }`;
}
