import assert from "node:assert/strict";
import { test } from "node:test";
import { confidenceOf, describeConfidence } from "../../../ilps/service/static/parse/kept.js";
import { ballots } from "../../../ilps/service/static/parse/votes.js";
import { query } from "../../../ilps/service/static/shared/api.js";
import { bandOf } from "../../../ilps/service/static/shared/confidence.js";
import { stemOf } from "../../../ilps/service/static/shared/files.js";
import { counted, listed, percent } from "../../../ilps/service/static/shared/format.js";
import { EVALUATING, Messages, PARSING } from "../../../ilps/service/static/shared/messages.js";

test("counts and lists read as English", () => {
  assert.deepEqual(
    [1, 1200].map((count) => counted(count, "word")),
    ["1 word", "1,200 words"],
  );
  assert.equal(listed(["a", "b", "c"], 2), "a, b, c");
  assert.equal(listed(["a", "b", "c", "d"], 2), "a, b and 2 more");
});

test("an arc's band agrees with the rounded figure beside it", () => {
  const shown = (confidence) => `${percent(confidence)} ${bandOf(confidence).name}`;
  assert.deepEqual([0.796, 0.794, 0.496, 0].map(shown), [
    "80% sure",
    "79% likely",
    "50% likely",
    "0% doubtful",
  ]);
});

test("kept heads do not count towards confidence", () => {
  const sentence = { words: Array(4), confidence: 0.75, kept: [1, 2] };
  assert.equal(describeConfidence(sentence), "2 heads kept, 50% confidence in the others");
  assert.equal(confidenceOf([sentence, { words: Array(2), confidence: 1 }]), 0.75);
});

test("votes list the tree's head first, even with no voter, and then the others by weight", () => {
  const parsers = Object.entries({ a: 0.25, b: 0.25, c: 0.375 }).map(([parser, weight]) => ({
    parser,
    weight,
  }));
  const sentence = { parsers, votes: { a: [3], b: [3], c: [0] } };
  assert.deepEqual(
    ballots(sentence, { id: 1, head: 2 }, { parserName: (id) => id.toUpperCase() }),
    [
      { head: 2, weight: 0, voters: [] },
      { head: 3, weight: 0.5, voters: ["A", "B"] },
      { head: 0, weight: 0.375, voters: ["C"] },
    ],
  );
});

test("a message names the screen's controls, and drops advice on those that it lacks", () => {
  const message = "It is no CoNLL-U. Name its `format`.";
  assert.equal(
    new Messages(PARSING).reword(message),
    "It is no CoNLL-U. Name its “Format” under More options.",
  );
  assert.equal(new Messages(EVALUATING).reword(message), "It is no CoNLL-U. Give a CoNLL-U file.");
});

test("advice to use lexical says whether this service has it", () => {
  const advice = 'The method "lexical", which needs a download, often guesses better.';
  assert.match(new Messages(PARSING, [{ name: "lexical" }]).reword(advice), /^To parse/);
  assert.match(new Messages(PARSING, []).reword(advice), /started without it/);
});

test("a query leaves out only what is undefined", () => {
  assert.equal(`${query({ a: undefined, b: false, c: 0, d: ["x", "y"] })}`, "b=false&c=0&d=x%2Cy");
});

test("a file's stem has neither its suffix nor .gz", () => {
  assert.deepEqual(
    ["a.b.conllu.gz", "notes"].map((name) => stemOf({ name })),
    ["a.b", "notes"],
  );
});
