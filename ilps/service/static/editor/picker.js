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
  /** @type {Option[]} */
  #options = [];
  /** @type {Option[]} */
  #listed = [];
  #active = 0;
  /** @type {Value | null} */
  #current = null;

  /**
   * `extra` stands beside the field.
   * @param {Widget} widget @param {Listeners & { extra: Child }} listeners
   */
  constructor({ title, key, invent }, { onpick, onpoint, onleave, extra }) {
    this.onpick = onpick;
    this.onpoint = onpoint;
    this.onleave = onleave;
    this.invent = invent;
    const id = `${title.toLowerCase()}-options`;
    this.list = html("ul", { id, role: "listbox", "aria-label": `${title}s`, tabindex: -1 });
    this.list.addEventListener("pointerleave", () => onpoint());
    this.input = html("input", {
      role: "combobox",
      "aria-label": title,
      "aria-controls": id,
      "aria-expanded": "true",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: () => this.#filter(),
      onfocus: () => this.#point(this.#active),
      onblur: () => this.#reset(),
      onkeydown: (event) => this.#press(event),
    });
    const label = html("label", {}, html("span", {}, title, html("kbd", {}, key)), this.input);
    this.element = html("div", { class: "picker" }, html("div", {}, label, extra), this.list);
  }

  /** @param {Option[]} options @param {Value | null} current */
  offer(options, current) {
    const moved = this.#active === this.#start() ? null : this.#listed[this.#active];
    [this.#options, this.#current] = [options, current];
    const { number = "", name = "" } = options.find(({ value }) => value === current) ?? {};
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
    const skips = !this.input.value.trim() && this.#listed[0]?.value === this.#current;
    return skips && this.#listed.length > 1 ? 1 : 0;
  }

  #filter() {
    this.#listed = matching(this.#options, this.input.value.trim(), this.invent);
    replace(this.list, ...this.#listed.map((option, at) => this.#item(option, at)));
    this.list.scrollTop = 0;
    this.#active = this.#start();
    if (this.#hasFocus) this.#point(this.#active);
  }

  /** @param {Option} option @param {number} at */
  #item({ value, number, name, note, probability = 0 }, at) {
    const item = html(
      "li",
      {
        id: `${this.list.id}-${at}`,
        role: "option",
        "data-value": value,
        "aria-selected": String(value === this.#current),
        // The field keeps its focus, and so its list, until the click is complete.
        onmousedown: (event) => event.preventDefault(),
        onclick: () => this.#pick(value),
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
    const option = this.#listed[this.#active];
    const action = {
      ArrowDown: () => this.#point(this.#active + 1),
      ArrowUp: () => this.#point(this.#active - 1),
      Enter: () => option && this.#pick(option.value),
      Escape: this.onleave,
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {Value} value */
  #pick(value) {
    this.onleave();
    this.onpoint();
    this.onpick(value);
  }

  #reset() {
    this.input.value = "";
    this.#filter();
    this.onpoint();
  }
}

/**
 * The options that fit what is typed: by number, exactly, at their start, anywhere, and then a new one.
 * @param {Option[]} options @param {string} typed @param {Widget["invent"]} invent
 */
export function matching(options, typed, invent) {
  if (!typed) return options;
  /** @type {((option: Option) => boolean)[]} */
  const tests = [
    ({ number }) => `${number}` === typed,
    ({ name }) => name.toLowerCase() === typed.toLowerCase(),
    ({ number, name }) =>
      `${number ?? ""}`.startsWith(typed) || plain(name).startsWith(plain(typed)),
    ({ name, note }) => plain(`${name} ${note ?? ""}`).includes(plain(typed)),
  ];
  const found = [...new Set(tests.flatMap((test) => options.filter(test)))];
  const invented = invent?.(typed);
  return invented && !options.some(({ value }) => value === invented.value)
    ? [...found, invented]
    : found;
}

/**
 * Without case and accents, which a keyboard may lack.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
