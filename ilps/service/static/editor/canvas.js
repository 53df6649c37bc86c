// The tree that is being corrected, and what the pointer does in it.

import { bandOf, legend, legendItem } from "../shared/confidence.js";
import { button, byId, html, onResize, replace, svg, targetOf } from "../shared/dom.js";
import { drawTree, markPicked, NARROW, SMALLEST_SCALE, wordAt } from "../shared/tree.js";

/** @import { MultiwordToken } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

const USER_SET = { name: "user-set", colour: "#22703f", dashes: null, mark: "" };
const LARGEST_SCALE = 1.3;
const DRAG_PIXELS = 6;
const EDGE_PIXELS = 20;
const BELOW_PIXELS = 64; // for the key to the arcs, and margins

export class Canvas {
  element = byId("canvas");
  tree = svg("svg");
  aimButton = button("Pick", () => this.aim(), { title: "Then click the head in the tree" });
  #aiming = false;
  #layout = { key: "", runs: "", scale: LARGEST_SCALE };
  #revealed = 0;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    const { signal, widgets } = editor;
    this.#editor = editor;
    this.element.addEventListener("click", (event) => this.#click(event), { signal });
    this.element.addEventListener("pointerdown", (event) => this.#drag(event), { signal });
    const keys = widgets.map(({ key, title }) => `${key} changes the ${title.toLowerCase()}.`);
    this.element.ariaLabel = `Tree. Arrow keys move between words. ${keys.join(" ")}`;
    // The dock grows with its messages, and must not hide the chosen word.
    onResize(byId("dock"), signal, () => this.element.offsetParent && this.#reveal());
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
    const { session, chosen, widgets, places } = this.#editor;
    const { id, words, tokens, breaches: violations } = session.shown;
    const [room, wanted] = [this.element.clientWidth, byId("layout").value];
    const key = JSON.stringify([id, this.element.offsetWidth, wanted]);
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
    for (const { words, blocking } of violations) {
      for (const id of words) boxes[id - 1].classList.add(blocking ? "broken" : "violation");
    }
    for (const each of places.within(id)?.words ?? []) boxes[each - 1]?.classList.add("place");
    markPicked(this.tree, words[chosen - 1]);
    this.element.setAttribute("aria-activedescendant", `word-${chosen}`);
    this.element.replaceChildren(this.tree);
    for (const token of tokens) this.#join(token);
    if (isNew || chosen !== this.#revealed) this.#reveal();
    this.#revealed = chosen;
  }

  /**
   * Mark a word as the head that is being considered.
   * @param {unknown} [id]
   */
  point(id) {
    this.tree.querySelector(".target")?.classList.remove("target");
    document.getElementById(`word-${id}`)?.classList.add("target");
  }

  #fit() {
    const { width, height } = this.tree.viewBox.baseVal;
    const top = this.element.getBoundingClientRect().top + scrollY;
    const room = innerHeight - top - byId("dock").offsetHeight - BELOW_PIXELS;
    const upright = this.#layout.runs === "across" ? room / height : 1.05;
    const sideways = this.element.clientWidth / width;
    this.#layout.scale = Math.max(SMALLEST_SCALE, Math.min(this.#layout.scale, sideways, upright));
    this.tree.style.width = `${Math.floor(width * this.#layout.scale)}px`;
    this.element.classList.toggle("overflows", sideways < SMALLEST_SCALE);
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

  /** The part of the window in which the tree can be seen. */
  get #view() {
    const { left, right } = this.element.getBoundingClientRect();
    const bottom = Math.min(innerHeight, byId("dock").getBoundingClientRect().top);
    return { left, right, top: 0, bottom };
  }

  /** @param {number} x @param {number} y */
  #scroll(x, y) {
    this.element.scrollBy(x, 0);
    scrollBy(0, y);
  }

  #reveal() {
    const [word, view] = [byId(`word-${this.#editor.chosen}`).getBoundingClientRect(), this.#view];
    /** @param {"left" | "top"} start @param {"right" | "bottom"} end @param {number} margin */
    const beyond = (start, end, margin) =>
      Math.min(0, word[start] - margin - view[start]) ||
      Math.max(0, word[end] + margin - view[end]);
    const aside = Math.min(120, (view.right - view.left - word.width) / 2);
    this.#scroll(beyond("left", "right", aside), beyond("top", "bottom", 24));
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

  /**
   * With a mouse or a pen. A finger scrolls.
   * @param {PointerEvent} start
   */
  #drag(start) {
    const id = wordAt(start.target);
    if (!id || start.button || start.pointerType === "touch") return;
    /** @param {PointerEvent} event */
    const inTree = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(this.tree.getScreenCTM()?.inverse());
    const from = inTree(start);
    const line = svg("line", { class: "lead", x1: from.x, y1: from.y });
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    /** @param {PointerEvent} event */
    const target = (event) => wordAt(document.elementFromPoint(event.clientX, event.clientY));
    let last = start;

    const follow = (event = last) => {
      last = event;
      const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      if (!line.isConnected && distance < DRAG_PIXELS) return;
      const view = this.#view;
      /** @param {number} at @param {number} low @param {number} high */
      const push = (at, low, high) =>
        Number(at > high - EDGE_PIXELS) - Number(at < low + EDGE_PIXELS);
      this.#scroll(
        8 * push(event.clientX, view.left, view.right),
        8 * push(event.clientY, view.top, view.bottom),
      );
      const to = inTree(event);
      line.setAttribute("x2", `${to.x}`);
      line.setAttribute("y2", `${to.y}`);
      this.tree.append(line);
      this.point(target(event) !== id && target(event));
    };
    // The tree goes on scrolling while the pointer rests at its edge.
    const timer = setInterval(follow, 30);
    /** @param {PointerEvent} event */
    const drop = (event) => {
      const head = line.isConnected && event.type === "pointerup" && target(event);
      clearInterval(timer);
      dragging.abort();
      line.remove();
      this.point();
      if (head && head !== id) this.#editor.set("head", head, id);
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", drop, options);
    addEventListener("pointercancel", drop, options);
  }
}
