// The sentence editor: which sentence and word are in hand, and the parts of the page that show them.

import { byId } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { addressOf, readAddress } from "./address.js";
import { Canvas } from "./canvas.js";
import { NO_SUGGESTIONS, widgetsOf } from "./columns.js";
import { showConflicts } from "./conflicts.js";
import { isComplete } from "./edits.js";
import { Inspector } from "./inspector.js";
import { goTo, openingSentence } from "./navigation.js";
import { NewerDraft } from "./newer-draft.js";
import { showFailure } from "./notices.js";
import { Places } from "./places.js";
import { drawSentence, flash } from "./sentence.js";
import { Session } from "./session.js";
import { Sidebar } from "./sidebar.js";

/** @import { Column, ProjectSentence, ProjectSummary, ProjectWord } from "../shared/answers.js" */
/** @import { Value } from "./columns.js" */
/** @import { Command } from "./commands.js" */
/** @import { Queue } from "./queue.js" */
/** @import { Change } from "./routes.js" */
/** @import { View } from "./view.js" */

export class Editor {
  /** The id of the word in hand. */
  chosen = 1;
  /** Whether its view is the one on screen. */
  isShown = false;
  /** Whether the sentence has been a checked one since it appeared. */
  wasChecked = false;
  /** The id of the sentence that the address is for. */
  #addressed = "";
  #isBusy = false;
  #merges = 0;
  #hasNewConflict = false;
  #closing = new AbortController();
  /** Ends all that listens or polls for this project. */
  signal = this.#closing.signal;

  /**
   * `reopen` replaces the editor, which is made for one set of columns.
   * @param {Queue} queue @param {ProjectSummary} summary @param {ProjectSentence} sentence
   * @param {() => void} reopen
   */
  constructor(queue, summary, sentence, reopen) {
    this.reopen = reopen;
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
    this.places = new Places(this.routes.keys.places);
  }

  /**
   * Show the sentence and the word that the address names, or else the sentence in hand.
   * @param {View} view
   */
  async show({ path, query, signal }) {
    const { session } = this;
    signal.addEventListener("abort", () => this.#setShown(false));
    const sentence = session.isSaved ? await openingSentence(this.queue, path) : session.saved;
    if (signal.aborted) return;
    this.#setShown(true);
    this.present(sentence, Number(query.get("word")));
    this.canvas.focus();
    session.flush();
  }

  /** @param {boolean} isShown */
  #setShown(isShown) {
    [this.isShown, this.#addressed] = [isShown, ""];
    byId("editor-view").hidden = !isShown;
  }

  close() {
    this.#closing.abort();
  }

  /** Whether the project has come to annotate other columns. */
  get isOutdated() {
    return this.sidebar.summary.columns.join() !== this.columns.join();
  }

  get words() {
    return this.session.shown.words;
  }

  get word() {
    return this.words[this.chosen - 1];
  }

  draw() {
    if (!this.isShown) return;
    const { id, number, status } = this.session.saved;
    this.chosen = clamp(this.chosen, 1, this.words.length);
    this.wasChecked ||= status === "checked";
    drawSentence(this);
    this.places.draw();
    this.inspector.draw();
    this.canvas.draw();
    this.#setAddress();
    localStorage.setItem(this.routes.keys.place, id);
    document.title = `${this.routes.name}, sentence ${number} · ilps`;
  }

  /**
   * Take up another sentence, at a `word` or else at its place in the list of places.
   * @param {ProjectSentence} sentence @param {number} [word]
   */
  present(sentence, word) {
    const place = this.places.within(sentence.id);
    this.places.moveTo(place);
    this.chosen = Math.round(word || (place?.words[0] ?? 1));
    this.tell("");
    this.wasChecked = false;
    this.newer.reset();
    this.canvas.aim(false);
    if (this.isShown) scrollTo(0, 0);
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
    const { words, word, inspector } = this;
    this.change(
      widget.apply({ words, word, suggestions, inventory: inspector.inventory }, value, column),
    );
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
    if (!this.isShown) return true;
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
    // This comes first, since a number that was typed opens its sentence when it loses the focus.
    if (!this.#isBusy) this.canvas.focus();
    if (this.#isBusy) return;
    byId("word-menu").open = false;
    byId("page-problem").hidden = true;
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

  /** Each sentence is a step in the browser's history, so that Back returns to the one before. */
  #setAddress() {
    const { id } = this.session.saved;
    const isStep = this.#addressed && this.#addressed !== id;
    this.#addressed = id;
    if (readAddress(location.hash).path === id) return;
    history[isStep ? "pushState" : "replaceState"](null, "", addressOf(this.routes.name, id));
  }
}
