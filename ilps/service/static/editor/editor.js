// An open project: which sentence and word are in hand, and the parts of the page that show them.

import { byId } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { Canvas } from "./canvas.js";
import { NO_SUGGESTIONS, widgetsOf } from "./columns.js";
import { showConflicts } from "./conflicts.js";
import { isComplete } from "./edits.js";
import { Inspector } from "./inspector.js";
import { goTo } from "./navigation.js";
import { NewerDraft } from "./newer-draft.js";
import { showFailure } from "./notices.js";
import { drawSentence, flash } from "./sentence.js";
import { Session } from "./session.js";
import { Sidebar } from "./sidebar.js";

/** @import { Column, ProjectSentence, ProjectSummary, ProjectWord } from "../shared/answers.js" */
/** @import { Value } from "./columns.js" */
/** @import { Command } from "./commands.js" */
/** @import { Queue } from "./queue.js" */
/** @import { Change } from "./routes.js" */

export class Editor {
  /** The id of the word in hand. */
  chosen = 1;
  #isBusy = false;
  #merges = 0;
  #hasNewConflict = false;
  #closing = new AbortController();
  /** Ends all that listens or polls for this project. */
  signal = this.#closing.signal;

  /** @param {Queue} queue @param {ProjectSummary} summary @param {ProjectSentence} sentence */
  constructor(queue, summary, sentence) {
    this.queue = queue;
    this.routes = queue.routes;
    this.columns = summary.columns;
    this.widgets = widgetsOf(this.columns);
    /** @type {Session} */
    this.session = new Session(this.routes, this.columns, sentence, {
      onchange: () => this.draw(),
      onsaved: () => {
        this.tell("");
        this.sidebar.refresh();
      },
      onmerged: (hasConflict) => this.#merged(hasConflict),
      onfound: ({ what = "your last edit", direction }) =>
        this.tell(
          `The service had stored ${direction ? `the ${direction} of ` : ""}${what} after all.`,
        ),
    });
    this.newer = new NewerDraft(this.session);
    this.canvas = new Canvas(this);
    this.inspector = new Inspector(this);
    this.sidebar = new Sidebar(this, summary);
    byId("title").textContent = this.routes.name;
    byId("list-view").hidden = true;
    byId("editor-view").hidden = false;
  }

  close() {
    this.#closing.abort();
    byId("editor-view").hidden = true;
  }

  get words() {
    return this.session.shown.words;
  }

  get word() {
    return this.words[this.chosen - 1];
  }

  draw() {
    if (this.signal.aborted) return;
    const { id, number } = this.session.saved;
    this.chosen = clamp(this.chosen, 1, this.words.length);
    drawSentence(this.session, this.sidebar.summary.sentences, this.newer.isOffered());
    this.inspector.draw();
    this.canvas.draw();
    this.#setAddress();
    localStorage.setItem(this.routes.keys.place, id);
    document.title = `${this.routes.name}, sentence ${number} · ilps`;
  }

  /**
   * Take up another sentence.
   * @param {ProjectSentence} sentence
   */
  present(sentence) {
    this.chosen = 1;
    this.tell("");
    this.newer.reset();
    this.canvas.aim(false);
    scrollTo(0, 0);
    this.session.show(sentence);
    this.sidebar.refresh();
  }

  /** @param {string | number} idOrNumber */
  open(idOrNumber) {
    this.run({ run: () => goTo(this, idOrNumber) });
  }

  /**
   * Say what the last action did, until the next one or another sentence.
   * @param {string} outcome
   */
  tell(outcome) {
    if (!this.signal.aborted) byId("outcome").textContent = outcome;
  }

  /**
   * With a `column`, its picker takes the focus.
   * @param {number} id @param {Column} [column]
   */
  choose(id, column) {
    this.chosen = id;
    this.newer.isTouched = true;
    this.draw();
    if (column) this.inspector.focus(column);
  }

  /**
   * Set one cell of a word, which becomes the chosen one.
   * @param {Column} column @param {Value} value
   */
  set(column, value, id = this.chosen) {
    const widget = this.widgets.find((each) => each.column === column);
    if (this.#isBusy || !widget) return;
    const suggestions = id === this.chosen ? this.inspector.suggestions : NO_SUGGESTIONS;
    this.chosen = id;
    this.change(widget.apply({ words: this.words, word: this.word, suggestions }, value, column));
  }

  /**
   * A checked sentence stays so for as long as it is complete.
   * @param {ProjectWord[]} words @param {Partial<Change>} [more]
   */
  change(words, more = {}) {
    const isChecked = this.session.shown.status === "checked" && isComplete(words, this.columns);
    return this.session.edit({ words, status: isChecked ? "checked" : "draft", ...more });
  }

  /** Sends what is unsaved. Resolves to whether that brought in nothing that the user has not seen. */
  async isUnmerged() {
    const merges = this.#merges;
    await this.session.flush();
    return merges === this.#merges;
  }

  /** Whether the sentence may be left. If not, the reason is pointed out. */
  async mayLeave() {
    if ((await this.isUnmerged()) && this.session.isSaved) return true;
    this.#setAddress();
    flash(this.session.isSaved ? "outcome" : "unsaved");
    return false;
  }

  /**
   * One at a time, so that no key acts on a sentence that has yet to be shown.
   * @param {Command} command
   */
  async run(command) {
    if (this.#isBusy) return;
    byId("word-menu").open = false;
    byId("page-problem").hidden = true;
    this.canvas.focus();
    if (command.quick) return command.run(this);
    this.#isBusy = true;
    byId("editor-view").ariaBusy = "true";
    await Promise.resolve(this).then(command.run).catch(showFailure);
    this.#isBusy = false;
    byId("editor-view").ariaBusy = "false";
    this.#showNewConflict();
  }

  /** @param {boolean} hasConflict */
  #merged(hasConflict) {
    this.#merges++;
    this.#hasNewConflict ||= hasConflict;
    const result = this.#hasNewConflict
      ? "Your edit conflicts with that, so both versions are stored until you choose."
      : "Your edit was merged with that, and both are saved.";
    const status = this.session.shown.status === "draft" ? " It is a draft." : "";
    this.tell(`Another tab or program had changed this sentence. ${result}${status}`);
    this.#showNewConflict();
  }

  #showNewConflict() {
    if (!this.#hasNewConflict || this.#isBusy || this.signal.aborted) return;
    this.#hasNewConflict = false;
    this.run({ run: () => showConflicts(this, "own") });
  }

  #setAddress() {
    history.replaceState(null, "", `${this.routes.address}/${this.session.saved.id}`);
  }
}
