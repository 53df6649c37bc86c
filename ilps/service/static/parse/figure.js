// A tree in a frame that scrolls, with a note on the picked word below it.

import { button, html, replace } from "../shared/dom.js";
import { isKept } from "./kept.js";
import { allowPicking, unpick } from "./picking.js";
import { SMALLEST_SCALE, drawTree } from "../shared/tree.js";
import { directionOf } from "../shared/typography.js";
import { describeWord } from "./votes.js";

export class Figure {
  #drawn = null;
  #marked = new Set();

  constructor(sentence) {
    this.sentence = sentence;
    this.frame = html("div", { class: "scrolls", dir: directionOf(sentence.words), tabindex: -1 });
    this.note = html("div", { class: "note", "aria-live": "polite" });
    this.element = html("div", { class: "figure" }, this.frame, this.note);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeNote());
  }

  /** A tree that would look the same is left alone, with its focus and scroll position. */
  draw(layout) {
    const room = this.element.clientWidth;
    const words = this.sentence.words.map((word) => ({
      ...word,
      kept: isKept(this.sentence, word),
    }));
    const tree = drawTree(words, { layout, room, added: this.sentence.enhanced });
    const narrowest = tree.getAttribute("width") * SMALLEST_SCALE;
    this.frame.classList.toggle("overflows", narrowest > room);
    if (this.#drawn?.isEqualNode(tree)) return;
    this.#drawn = tree.cloneNode(true);
    tree.style.minWidth = `${narrowest}px`;
    allowPicking(tree, words, (word, box) => this.#openNote(word, box));
    replace(this.frame, tree);
    replace(this.note);
    this.markDifferent(this.#marked);
  }

  /** A tall tree's frame shrinks meanwhile, so that the note is in view and covers nothing. */
  #openNote(word, box) {
    const close = button("×", () => this.#closeNote(), { class: "close", "aria-label": "Close" });
    replace(this.note, close, describeWord(this.sentence, word));
    box.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #closeNote() {
    const box = this.frame.querySelector(".word.picked");
    box?.focus({ preventScroll: true });
    unpick(this.frame);
    replace(this.note);
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  markDifferent(ids) {
    this.#marked = ids;
    for (const part of this.frame.querySelectorAll("[data-id]")) {
      part.classList.toggle("different", ids.has(Number(part.dataset.id)));
    }
  }

  /** As it is on the screen, without the marks of picking and comparing. */
  get plainTree() {
    return this.#drawn;
  }
}
