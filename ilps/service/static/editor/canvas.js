// The tree that is being corrected, and what the pointer does in it.

import { bandOf, legend, legendItem } from "../shared/confidence.js";
import {
  button,
  byId,
  html,
  listenerUntil,
  onResize,
  replace,
  svg,
  targetOf,
} from "../shared/dom.js";
import { drawTree, markPicked, NARROW, SMALLEST_SCALE, wordAt } from "../shared/tree.js";
import { drag } from "./dragging.js";
import { Viewport } from "./viewport.js";

/** @import { MultiwordToken } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

const USER_SET = { name: "user-set", colour: "#22703f", dashes: null, mark: "" };
const LARGEST_SCALE = 1.3;
// A tree shrinks this far only if all of it then fits.
const SMALLEST_WHOLE_SCALE = 0.72;
const BELOW_PIXELS = 64; // for the key to the arcs, and margins

export class Canvas {
  element = byId("canvas");
  tree = svg("svg");
  aimButton = button("Pick", () => this.aim(), { title: "Then click the head in the tree" });
  viewport = new Viewport(this.element);
  /** @type {unknown} The head that a picker offers. */
  #considered;
  #aiming = false;
  #layout = { key: "", runs: "", scale: LARGEST_SCALE };
  #revealed = "";
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    const { signal, widgets } = editor;
    this.#editor = editor;
    const on = listenerUntil(signal);
    on(this.element, "click", (event) => this.#click(event));
    on(this.element, "pointerdown", (event) =>
      drag(this, event, (id, head) => editor.set("head", head, id)),
    );
    for (const scroller of [this.element, window]) on(scroller, "scroll", () => this.#pin());
    const keys = widgets.map(({ key, title }) => `${key} changes the ${title.toLowerCase()}.`);
    this.element.ariaLabel = `Tree. Arrow keys move between words. ${keys.join(" ")}`;
    // The dock grows with its messages, and must not hide the chosen word.
    onResize(byId("dock"), signal, () => this.element.offsetParent && this.#reveal());
    onResize(byId("notices"), signal, () => editor.draw());
    const [advice, guessed] = ["Drag a word onto its head.", "guessed:"].map((text) =>
      html("li", {}, text),
    );
    replace(
      byId("key-to-arcs"),
      advice,
      legendItem(USER_SET, "set by you", 2.25),
      guessed,
      legend(),
    );
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  get isMirrored() {
    return this.tree.dataset.direction === "rtl";
  }

  /** While aiming, the next word that is clicked becomes the chosen word's head. */
  aim(on = !this.#aiming) {
    this.#aiming = on;
    this.element.classList.toggle("aiming", on);
    this.aimButton.ariaPressed = `${on}`;
  }

  draw() {
    const { session, chosen, widgets, places, newer } = this.#editor;
    const { id, words, tokens, breaches: violations } = session.shown;
    const [room, wanted] = [this.element.clientWidth, byId("layout").value];
    const key = JSON.stringify([
      id,
      this.element.offsetWidth,
      innerHeight,
      wanted,
      byId("notices").hidden,
    ]);
    const isNew = key !== this.#layout.key;
    // An edit must not turn the tree on its side, nor make it grow and shrink by turns.
    const runs = wanted === "auto" && room >= NARROW ? "across" : wanted;
    if (isNew) this.#layout = { key, runs, scale: LARGEST_SCALE };
    const drawn = words.map((word) => ({
      ...word,
      upos: word.upos ?? "…",
      deprel: word.deprel ?? "…",
      band: word.guessed.includes("head") ? bandOf(word.confidence) : USER_SET,
      figure: `${word.id}`,
    }));
    this.tree = drawTree(drawn, { layout: this.#layout.runs, room });
    this.#layout.runs = this.tree.dataset.runs ?? runs;
    this.#fit();

    const boxes = this.tree.querySelectorAll(".word");
    for (const { id } of words) boxes[id - 1].id = `word-${id}`;
    for (const { column, inTree } of widgets) {
      if (!inTree) continue;
      this.tree.querySelectorAll(inTree).forEach((part, at) => {
        part.classList.toggle("user-set", !words[at].guessed.includes(column));
      });
    }
    for (const { id, column } of newer.changedGuesses()) {
      const part = widgets.find((widget) => widget.column === column)?.inTree;
      const selector = `[data-id="${id}"]`;
      const parts = part ? `${selector}${part}, ${selector} ${part}` : `.arc${selector}`;
      this.tree.querySelector(parts)?.classList.add("changed");
    }
    for (const { words, blocking } of violations) {
      for (const id of words) boxes[id - 1].classList.add(blocking ? "broken" : "violation");
    }
    for (const each of places.within(id)?.words ?? []) boxes[each - 1]?.classList.add("place");
    markPicked(this.tree, words[chosen - 1]);
    this.element.setAttribute("aria-activedescendant", `word-${chosen}`);
    this.element.replaceChildren(this.tree);
    for (const token of tokens) this.#join(token);
    const arc = `${chosen} ${words[chosen - 1].head}`;
    if (isNew || arc !== this.#revealed) this.#reveal();
    else this.#pin();
    this.#revealed = arc;
  }

  /**
   * Mark a word as the head that is being considered.
   * @param {unknown} [id]
   */
  point(id) {
    this.tree.querySelector(".target")?.classList.remove("target");
    this.#box(id)?.classList.add("target");
  }

  /**
   * The same, and keep it in view in place of the present head.
   * @param {unknown} [id]
   */
  consider(id) {
    this.#considered = id;
    this.point(id);
    this.#pin();
  }

  #fit() {
    const { width, height } = this.tree.viewBox.baseVal;
    const top = this.element.getBoundingClientRect().top + scrollY;
    const room = innerHeight - top - byId("dock").offsetHeight - BELOW_PIXELS;
    const upright = this.#layout.runs === "across" ? room / height : 1.05;
    const sideways = this.element.clientWidth / width;
    const least =
      sideways < SMALLEST_WHOLE_SCALE ? SMALLEST_SCALE : Math.min(sideways, SMALLEST_SCALE);
    this.#layout.scale = Math.max(least, Math.min(this.#layout.scale, sideways, upright));
    this.tree.style.width = `${Math.floor(width * this.#layout.scale)}px`;
    this.element.classList.toggle("overflows", sideways < SMALLEST_WHOLE_SCALE);
  }

  /**
   * A rule along the words that are written as one token.
   * @param {MultiwordToken} token
   */
  #join({ first, last, form }) {
    const boxes = /** @type {NodeListOf<SVGRectElement>} */ (
      this.tree.querySelectorAll(".word > rect")
    );
    const [a, b] = [first, last].map((id) => boxes[id - 1].getBBox());
    const [left, right] = [Math.min(a.x, b.x), Math.max(a.x + a.width, b.x + b.width)];
    const bottom = b.y + b.height;
    const d =
      this.#layout.runs === "across"
        ? `M${left + 6} ${bottom}v4H${right - 6}v-4`
        : `M${right} ${a.y + 6}h4V${bottom - 6}h-4`;
    this.tree.append(svg("path", { class: "token", d }, svg("title", {}, form)));
  }

  /** @param {unknown} id */
  #box(id) {
    return /** @type {SVGGElement | null} */ (this.tree.querySelector(`#word-${id}`));
  }

  #reveal() {
    const { id, head } = this.#editor.word;
    const box = this.#box(id);
    if (box) this.viewport.reveal(box, this.#box(head));
    this.#pin();
  }

  #pin() {
    if (!this.#editor.isShown) return;
    this.viewport.pin(this.tree, this.#box(this.#considered || this.#editor.word.head));
  }

  /** @param {PointerEvent} event */
  #click(event) {
    const [editor, id] = [this.#editor, wordAt(event.target)];
    if (id && (this.#aiming || event.shiftKey)) {
      this.aim(false);
      // A word that is made its own head has none.
      editor.set("head", id === editor.chosen ? 0 : id);
    } else if (id) {
      const widget = editor.widgets.find(({ inTree }) => inTree && targetOf(event, inTree));
      // On a touch screen, a field would bring up the keyboard.
      editor.choose(id, event.pointerType === "mouse" ? widget?.column : undefined);
    }
  }
}
