// A list to choose from, by a click, or by typing a few letters and Enter.

import { html, replace } from "../shared/dom.js";
import { percent } from "../shared/format.js";

export class Picker {
  #options = [];
  #listed = [];
  #active = 0;
  #current;

  /**
   * `onpick` takes a value. `onpoint` takes the one under the pointer or the cursor, or nothing.
   * `invent` may make an option of typed text.
   */
  constructor(title, key, { onpick, onleave, onpoint = () => {}, invent = () => null, extra }) {
    Object.assign(this, { onpick, onleave, onpoint, invent });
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

  /** An option has a `value` and a `name`, and perhaps a `number`, a `note` and a `probability`. */
  offer(options, current) {
    const moved = this.#active !== this.#start() && this.#listed[this.#active];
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
    const typed = this.input.value.trim().toLowerCase();
    const tests = [
      ({ number, name }) => String(number) === typed || name.toLowerCase() === typed,
      ({ number, name }) =>
        `${number ?? ""}`.startsWith(typed) || plain(name).startsWith(plain(typed)),
      ({ name, note }) => plain(`${name} ${note ?? ""}`).includes(plain(typed)),
    ];
    const found = typed ? tests.flatMap((test) => this.#options.filter(test)) : this.#options;
    const isKnown = this.#options.some(tests[0]);
    this.#listed = [...new Set([...found, !isKnown && this.invent(typed)])].filter(Boolean);
    replace(
      this.list,
      this.#listed.map((option, at) => this.#item(option, at)),
    );
    this.list.scrollTop = 0;
    this.#active = this.#start();
    if (this.#hasFocus) this.#point(this.#active);
  }

  #item({ value, number, name, note, probability }, at) {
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
      number === undefined ? null : html("span", { class: "number" }, number),
      html("bdi", { class: "name" }, name),
      html("bdi", { class: "remark" }, note),
      probability >= 0.005 && html("span", { class: "odds" }, percent(probability)),
    );
    item.style.setProperty("--odds", percent(probability ?? 0));
    return item;
  }

  #point(at) {
    this.#active = Math.max(0, Math.min(this.#listed.length - 1, at));
    this.list.querySelector(".active")?.classList.remove("active");
    const item = this.list.children[this.#active];
    item?.classList.add("active");
    item?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", item?.id ?? "");
    this.onpoint(this.#listed[this.#active]?.value);
  }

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

/** Without case and accents, which a keyboard may lack. */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
