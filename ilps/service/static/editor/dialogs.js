// What the editor asks: a word's new form, a file to import. And its list of keys.

import { field, hint, html, table, tickBox } from "../shared/dom.js";
import { snapshot, tagMapOf } from "../shared/files.js";
import { dialog } from "./notices.js";

/** @import { Widget } from "./columns.js" */
/** @import { Command } from "./commands.js" */

/** @param {string} value */
const formField = (value) =>
  html("input", { value, dir: "auto", class: "spelling", required: true, pattern: ".*\\S.*" });

/**
 * Resolves to `{forms, multiword}`, or to nothing.
 * @param {{ form: string }} word @param {boolean} isInToken
 */
export async function askForParts(word, isInToken) {
  const [input, multiword] = [formField(word.form), html("input", { type: "checkbox" })];
  const content = [
    field("Put a space where the word splits, or correct its spelling", input),
    !isInToken &&
      tickBox("The parts are written as one token, like a verb and its clitic", multiword),
  ];
  if (!(await dialog("Split or respell a word", content, "Apply"))) return null;
  if (input.value.trim() === word.form) return null;
  return { forms: input.value.trim().normalize().split(/\s+/), multiword: multiword.checked };
}

/** @param {string} form */
export async function askForMerged(form) {
  const input = formField(form);
  const agreed = await dialog("Merge two words", field("The merged word", input), "Merge");
  return agreed && input.value.trim().normalize().replace(/\s+/g, " ");
}

/** Resolves to `{file, options}`, or to nothing. */
export async function askForFile() {
  const file = html("input", { type: "file", required: true });
  const overwrite = html("input", { type: "checkbox" });
  const encoding = html("input", { placeholder: "Unicode", spellcheck: "false" });
  const tagMap = html("textarea", { rows: 2, placeholder: "n NOUN", spellcheck: "false" });
  // An encoding belongs to its file, so any file after the first clears it.
  const clearEncoding = () => (encoding.value = "");
  file.addEventListener("change", () => file.addEventListener("change", clearEncoding));
  const content = [
    html(
      "p",
      {},
      "Export the project, and change the file in any editor. A draft whose tree you changed there comes back checked.",
    ),
    field("The changed CoNLL-U file", file),
    tickBox("Take the file’s version of a sentence that was also changed here", overwrite),
    field("File encoding", encoding),
    field("Tag map: your tag and its UPOS on each line", tagMap),
  ];
  if (!(await dialog("Import corrections", content, "Import")) || !file.files) return null;
  return {
    file: await snapshot(file.files[0]),
    options: { overwrite: overwrite.checked, encoding: encoding.value, tag_map: tagMapOf(tagMap) },
  };
}

/** @param {Command[]} commands @param {Widget[]} widgets */
export function showKeys(commands, widgets) {
  const rows = [
    ["Drag a word onto another", "Make the other its head"],
    ["Shift+click a word", "Make it the head of the chosen word"],
    [html("kbd", {}, "← → ↑ ↓"), "Choose a word"],
    ...commands
      .filter(({ name }) => name)
      .map(({ keys, name }) => [html("kbd", {}, keys?.[0]), name]),
  ];
  const titles = new Intl.ListFormat("en-GB").format(widgets.map(({ title }) => title));
  const advice =
    `In ${titles}, type a number or a few letters, or use ↑ and ↓. Then Enter takes ` +
    "the choice, and Esc leaves it.";
  return dialog("Keys and mouse", [hint(advice), table(["Do", "To"], rows, { class: "keys" })]);
}
