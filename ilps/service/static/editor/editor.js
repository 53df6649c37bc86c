// The editor: which sentence and word are in hand, and what each command does to them.

import { Problem } from "../shared/api.js";
import { button, byId, html, replace } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { Canvas } from "./canvas.js";
import { askForFile, askForMerged, askForParts, showKeys } from "./dialogs.js";
import * as edits from "./edits.js";
import { Inspector } from "./inspector.js";
import { listenForKeys } from "./keys.js";
import { showFailure, showNotices } from "./notices.js";
import { Queue } from "./queue.js";
import { Routes } from "./routes.js";
import { drawSentence, insist } from "./sentence.js";
import { Session } from "./session.js";
import { Sidebar } from "./sidebar.js";

// After this long the user is reading the draft, and a newer one is only offered.
const GLANCE_MILLISECONDS = 2500;

let session, queue, canvas, inspector, sidebar;
let chosen = 1;
let shownAt = 0;
let newer = null;
let isBusy = false;

const words = () => session.shown.words;
const word = () => words()[chosen - 1];
const tokenOf = (id) => session.shown.tokens.find(({ first, last }) => first <= id && id <= last);
const refuse = (message) => Promise.reject(new Problem(message));

function draw() {
  const { name } = session.routes;
  const { number, sent_id, etag } = session.saved;
  if (newer?.etag !== etag || !session.isSaved) newer = null;
  chosen = Math.max(1, Math.min(chosen, words().length));
  drawSentence(session, { total: sidebar.summary.sentences, hasNewer: Boolean(newer) });
  inspector.show(session, chosen);
  canvas.draw(session.shown, chosen);
  stayHere();
  localStorage.setItem(`place ${name}`, sent_id);
  document.title = `${name}, sentence ${number} · ilps`;
}

const stayHere = () =>
  history.replaceState(
    null,
    "",
    `#${encodeURIComponent(session.routes.name)}/${session.saved.number}`,
  );

function choose(id, cell) {
  [chosen, shownAt] = [id, 0];
  draw();
  if (cell) inspector.focus(cell);
}

/** A checked sentence stays so for as long as it is a tree. */
function change(newWords, more = {}) {
  const isChecked = session.shown.status === "checked" && edits.isTree(newWords);
  return session.edit({ words: newWords, status: isChecked ? "checked" : "draft", ...more });
}

function attach(id, head) {
  if (isBusy) return;
  const label = id === chosen ? inspector.labelUnder(head) : null;
  chosen = id;
  change(edits.withHead(words(), id, head, label));
}

function pick(cell, value) {
  if (cell === "head") attach(chosen, value);
  else if (value === "root") attach(chosen, 0);
  else if (!isBusy) change(edits.withCell(words(), chosen, cell, value));
}

/** Whether the sentence may be left. If not, the reason is pointed out. */
async function mayLeave() {
  if (!session?.saved || (await session.flush())) return true;
  stayHere();
  insist("unsaved");
  return false;
}

function present(sentence) {
  [chosen, shownAt, newer] = [1, performance.now(), null];
  canvas.aim(false);
  scrollTo(0, 0);
  session.show(sentence);
  sidebar.refresh();
}

async function goTo(number) {
  if (await mayLeave()) present(await session.routes.sentence(number));
}

const upcoming = (count) => queue.upcoming(session.saved, count);

async function advance() {
  const [next] = await upcoming(1);
  if (next) return present(next);
  const isDone = session.shown.status === "checked";
  showNotices([
    isDone ? "Every sentence is checked. Export the treebank." : "This is the last draft.",
  ]);
}

async function check() {
  // The service may have yet to fill in a cell.
  if (!edits.isTree(words())) await session.flush();
  if (!edits.isTree(words())) return insist(session.isSaved ? "breaches" : "unsaved");
  if (session.shown.status !== "checked") await change(words(), { status: "checked" });
  if (await mayLeave()) await advance();
}

async function skip() {
  if (!(await mayLeave())) return;
  queue.skip(session.saved);
  await advance();
}

async function splitWord() {
  const parts = await askForParts(word(), Boolean(tokenOf(chosen)));
  if (!parts) return;
  change(edits.respelt(words(), chosen, parts.forms), { at: chosen, multiword: parts.multiword });
}

async function mergeWords() {
  await session.flush();
  const [next, token] = [words()[chosen], tokenOf(chosen)];
  if (!next) return refuse("This is the last word. Choose the first of the two to merge.");
  if (token !== tokenOf(next.id)) {
    const { form } = token ?? tokenOf(next.id);
    return refuse(`That would cut through the token “${form}”. Merge its words first.`);
  }
  const isWholeToken = token && token.last - token.first === 1;
  const form = await askForMerged(isWholeToken ? token.form : word().form + next.form);
  if (form) change(edits.merged(words(), chosen, form), { at: chosen });
}

async function restructure(request) {
  if (!(await mayLeave())) return;
  try {
    await session.perform(request);
  } catch (problem) {
    if (problem.status !== 412) throw problem;
    await reload();
    await refuse(
      "Another tab or program has changed this sentence. It is now shown as it is there.",
    );
  }
}

async function reload() {
  const { sent_id, number } = session.saved;
  const { sentences, total } = await session.routes.sentences({ sent_id });
  present(sentences[0] ?? (await session.routes.sentence(Math.min(number, total))));
}

async function importFile() {
  const asked = (await mayLeave()) && (await askForFile());
  if (!asked) return;
  const report = await session.routes.import(asked.file, asked.options);
  const { changed, added, unchanged, warnings } = report;
  showNotices([
    `${counted(changed, "sentence")} changed, ${added} added, ${unchanged} unchanged.`,
    ...warnings,
  ]);
  await reload();
}

async function lookForNewerDraft() {
  const own = session;
  const { number, etag, status } = own.saved;
  const found = status === "draft" && (await own.routes.sentence(number).catch(() => null));
  if (own !== session || found?.etag !== own.saved.etag || found.etag !== etag || !own.isSaved)
    return;
  const tree = (sentence) => JSON.stringify(sentence.words.map((w) => [w.upos, w.head, w.deprel]));
  if (performance.now() - shownAt < GLANCE_MILLISECONDS && shownAt) return session.show(found);
  const [was, differs] = [newer, tree(found) !== tree(own.saved)];
  newer = differs ? found : null;
  if (Boolean(was) !== differs) draw();
}

async function showNewerDraft() {
  // The project may have learnt more since the draft was offered.
  await lookForNewerDraft();
  const draft = newer;
  newer = null;
  if (draft) session.show(draft);
}

function nextDoubt() {
  const doubtful = words().filter(({ guessed }) => guessed.includes("head"));
  doubtful.sort((a, b) => a.confidence - b.confidence);
  const at = shownAt ? -1 : doubtful.indexOf(word());
  if (doubtful.length) choose(doubtful[(at + 1) % doubtful.length].id);
}

const move = (keys, steps) => ({
  keys,
  repeats: true,
  quick: true,
  run: () => choose(chosen + steps()),
});
const turn = (steps) => () => {
  const number = session.saved.number + steps;
  return number >= 1 && number <= sidebar.summary.sentences && goTo(number);
};
const exporting = (status) => async () =>
  (await mayLeave()) && showNotices(await session.routes.export(status, byId("graphs").value));

// `id` names a command's button. One `inMenu` gets its button there. A `quick` one never waits.
const COMMANDS = [
  move(["ArrowLeft"], () => (canvas.isMirrored ? 1 : -1)),
  move(["ArrowRight"], () => (canvas.isMirrored ? -1 : 1)),
  move(["ArrowUp"], () => -1),
  move(["ArrowDown"], () => 1),
  move(["Home"], () => -Infinity),
  move(["End"], () => Infinity),
  { keys: ["Escape"], quick: true, run: () => canvas.aim(false) },
  { keys: ["D"], name: "Go to the next doubtful word", quick: true, run: nextDoubt },
  { keys: ["H"], name: "Change the head", quick: true, run: () => choose(chosen, "head") },
  { keys: ["L"], name: "Change the label", quick: true, run: () => choose(chosen, "deprel") },
  { keys: ["T"], name: "Change the tag", quick: true, run: () => choose(chosen, "upos") },
  { keys: ["R"], name: "Make it the root", quick: true, run: () => attach(chosen, 0) },
  { keys: ["Enter"], name: "Check, and go on", id: "check", run: check },
  { keys: ["J"], name: "Skip the sentence", id: "skip", run: skip },
  { keys: ["N"], name: "Sentence after", id: "after", run: turn(1) },
  { keys: ["P"], name: "Sentence before", id: "before", run: turn(-1) },
  { keys: ["Ctrl+Z", "U"], name: "Undo", id: "undo", run: () => session.step("undo") },
  {
    keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Shift+U"],
    name: "Redo",
    id: "redo",
    run: () => session.step("redo"),
  },
  { keys: ["S"], name: "Split or respell the word", inMenu: true, run: splitWord },
  { keys: ["M"], name: "Merge with the next word", inMenu: true, run: mergeWords },
  {
    keys: ["Shift+S"],
    name: "Start a new sentence at this word",
    inMenu: true,
    run: () => restructure((sentence) => session.routes.split(sentence, chosen)),
  },
  {
    keys: ["Shift+M"],
    name: "Merge with the next sentence",
    inMenu: true,
    run: () => restructure(session.routes.merge),
  },
  {
    keys: ["G"],
    name: "Guess the other arcs again",
    inMenu: true,
    run: () => change(edits.withoutGuessedArcs(words())),
  },
  {
    keys: ["Shift+G"],
    name: "Give this word back to the parser",
    inMenu: true,
    run: () => change(edits.released(words(), chosen)),
  },
  {
    keys: ["Shift+Enter"],
    name: "Make the sentence a draft again",
    inMenu: true,
    run: () => session.shown.status === "checked" && change(words(), { status: "draft" }),
  },
  { keys: ["?"], name: "Show this list", id: "help", run: () => showKeys(COMMANDS) },
  { keys: [], id: "newer", run: showNewerDraft },
  { keys: [], id: "export-all", run: exporting() },
  { keys: [], id: "export-checked", run: exporting("checked") },
  { keys: [], id: "import", run: importFile },
];

/** One at a time, so that no key acts on a sentence that has yet to be shown. */
async function run(command) {
  if (isBusy) return;
  byId("word-menu").open = false;
  byId("page-problem").hidden = true;
  focusTree();
  if (command.quick) return command.run();
  isBusy = true;
  byId("editor-view").ariaBusy = true;
  await Promise.resolve().then(command.run).catch(showFailure);
  isBusy = false;
  byId("editor-view").ariaBusy = false;
}

const focusTree = () => canvas.element.focus({ preventScroll: true });
const open = (number) => run({ run: () => goTo(number) });

export function startEditor() {
  canvas = new Canvas({
    onchoose: choose,
    onattach: attach,
    onaiming: (on) => (inspector.aim.ariaPressed = on),
  });
  inspector = new Inspector({
    onpick: pick,
    onpoint: (id) => canvas.point(id),
    onaim: () => canvas.aim(),
    onleave: focusTree,
  });
  sidebar = new Sidebar({ upcoming, onopen: open, onlearnt: lookForNewerDraft });

  listenForKeys(byId("editor-view"), COMMANDS, run);
  for (const command of COMMANDS) byId(command.id)?.addEventListener("click", () => run(command));
  const menuItem = (command) =>
    button([command.name, html("kbd", {}, command.keys[0])], () => run(command));
  replace(byId("word-commands"), COMMANDS.filter(({ inMenu }) => inMenu).map(menuItem));
  addEventListener(
    "click",
    ({ target }) => (byId("word-menu").open &&= byId("word-menu").contains(target)),
  );
  byId("breaches").addEventListener("click", ({ target }) => {
    if (target.dataset.word) run({ quick: true, run: () => choose(Number(target.dataset.word)) });
  });
  byId("number").addEventListener("change", ({ target }) => {
    open(Math.max(1, Math.min(sidebar.summary.sentences, Math.round(target.value))));
  });
  byId("order").addEventListener("change", ({ target }) => {
    queue.order = target.value;
    sidebar.refresh();
  });
  byId("layout").value = localStorage.getItem("layout") ?? "auto";
  byId("layout").addEventListener("change", ({ target }) => {
    localStorage.setItem("layout", target.value);
    draw();
  });
  addEventListener("resize", () => session?.saved && canvas.draw(session.shown, chosen));
  addEventListener("focus", () => sidebar.refresh());
  addEventListener("online", () => session?.flush());
  addEventListener("beforeunload", (event) => session?.isSaved === false && event.preventDefault());
}

/** Without a number: where the user left off, or else the first sentence to correct. */
export async function openEditor(name, number) {
  if (!(await closeEditor())) return;
  const routes = new Routes(name);
  const summary = await routes.summary();
  session = new Session(routes, draw, () => sidebar.refresh());
  queue = new Queue(routes);
  byId("order").value = queue.order;
  const sent_id = localStorage.getItem(`place ${name}`);
  const wanted =
    number >= 1 && (await routes.sentence(Math.min(Math.round(number), summary.sentences)));
  const sentence =
    wanted ||
    (sent_id && (await routes.sentences({ sent_id })).sentences[0]) ||
    (await upcoming(1))[0] ||
    (await routes.sentence(1));

  sidebar.watch(routes, summary);
  byId("title").textContent = name;
  byId("list-view").hidden = true;
  byId("editor-view").hidden = false;
  showNotices(JSON.parse(sessionStorage.getItem(`warnings ${name}`)) ?? []);
  sessionStorage.removeItem(`warnings ${name}`);
  present(sentence);
  focusTree();
}

/** Resolves to false if there are edits that cannot be saved. */
export async function closeEditor() {
  if (!(await mayLeave())) return false;
  session = null;
  sidebar.watch(null);
  byId("editor-view").hidden = true;
  return true;
}
