// The input: text with line numbers, or a file. Either's change is an `input` event of the form.

import { byId } from "../shared/dom.js";
import { allowDropping, snapshot } from "../shared/files.js";
import { counted } from "../shared/format.js";
import { measureLines, numberLines, topOf } from "./line-numbers.js";
import { directionOf } from "../shared/typography.js";

const area = byId("text");
const picker = byId("file");
let file = null;

export const currentInput = () => (file ? { file } : { text: area.value });

/** The input with its file's present content. */
export const readInput = async (input) =>
  input.file ? { file: await snapshot(input.file, () => picker.click()) } : input;

/** After a script has set the text. Without a file, the text is the input. */
export function showInput(chosen = null) {
  file = chosen;
  picker.value = "";
  byId("editor").hidden = byId("type-tab").hidden = Boolean(file);
  byId("chosen-file").hidden = !file;
  byId("file-name").textContent = file ? `${file.name}, ${counted(file.size, "byte")}` : "";
  fitToText();
}

/** What was said of the last input goes with it. What was said of none is meant for this file. */
function chooseFile(chosen) {
  const isAnother = file ? file.name !== chosen?.name : Boolean(area.value.trim());
  if (isAnother) byId("format").value = byId("tiers").value = "";
  // Even a file of the same name may have been saved in another encoding.
  if (file) byId("encoding").value = "";
  showInput(chosen);
  byId("parse-problem").hidden = true;
  area.form.dispatchEvent(new Event("input"));
}

function fitToText() {
  const start = area.value.slice(0, 5000);
  // CoNLL-U runs left to right in any script, and capital tags say nothing of the script.
  const isConllu = /^\d+\t/m.test(start);
  byId("editor").dir = isConllu ? "ltr" : directionOf([{ form: start.replace(/[A-Z]/g, "") }]);
  // Wrapping would break up columns.
  area.wrap = start.includes("\t") ? "off" : "soft";
  measureLines();
}

export function selectLine(number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTo(0, topOf(Math.max(0, number - 3)));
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

export function startEditor() {
  area.addEventListener("scroll", numberLines);
  area.addEventListener("input", fitToText);
  new ResizeObserver(numberLines).observe(area);
  allowTabs();
  byId("upload").addEventListener("click", () => picker.click());
  byId("remove-file").addEventListener("click", () => chooseFile(null));
  picker.addEventListener("change", () => picker.files.length && chooseFile(picker.files[0]));
  allowDropping(area.form, (files) => chooseFile(files[0]));
}
