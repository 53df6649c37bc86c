// Keeps the chosen word and its head in view, in a tree that is too large to be seen whole.

import { byId, svg } from "../shared/dom.js";

/** @typedef {Record<"left" | "right" | "top" | "bottom", number>} Sides */

const MARGIN_PIXELS = 24;
const CONTEXT_PIXELS = 200;
const AXES = /** @type {const} */ ({
  across: { start: "left", end: "right", at: "x", size: "width" },
  down: { start: "top", end: "bottom", at: "y", size: "height" },
});

export class Viewport {
  #unpin = () => {};

  /** @param {HTMLElement} frame It scrolls sideways, and the window scrolls down. */
  constructor(frame) {
    this.frame = frame;
  }

  /** The part of the window in which the tree can be seen. @returns {Sides} */
  get sides() {
    const { left, right } = this.frame.getBoundingClientRect();
    const bottom = Math.min(innerHeight, byId("dock").getBoundingClientRect().top);
    return { left, right, top: 0, bottom };
  }

  /** @param {number} x @param {number} y */
  scroll(x, y) {
    this.frame.scrollBy(x, 0);
    scrollBy(0, y);
  }

  /**
   * Scroll to the `word` and the words around it, and to its `head` if there is room for both.
   * @param {Element} word @param {Element | null} [head]
   */
  reveal(word, head) {
    this.#unpin();
    const [box, sides] = [word.getBoundingClientRect(), this.sides];
    const isAcross = word.closest("[data-runs=across]");
    const aside = Math.min(CONTEXT_PIXELS, (sides.right - sides.left - box.width) / 2);
    this.scroll(
      overhang(box, sides, AXES.across, aside),
      overhang(box, sides, AXES.down, isAcross ? 8 : 2 * MARGIN_PIXELS),
    );
    if (!head) return;
    const [wordBox, headBox] = [word, head].map((part) => part.getBoundingClientRect());
    const [x, y] = [AXES.across, AXES.down].map((axis) => overhang(headBox, sides, axis, 2));
    const moved = new DOMRect(wordBox.x - x, wordBox.y - y, wordBox.width, wordBox.height);
    if (Object.values(AXES).every((axis) => !overhang(moved, sides, axis, 0))) this.scroll(x, y);
  }

  /**
   * A `head` that is out of view is held at the edge, with the end of the chosen word's arc, as a
   * frozen column of a table is. The arc's label stays in view too.
   * @param {SVGSVGElement} tree @param {SVGGElement | null} head
   */
  pin(tree, head) {
    this.#unpin();
    const axis = AXES[tree.dataset.runs === "down" ? "down" : "across"];
    const { start, end, at, size } = axis;
    const [sides, word] = [this.sides, tree.querySelector(".word.picked")?.getBoundingClientRect()];
    const box = head?.getBoundingClientRect();
    const shift = box && -overhang(box, sides, axis, 0);
    if (!head || !box || !shift || !word || overhang(word, sides, axis, 0)) return;
    const isBefore = shift > 0;
    const free = { ...sides, [isBefore ? start : end]: box[isBefore ? end : start] + shift };
    if (overhang(word, free, axis, 0)) return;

    const { width, height } = tree.viewBox.baseVal;
    const scale = tree.getBoundingClientRect().width / width;
    const own = head.getBBox();
    const strip = { x: 0, y: 0, width, height, [at]: own[at] - 1, [size]: own[size] + 8 };
    if (!isBefore) strip[at] -= 6;
    const viewBox = [strip.x, strip.y, strip.width, strip.height].join(" ");
    const pinned = svg(
      "svg",
      { class: "pinned", ...strip, [at]: strip[at] + shift / scale, viewBox },
      svg("rect", strip),
      head.matches(".head") && tree.querySelector(".arc.picked")?.cloneNode(true),
    );
    const gap = svg("g");
    head.replaceWith(gap);
    pinned.append(head);
    tree.append(pinned);
    const label = /** @type {SVGGElement} */ (tree.querySelector(".label.picked"));
    const slide = overhang(label.getBoundingClientRect(), free, AXES.across, MARGIN_PIXELS);
    if (axis === AXES.across) label.setAttribute("transform", `translate(${-slide / scale})`);
    this.#unpin = () => {
      gap.replaceWith(head);
      pinned.remove();
      label.removeAttribute("transform");
      this.#unpin = () => {};
    };
  }
}

/**
 * How far a box and its margin reach beyond the sides. It is negative before their start.
 * @param {DOMRect} box @param {Sides} sides @param {typeof AXES["across" | "down"]} axis
 * @param {number} margin
 */
const overhang = (box, sides, { start, end }, margin) =>
  Math.min(0, box[start] - margin - sides[start]) || Math.max(0, box[end] + margin - sides[end]);
