import assert from "node:assert/strict";
import { test } from "node:test";
import { withCell } from "../../../ilps/service/static/editor/edits.js";
import { Queue } from "../../../ilps/service/static/editor/queue.js";
import { Routes } from "../../../ilps/service/static/editor/routes.js";
import { Session } from "../../../ilps/service/static/editor/session.js";
import { Problem } from "../../../ilps/service/static/shared/api.js";
import { emptyStorage, TREE, wordsOf } from "./support.js";

const words = wordsOf("dog/NOUN/0/root").map((word) => ({ ...word, lemma: "dog" }));
const SENTENCE = { number: 1, sent_id: "s", etag: "a", status: "draft", words, tokens: [] };
const CHANGE = { words: withCell(words, 1, "upos", "X"), status: "draft" };
const STALE = new Problem("It was changed.", { status: 412 });

/** A session whose service gives these answers in turn, and the requests that it gets. */
function sessionWith(answers, columns = TREE) {
  emptyStorage();
  const requests = [];
  const ask = async (path, request) => {
    requests.push({ path, ...request });
    const answer = answers.shift();
    if (answer instanceof Problem) throw answer;
    return answer;
  };
  const listeners = { onchange() {}, onsaved() {} };
  return [new Session(new Routes({ ask }, "p"), columns, SENTENCE, listeners), requests];
}

test("a save sends the project's columns, and names the cells that the user set", async () => {
  for (const [columns, more, own] of [
    [TREE, {}, ["upos"]],
    [[...TREE, "lemma"], { lemma: "dog" }, ["upos", "lemma"]],
  ]) {
    const [session, requests] = sessionWith([{ ...SENTENCE, edit: 1 }], columns);
    assert.ok(await session.edit(CHANGE));
    const sent = { form: "dog", upos: "X", head: 0, deprel: "root", ...more, own };
    assert.deepEqual(JSON.parse(requests[0].body), { words: [sent], status: "draft" });
    assert.equal(requests[0].headers["If-Match"], "a");
  }
});

test("an edit whose answer was lost counts as saved only if the service holds it", async () => {
  for (const [stored, isSaved] of [
    [CHANGE.words, true],
    [withCell(words, 1, "upos", "SYM"), false],
  ]) {
    const theirs = { ...SENTENCE, etag: "b", words: stored };
    const [session] = sessionWith([new Problem("No answer."), STALE, { sentences: [theirs] }]);
    assert.equal(await session.edit(CHANGE), false);
    assert.equal(await session.flush(), isSaved);
    assert.equal(session.failure?.theirs, isSaved ? undefined : theirs);
    assert.equal(session.shown.words[0].upos, "X");
  }
});

test("a sentence that only has another number is saved there", async () => {
  const moved = { ...SENTENCE, number: 2 };
  const [session, requests] = sessionWith([STALE, { sentences: [moved] }, { ...moved, edit: 1 }]);
  assert.ok(await session.edit(CHANGE));
  assert.equal(requests.at(-1).path, "v1/projects/p/sentences/2");
});

test("redoing undoes the undoing", async () => {
  const [session, requests] = sessionWith([7, 8, 9].map((edit) => ({ ...SENTENCE, edit })));
  await session.edit(CHANGE);
  for (const direction of ["undo", "undo", "redo"]) await session.step(direction);
  assert.deepEqual(
    requests.slice(1).map(({ path }) => path.split("/").at(-2)),
    ["7", "8"],
  );
  assert.deepEqual([session.can("undo"), session.can("redo")], [true, false]);
});

test("skipped drafts come last, and in text order the start follows the end", async () => {
  emptyStorage();
  const drafts = [1, 2, 3, 4].map((number) => ({ number, sent_id: `s${number}` }));
  const sentences = async ({ after, limit }) => ({ sentences: drafts.slice(after, after + limit) });
  const queue = new Queue({ keys: { order: "order" }, sentences });
  const upcoming = async () => (await queue.upcoming(3, drafts[2])).map(({ number }) => number);
  queue.skip(drafts[0]);
  assert.deepEqual(await upcoming(), [2, 4, 1]);
  queue.order = "text";
  assert.deepEqual(await upcoming(), [4, 1, 2]);
});
