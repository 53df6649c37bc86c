// Heads that came with the input and were kept. No parser chose them, and none is sure of them.

import { counted, percent } from "../shared/format.js";

/** @import { ParsedSentence, Word } from "../shared/answers.js" */

/** @param {ParsedSentence} sentence @param {Word} word */
export const isKept = (sentence, word) => Boolean(sentence.kept?.includes(word.id));

/** @param {ParsedSentence} sentence */
export const isAllKept = ({ kept, words }) => kept?.length === words.length;

/** @param {ParsedSentence} sentence */
export function describeConfidence(sentence) {
  if (isAllKept(sentence)) return "heads kept from the input";
  if (!sentence.kept) return `${percent(sentence.confidence ?? 0)} confidence`;
  const kept = counted(sentence.kept.length, "head");
  return `${kept} kept, ${percent(confidenceOf([sentence]))} confidence in the others`;
}

/**
 * The expected share of right heads among those that were not kept.
 * @param {ParsedSentence[]} sentences
 */
export function confidenceOf(sentences) {
  let [expected, guessed] = [0, 0];
  for (const { words, confidence, kept = [] } of sentences) {
    expected += (confidence ?? 0) * words.length - kept.length;
    guessed += words.length - kept.length;
  }
  return expected / guessed;
}
