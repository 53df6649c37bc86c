// How a tree was merged: who voted for each arc, and who for another head.

import { bdi, hint, html, span, table } from "../shared/dom.js";
import { counted, listed, percent } from "../shared/format.js";
import { directionOf } from "../shared/typography.js";
import { isKept } from "./kept.js";

/** @import { AddedEdge, ParsedSentence, Word } from "../shared/answers.js" */
/** @import { Catalogue } from "./catalogue.js" */
/** @typedef {{ head: number, weight: number, voters: string[] }} Ballot */

/**
 * The heads proposed for a word: first the tree's own, then the others by weight.
 * @param {ParsedSentence} sentence @param {Word} word @param {Catalogue} catalogue
 */
export function ballots(sentence, word, { parserName }) {
  /** @type {Map<number, Ballot>} */
  const heads = new Map([[word.head, { head: word.head, weight: 0, voters: [] }]]);
  for (const { parser, weight } of sentence.parsers) {
    const head = sentence.votes[parser][word.id - 1];
    const ballot = heads.get(head) ?? { head, weight: 0, voters: [] };
    ballot.weight += weight;
    ballot.voters.push(parserName(parser));
    heads.set(head, ballot);
  }
  const [chosen, ...others] = heads.values();
  return [chosen, ...others.sort((a, b) => b.weight - a.weight)];
}

/** @param {ParsedSentence} sentence @param {number} id */
function mention(sentence, id) {
  if (!id) return "the root";
  const word = sentence.words[id - 1];
  const direction = directionOf([word], directionOf(sentence.words));
  return [bdi(word.form, "form", direction), html("sub", {}, id)];
}

/** @param {ParsedSentence} sentence @param {Ballot} ballot @param {number} [limit] */
function ballotLine(sentence, { head, weight, voters }, limit) {
  return html(
    "div",
    { class: "ballot" },
    span("target", mention(sentence, head)),
    span("share", percent(weight)),
    span("quiet", listed(voters, limit) || "no parser’s first choice"),
  );
}

/** @param {ParsedSentence} sentence @param {Word} word @param {Catalogue} catalogue */
export function describeWord(sentence, word, catalogue) {
  const role = word.head
    ? [html("b", {}, word.deprel), " of ", mention(sentence, word.head)]
    : html("b", {}, "the root");
  const kept = isKept(sentence, word);
  const chance = kept
    ? ". This head was kept from the input."
    : `. Confidence in this head: ${percent(word.confidence)}.`;
  const merged = !kept && sentence.parsers.length > 1;
  return [
    html("p", {}, mention(sentence, word.id), " is ", role, chance, merged && " The votes:"),
    merged && ballots(sentence, word, catalogue).map((ballot) => ballotLine(sentence, ballot)),
    (sentence.enhanced ?? [])
      .filter(({ dependent }) => dependent === word.id)
      .map((edge) => describeEdge(sentence, edge)),
  ];
}

/** @param {ParsedSentence} sentence @param {AddedEdge} edge */
function describeEdge(sentence, { head, deprel, confidence, kept }) {
  const role = [html("b", {}, deprel), " of ", mention(sentence, head)];
  const basis = kept ? "kept from the input" : `with a confidence of ${percent(confidence)}`;
  return html("p", {}, "In the enhanced graph it is ", role, `, ${basis}.`);
}

/** @param {ParsedSentence} sentence @param {Catalogue} catalogue */
export function describeMerge(sentence, catalogue) {
  const { parserName } = catalogue;
  const { parsers, words } = sentence;
  if (parsers.length === 1) {
    return hint(`One parser made this tree: ${parserName(parsers[0].parser)}.`);
  }
  const guessed = words.filter((word) => !isKept(sentence, word));
  const disputes = guessed.flatMap((word) => {
    const [chosen, ...others] = ballots(sentence, word, catalogue).map((ballot) =>
      ballotLine(sentence, ballot, 3),
    );
    return others.length ? [[mention(sentence, word.id), chosen, others]] : [];
  });
  const verdict = disputes.length
    ? `They disagreed on ${disputes.length} of ${counted(guessed.length, "head")}.`
    : "They agreed on every head.";
  const voters = parsers.map(({ parser, weight }) =>
    html("li", { title: parser }, parserName(parser), " ", html("b", {}, percent(weight))),
  );
  return html(
    "details",
    { class: "merge" },
    html("summary", {}, `Merged from ${parsers.length} parsers. ${verdict}`),
    html("ul", { class: "voters", "aria-label": "Parsers and their weights" }, voters),
    disputes.length > 0 && table(["Word", "Head in the tree", "Other heads"], disputes),
  );
}
