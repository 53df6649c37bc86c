import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NO_SUGGESTIONS,
  optionsOf,
  WIDGETS,
  widgetsOf,
} from "../../../ilps/service/static/editor/columns.js";
import { commandsOf } from "../../../ilps/service/static/editor/commands.js";
import { keyName } from "../../../ilps/service/static/editor/keys.js";
import { textOf, wordsOf } from "./support.js";

const words = wordsOf("Në/ADP/2/case anë/NOUN/3/obl:own ran/VERB/0/root");
const likely = (value, probability) => ({ value, probability });
const suggestions = {
  tags: [likely("X", 0.1), likely("SYM", 0.9)],
  heads: [{ head: 3, probability: 0.7, labels: [likely("mark", 1)] }],
  known_labels: ["nmod:poss"],
  lemmas: [likely("nën", 0.6)],
  feats: [likely("Case=Nom|Number=Sing", 0.7), likely("Case=Nom|Mood=Imp", 0.2)],
};
const inventory = {
  features: Object.entries({
    Aspect: "Imp Perf",
    Case: "Acc Loc Nom",
    DeixisRef: "1",
    Mood: "Imp",
    Number: "Plur Sing",
    Person: "1",
  }).map(([name, values]) => ({
    name,
    values: values.split(" ").map((value) => ({ value, count: 0 })),
  })),
};
const context = {
  words,
  word: { ...words[0], feats: "Case=Nom|Number=Sing" },
  suggestions,
  inventory,
};
const offered = (column, typed = "", within = context) =>
  optionsOf(widgetsOf([column])[0], within, typed).map(({ value }) => value);

test("the likeliest values come first, and a word is not offered as its own head", () => {
  assert.deepEqual(offered("upos").slice(0, 3), ["SYM", "X", "ADJ"]);
  assert.deepEqual(offered("head"), [3, 2, 0]);
  assert.deepEqual(offered("head", "", { ...context, suggestions: NO_SUGGESTIONS }), [2, 3, 0]);
});

test("typing finds exact matches, then starts, then the rest, without case or accents", () => {
  assert.deepEqual(offered("deprel", "OBJ"), ["obj", "iobj"]);
  assert.deepEqual(offered("upos", "noun"), ["NOUN", "PRON", "PROPN"]);
  assert.deepEqual(offered("head", "ane"), [2]);
  assert.deepEqual(offered("head", "an"), [2, 3]);
  assert.deepEqual(offered("head", "0"), [0]);
});

test("subtypes come from the project, the sentence and the keyboard, each once", () => {
  assert.deepEqual(offered("deprel", ":"), ["nmod:poss", "obl:own"]);
  assert.deepEqual(offered("deprel", "Nmod:poss"), ["nmod:poss"]);
  assert.deepEqual(offered("deprel", "nmod:p"), ["nmod:poss", "nmod:p"]);
  assert.deepEqual(offered("deprel", "no such"), []);
});

test("a lemma is what was typed, before any that begins so", () => {
  assert.deepEqual(offered("lemma"), ["nën", "në", "Në"]);
  assert.deepEqual(offered("lemma", "ne"), ["ne", "nën", "në", "Në"]);
});

test("a few letters change one feature, and leave the others", () => {
  const typed = {
    pl: "Case=Nom|Number=Plur",
    "pl ac": "Case=Acc|Number=Plur",
    "c=l": "Case=Loc|Number=Sing",
    pfv: "Aspect=Perf|Case=Nom|Number=Sing",
    imp: "Case=Nom|Mood=Imp|Number=Sing",
    1: "Case=Nom|Number=Sing|Person=1",
    "-ca": "Number=Sing",
    "-ca -sing": "_",
    "-": "_",
    "number[psor]=p": "Case=Nom|Number=Sing|Number[psor]=Plur",
    "case=dat,acc": "Case=Acc,Dat|Number=Sing",
    "evident=vis": "Case=Nom|Evident=Vis|Number=Sing",
    "zz pl": undefined,
    "a=<b>": undefined,
  };
  for (const [text, cell] of Object.entries(typed))
    assert.equal(offered("feats", text)[0], cell, text);
});

test("with nothing typed, whole cells come first, then none, then the features by name", () => {
  const names = optionsOf(widgetsOf(["feats"])[0], context).map(({ name }) => name);
  assert.deepEqual(names.slice(0, 4), [
    "Case=Nom Number=Sing",
    "Mood=Imp −Number",
    "no features",
    "Case…",
  ]);
});

test("a new head brings its likeliest label, and the label root makes a root", () => {
  const applied = (column, value) => textOf(WIDGETS[column].apply(context, value, column));
  assert.match(applied("head", 3), /^Në\/ADP\/3!\/mark /);
  assert.match(applied("deprel", "root"), /^Në\/ADP\/0!\/root .* ran\/VERB\/1\/\?$/);
  assert.match(applied("upos", "X"), /^Në\/X!\/2\/case /);
});

test("only a project's columns have widgets and keys, and no key has two commands", () => {
  const keysOf = (columns) => commandsOf(widgetsOf(columns)).flatMap(({ keys = [] }) => keys);
  const all = keysOf(Object.keys(WIDGETS));
  assert.equal(new Set(all).size, all.length);
  assert.ok(all.includes("T") && !keysOf(["head", "deprel"]).includes("T"));
});

test("a key is named by its letter, or in another script by its place", () => {
  assert.equal(keyName({ key: "z", code: "KeyY", metaKey: true }), "Ctrl+Z");
  assert.equal(keyName({ key: "Ы", code: "KeyS", shiftKey: true }), "Shift+S");
  assert.equal(keyName({ key: "?", code: "Slash", shiftKey: true }), "?");
});
