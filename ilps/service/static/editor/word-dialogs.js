// Asking for a word's new form, or its parts.

import { field, html, tickBox } from "../shared/dom.js";
import { ask } from "./dialog.js";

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
  if (!(await ask("Split or respell a word", content, "Apply"))) return null;
  if (input.value.trim() === word.form) return null;
  return { forms: input.value.trim().normalize().split(/\s+/), multiword: multiword.checked };
}

/**
 * Resolves to `{form, isBefore}`, or to nothing.
 * @param {{ form: string }} neighbour
 */
export async function askForNewWord(neighbour) {
  const [input, before] = [formField(""), html("input", { type: "checkbox" })];
  const content = [
    field(`The new word, to follow “${neighbour.form}”`, input),
    tickBox("Put it before that word instead", before),
  ];
  const agreed = await ask("Add a word", content, "Add");
  return agreed && { form: input.value.trim().replace(/\s+/g, " "), isBefore: before.checked };
}

/** @param {string} form */
export async function askForMerged(form) {
  const input = formField(form);
  const agreed = await ask("Merge two words", field("The merged word", input), "Merge");
  return agreed && input.value.trim().normalize().replace(/\s+/g, " ");
}
