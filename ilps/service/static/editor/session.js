// One sentence on its way to the service. An edit shows at once, and stays until it is saved.

import { asProblem, hasStatus, Problem } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { sameCells, userSet } from "./edits.js";

/** @import { Column, ProjectSentence } from "../shared/answers.js" */
/** @import { Change, Routes } from "./routes.js" */
/** @typedef {"undo" | "redo"} Direction */

const RETRY_MILLISECONDS = 3000;
const UNDO_STEPS = 500;

export class Session {
  /**
   * Why the pending edits are not saved. For a conflict, `theirs` is the other version.
   * @type {(Problem & { conflict?: boolean, theirs?: ProjectSentence }) | null}
   */
  failure = null;
  /** @type {Change[]} */
  #pending = [];
  /** @type {Promise<void> | null} */
  #flushing = null;
  #inDoubt = false;
  #retry = 0;
  /** @type {Record<Direction, number[]>} */
  #stacks;

  /**
   * @param {Routes} routes
   * @param {Column[]} columns
   * @param {ProjectSentence} sentence
   * @param {{ onchange: () => void, onsaved: () => void }} listeners
   */
  constructor(routes, columns, sentence, { onchange, onsaved }) {
    this.routes = routes;
    this.columns = columns;
    /** The sentence as the service last gave it. */
    this.saved = sentence;
    this.onchange = onchange;
    this.onsaved = onsaved;
    this.#stacks = recall(routes.keys.undo, { undo: [], redo: [] });
  }

  /**
   * What is on screen. The service finds the violations, so an unsaved sentence has none.
   * @returns {ProjectSentence}
   */
  get shown() {
    const last = this.#pending.at(-1);
    if (!last) return this.saved;
    const same = last.words.length === this.saved.words.length;
    return { ...this.saved, ...last, tokens: same ? this.saved.tokens : [], breaches: [] };
  }

  get isSaved() {
    return !this.#pending.length;
  }

  /** @param {Direction} direction */
  can(direction) {
    return this.#stacks[direction].length > 0 || (direction === "undo" && !this.isSaved);
  }

  /** @param {ProjectSentence} sentence */
  show(sentence) {
    this.saved = sentence;
    this.onchange();
  }

  /** @param {Change} change */
  edit(change) {
    this.#pending.push(change);
    this.onchange();
    return this.flush();
  }

  /** Resolves to whether everything is saved. */
  async flush() {
    if (!this.isSaved && !this.failure?.conflict) {
      this.#flushing ??= this.#send().finally(() => (this.#flushing = null));
      await this.#flushing;
    }
    return this.isSaved;
  }

  /**
   * Take the service's answer to an edit.
   * @param {ProjectSentence} sentence
   */
  accept(sentence) {
    const undo = this.#stacks.undo.concat(sentence.edit ?? []).slice(-UNDO_STEPS);
    this.#stacks = { undo, redo: [] };
    remember(this.routes.keys.undo, this.#stacks);
    this.show(sentence);
    this.onsaved();
  }

  /** @param {Direction} direction */
  async step(direction) {
    await this.#flushing;
    if (!this.isSaved) {
      if (direction === "undo") this.#pending.pop();
      return this.isSaved ? this.discard() : this.onchange();
    }
    const { undo, redo } = this.#stacks;
    const [from, to] = direction === "undo" ? [undo, redo] : [redo, undo];
    if (!from.length) return;
    try {
      const sentence = await this.routes.undo(from[from.length - 1]);
      this.saved = sentence;
      to.push(sentence.edit);
      from.pop();
      this.onsaved();
    } catch (error) {
      if (hasStatus(error, 404, 409)) from.pop();
      throw error;
    } finally {
      remember(this.routes.keys.undo, this.#stacks);
      this.onchange();
    }
  }

  /** Give up the unsaved edits, and show the other version if there is one. */
  discard() {
    clearTimeout(this.#retry);
    const sentence = this.failure?.theirs ?? this.saved;
    [this.#pending, this.failure, this.#inDoubt] = [[], null, false];
    this.show(sentence);
  }

  /** In a conflict, save what is on screen in place of the other version. */
  overwrite() {
    [this.saved, this.failure] = [this.failure?.theirs ?? this.saved, null];
    this.#pending = this.#pending.slice(-1);
    return this.flush();
  }

  async #send() {
    clearTimeout(this.#retry);
    while (!this.isSaved) {
      try {
        const sentence = await this.#save(this.#pending[0]);
        this.#pending.shift();
        [this.failure, this.#inDoubt] = [null, false];
        this.accept(sentence);
      } catch (error) {
        this.failure = asProblem(error);
        if (this.failure.isTemporary) {
          this.#inDoubt = true;
          this.#retry = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
        }
        return this.onchange();
      }
    }
  }

  /** @param {Change} change @returns {Promise<ProjectSentence>} */
  async #save(change) {
    try {
      return await this.routes.save(this.saved, change, this.columns);
    } catch (error) {
      if (!hasStatus(error, 404, 412)) throw error;
    }
    const [theirs] = (await this.routes.sentences({ sent_id: this.saved.sent_id })).sentences;
    if (theirs?.etag === this.saved.etag) {
      // It only has another number, since an earlier sentence was split or merged.
      this.saved = theirs;
      return this.#save(change);
    }
    // The save may have arrived, and only its answer been lost.
    const hasArrived =
      this.#inDoubt &&
      theirs?.status === change.status &&
      sameCells(change.words, theirs.words, (word) => userSet(word, this.columns));
    if (hasArrived) return theirs;
    const cause = `Another tab or program has ${theirs ? "changed" : "merged"} this sentence.`;
    throw Object.assign(new Problem(cause, { status: 412 }), { conflict: true, theirs });
  }
}
