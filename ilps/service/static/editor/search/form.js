// The form of the search: the pattern, its limits, ready patterns, and the commands of a rewrite.

import { button, field, hint, html, option, replace } from "../../shared/dom.js";
import { COMMANDS, EXAMPLES } from "./examples.js";

/** @import { Example } from "./examples.js" */
/** @typedef {{ pattern: string, status: string, group: string, commands: string }} Fields */

const CODE = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", class: "code" };
const KEYS = ["form", "lemma", "upos", "gloss"];

export class SearchForm {
  pattern = html("textarea", { ...CODE, rows: 2, name: "pattern" });
  commands = html("textarea", { ...CODE, rows: 1, name: "commands", placeholder: "X.upos = AUX" });
  #keys = html("datalist", { id: "group-keys" });
  group = html("input", { ...CODE, name: "group", list: "group-keys", placeholder: "X.upos" });
  status = html(
    "select",
    {},
    option("", "all sentences"),
    option("checked", "checked sentences"),
    option("draft", "drafts"),
  );
  #lesson = hint("");
  #rewriting;

  /** @param {() => unknown} search @param {() => unknown} preview */
  constructor(search, preview) {
    let readyKey = "";
    /** @param {Example} example */
    const choose = (example) => {
      this.fill({ status: this.status.value, group: "", commands: "", ...example });
      search();
      [this.#lesson.textContent, readyKey] = [example.lesson, example.group ?? ""];
    };
    this.status.addEventListener("change", () => this.pattern.value && search());
    this.pattern.addEventListener("input", () => {
      replace(this.#lesson);
      // A ready pattern's key would be a fault beside a pattern that lacks its node.
      const hasNode = this.pattern.value.split(/\W/).includes(readyKey.split(/\W/)[0]);
      if (this.group.value === readyKey && !hasNode) this.group.value = "";
    });
    const commands = COMMANDS.map(([text, effect]) =>
      html("li", {}, html("code", {}, text), ` ${effect}`),
    );
    this.#rewriting = html(
      "details",
      {},
      html("summary", {}, "Change the matches…"),
      row(this.commands, "Commands", [], "Show what would change", preview),
      html("ul", { class: "hint commands" }, commands),
    );
    const limits = [field("Among", this.status), field("Group by", this.group), this.#keys];
    this.element = html(
      "section",
      { class: "panel", id: "search-form" },
      row(this.pattern, "A word, a gloss, or a pattern", limits, "Search", search),
      html(
        "div",
        { class: "examples", role: "group", "aria-label": "Ready patterns" },
        "Try:",
        EXAMPLES.map((example) => button(example.title, () => choose(example))),
      ),
      this.#lesson,
      this.#rewriting,
    );
  }

  /** @returns {Fields} */
  read() {
    const { pattern, status, group, commands } = this;
    return {
      pattern: pattern.value,
      status: status.value,
      group: group.value.trim(),
      commands: commands.value,
    };
  }

  /** @param {Fields} fields */
  fill({ pattern, status, group, commands }) {
    [this.pattern.value, this.status.value] = [pattern, status];
    [this.group.value, this.commands.value] = [group, commands];
    this.#rewriting.open = Boolean(commands);
  }

  /** @param {string[]} nodes Those of the pattern, whose features are offered as keys. */
  offerKeys(nodes) {
    const keys = nodes.flatMap((node) => KEYS.map((key) => `${node}.${key}`));
    if (nodes.length > 1) keys.push(nodes.join("#"));
    replace(
      this.#keys,
      keys.map((key) => option(key, "")),
    );
  }

  /**
   * Put the cursor where the service has found a fault.
   * @param {string} message
   */
  pointAt(message) {
    const [, name, line, column] = message.match(/^(\w+), line (\d+), column (\d+):/) ?? [];
    const box = [this.pattern, this.commands, this.group].find((each) => each.name === name);
    if (!box) return;
    const lines = box.value.split("\n").slice(0, Number(line));
    const before = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("");
    const at = [...lines, before].join("\n").length;
    box.focus();
    box.setSelectionRange(at, at + 1);
  }
}

/**
 * Enter submits it, and Shift+Enter begins a new line.
 * @param {HTMLTextAreaElement} box @param {string} label @param {HTMLElement[]} others
 * @param {string} verb @param {() => unknown} run
 */
function row(box, label, others, verb, run) {
  const main = field(label, box);
  main.classList.add("grow");
  const form = html("form", { class: "row" }, main, others, html("button", {}, verb));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    run();
  });
  return form;
}
