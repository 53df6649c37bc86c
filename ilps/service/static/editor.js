// The input: text with line numbers, or a file.

import { byId } from "./dom.js";
import { counted } from "./format.js";

const HINT =
  "Glossed examples, Toolbox text, CoNLL-U, word/TAG pairs, a table or plain text. " +
  "A file may also be FLEx (.flextext), ELAN (.eaf), CLDF, xlsx or gzipped.";
const area = byId("text");
const numbers = byId("line-numbers");
const picker = byId("file");
let file = null;
let lineCount = 1;

export const currentInput = () => (file ? { file } : { text: area.value });

export function setText(text, hint) {
  area.value = text;
  area.scrollTop = 0;
  setFile(null, hint);
}

function setFile(chosen, hint = HINT) {
  file = chosen;
  picker.value = "";
  byId("editor").hidden = Boolean(file);
  byId("chosen-file").hidden = !file;
  byId("file-name").textContent = file ? `${file.name}, ${counted(file.size, "byte")}` : "";
  changed(hint);
}

function changed(hint) {
  byId("input-hint").textContent = hint;
  lineCount = area.value.split("\n").length;
  numberLines();
}

const lineHeight = () => parseFloat(getComputedStyle(area).lineHeight);

/** Only the lines in view are numbered, so that a long text costs nothing. */
function numberLines() {
  const above = Math.floor(area.scrollTop / lineHeight());
  const inView = Math.min(lineCount - above, Math.ceil(area.clientHeight / lineHeight()) + 1);
  numbers.textContent = Array.from({ length: inView }, (_, at) => above + at + 1).join("\n");
  numbers.style.marginTop = `${above * lineHeight() - area.scrollTop}px`;
}

export function selectLine(number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTo(0, (number - 3) * lineHeight());
}

export function startEditor() {
  setFile(null);
  area.addEventListener("scroll", numberLines);
  area.addEventListener("input", () => changed(HINT));
  new ResizeObserver(numberLines).observe(area);
  byId("upload").addEventListener("click", () => picker.click());
  byId("remove-file").addEventListener("click", () => setFile(null));
  picker.addEventListener("change", () => picker.files.length && setFile(picker.files[0]));

  const whenFiles = (handle) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event.dataTransfer.files);
  };
  area.form.addEventListener(
    "dragover",
    whenFiles(() => {}),
  );
  area.form.addEventListener(
    "drop",
    whenFiles((files) => setFile(files[0])),
  );
}
