// The sentence that is being corrected, as a tree or a table: its marks, and what the pointer does.

import { legend, legendItem } from "../shared/confidence.js";
import {
  button,
  byId,
  html,
  listenerUntil,
  onResize,
  replace,
  span,
  targetOf,
} from "../shared/dom.js";
import { markPicked, wordAt } from "../shared/tree.js";
import { editGloss } from "./comments.js";
import { drag } from "./dragging.js";
import { EditableTree, USER_SET } from "./editable-tree.js";
import { Viewport } from "./viewport.js";
import { wordTable } from "./word-table.js";

/** @import { Column } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Element | null} part */
const columnOf = (part) => /** @type {Column | undefined} */ (part?.getAttribute("data-column"));

export class Canvas {
  element = byId("canvas");
  /** @type {SVGSVGElement | null} There is none while the table is shown. */
  tree = null;
  viewport = new Viewport(this.element);
  aimButton = button("Pick", () => this.aim(), { title: "Then click the head in the sentence" });
  #aiming = false;
  /** @type {unknown} The head that a picker offers. */
  #considered;
  #layout = { key: "", tree: new EditableTree(this.element, "auto") };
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
    const below = widgets
      .flatMap(({ title, lines }) => (lines ? title.toLowerCase() : []))
      .join(", ");
    replace(
      byId("key-to-arcs"),
      html("li", {}, "Drag a word onto its head.", below && ` Below its number: ${below}.`),
      legendItem(USER_SET, "set by you", 2.25),
      html("li", {}, span("guess", "guessed:")),
      legend(),
    );
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  get isMirrored() {
    return this.tree?.dataset.direction === "rtl";
  }

  /** The browser remembers it. */
  get isTable() {
    return localStorage.getItem("table") === "true";
  }

  /** @param {boolean} isTable */
  showAsTable(isTable) {
    localStorage.setItem("table", `${isTable}`);
    this.draw();
  }

  /** While aiming, the next word that is clicked becomes the chosen word's head. */
  aim(on = !this.#aiming) {
    this.#aiming = on;
    this.element.classList.toggle("aiming", on);
    this.aimButton.ariaPressed = `${on}`;
  }

  draw() {
    const { session, word, widgets } = this.#editor;
    const [{ shown }, { isTable }, wanted] = [session, this, byId("layout").value];
    const room = [this.element.offsetWidth, innerHeight, byId("notices").hidden];
    const key = JSON.stringify([shown.id, room, wanted, isTable]);
    const isNew = key !== this.#layout.key;
    if (isNew) this.#layout = { key, tree: new EditableTree(this.element, wanted) };
    byId("as-table").ariaPressed = `${isTable}`;
    byId("layout").hidden = byId("key-to-arcs").hidden = isTable;
    this.tree = isTable ? null : this.#layout.tree.draw(shown, widgets);
    if (isTable) replace(this.element, wordTable(shown, widgets));
    this.#mark();
    const arc = `${word.id} ${word.head}`;
    if (isNew || arc !== this.#revealed) this.#reveal();
    else this.#pin();
    this.#revealed = arc;
  }

  #mark() {
    const { session, words, word, places, newer } = this.#editor;
    const boxes = this.element.querySelectorAll(".word");
    for (const { id } of words) boxes[id - 1].id = `word-${id}`;
    const changed = new Set(newer.changedGuesses().map(({ id, column }) => `${id} ${column}`));
    for (const part of this.element.querySelectorAll("[data-column]")) {
      const [id, column] = [wordAt(part), /** @type {Column} */ (columnOf(part))];
      part.classList.add(words[id - 1].guessed.includes(column) ? "guess" : "user-set");
      part.classList.toggle("changed", changed.has(`${id} ${column}`));
    }
    for (const { words, blocking } of session.shown.breaches) {
      for (const id of words) boxes[id - 1].classList.add(blocking ? "broken" : "violation");
    }
    for (const id of places.within(session.shown.id)?.words ?? []) {
      boxes[id - 1]?.classList.add("place");
    }
    markPicked(this.element, word);
    this.element.setAttribute("aria-activedescendant", `word-${word.id}`);
  }

  /**
   * Mark a word as the head that is being considered.
   * @param {unknown} [id]
   */
  point(id) {
    this.element.querySelector(".target")?.classList.remove("target");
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

  /** @param {unknown} id */
  #box(id) {
    return /** @type {SVGGElement | null} */ (document.querySelector(`#word-${id}`));
  }

  #reveal() {
    const { id, head } = this.#editor.word;
    const box = this.#box(id);
    if (box) this.viewport.reveal(box, this.tree && this.#box(head));
    this.#pin();
  }

  #pin() {
    if (!this.#editor.isShown || !this.tree) return;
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
      // On a touch screen, a field would bring up the keyboard.
      const cell = event.pointerType === "mouse" ? targetOf(event, "[data-column]") : null;
      editor.choose(id, columnOf(cell));
      if (targetOf(event, "td.gloss")) editor.run({ run: editGloss });
    }
  }
}
