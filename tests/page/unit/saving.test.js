import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { withCell } from "../../../ilps/service/static/editor/edits.js";
import { NewerDraft } from "../../../ilps/service/static/editor/newer-draft.js";
import { Queue } from "../../../ilps/service/static/editor/queue.js";
import { Routes } from "../../../ilps/service/static/editor/routes.js";
import { Session } from "../../../ilps/service/static/editor/session.js";
import { UndoStack } from "../../../ilps/service/static/editor/undo-stack.js";
import { Problem } from "../../../ilps/service/static/shared/api.js";
import { emptyStorage, TREE, wordsOf } from "./support.js";

const guesses = { head: "0" };
const words = wordsOf("dog/NOUN/0/root").map((word) => ({ ...word, lemma: "dog", guesses }));
const SENTENCE = { id: "s1", number: 1, etag: "a", status: "draft", words, tokens: [] };
const tagged = (tag) => ({ words: withCell(words, 1, "upos", tag), status: "draft" });
const CHANGE = tagged("X");
const STALE = new Problem("It was changed.", { status: 412 });
const SILENT = new Problem("No answer.");
const [NOTHING, STORED] = [{ edits: [] }, { edits: [{ id: 7, number: 1, conflicts: 0 }] }];

beforeEach(({ mock }) => {
  emptyStorage();
  mock.timers.enable();
});

/** A session whose service gives these answers in turn, the requests that it gets, and its news. */
function sessionWith(answers, columns = TREE) {
  const [requests, news] = [[], []];
  const ask = async (path, request) => {
    requests.push({ path, ...request });
    const answer = answers.shift();
    if (answer instanceof Problem) throw answer;
    return answer;
  };
  const [onmerged, onfound] = ["merged", "found"].map((name) => () => news.push(name));
  const listeners = { onchange() {}, onsaved() {}, onmerged, onfound };
  return [new Session(new Routes({ ask }, "p"), columns, SENTENCE, listeners), requests, news];
}

/** Each save's ETag and tag, and whether it asked for a merge. */
const saves = (requests) =>
  requests
    .filter(({ method }) => method === "PUT")
    .map(({ path, headers, body }) => [
      headers["If-Match"],
      JSON.parse(body).words[0].upos,
      path.endsWith("s1?merge=true"),
    ]);

test("a save sends the project's columns, and names the cells that the user set", async () => {
  for (const [columns, more, own] of [
    [TREE, {}, ["upos"]],
    [[...TREE, "lemma"], { lemma: "dog" }, ["upos", "lemma"]],
  ]) {
    const [session, requests] = sessionWith([SENTENCE], columns);
    assert.ok(await session.edit(CHANGE));
    const sent = { form: "dog", upos: "X", head: 0, deprel: "root", ...more, own, guesses };
    assert.deepEqual(JSON.parse(requests[0].body), { words: [sent], status: "draft" });
    assert.equal(requests[0].path, "v1/projects/p/sentences/s1");
    assert.equal(requests[0].headers["If-Match"], "a");
  }
});

test("an edit whose answer was lost counts as saved only if the service holds it", async () => {
  const now = { ...SENTENCE, ...CHANGE, etag: "b" };
  const [session, requests, news] = sessionWith([SILENT, NOTHING, SILENT, STORED, now]);
  assert.equal(await session.edit(CHANGE), false);
  assert.equal(await session.flush(), true);
  assert.deepEqual([session.saved, news], [now, []]);
  assert.equal(session.undoStack.next("undo").key, requests[0].headers["Ilps-Request-Key"]);
});

test("stale edits are merged as one, and a later one never passes for newer than it is", async () => {
  const other = { ...SENTENCE, etag: "b" };
  const answers = [STALE, NOTHING, SILENT, SILENT, STALE, STORED, other];
  const [session, requests, news] = sessionWith([...answers, STALE, NOTHING, other, STORED]);
  await Promise.all([session.edit(CHANGE), session.edit(tagged("SYM"))]);
  assert.ok(await session.edit(tagged("ADJ")));
  assert.deepEqual(saves(requests), [
    ["a", "X", false],
    ["a", "SYM", true],
    ["a", "SYM", false],
    ["a", "ADJ", false],
    ["a", "ADJ", true],
  ]);
  assert.deepEqual(news, ["merged", "merged"]);
});

test("an edit that is discarded unanswered is asked after, even across a reload", async () => {
  const [before] = sessionWith([SILENT, SILENT, SILENT]);
  await before.edit(CHANGE);
  await before.discard();
  assert.equal(await before.flush(), false);
  const [session, requests, news] = sessionWith([STORED, { ...SENTENCE, ...CHANGE }]);
  assert.ok(await session.flush());
  assert.deepEqual([session.shown.words[0].upos, saves(requests), news], ["X", [], ["found"]]);
});

test("redoing undoes the undoing, and a new action ends that", () => {
  const stack = new UndoStack("stack");
  const next = () => ["undo", "redo"].map((to) => new UndoStack("stack").next(to)?.key);
  for (const [action, expected] of [
    [{ key: "a" }, ["a", undefined]],
    [{ key: "a" }, ["a", undefined]],
    [{ key: "b", direction: "undo" }, [undefined, "b"]],
    [{ key: "c", direction: "redo" }, ["c", undefined]],
    [{ key: "d", direction: "undo" }, [undefined, "d"]],
    [{ key: "e" }, ["e", undefined]],
  ]) {
    stack.record(action);
    assert.deepEqual(next(), expected);
  }
});

test("skipped drafts come last, and in text order the start follows the end", async () => {
  emptyStorage();
  const drafts = [1, 2, 3, 4].map((number) => ({ number, id: `s${number}` }));
  const sentences = async ({ after, limit }) => ({ sentences: drafts.slice(after, after + limit) });
  const queue = new Queue({ keys: { order: "order" }, sentences });
  const upcoming = async () => (await queue.upcoming(3, drafts[2])).map(({ number }) => number);
  queue.skip(drafts[0]);
  assert.deepEqual(await upcoming(), [2, 4, 1]);
  queue.order = "text";
  assert.deepEqual(await upcoming(), [4, 1, 2]);
});

test("a checked sentence follows the newer guesses for its unchecked columns", async () => {
  const saved = { id: "s1", etag: "1", status: "checked", unchecked: ["lemma"], words: [] };
  const found = { ...saved, words };
  const session = { saved, isSaved: true, routes: { sentence: async () => found } };
  session.show = (sentence) => (session.saved = sentence);
  const newer = new NewerDraft(session);
  await newer.show();
  assert.equal(session.saved, found);
});
