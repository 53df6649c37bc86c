// Going from one sentence, or one doubtful word, to the next.

import { isComplete } from "./edits.js";
import { showNotices } from "./notices.js";
import { flash } from "./sentence.js";

/** @import { Editor } from "./editor.js" */
/** @import { Queue } from "./queue.js" */

/**
 * Without a number: where the user left off, or else the first sentence to correct.
 * @param {Queue} queue @param {number} number
 */
export async function openingSentence(queue, number) {
  const { routes } = queue;
  if (number >= 1) return routes.sentence(Math.round(number));
  const sent_id = localStorage.getItem(routes.keys.place);
  const last = sent_id && (await routes.sentences({ sent_id })).sentences[0];
  return last || (await queue.upcoming(1))[0] || routes.sentence(1);
}

/** @param {Editor} editor @param {number} number */
export async function goTo(editor, number) {
  if (await editor.mayLeave()) editor.present(await editor.routes.sentence(number));
}

/** @param {Editor} editor @param {number} steps */
export async function turn(editor, steps) {
  const number = editor.session.saved.number + steps;
  if (number >= 1 && number <= editor.sidebar.summary.sentences) await goTo(editor, number);
}

/**
 * The sentence as the service has it now, or the one that took its place.
 * @param {Editor} editor
 */
export async function reload(editor) {
  const { sent_id, number } = editor.session.saved;
  const { sentences, total } = await editor.routes.sentences({ sent_id });
  editor.present(sentences[0] ?? (await editor.routes.sentence(Math.min(number, total))));
}

/** @param {Editor} editor */
async function advance(editor) {
  const [next] = await editor.queue.upcoming(1, editor.session.saved);
  if (next) return editor.present(next);
  const isDone = editor.session.shown.status === "checked";
  showNotices([
    isDone ? "Every sentence is checked. Export the treebank." : "This is the last draft.",
  ]);
}

/** @param {Editor} editor */
export async function check(editor) {
  const { session, columns } = editor;
  // The service may have yet to fill in a cell.
  if (!isComplete(editor.words, columns)) await session.flush();
  if (!isComplete(editor.words, columns)) return flash(session.isSaved ? "violations" : "unsaved");
  if (session.shown.status !== "checked") await editor.change(editor.words, { status: "checked" });
  if (await editor.mayLeave()) await advance(editor);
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
