// The view "Lexicon": deciding once for all the uses of a word.

import {
  button,
  byId,
  hint,
  html,
  option,
  replace,
  span,
  targetOf,
  update,
} from "../../shared/dom.js";
import { grouped, percent } from "../../shared/format.js";
import { clamp } from "../../shared/numbers.js";
import { commandOf } from "../keys.js";
import { showFailure } from "../notices.js";
import { PAGE, pager } from "../passages.js";
import { Cells } from "./cells.js";
import { Entries, keyOf } from "./entries.js";
import { addFile, exportTable } from "./files.js";
import { editMaps } from "./maps.js";
import { HEADINGS, rowCells, usesOf, wholeEntry } from "./words.js";

/** @import { Member } from "../../shared/answers.js" */
/** @import { Child } from "../../shared/elements.js" */
/** @import { Direction } from "../undo-stack.js" */
/** @import { View } from "../view.js" */
/** @import { Row } from "./entries.js" */

const FILTERS = {
  "": "all words",
  open: "without an entry",
  set: "with an entry",
  disputed: "with disagreements",
};
const TYPING_MILLISECONDS = 200;
const ADVICE = "Grey is guessed, and green is yours. ↑ and ↓ move without confirming.";

/** @param {View} view */
export function showLexicon(view) {
  const lexicon = new Lexicon(view);
  return lexicon.run(() => lexicon.open());
}

class Lexicon {
  #at = 0;
  #isBusy = false;
  #parts = {
    progress: html("div", { id: "coverage" }),
    rows: html("tbody"),
    pages: html("div"),
    uses: html("div", { id: "entry-uses" }),
    whole: html("p", { id: "whole-entry", "aria-live": "polite" }),
    actions: html("div", { class: "actions" }),
    advice: html("p", { class: "hint", role: "status" }, ADVICE),
  };
  #list = html("div", { id: "entries", tabindex: 0, role: "group", "aria-label": "Words" });

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.entries = new Entries(
      view,
      () => this.#draw(),
      (error) => {
        showFailure(error);
        this.#tell("Not saved: your last change, and any that were to follow it.");
        this.entries.held = undefined;
      },
    );
    this.cells = new Cells(this.entries.members, {
      onpick: (member, value) => this.#change(member, value),
      onleave: () => this.#list.focus({ preventScroll: true }),
      onadvice: (advice) => this.#tell(advice),
    });
    /** @type {{ keys: string[], run: () => unknown }[]} */
    const commands = [
      { keys: ["Enter"], run: () => this.#confirm(this.entries.members) },
      { keys: ["Shift+Enter"], run: () => this.#confirm(["upos"]) },
      { keys: ["ArrowDown", "J"], run: () => this.#move(1) },
      { keys: ["ArrowUp"], run: () => this.#move(-1) },
      { keys: ["Delete", "Backspace"], run: () => this.#remove() },
      { keys: ["+"], run: () => this.cells.focus("upos", "+") },
      { keys: ["Ctrl+Z"], run: () => this.#step("undo") },
      { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: () => this.#step("redo") },
      ...this.cells.pickers.map(({ widget, member }) => ({
        keys: [widget.key],
        run: () => this.cells.focus(member),
      })),
    ];
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const command = !document.querySelector("dialog[open]") && commandOf(event, commands);
      if (!command) return;
      event.preventDefault();
      // A key that is held down must not confirm words unseen.
      if (!(event.repeat && event.key === "Enter")) this.run(command.run);
    };
    document.addEventListener("keydown", press, { signal: view.signal });
    this.#parts.rows.addEventListener("click", (event) => {
      const [row, cell] = [targetOf(event, "tr"), targetOf(event, "[data-member]")];
      const at = [...this.#parts.rows.children].indexOf(/** @type {Element} */ (row));
      if (at === this.#at && cell) this.cells.focus(/** @type {Member} */ (cell.dataset.member));
      else this.#choose(at);
    });
  }

  /**
   * While a page is being fetched, no key acts on the words that it will replace.
   * @param {() => unknown} work
   */
  async run(work) {
    if (this.#isBusy) return;
    byId("page-problem").hidden = true;
    const running = work();
    if (!(running instanceof Promise)) return;
    this.#isBusy = true;
    this.view.element.ariaBusy = "true";
    await running.catch((error) => this.#fail(error));
    this.#isBusy = false;
    this.view.element.ariaBusy = "false";
  }

  /** @param {Child} label @param {() => unknown} work */
  #button(label, work, attributes = {}) {
    const click = () => {
      this.#list.focus({ preventScroll: true });
      this.run(work);
    };
    return button(label, click, attributes);
  }

  async open() {
    const { view, entries, cells } = this;
    const { progress, rows, pages, uses, whole, actions, advice } = this.#parts;
    [cells.inventory] = await Promise.all([view.routes.inventory(), entries.load()]);
    const headings = ["", "Word", "Uses", ...entries.members.map((member) => HEADINGS[member])];
    const head = html(
      "tr",
      {},
      headings.map((text) => html("th", { scope: "col" }, text)),
    );
    replace(this.#list, html("table", {}, html("thead", {}, head), rows));
    view.element.id = "lexicon";
    replace(
      view.element,
      html(
        "header",
        { class: "panel" },
        progress,
        this.#button("Labels and abbreviations…", () => this.#editMaps()),
        this.#button("Add a file…", () => this.#addFile()),
        this.#button("Export", () => entries.sent.then(() => exportTable(view))),
      ),
      html("section", { class: "panel" }, this.#filters(), this.#list, pages),
      html("section", { class: "panel", id: "entry" }, uses, whole, cells.element, actions, advice),
    );
    this.#choose(entries.rows.findIndex((row) => !entries.hasEntry(row)));
    this.#list.focus({ preventScroll: true });
  }

  #filters() {
    const { only, find } = this.entries.filter;
    const options = Object.entries(FILTERS).map(([value, label]) =>
      option(value, label, { selected: value === only }),
    );
    const menu = html("select", { "aria-label": "Show" }, options);
    const label = "Find a word or a gloss";
    const box = html("input", {
      type: "search",
      value: find,
      placeholder: label,
      "aria-label": label,
      dir: "auto",
    });
    const apply = () =>
      this.#turn({ only: menu.value, find: box.value, offset: 0 }).catch((error) =>
        this.#fail(error),
      );
    let timer = 0;
    box.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(apply, TYPING_MILLISECONDS);
    });
    menu.addEventListener("change", () => this.run(apply).then(() => this.#list.focus()));
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      clearTimeout(timer);
      this.run(apply);
      this.#list.focus();
    };
    return html("form", { class: "actions", onsubmit }, box, menu);
  }

  /** @returns {Row | undefined} */
  get #row() {
    return this.entries.rows[this.#at];
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.view.signal.aborted) showFailure(error);
  }

  /** @param {string} text */
  #tell(text) {
    this.#parts.advice.textContent = text || ADVICE;
  }

  /** @param {number} at */
  #choose(at) {
    this.#at = Math.max(0, clamp(at, 0, this.entries.rows.length - 1));
    this.entries.held = this.#row;
    this.#tell("");
    this.#draw();
    this.#parts.uses.scrollTop = 0;
    // The next words stay in view too.
    for (const step of [2, 0])
      this.#parts.rows.children[this.#at + step]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Partial<Entries["filter"]>} filter */
  async #turn(filter, at = 0) {
    await this.entries.load(filter);
    this.#choose(at);
  }

  /** @param {number} step */
  #move(step) {
    const { rows, filter, totals, next } = this.entries;
    if (rows[this.#at + step]) return this.#choose(this.#at + step);
    if (step > 0 && filter.offset + rows.length < totals.total) return this.#turn({ offset: next });
    if (step < 0 && filter.offset)
      return this.#turn(
        { offset: Math.max(0, filter.offset - PAGE) },
        Math.min(PAGE, filter.offset) - 1,
      );
    if (step > 0) this.#tell("That was the last word in this list.");
  }

  /** @param {Member[]} members */
  #confirm(members) {
    const row = this.#row;
    if (!row) return;
    const shown = members.filter(
      (each) => row.guessed.includes(each) && !row.leftOpen?.includes(each),
    );
    this.entries.set(row, Object.fromEntries(shown.map((member) => [member, row[member]])));
    return this.#move(1);
  }

  /** @param {Member} member @param {string | string[] | null} value */
  #change(member, value) {
    const row = this.#row;
    if (!row) return;
    row.leftOpen = (row.leftOpen ?? [])
      .filter((each) => each !== member)
      .concat(value ? [] : member);
    this.entries.set(row, { [member]: value }, !value && row.shared.includes(member));
  }

  /** Its own entry, or if it has none, the one that it shares with the form's other glosses. */
  #remove() {
    const { entries } = this;
    const row = this.#row;
    if (!row) return;
    const isShared = row.guessed.length + row.shared.length >= entries.members.length;
    [row.leftOpen, entries.held] = [[], undefined];
    entries.set(row, { upos: null, lemma: null, feats: null }, isShared);
  }

  /** Goes to the word that it changes, if this page has that. @param {Direction} direction */
  async #step(direction) {
    const { view, entries } = this;
    /** @param {Row} row */
    const state = (row) =>
      `${entries.members.map((each) => row.guessed.includes(each) || row[each])}`;
    await entries.sent;
    const { what = "your last edit of a sentence" } =
      view.editor.session.undoStack.next(direction) ?? {};
    if (!view.editor.session.can(direction)) return;
    const before = new Map(entries.rows.map((row) => [keyOf(row), state(row)]));
    await view.step(direction);
    await entries.load();
    const at = entries.rows.findIndex((row) => before.get(keyOf(row)) !== state(row));
    this.#choose(at < 0 ? this.#at : at);
    entries.held = undefined; // its guesses are about to be redone
    this.#tell(`${direction === "undo" ? "Undid" : "Redid"} ${what}.`);
  }

  async #editMaps() {
    await this.entries.sent;
    if (await editMaps(this.view))
      await this.#reload("Saved the maps. The guesses are being redone.");
  }

  async #addFile() {
    await this.entries.sent;
    const outcome = await addFile(this.view);
    if (outcome) await this.#reload(outcome);
  }

  /** @param {string} outcome */
  async #reload(outcome) {
    await this.#turn({}, this.#at);
    this.entries.held = undefined;
    this.#tell(outcome);
  }

  #draw() {
    const { view, entries, cells } = this;
    const { progress, rows, pages, uses, whole, actions } = this.#parts;
    const { totals, filter, members, unsaved } = entries;
    const row = this.#row;
    if (view.signal.aborted) return;
    update(progress, [totals.covered, totals.words], () => coverage(totals));
    while (rows.children.length < entries.rows.length) rows.insertRow();
    while (rows.children.length > entries.rows.length) rows.deleteRow(-1);
    entries.rows.forEach((each, at) => {
      const line = rows.rows[at];
      line.ariaCurrent = each === row ? "true" : null;
      update(line, each, () => rowCells(each, members));
    });
    /** @param {number} offset */
    const turn = (offset) => {
      this.#list.focus();
      this.run(() => this.#turn({ offset: offset > filter.offset ? entries.next : offset }));
    };
    update(pages, [filter.offset, totals.total], () => pager(filter.offset, totals.total, turn));
    update(uses, row ?? null, () => (row ? usesOf(view, row) : hint("No word is in this list.")));
    update(whole, row ?? null, () => row && wholeEntry(row, members));
    cells.element.hidden = !row;
    if (row) cells.draw(row);
    const can = {
      confirm: Boolean(row),
      remove: Boolean(row && entries.hasEntry(row)),
      undo: unsaved > 0 || view.editor.session.can("undo"),
      redo: view.editor.session.can("redo"),
    };
    if (!actions.children.length) replace(actions, this.#actions());
    for (const each of actions.querySelectorAll("button"))
      each.disabled = !can[/** @type {keyof typeof can} */ (each.name)];
    actions.lastChild?.replaceWith(span("hint saving", unsaved ? "Saving…" : ""));
  }

  #actions() {
    const { members } = this.entries;
    return [
      this.#button(["Confirm ", html("kbd", {}, "Enter")], () => this.#confirm(members), {
        name: "confirm",
        class: "primary",
        title: "Set these values for all uses, and go to the next word",
      }),
      members.length > 1 &&
        this.#button("Only the tag", () => this.#confirm(["upos"]), {
          name: "confirm",
          title: "Confirm only the tag, and go to the next word (Shift+Enter)",
        }),
      this.#button("Skip", () => this.#move(1), { name: "confirm", class: "repeats", title: "↓" }),
      this.#button("Remove", () => this.#remove(), {
        name: "remove",
        title: "Remove the entry (Delete)",
      }),
      this.#button("Undo", () => this.#step("undo"), {
        name: "undo",
        class: "repeats",
        title: "Ctrl+Z",
      }),
      this.#button("Redo", () => this.#step("redo"), {
        name: "redo",
        class: "repeats",
        title: "Ctrl+Shift+Z",
      }),
      span("hint"),
    ];
  }
}

/** @param {Entries["totals"]} totals */
const coverage = ({ covered, words }) => [
  html(
    "h2",
    {},
    `Entries cover ${percent(covered / (words || 1))} of the text’s ${grouped(words)} words`,
  ),
  html("progress", { max: words, value: covered, "aria-label": "Words that are covered" }),
  hint(
    "An entry sets the guesses for all uses of a word. Go through a few hundred, and then the sentences.",
  ),
];
