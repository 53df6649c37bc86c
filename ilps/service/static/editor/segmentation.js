// Splitting, merging, adding and removing words, and splitting and merging sentences.

import { Problem } from "../shared/api.js";
import { changeSentence, UNDO_ADVICE } from "./actions.js";
import { merged, retokenized, tokenOf, userSet } from "./edits.js";
import { askForMerged, askForNewWord, askForParts } from "./word-dialogs.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export async function splitWord(editor) {
  if (!(await editor.isUnmerged())) return;
  const isInToken = Boolean(tokenOf(editor.session.shown, editor.chosen));
  const parts = await askForParts(editor.word, isInToken);
  if (!parts) return;
  const { words, chosen: at, columns } = editor;
  const { forms, multiword } = parts;
  editor.change(retokenized(words, at, forms, columns), { at, multiword });
  if (forms.length === 1 || !(await editor.isUnmerged()) || !editor.session.isSaved) return;
  // The service tells a clitic from its host, by their glosses.
  const host = editor.words
    .slice(at - 1, at - 1 + forms.length)
    .find((part) => userSet(part, ["upos", "head", "deprel"]).length);
  const result = host
    ? `“${host.form}” keeps the tag and arcs that were set, and the rest is guessed.`
    : "Their tags and arcs are guesses.";
  editor.tell(`Split the word into ${forms.map((form) => `“${form}”`).join(" and ")}. ${result}`);
}

/** @param {Editor} editor */
export async function addWord(editor) {
  const wanted = (await editor.isUnmerged()) && (await askForNewWord(editor.word));
  if (!wanted) return;
  const [{ form }, at] = [wanted, editor.chosen + Number(!wanted.isBefore)];
  const what = `the new word “${form}”`;
  if (await changeSentence(editor, (sentence) => editor.routes.addWord(sentence, at, form), what))
    editor.choose(at);
}

/** @param {Editor} editor */
export async function removeWord(editor) {
  const { id, form } = editor.word;
  const what = `the removal of “${form}”`;
  if (await changeSentence(editor, (sentence) => editor.routes.removeWord(sentence, id), what))
    editor.tell(`Removed the word “${form}”. ${UNDO_ADVICE}`);
}

/** @param {Editor} editor */
export async function mergeWords(editor) {
  if (!(await editor.isUnmerged())) return;
  const { word, chosen: at } = editor;
  const next = editor.words[at];
  if (!next) throw new Problem("This is the last word. Choose the first of the two to merge.");
  const [token, nextToken] = [at, next.id].map((id) => tokenOf(editor.session.shown, id));
  if (token !== nextToken) {
    const form = (token ?? nextToken)?.form;
    throw new Problem(`That would cut through the token “${form}”. Merge its words first.`);
  }
  const isWholeToken = token && token.last - token.first === 1;
  const form = await askForMerged(isWholeToken ? token.form : word.form + next.form);
  if (form) editor.change(merged(editor.words, at, form), { at });
}

/** @param {Editor} editor */
export async function splitSentence(editor) {
  const { routes, chosen, session } = editor;
  if (!(await changeSentence(editor, (sentence) => routes.split(sentence, chosen), "the split")))
    return;
  const { number, warnings = [] } = session.saved;
  editor.tell([`Split it into the drafts ${number} and ${number + 1}.`, ...warnings].join(" "));
}

/** @param {Editor} editor */
export const mergeSentences = (editor) => changeSentence(editor, editor.routes.merge, "the merge");
