// Changes that are no edit in the tree, and taking any change back.

import { hasStatus, Problem } from "../shared/api.js";
import { reload } from "./navigation.js";
import { newKey } from "./routes.js";

/** @import { ProjectSentence } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Write } from "./routes.js" */
/** @import { Action, Direction } from "./undo-stack.js" */

export const UNDO_ADVICE = "Undo (Ctrl+Z) takes that back.";

/**
 * Make a change, and show the sentence that it leads to.
 * @param {Editor} editor @param {Write<ProjectSentence>} write @param {Omit<Action, "key">} action
 */
export async function perform(editor, write, action) {
  const { session, routes } = editor;
  const { answer, changeset } = await session.act(write, { ...action, key: newKey() });
  const sentence = changeset ? await routes.nearest({ number: changeset.number }) : answer;
  if (sentence.id === session.saved.id) session.show(sentence);
  else editor.present(sentence);
}

/**
 * Split, merge or remove the sentence in view, unless it has changed elsewhere.
 * @param {Editor} editor
 * @param {(sentence: ProjectSentence) => Write<ProjectSentence>} write
 * @param {string} what
 */
export async function changeSentence(editor, write, what) {
  if (!(await editor.mayLeave())) return false;
  try {
    await perform(editor, write(editor.session.saved), { what });
    return true;
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    await reload(editor);
    throw new Problem(
      "Another tab or program has changed this sentence, so nothing was done. " +
        "The project is now shown as it is there.",
    );
  }
}

/** @param {Editor} editor */
export async function removeSentence(editor) {
  const { number } = editor.session.saved;
  const what = `the removal of sentence ${number}`;
  if (await changeSentence(editor, editor.routes.removeSentence, what))
    editor.tell(`Removed sentence ${number}. ${UNDO_ADVICE}`);
}

/**
 * A step that is refused stays next, so that pressing the key again reaches no earlier one.
 * @param {Editor} editor @param {Direction} direction
 */
export async function step(editor, direction) {
  const { session, routes } = editor;
  if (!session.failure && !(await editor.isUnmerged())) return;
  if (direction === "undo" && (await session.discard(1))) return;
  const action = (await editor.mayLeave()) && session.undoStack.next(direction);
  if (!action) return;
  const { key, what } = action;
  const changeset = await routes.changeset(key);
  if (!changeset || changeset.undone) {
    session.undoStack.drop(direction);
    await reload(editor);
    throw new Problem("There is nothing to take back: the project no longer has that change.");
  }
  await perform(editor, routes.undo(changeset.id), { what, direction });
  if (what) editor.tell(`${direction === "undo" ? "Undid" : "Redid"} ${what}.`);
}
