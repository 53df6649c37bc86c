import assert from "node:assert/strict";
import { test } from "node:test";
import * as edits from "../../../ilps/service/static/editor/edits.js";
import { allHeads, TREE, textOf, wordsOf } from "./support.js";

const DOG = "a/DET/2/det dog/NOUN/3/nsubj ran/VERB/0/root";

test("a cell that is set is no longer a guess, and the old words stay as they were", () => {
  const words = wordsOf(DOG);
  assert.equal(textOf(edits.withCell(words, 1, "upos", "NUM")), DOG.replace("DET", "NUM!"));
  assert.equal(textOf(words), DOG);
});

test("a guessed label follows a new head, and the user's label stays", () => {
  const first = (text, ...change) =>
    textOf(edits.withHead(wordsOf(text), 1, ...change)).split(" ")[0];
  assert.equal(first(DOG, 3, "obj"), "a/DET/3!/obj");
  assert.equal(first(DOG, 3), "a/DET/3!/?");
  assert.equal(first(DOG, 2, "obj"), "a/DET/2!/det");
  assert.equal(first(DOG.replace("det", "det!"), 3, "obj"), "a/DET/3!/det!");
});

test("a guessed root gives way to a new one, and the user's root does not", () => {
  const rooted = (text) => textOf(edits.withHead(wordsOf(text), 2, 0));
  assert.equal(rooted(DOG), "a/DET/2/det dog/NOUN/0!/root ran/VERB/2/?");
  assert.equal(rooted(DOG.replace("/0/", "/0!/")), "a/DET/2/det dog/NOUN/0!/root ran/VERB/0!/root");
});

test("the first part of a split word keeps its arc and dependents", () => {
  const words = edits.retokenized(wordsOf(DOG), 2, ["do", "g"], TREE);
  assert.equal(textOf(words), "a/DET/2/det do/NOUN/4/nsubj g/?/?/? ran/VERB/0/root");
  assert.deepEqual(
    words.map(({ id }) => id),
    [1, 2, 3, 4],
  );
});

test("a merged word has the cells of the one that headed the other", () => {
  assert.equal(textOf(edits.merged(wordsOf(DOG), 1, "adog")), "adog/NOUN/2/nsubj ran/VERB/0/root");
  assert.equal(textOf(edits.merged(wordsOf(DOG), 2, "dogran")), "a/DET/2/det dogran/VERB/0/root");
});

test("merging never makes a word its own head, nor leaves a head beyond the end", () => {
  for (const heads of allHeads(4)) {
    const words = wordsOf(heads.map((head) => `w/X/${head}/dep`).join(" "));
    for (const word of [1, 2, 3].flatMap((id) => edits.merged(words, id, "ww"))) {
      assert.ok(word.head !== word.id && word.head <= 3, `${heads}`);
    }
  }
});

test("guessing again keeps tags and what the user set, and releasing a word keeps nothing", () => {
  const words = wordsOf("a/DET!/2!/det dog/NOUN/0/root!");
  assert.equal(textOf(edits.withoutGuessedArcs(words)), "a/DET!/2!/? dog/NOUN/?/root!");
  assert.equal(textOf(edits.released(words, 1, TREE)), "a/?/?/? dog/NOUN/0/root!");
});

test("four words have 64 trees with one root", () => {
  const labelled = (heads) => heads.map((head) => `w/X/${head}/${head ? "dep" : "root"}`).join(" ");
  const trees = allHeads(4).filter((heads) => edits.isComplete(wordsOf(labelled(heads)), TREE));
  assert.equal(trees.length, 64);
});

test("only the project's columns must be filled, and only the root is labelled root", () => {
  const words = wordsOf(DOG).map((word) => ({ ...word, lemma: null }));
  assert.ok(edits.isComplete(words, TREE));
  assert.ok(!edits.isComplete(words, [...TREE, "lemma"]));
  assert.ok(!edits.isComplete(wordsOf(DOG.replace("det", "root")), TREE));
});
