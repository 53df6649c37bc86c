// A search's matches in context, with their groups.

import { bdi, button, hint, html, span } from "../../shared/dom.js";
import { counted, grouped } from "../../shared/format.js";
import { pager, passageItem, wordsOf } from "../passages.js";

/** @import { Match, SearchPage } from "../../shared/answers.js" */
/** @import { Child } from "../../shared/elements.js" */
/** @import { Search } from "./search.js" */

/** @param {number} count */
export const matches = (count) => `${grouped(count)} ${count === 1 ? "match" : "matches"}`;

/**
 * A match's id has its sentence and its words. 0 is the anchor, which is no word.
 * @param {string} id
 */
export function placeOf(id) {
  const [sentence, , words] = id.split(".");
  return { sentence, words: words.split("-").map(Number).filter(Boolean) };
}

/** @param {Search} search @param {Match} match @param {{ before?: Child, beside?: Child }} [parts] */
export function matchItem(search, match, parts) {
  const marked = new Map(Object.entries(match.nodes).map(([name, word]) => [word, name]));
  return passageItem(match, {
    href: search.view.addressOf(placeOf(match.id)),
    open: () => search.goThrough(match.id),
    words: wordsOf(match, marked),
    ...parts,
  });
}

/** @param {Search} search @param {SearchPage} page */
export function drawMatches(search, page) {
  const { offset, value, group, pattern } = search.state;
  const title = page.total
    ? `${matches(page.total)} in ${counted(page.sentences, "sentence")}`
    : "No match";
  const list = html(
    "section",
    { class: "panel" },
    html(
      "div",
      { class: "heading" },
      html("h2", { role: "status" }, title, value && [` with ${group} = `, bdi(value)]),
      page.total > 0 && button("Go through them in the editor", () => search.goThrough()),
    ),
    !page.total &&
      hint(
        page.pattern === pattern
          ? "Values must match whole, and capitals count: write upos=NOUN, and Case=Nom."
          : 'No word, lemma, morpheme or gloss is spelt so. For a part of a word, try pattern { X [form=re".*ab.*"] }.',
      ),
    html(
      "ol",
      { class: "passages" },
      page.matches.map((match) => matchItem(search, match)),
    ),
    pager(offset, page.total, (offset) => search.show({ offset })),
  );
  return [list, page.groups.length > 0 && drawGroups(search, page)];
}

/** @param {Search} search @param {SearchPage} page */
function drawGroups(search, { groups }) {
  /** @param {Child} label @param {string} value @param {number} [total] */
  const item = (label, value, total) =>
    html(
      "li",
      {},
      button([label, total && span("number", grouped(total))], () => search.show({ value }), {
        "aria-pressed": `${value === search.state.value}`,
      }),
    );
  return html(
    "aside",
    { class: "panel", id: "groups", "aria-label": "Groups" },
    html("h2", {}, "By ", html("code", {}, search.state.group)),
    html(
      "ul",
      {},
      item("All", ""),
      groups.map(({ value, total }) =>
        item(value === "_" ? span("quiet", "none") : bdi(value), value, total),
      ),
    ),
  );
}
