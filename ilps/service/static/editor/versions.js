// Two versions of some sentences: a table of their differences, and their trees side by side.

import { bdi, hint, html, span, table } from "../shared/dom.js";
import { drawTree, wordAt } from "../shared/tree.js";
import { readBlocks } from "./conllu.js";
import { compare } from "./differences.js";

/** @import { Status } from "../shared/answers.js" */
/** @import { Child } from "../shared/elements.js" */
/** @import { Block } from "./conllu.js" */
/** @typedef {{ title: string, conllu: string, statuses?: Status[] }} Version */

// Who set an arc, and how sure it is, would only distract from what differs.
const PLAIN = { name: "plain", colour: "#5b666e", dashes: null, mark: "" };
const DIFFERENT = { ...PLAIN, name: "different", colour: "#7a55a8" };
const WIDEST = 570;

export class Versions {
  /** @param {Version} left @param {Version} right */
  constructor(left, right) {
    this.sides = [left, right].map((side) => ({ ...side, blocks: readBlocks(side.conllu) }));
    const [a, b] = this.sides.map(({ blocks }) => blocks);
    this.hasBoth = a.length > 0 && b.length > 0;
    const { differences, words } = this.hasBoth ? compare(a, b) : compare([], []);
    this.differences = differences;
    this.words = words;
    this.text = (a.length ? a : b).map(({ text }) => text).join(" ");
  }

  table() {
    const rows = this.differences.map(({ word, name, values }) => [
      bdi(word),
      bdi(name),
      ...values.map((value) => (value ? html("mark", {}, bdi(value)) : span("quiet", "none"))),
    ]);
    const headings = ["Word", "What differs", ...this.sides.map(({ title }) => title)];
    if (rows.length) return table(headings, rows, { class: "differences" });
    return this.hasBoth && hint("The words, cells and comments are the same in both.");
  }

  trees() {
    const columns = this.sides.map(({ title, blocks, statuses }) => {
      const sentences = blocks.map((block, at) => this.#sentence(block, statuses?.[at]));
      const content = blocks.length
        ? sentences
        : html("p", { class: "empty quiet" }, "No sentence");
      return html("section", { "aria-label": title }, html("h3", {}, title), content);
    });
    return html("div", { class: "versions" }, columns);
  }

  /**
   * Drawn only when they are opened, since a list may have hundreds.
   * @param {Child} label
   */
  folded(label = "Trees", withTable = false) {
    const details = html("details", {}, html("summary", {}, label));
    const draw = () => details.append(html("div", {}, withTable && this.table(), this.trees()));
    details.addEventListener("toggle", draw, { once: true });
    return details;
  }

  /** @param {Block} block @param {Status} [status] */
  #sentence({ text, words }, status) {
    const drawn = words.map((row) => ({
      ...row,
      upos: row.cells.Tag,
      deprel: row.cells.Label,
      gloss: row.cells.Gloss,
      band: this.words.has(row) ? DIFFERENT : PLAIN,
      figure: `${row.id}`,
    }));
    const room = Math.min(WIDEST, innerWidth / 2);
    const tree = drawTree(drawn, { layout: "auto", room });
    for (const part of tree.querySelectorAll("[data-id]")) {
      part.classList.toggle("different", this.words.has(words[wordAt(part) - 1]));
    }
    const badge = status && html("span", { class: "badge", "data-status": status }, status);
    return [html("p", {}, bdi(text, "text"), " ", badge), html("div", { class: "scrolls" }, tree)];
  }
}
