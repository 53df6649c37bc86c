// What the parse form holds. It outlasts a reload, and an example only sets it aside.

import { byId } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { read, write } from "./controls.js";
import { EXAMPLES } from "./examples.js";
import { announceChange } from "./input.js";
import { nameOptionsInForce } from "./options.js";

/** @import { ControlId } from "../shared/elements.js" */
/** @import { InputBox } from "./input.js" */
/** @typedef {Partial<Record<ControlId, string | boolean>>} Values */
/** @typedef {{ values: Values, file?: File, languageFrom?: string }} Contents */
/** @typedef {typeof EXAMPLES[number]} Example */

const KEY = "parse form";
const HINT =
  "Glossed examples, Toolbox text, CoNLL-U, word/TAG pairs, a table or plain text. " +
  "A file may also be FLEx (.flextext), ELAN (.eaf), Pangloss, CLDF, xlsx or gzipped. " +
  "Tab types a tab; Esc and then Tab leaves the text.";
const NO_FILE = { format: "", encoding: "", tiers: "" };
const NO_LANGUAGES = { lang: "", "gloss-lang": "", "translation-lang": "" };
const NO_MAPS = { "tag-map": "", "gloss-map": "" };
// These belong to one input, and so an example clears them.
const BLANK = { text: "", profile: "", ...NO_LANGUAGES, ...NO_MAPS, ...NO_FILE };
const OF_INPUT = /** @type {(keyof typeof BLANK)[]} */ (Object.keys(BLANK));
const NO_PROJECT = {
  "project-name": "",
  "project-trees": "keep",
  "project-lemma": true,
  "project-feats": true,
};
const OF_PROJECT = /** @type {ControlId[]} */ (Object.keys(NO_PROJECT));
/** @type {ControlId[]} */
const OTHERS = [
  "method",
  "top-k",
  "clitics",
  "gloss-feats",
  "no-translations",
  "skip-bad",
  "keep",
  "graphs",
  ...OF_PROJECT,
];

/** @param {Example} example */
const valuesOf = ({ text, lang }) => ({ ...BLANK, text, lang });

/**
 * A page cannot open a file again by itself, and what describes the file goes with it.
 * @param {Contents} contents
 */
const storable = ({ values, file, languageFrom }) => ({
  values: { ...values, ...(file && NO_FILE) },
  languageFrom,
});

export class FormState {
  #box;
  #setAside;
  /**
   * The name of the example whose language stands in the form.
   * @type {string | undefined}
   */
  #languageFrom;

  /** @param {InputBox} box */
  constructor(box) {
    /** @type {Contents & { setAside: Contents[] }} */
    const saved = recall(KEY, { values: {}, setAside: [] });
    this.#box = box;
    this.#setAside = saved.setAside;
    byId("parse-form").addEventListener("input", () => this.#changed());
    byId("bring-back").addEventListener("click", () => this.#bringBack());
    this.#fill(saved);
    byId("more-options").open = Boolean(byId("tag-map").value || byId("gloss-map").value);
  }

  /** @param {Example} example */
  showExample(example) {
    this.#setAside.push(...this.#usersInput());
    this.#fill({ values: valuesOf(example), languageFrom: example.name });
    byId("text").scrollTop = 0;
  }

  /** Once a project is made, the next starts from a blank form. */
  clear() {
    this.#setAside.push(...this.#usersInput());
    this.#fill({ values: { ...BLANK, ...NO_PROJECT } });
  }

  /** Any other input of the user's goes to the end of the queue. */
  #bringBack() {
    const [last] = this.#setAside.splice(-1);
    this.#setAside.unshift(...this.#usersInput());
    this.#fill(last);
  }

  /** @param {ControlId[]} ids @returns {Contents} */
  #contents(ids) {
    const values = Object.fromEntries(ids.map((id) => [id, read(id)]));
    return { values, file: this.#box.file, languageFrom: this.#languageFrom };
  }

  /** Nothing if the form is blank or holds an example. */
  #usersInput() {
    const isGiven = [BLANK, ...EXAMPLES.map(valuesOf)].some((values) =>
      OF_INPUT.every((id) => read(id) === values[id]),
    );
    return isGiven && !this.#box.file ? [] : [this.#contents(OF_INPUT)];
  }

  /** @param {Contents} contents */
  #fill({ values, file, languageFrom }) {
    for (const [id, value] of Object.entries(values)) write(/** @type {ControlId} */ (id), value);
    byId("translation-file").value = "";
    this.#languageFrom = languageFrom;
    this.#box.show(file);
    announceChange();
  }

  #changed() {
    this.#withdrawLanguage();
    const example = EXAMPLES.find(({ text }) => text === this.#box.input.text);
    byId("input-hint").textContent = example?.hint ?? HINT;
    byId("bring-back").hidden = !this.#setAside.length;
    nameOptionsInForce(byId("more-options"));
    try {
      const present = this.#contents([...OF_INPUT, ...OTHERS]);
      remember(KEY, { ...storable(present), setAside: this.#setAside.map(storable) });
      window.onbeforeunload = null;
    } catch {
      // The text is too long to store, so the browser is to ask before it is lost.
      window.onbeforeunload = (event) => event.preventDefault();
    }
  }

  /** An example's language goes when its sentences do. */
  #withdrawLanguage() {
    const example = EXAMPLES.find(({ name }) => name === this.#languageFrom);
    if (!example) return;
    const lines = this.#box.input.text?.split("\n").filter(Boolean) ?? [];
    const exampleLines = example.text.split("\n");
    const left = lines.filter((line) => exampleLines.includes(line)).length;
    const lang = byId("lang");
    if (lang.value === example.lang && (!left || 2 * left < lines.length)) lang.value = "";
    if (lang.value !== example.lang) this.#languageFrom = undefined;
  }
}
