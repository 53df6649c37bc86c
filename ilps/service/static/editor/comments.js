// Editing what goes with the annotation: glosses, translations, the note and the flag.

import { field, hint, html } from "../shared/dom.js";
import { ask } from "./dialog.js";
import { withGloss } from "./edits.js";

/** @import { Editor } from "./editor.js" */

/** @param {string | null} [value] */
function textField(value) {
  const input = html("input", { value, dir: "auto", maxlength: 10_000, autocomplete: "off" });
  const end = input.value.length;
  input.setSelectionRange(end, end);
  return input;
}

/** @param {Editor} editor */
export async function editGloss(editor) {
  if (!(await editor.isUnmerged())) return;
  const { id, form, gloss } = editor.word;
  const input = textField(gloss);
  input.select();
  const advice = hint("A lemma and features that are guesses follow the new gloss.");
  if (!(await ask(`The gloss of “${form}”`, [field("Gloss", input), advice], "Save"))) return;
  const wanted = input.value.trim() || null;
  if (wanted !== gloss) editor.change(withGloss(editor.words, id, wanted));
}

/** @param {Editor} editor */
export async function editTranslations(editor) {
  if (!(await editor.isUnmerged())) return;
  const old = editor.session.shown.translations;
  const keys = Object.keys(old).length ? Object.keys(old) : ["translation"];
  const inputs = keys.map((key) => textField(old[key] ?? ""));
  const fields = keys.map((key, at) =>
    field(keys.length > 1 ? `Translation (${key})` : "Translation", inputs[at]),
  );
  const content = [html("p", { class: "text", dir: "auto" }, editor.session.shown.text), fields];
  if (!(await ask("Edit the translation", content, "Save"))) return;
  const values = inputs.map(({ value }) => value.trim());
  if (keys.every((key, at) => values[at] === (old[key] ?? ""))) return;
  const translations = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  editor.change(editor.words, { translations });
}

/** @param {Editor} editor */
export async function editNote(editor) {
  if (!(await editor.isUnmerged())) return;
  const old = editor.session.shown.note;
  const input = textField(old);
  const advice = hint("It is exported as the comment “# note”. An empty note is removed.");
  if (!(await ask("A note on this sentence", [field("Note", input), advice], "Save"))) return;
  const note = input.value.trim() || null;
  if (note !== old) editor.change(editor.words, { note });
}

/** @param {Editor} editor */
export const toggleFlag = (editor) =>
  editor.change(editor.words, { flagged: !editor.session.shown.flagged });
