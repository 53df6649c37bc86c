// The input: text with line numbers, or a file. Either's change is an `input` event of the form.

import { posting, query, uploading } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { allowDropping, snapshot } from "../shared/files.js";
import { counted } from "../shared/format.js";
import { directionOf } from "../shared/typography.js";
import { startLineNumbers } from "./line-numbers.js";

/** @import { Api, Options } from "../shared/api.js" */
/** @typedef {{ text?: string, file?: File, translations?: File }} Input A text or a file. */

const area = byId("text");
const picker = byId("file");
const translationsPicker = byId("translation-file");

/** After a script has changed the form. */
export const announceChange = () => byId("parse-form").dispatchEvent(new Event("input"));

/**
 * The input with its files' present content.
 * @param {Input} input @returns {Promise<Input>}
 */
export const readInput = async ({ text, file, translations }) => ({
  text,
  file: file && (await snapshot(file, () => picker.click())),
  translations: translations && (await snapshot(translations, () => translationsPicker.click())),
});

/**
 * @template T
 * @param {Api} api
 * @param {string} path
 * @param {Input} input
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function postInput(api, path, { text = "", file, translations }, options, signal) {
  const request =
    file || translations ? uploading([file ?? text], translations) : posting({ text });
  return api.ask(`${path}?${query(options)}`, { ...request, signal });
}

export class InputBox {
  /** @type {File | undefined} */
  file;
  #measureLines = startLineNumbers();

  constructor() {
    area.addEventListener("input", () => this.#fitToText());
    allowTabs();
    byId("upload").addEventListener("click", () => picker.click());
    byId("remove-file").addEventListener("click", () => this.#choose());
    picker.addEventListener("change", () => picker.files?.length && this.#choose(picker.files[0]));
    allowDropping(byId("parse-form"), ([file]) => this.#choose(file));
  }

  /** @returns {Input} */
  get input() {
    const translations = translationsPicker.files?.[0];
    return this.file ? { file: this.file, translations } : { text: area.value, translations };
  }

  /**
   * After a script has set the text. Without a file, the text is the input.
   * @param {File} [file]
   */
  show(file) {
    this.file = file;
    picker.value = "";
    byId("editor").hidden = byId("type-tab").hidden = Boolean(file);
    byId("chosen-file").hidden = !file;
    byId("file-name").textContent = file ? `${file.name}, ${counted(file.size, "byte")}` : "";
    this.#fitToText();
  }

  /**
   * The options of the last input go with it. Those given before any input are for this file.
   * @param {File} [file]
   */
  #choose(file) {
    const isAnother = this.file ? this.file.name !== file?.name : Boolean(area.value.trim());
    if (isAnother) byId("format").value = byId("tiers").value = translationsPicker.value = "";
    // Even a file of the same name may have been saved in another encoding.
    if (this.file) byId("encoding").value = "";
    this.show(file);
    byId("parse-problem").hidden = true;
    announceChange();
  }

  #fitToText() {
    const start = area.value.slice(0, 5000);
    // CoNLL-U runs left to right in any script, and capital tags say nothing of the script.
    const isConllu = /^\d+\t/m.test(start);
    byId("editor").dir = isConllu ? "ltr" : directionOf([{ form: start.replace(/[A-Z]/g, "") }]);
    // Wrapping would break up columns.
    area.wrap = start.includes("\t") ? "off" : "soft";
    this.#measureLines();
  }
}

function typeTab() {
  area.focus();
  // Unlike setRangeText, this leaves Ctrl+Z working.
  document.execCommand("insertText", false, "\t");
}

/** Tab types a tab once the user is at work in the text. Before that, or after Esc, it moves on. */
function allowTabs() {
  let isAtWork = false;
  for (const type of ["click", "beforeinput"]) area.addEventListener(type, () => (isAtWork = true));
  area.addEventListener("blur", () => (isAtWork = false));
  area.addEventListener("keydown", (event) => {
    if (event.key === "Escape") isAtWork = false;
    else if (event.key.startsWith("Arrow")) isAtWork = true;
    else if (event.key === "Tab" && isAtWork && !event.shiftKey) {
      event.preventDefault();
      typeTab();
    }
  });
  byId("type-tab").addEventListener("click", typeTab);
}
