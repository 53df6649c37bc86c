// Splitting and merging words and sentences.

import { hasStatus, Problem } from "../shared/api.js";
import { askForMerged, askForParts } from "./dialogs.js";
import { merged, retokenized, tokenOf } from "./edits.js";
import { reload } from "./navigation.js";

/** @import { ProjectSentence } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export async function splitWord(editor) {
  const isInToken = Boolean(tokenOf(editor.session.shown, editor.chosen));
  const parts = await askForParts(editor.word, isInToken);
  if (!parts) return;
  const { words, chosen: at, columns } = editor;
  editor.change(retokenized(words, at, parts.forms, columns), { at, multiword: parts.multiword });
}

/** @param {Editor} editor */
export async function mergeWords(editor) {
  await editor.session.flush();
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
  restructure(editor, (sentence) => editor.routes.split(sentence, editor.chosen));

/** @param {Editor} editor */
export const mergeSentences = (editor) => restructure(editor, editor.routes.merge);

/**
 * @param {Editor} editor @param {(sentence: ProjectSentence) => Promise<ProjectSentence>} request
 */
async function restructure(editor, request) {
  if (!(await editor.mayLeave())) return;
  try {
    editor.session.accept(await request(editor.session.saved));
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    await reload(editor);
    throw new Problem(
      "Another tab or program has changed this sentence. It is now shown as it is there.",
    );
  }
}
