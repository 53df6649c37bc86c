// The sentence as a table, with a row for each word.

import { bandOf } from "../shared/confidence.js";
import { bdi, html, span } from "../shared/dom.js";
import { percent } from "../shared/format.js";

/** @import { ProjectSentence, ProjectWord } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

const ORDER = ["lemma", "upos", "feats", "head", "deprel"];

/** @param {ProjectSentence} sentence @param {Editor["widgets"]} widgets */
export function wordTable({ words }, widgets) {
  const shown = widgets.toSorted((a, b) => ORDER.indexOf(a.column) - ORDER.indexOf(b.column));
  const titles = ["No.", "Word", "Gloss", ...shown.map(({ title }) => title)];
  const rows = words.map((word) =>
    html(
      "tr",
      { class: "word", "data-id": word.id },
      html("td", { class: "number" }, word.id),
      html("th", { scope: "row" }, bdi(word.form, "form")),
      html("td", { class: "gloss" }, bdi(word.gloss)),
      shown.map(({ column }) => html("td", { "data-column": column }, cell(word, column, words))),
    ),
  );
  const headings = titles.map((title) => html("th", { scope: "col" }, title));
  const head = html("thead", {}, html("tr", {}, headings));
  return html("table", { role: "grid" }, head, html("tbody", {}, rows));
}

/** @param {ProjectWord} word @param {ProjectWord["guessed"][0]} column @param {ProjectWord[]} words */
function cell(word, column, words) {
  const value = word[column];
  if (value === null) return "…";
  if (column === "feats") return `${value}`.replaceAll("|", " ");
  if (column !== "head") return bdi(value);
  const odds = word.guessed.includes("head") && span("odds", percent(word.confidence));
  if (odds) odds.style.color = bandOf(word.confidence).colour;
  return [`${value} `, bdi(words[Number(value) - 1]?.form ?? "root"), " ", odds];
}
