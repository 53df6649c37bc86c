import assert from "node:assert/strict";
import { test } from "node:test";
import { describe } from "../../../ilps/service/static/editor/changesets.js";
import { readBlocks } from "../../../ilps/service/static/editor/conllu.js";
import { compare } from "../../../ilps/service/static/editor/differences.js";

/** CoNLL-U from `form/head/misc` and comments, with `;` between sentences. */
const blocks = (text) =>
  text.split("; ").flatMap((sentence) => {
    let id = 0;
    const lines = sentence.split(" ").map((word) => {
      const [form, head, misc = "_"] = word.split("/");
      return head ? [++id, form, "_", "X", "_", "_", head, "dep", "_", misc].join("\t") : word;
    });
    return readBlocks(`${lines.join("\n")}\n\n`);
  });

const differences = (left, right) =>
  compare(blocks(left), blocks(right)).differences.map(({ word, name, values }) =>
    [word, name, ...values].join("|"),
  );

test("items of MISC and comments differ by name, whatever their order", () => {
  assert.deepEqual(differences("#a=1 #b=2 x/0/Gloss=go|N=1", "#b=2 #a=3 #new x/0/N=1|Gloss=run"), [
    "x (1)|Gloss|go|run",
    "|# a|1|3",
    "|Comment||new",
  ]);
});

test("a head that has only moved is no difference", () => {
  assert.deepEqual(differences("a/2 b/0 c/4 d/2", "a/2 b/0; c/2 d/0"), [
    "c (3)|Starts a sentence|no|yes",
    "d (4)|Head|b (2)|root",
  ]);
  assert.deepEqual(differences("a/2 b/0 c/2", "new/3 a/3 b/0 k/3"), [
    "new (1)|Word||new",
    "c (3)|Spelling|c|k",
  ]);
});

test("an undoing is named for the action that it comes from", () => {
  const all = [
    { id: 2, action: "undo", undoes: 1 },
    { id: 3, action: "split", number: 4, subject: "", sentences: 2 },
    { id: 4, action: "undo", undoes: 3 },
    { id: 5, action: "undo", undoes: 4 },
  ];
  const known = new Map(all.map((each) => [each.id, each]));
  assert.deepEqual(
    all.map((each) => describe(each, known)),
    [
      "Undid change 1",
      "Split sentence 4 in two",
      "Undid change 3: Split sentence 4 in two",
      "Redid change 3: Split sentence 4 in two",
    ],
  );
});
