// An open project: which sentence and word are in hand, and the parts of the page that show them.

import { byId } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { Canvas } from "./canvas.js";
import { NO_SUGGESTIONS, widgetsOf } from "./columns.js";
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
      onsaved: () => this.sidebar.refresh(),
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
    const { number, sent_id } = this.session.saved;
    this.chosen = clamp(this.chosen, 1, this.words.length);
    drawSentence(this.session, this.sidebar.summary.sentences, this.newer.isOffered());
    this.inspector.draw();
    this.canvas.draw();
    this.#setAddress();
    localStorage.setItem(this.routes.keys.place, sent_id);
    document.title = `${this.routes.name}, sentence ${number} · ilps`;
  }

  /**
   * Take up another sentence.
   * @param {ProjectSentence} sentence
   */
  present(sentence) {
    this.chosen = 1;
    this.newer.reset();
    this.canvas.aim(false);
    scrollTo(0, 0);
    this.session.show(sentence);
    this.sidebar.refresh();
  }

  /** @param {number} number */
  open(number) {
    this.run({ run: () => goTo(this, number) });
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

  /** Whether the sentence may be left. If not, the reason is pointed out. */
  async mayLeave() {
    if (await this.session.flush()) return true;
    this.#setAddress();
    flash("unsaved");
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
  }

  #setAddress() {
    history.replaceState(null, "", `${this.routes.address}/${this.session.saved.number}`);
  }
}
