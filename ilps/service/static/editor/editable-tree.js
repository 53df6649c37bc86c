// The sentence as a tree, at a size that suits the window.

import { bandOf } from "../shared/confidence.js";
import { byId, svg } from "../shared/dom.js";
import { drawTree, NARROW, SMALLEST_SCALE } from "../shared/tree.js";

/** @import { MultiwordToken, ProjectSentence } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

export const USER_SET = { name: "user-set", colour: "#22703f", dashes: null, mark: "" };
const LARGEST_SCALE = 1.3;
// A tree shrinks this far only if all of it then fits.
const SMALLEST_WHOLE_SCALE = 0.72;
const BELOW_PIXELS = 64; // for the key to the arcs, and margins

/** An edit must not turn the tree on its side, nor make it grow and shrink by turns. */
export class EditableTree {
  #scale = LARGEST_SCALE;
  #runs;

  /** @param {HTMLElement} frame @param {string} layout `across`, `down` or `auto`. */
  constructor(frame, layout) {
    this.frame = frame;
    this.#runs = layout === "auto" && frame.clientWidth >= NARROW ? "across" : layout;
  }

  /** @param {ProjectSentence} sentence @param {Editor["widgets"]} widgets */
  draw({ words, tokens }, widgets) {
    const drawn = words.map((word) => ({
      ...word,
      upos: word.upos ?? "…",
      deprel: word.deprel ?? "…",
      band: word.guessed.includes("head") ? bandOf(word.confidence) : USER_SET,
      figure: `${word.id}`,
      details: widgets.flatMap(({ column, lines }) =>
        lines ? { kind: column, lines: word[column] === null ? ["…"] : lines(word[column]) } : [],
      ),
    }));
    const tree = drawTree(drawn, { layout: this.#runs, room: this.frame.clientWidth });
    this.#runs = tree.dataset.runs ?? this.#runs;
    this.#fit(tree);
    for (const { column, inTree } of widgets) {
      for (const part of tree.querySelectorAll(inTree)) part.setAttribute("data-column", column);
    }
    this.frame.replaceChildren(tree);
    for (const token of tokens) this.#join(tree, token);
    return tree;
  }

  /** @param {SVGSVGElement} tree */
  #fit(tree) {
    const { width, height } = tree.viewBox.baseVal;
    const top = this.frame.getBoundingClientRect().top + scrollY;
    const room = innerHeight - top - byId("dock").offsetHeight - BELOW_PIXELS;
    const upright = this.#runs === "across" ? room / height : 1.05;
    const sideways = this.frame.clientWidth / width;
    const overflows = sideways < SMALLEST_WHOLE_SCALE;
    const least = overflows ? SMALLEST_SCALE : Math.min(sideways, SMALLEST_SCALE);
    this.#scale = Math.max(least, Math.min(this.#scale, sideways, upright));
    tree.style.width = `${Math.floor(width * this.#scale)}px`;
    tree.classList.toggle("overflows", overflows);
  }

  /**
   * A rule along the words that are written as one token.
   * @param {SVGSVGElement} tree @param {MultiwordToken} token
   */
  #join(tree, { first, last, form }) {
    const boxes = /** @type {NodeListOf<SVGRectElement>} */ (tree.querySelectorAll(".word > rect"));
    const [a, b] = [first, last].map((id) => boxes[id - 1].getBBox());
    const [left, right] = [Math.min(a.x, b.x), Math.max(a.x + a.width, b.x + b.width)];
    const bottom = b.y + b.height;
    const d =
      this.#runs === "across"
        ? `M${left + 6} ${bottom}v4H${right - 6}v-4`
        : `M${right} ${a.y + 6}h4V${bottom - 6}h-4`;
    tree.append(svg("path", { class: "token", d }, svg("title", {}, form)));
  }
}
