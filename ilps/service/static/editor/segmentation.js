// Splitting and merging words and sentences.

import { Problem } from "../shared/api.js";
import { changeSentence } from "./actions.js";
import { merged, retokenized, tokenOf } from "./edits.js";
import { askForMerged, askForParts } from "./word-dialogs.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export async function splitWord(editor) {
  if (!(await editor.isUnmerged())) return;
  const isInToken = Boolean(tokenOf(editor.session.shown, editor.chosen));
  const parts = await askForParts(editor.word, isInToken);
  if (!parts) return;
  const { words, chosen: at, columns } = editor;
  editor.change(retokenized(words, at, parts.forms, columns), { at, multiword: parts.multiword });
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
export const splitSentence = (editor) =>
  changeSentence(editor, (sentence) => editor.routes.split(sentence, editor.chosen), "the split");

/** @param {Editor} editor */
export const mergeSentences = (editor) => changeSentence(editor, editor.routes.merge, "the merge");
