// A tree in a frame that scrolls, with a note on the picked word below it.

import { bandOf } from "../shared/confidence.js";
import { button, html, replace, svg } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { drawTree, markPicked, SMALLEST_SCALE, wordAt } from "../shared/tree.js";
import { directionOf } from "../shared/typography.js";
import { isKept } from "./kept.js";
import { allowPicking } from "./picking.js";
import { describeWord } from "./votes.js";

/** @import { ParsedSentence, Word } from "../shared/answers.js" */
/** @import { Catalogue } from "./catalogue.js" */

export class Figure {
  /** As it is on the screen, without the marks of picking and comparing. */
  plainTree = svg("svg");
  /** @type {Set<number>} */
  #marked = new Set();

  /** @param {ParsedSentence} sentence @param {Catalogue} catalogue */
  constructor(sentence, catalogue) {
    this.catalogue = catalogue;
    this.sentence = sentence;
    this.frame = html("div", { class: "scrolls", dir: directionOf(sentence.words), tabindex: -1 });
    this.note = html("div", { class: "note", "aria-live": "polite" });
    this.element = html("div", { class: "figure" }, this.frame, this.note);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeNote());
  }

  /**
   * A tree that would look the same is left alone, with its focus and scroll position.
   * @param {string} layout
   */
  draw(layout) {
    const room = this.element.clientWidth;
    const words = this.sentence.words.map((word) => {
      const kept = isKept(this.sentence, word);
      const figure = kept ? "kept" : percent(word.confidence);
      return { ...word, kept, figure, band: bandOf(word.confidence) };
    });
    const tree = drawTree(words, { layout, room, added: this.sentence.enhanced });
    const narrowest = Number(tree.getAttribute("width")) * SMALLEST_SCALE;
    this.frame.classList.toggle("overflows", narrowest > room);
    if (this.plainTree.isEqualNode(tree)) return;
    this.plainTree = /** @type {SVGSVGElement} */ (tree.cloneNode(true));
    tree.style.minWidth = `${narrowest}px`;
    allowPicking(tree, words, (word, box) => this.#openNote(word, box));
    replace(this.frame, tree);
    replace(this.note);
    this.markDifferent(this.#marked);
  }

  /**
   * A tall tree's frame shrinks meanwhile, so that the note is in view and covers nothing.
   * @param {Word} word @param {Element} box
   */
  #openNote(word, box) {
    const close = button("×", () => this.#closeNote(), { class: "close", "aria-label": "Close" });
    replace(this.note, close, describeWord(this.sentence, word, this.catalogue));
    box.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #closeNote() {
    const box = /** @type {SVGElement | null} */ (this.frame.querySelector(".word.picked"));
    box?.focus({ preventScroll: true });
    markPicked(this.frame);
    replace(this.note);
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Set<number>} ids */
  markDifferent(ids) {
    this.#marked = ids;
    for (const part of this.frame.querySelectorAll("[data-id]")) {
      part.classList.toggle("different", ids.has(wordAt(part)));
    }
  }
}
