// A tree in a frame that scrolls, with a line about the picked word below it.

import { html, replace } from "./dom.js";
import { allowPicking } from "./picking.js";
import { SMALLEST_SCALE, drawTree } from "./tree.js";
import { directionOf } from "./type.js";
import { describeWord } from "./votes.js";

export class Figure {
  #drawn = null;
  #marked = new Set();

  constructor(sentence) {
    this.sentence = sentence;
    this.frame = html("div", { class: "scrolls", dir: directionOf(sentence.words), tabindex: -1 });
    this.note = html("div", { class: "note", "aria-live": "polite" });
    this.element = html("div", { class: "figure" }, this.frame, this.note);
  }

  /** A tree that would look the same is left alone, with its focus and scroll position. */
  draw(layout) {
    const room = this.element.clientWidth;
    const tree = drawTree(this.sentence.words, { layout, room });
    const narrowest = tree.getAttribute("width") * SMALLEST_SCALE;
    this.frame.classList.toggle("overflows", narrowest > room);
    if (this.#drawn?.isEqualNode(tree)) return;
    this.#drawn = tree.cloneNode(true);
    tree.style.minWidth = `${narrowest}px`;
    allowPicking(tree, this.sentence.words, (word) => {
      replace(this.note, describeWord(this.sentence, word));
    });
    replace(this.frame, tree);
    replace(this.note);
    this.markDifferent(this.#marked);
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
