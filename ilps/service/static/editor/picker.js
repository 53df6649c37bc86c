// A list to choose from, by a click, or by typing a few letters and Enter.

import { bdi, html, replace, span } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";

/** @import { Child } from "../shared/elements.js" */
/** @import { Option, Value, Widget } from "./columns.js" */
/**
 * @typedef {object} Listeners
 * @property {(value: Value) => void} onpick
 * @property {(value?: Value) => void} onpoint Takes what is under the pointer or the cursor.
 * @property {() => void} onleave
 */

export class Picker {
  /** @type {(typed: string) => Option[]} */
  #find = () => [];
  #hasTyped = false;
  /** @type {Option[]} */
  #listed = [];
  #active = 0;
  /** @type {Value | null} */
  #current = null;

  /**
   * `extra` stands beside the field. A `prefix` tells its ids from those of the editor's own.
   * @param {Widget} widget @param {Listeners & { extra: Child, prefix?: string }} listeners
   */
  constructor({ title, key, isText }, { onpick, onpoint, onleave, extra, prefix = "" }) {
    this.onpick = onpick;
    this.onpoint = onpoint;
    this.onleave = onleave;
    this.isText = isText;
    const id = `${prefix}${title.toLowerCase()}-options`;
    this.list = html("ul", { id, role: "listbox", "aria-label": `${title} choices`, tabindex: -1 });
    this.list.addEventListener("pointerleave", () => onpoint());
    this.input = html("input", {
      role: "combobox",
      "aria-label": title,
      "aria-controls": id,
      "aria-expanded": "true",
      dir: isText && "auto",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: () => this.#type(),
      onfocus: () => this.#point(this.#active),
      onblur: () => this.#reset(),
      onkeydown: (event) => this.#press(event),
    });
    const label = html("label", {}, html("span", {}, title, html("kbd", {}, key)), this.input);
    this.element = html("div", { class: "picker" }, label, extra, this.list);
  }

  /** @param {string} [typed] */
  focus(typed) {
    this.input.focus({ preventScroll: true });
    if (typed) this.#type(typed);
  }

  /** @param {string} [text] If the field does not have it yet. */
  #type(text) {
    if (text) this.input.value = text;
    this.#hasTyped = true;
    this.#filter();
  }

  /**
   * `find` gives the options for what is typed.
   * @param {(typed: string) => Option[]} find @param {Value | null} current @param {boolean} isGuess
   */
  offer(find, current, isGuess) {
    const moved = this.#active === this.#start() ? null : this.#listed[this.#active];
    [this.#find, this.#current] = [find, current];
    this.input.className = isGuess ? "guess" : "user-set";
    const { number = "", name = "" } = find("").find(({ value }) => value === current) ?? {};
    this.input.placeholder = `${number} ${name}`.trim();
    this.#filter();
    // Suggestions that arrive late must not take the cursor from where the user has put it.
    const kept = this.#listed.findIndex(({ value }) => value === moved?.value);
    if (this.#hasFocus && kept >= 0) this.#point(kept);
  }

  get #hasFocus() {
    return document.activeElement === this.input;
  }

  /** With nothing typed, Enter takes the likeliest other choice. */
  #start() {
    const [first, second] = this.#listed;
    const skips = !this.input.value.trim() && first?.value === this.#current;
    return skips && second && !second.isPrefix ? 1 : 0;
  }

  #filter() {
    this.#listed = this.#find(this.input.value.trim());
    replace(this.list, ...this.#listed.map((option, at) => this.#item(option, at)));
    this.list.scrollTop = 0;
    this.#active = this.#start();
    if (this.#hasFocus) this.#point(this.#active);
  }

  /** @param {Option} option @param {number} at */
  #item(option, at) {
    const { value, number, name, note, probability = 0 } = option;
    const item = html(
      "li",
      {
        id: `${this.list.id}-${at}`,
        role: "option",
        "data-value": value,
        title: [name, note].filter(Boolean).join(": "),
        "aria-selected": String(value === this.#current),
        // The field keeps its focus, and so its list, until the click is complete.
        onmousedown: (event) => event.preventDefault(),
        onclick: () => this.#pick(option),
        onpointermove: () => this.onpoint(value),
      },
      number === undefined ? null : span("number", number),
      bdi(name, "name"),
      bdi(note, "remark"),
      probability >= 0.005 && span("odds", percent(probability)),
    );
    item.style.setProperty("--odds", percent(probability));
    return item;
  }

  /** @param {number} at */
  #point(at) {
    this.#active = clamp(at, 0, this.#listed.length - 1);
    this.list.querySelector(".active")?.classList.remove("active");
    const item = this.list.children[this.#active];
    item?.classList.add("active");
    item?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", item?.id ?? "");
    this.onpoint(this.#listed[this.#active]?.value);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // The key then acts on the present value, which is quicker to change than to type anew.
    const edits = ["Backspace", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key);
    if (edits && this.isText && !this.#hasTyped) return this.#type(`${this.#current ?? ""}`);
    const option = this.#listed[this.#active];
    const action = {
      ArrowDown: () => this.#point(this.#active + 1),
      ArrowUp: () => this.#point(this.#active - 1),
      Enter: () => option && this.#pick(option),
      Escape: this.onleave,
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {Option} option */
  #pick({ value, isPrefix }) {
    if (isPrefix) return this.focus(`${value}`);
    this.onleave();
    this.onpoint();
    this.onpick(value);
  }

  #reset() {
    [this.input.value, this.#hasTyped] = ["", false];
    this.#filter();
    this.onpoint();
  }
}
