// Going from one sentence, or one doubtful word, to the next.

import { isOptional } from "../shared/optional-columns.js";
import { isComplete, withGuessesSeen } from "./edits.js";
import { flash } from "./sentence.js";

/** @import { Editor } from "./editor.js" */
/** @import { Place } from "./places.js" */
/** @import { Queue } from "./queue.js" */

/**
 * The one that the address names, or where the user left off, or else the first to correct.
 * @param {Queue} queue @param {string} [wanted] An id or a number.
 */
export async function openingSentence(queue, wanted) {
  const { routes } = queue;
  if (Number(wanted) >= 1) return routes.nearest({ number: Math.round(Number(wanted)) });
  const id = wanted || localStorage.getItem(routes.keys.place);
  const found = id && (await routes.sentenceIfAny(id));
  return found || (await queue.upcoming(1))[0] || routes.sentence(1);
}

/** @param {Editor} editor @param {string | number} idOrNumber */
export async function goTo(editor, idOrNumber) {
  if (await editor.mayLeave()) editor.present(await editor.routes.sentence(idOrNumber));
}

/** @param {Editor} editor @param {number} steps */
export async function turn(editor, steps) {
  if (!(await editor.mayLeave())) return;
  // Another tab may have split or merged an earlier sentence.
  const number = (await editor.routes.nearest(editor.session.saved)).number + steps;
  if (number < 1 || number > editor.sidebar.summary.sentences) return;
  const found = await editor.routes.sentenceIfAny(number);
  if (found) editor.present(found);
}

/**
 * The sentence as the service has it now, or the one that took its place.
 * @param {Editor} editor
 */
export async function reload(editor) {
  editor.present(await editor.routes.nearest(editor.session.saved));
}

/**
 * To the first of these places whose sentence is still there.
 * @param {Editor} editor @param {Place[]} places
 */
async function goToFirst(editor, places) {
  for (const place of places) {
    const sentence = await editor.routes.sentenceIfAny(place.sentence);
    if (!sentence) continue;
    editor.places.moveTo(place);
    return editor.present(sentence);
  }
  editor.tell("The list has no further place.");
}

/** @param {Editor} editor @param {1 | -1} direction */
export async function turnPlace(editor, direction) {
  const places = editor.places.beyond(direction);
  if (places.length && (await editor.mayLeave())) await goToFirst(editor, places);
}

/**
 * To the next sentence of the list of places, if this one is in it, or else to the next draft.
 * @param {Editor} editor
 */
async function advance(editor) {
  const { id } = editor.session.saved;
  const later = editor.places.beyond(1).filter(({ sentence }) => sentence !== id);
  if (editor.places.within(id)) return goToFirst(editor, later);
  const [next] = await editor.queue.upcoming(1, editor.session.saved);
  if (next) return editor.present(next);
  const isDone = editor.session.shown.status === "checked";
  if (isDone && (await editor.routes.summary()).partly_checked) return checkTheRest(editor);
  editor.tell(isDone ? "Every sentence is checked. Go on to Release." : "This is the last draft.");
}

/**
 * It vouches for the lemmas and features that were on screen when the key was pressed.
 * @param {Editor} editor
 */
export async function check(editor) {
  const { session, columns, words: seen } = editor;
  // The service may have yet to fill in a cell, or to merge in what the user has not seen.
  if (!(await editor.isUnmerged())) return;
  if (!isComplete(editor.words, columns)) return flash(session.isSaved ? "violations" : "unsaved");
  const { status, unchecked } = session.shown;
  if (status !== "checked" || unchecked.length) {
    const vouched = columns.filter(
      (column) => !isOptional(column) || seen.every((word) => word[column] !== null),
    );
    const words = withGuessesSeen(editor.words, seen, vouched.filter(isOptional));
    editor.change(words, { status: "checked", vouched });
  }
  if (await editor.mayLeave()) await advance(editor);
}

/**
 * Go through the checked sentences that still have guessed lemmas or features.
 * @param {Editor} editor
 */
export async function checkTheRest(editor) {
  if (!(await editor.mayLeave())) return;
  const { sentences } = await editor.routes.sentences({ only: "partly_checked", limit: 1000 });
  const places = sentences.map(({ id }) => ({ sentence: id, words: [] }));
  editor.places.start("Checked sentences that still have guesses", places, 0);
  await goToFirst(editor, places);
}

/** @param {Editor} editor */
export async function skip(editor) {
  if (!(await editor.mayLeave())) return;
  editor.queue.skip(editor.session.saved);
  await advance(editor);
}

/** @param {Editor} editor */
export function nextDoubt(editor) {
  const doubtful = editor.words.filter(({ guessed }) => guessed.includes("head"));
  doubtful.sort((a, b) => a.confidence - b.confidence);
  const at = editor.newer.isTouched ? doubtful.indexOf(editor.word) : -1;
  if (doubtful.length) editor.choose(doubtful[(at + 1) % doubtful.length].id);
}
