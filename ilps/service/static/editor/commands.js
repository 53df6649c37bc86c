// The editor's commands, with their keys and buttons.

import { removeSentence, step } from "./actions.js";
import { editGloss, editNote, editTranslations, toggleFlag } from "./comments.js";
import { showConflicts } from "./conflicts.js";
import { released, withoutGuessedArcs } from "./edits.js";
import { exportFile, importFile } from "./exchange.js";
import { showKeys } from "./help.js";
import { showHistory } from "./history.js";
import { check, checkTheRest, nextDoubt, skip, turn, turnPlace } from "./navigation.js";
import {
  addWord,
  mergeSentences,
  mergeWords,
  removeWord,
  splitSentence,
  splitWord,
} from "./segmentation.js";
import { chooseColumns } from "./settings.js";
import { showTexts } from "./texts.js";

/** @import { Editor } from "./editor.js" */
/**
 * @typedef {object} Command
 * @property {(editor: Editor) => unknown} run
 * @property {string[]} [keys]
 * @property {string} [name] What the help and the menu call it.
 * @property {string} [id] Of its button.
 * @property {"word" | "sentence"} [menu] The part of the menu in which it gets a button.
 * @property {boolean} [quick] Whether it never waits.
 * @property {boolean} [repeats] Whether it runs again while its key is held down.
 */

/** @param {string} key @param {number} steps @returns {Command} */
const move = (key, steps, followsScript = false) => ({
  keys: [key],
  repeats: true,
  quick: true,
  run: (editor) =>
    editor.choose(editor.chosen + (followsScript && editor.canvas.isMirrored ? -steps : steps)),
});

/** @param {string} key @param {string} name @param {Command["run"]} run @returns {Command} */
const quick = (key, name, run) => ({ keys: [key], name, quick: true, run });

/** @param {string} key @param {string} name @param {Command["run"]} run @returns {Command} */
const ofWord = (key, name, run) => ({ keys: [key], name, menu: "word", run });

/** @type {typeof ofWord} */
const ofSentence = (key, name, run) => ({ keys: [key], name, menu: "sentence", run });

/** @param {Editor["widgets"]} widgets @returns {Command[]} */
export const commandsOf = (widgets) => [
  move("ArrowLeft", -1, true),
  move("ArrowRight", 1, true),
  move("ArrowUp", -1),
  move("ArrowDown", 1),
  move("Home", -Infinity),
  move("End", Infinity),
  { keys: ["Escape"], quick: true, run: ({ canvas }) => canvas.aim(false) },
  quick("D", "Go to the next doubtful word", nextDoubt),
  ...widgets.map(({ key, title, column }) =>
    quick(key, `Change the ${title.toLowerCase()}`, (editor) =>
      editor.choose(editor.chosen, column),
    ),
  ),
  quick("R", "Make it the root", (editor) => editor.set("head", 0)),
  { keys: ["Enter"], name: "Check, and go on", id: "check", run: check },
  { keys: ["J"], name: "Skip the sentence", id: "skip", run: skip },
  { keys: ["N"], name: "Sentence after", id: "after", run: (editor) => turn(editor, 1) },
  { keys: ["P"], name: "Sentence before", id: "before", run: (editor) => turn(editor, -1) },
  {
    keys: ["."],
    name: "Next place in a list, such as a search’s matches",
    id: "place-after",
    run: (editor) => turnPlace(editor, 1),
  },
  { keys: [","], name: "Place before", id: "place-before", run: (editor) => turnPlace(editor, -1) },
  {
    id: "places-end",
    run(editor) {
      editor.places.end();
      editor.draw();
    },
  },
  { keys: ["Ctrl+Z", "U"], name: "Undo", id: "undo", run: (editor) => step(editor, "undo") },
  {
    keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Shift+U"],
    name: "Redo",
    id: "redo",
    run: (editor) => step(editor, "redo"),
  },
  ofWord("O", "Edit the gloss", editGloss),
  ofWord("S", "Split or respell the word", splitWord),
  ofWord("M", "Merge with the next word", mergeWords),
  ofWord("A", "Add a word", addWord),
  ofWord("Delete", "Remove the word", removeWord),
  ofSentence("Shift+T", "Edit the translation", editTranslations),
  ofSentence("Shift+S", "Start a new sentence at this word", splitSentence),
  ofSentence("Shift+M", "Merge with the next sentence", mergeSentences),
  ofSentence("Shift+Delete", "Remove the sentence", removeSentence),
  ofSentence("G", "Guess the other arcs again", (editor) =>
    editor.change(withoutGuessedArcs(editor.words)),
  ),
  ofWord("Shift+G", "Give this word back to the parser", (editor) =>
    editor.change(released(editor.words, editor.chosen, editor.columns)),
  ),
  ofSentence(
    "Shift+Enter",
    "Make the sentence a draft again",
    (editor) =>
      editor.session.shown.status === "checked" && editor.change(editor.words, { status: "draft" }),
  ),
  { keys: ["C"], name: "Write a note on the sentence", id: "edit-note", run: editNote },
  { ...quick("X", "Flag the sentence, or take its flag away", toggleFlag), id: "flag" },
  {
    ...quick("V", "Show the table, or the tree", ({ canvas }) =>
      canvas.showAsTable(!canvas.isTable),
    ),
    id: "as-table",
  },
  {
    keys: ["?"],
    name: "Show this list",
    id: "help",
    run: () => showKeys(commandsOf(widgets), widgets),
  },
  { id: "newer", run: ({ newer }) => newer.show() },
  { id: "export-all", run: (editor) => exportFile(editor) },
  { id: "export-checked", run: (editor) => exportFile(editor, "checked") },
  { id: "edit-translation", run: editTranslations },
  { id: "columns", run: chooseColumns },
  { id: "partly-checked", run: checkTheRest },
  { id: "import", run: importFile },
  { id: "texts", run: showTexts },
  { id: "text-name", run: showTexts },
  { id: "history", run: showHistory },
  { id: "conflicts", run: (editor) => showConflicts(editor, "all") },
  { id: "in-conflict", run: (editor) => showConflicts(editor, "sentence") },
];
