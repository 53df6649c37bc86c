// Changes on their way to the service. An edit shows at once, and stays until it is saved.
// Every change goes through here, with a random `Ilps-Request-Key`. If a request fails, that key is
// looked up in the history before the page says whether the change was stored. Unsaved edits are
// kept in `sessionStorage`, so they outlast a reload but not the tab.

import { asProblem, hasStatus, Problem } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { sameCells, userSet } from "./edits.js";
import { newKey } from "./routes.js";
import { UndoStack } from "./undo-stack.js";

/** @import { Changeset, Column, ProjectSentence } from "../shared/answers.js" */
/** @import { Change, Routes, Write } from "./routes.js" */
/** @import { Action, Direction } from "./undo-stack.js" */
/** @typedef {{ change: Change, key: string }} Pending */
/** @typedef {{ base: ProjectSentence, pending: Pending[], doubt: Action | null }} Unsaved */
/**
 * @typedef {object} Listeners
 * @property {() => void} onchange
 * @property {() => void} onsaved
 * @property {(hasConflict: boolean) => void} onmerged An edit met another's, and was merged with it.
 * @property {(action: Action) => void} onfound An action whose answer was lost has been stored.
 */

const RETRY_MILLISECONDS = 3000;

export class Session {
  /** @type {Problem | null} Why not everything is saved. */
  failure = null;
  /** @type {Pending[]} */
  #pending = [];
  /** @type {Action | null} It was sent, and nobody knows yet whether it is stored. */
  #doubt = null;
  /** @type {Promise<void> | null} */
  #flushing = null;
  #isActing = false;
  #retry = 0;
  /** @type {Listeners} */
  #listeners;

  /**
   * What was unsaved before a reload takes the place of the `sentence`.
   * @param {Routes} routes
   * @param {Column[]} columns
   * @param {ProjectSentence} sentence
   * @param {Listeners} listeners
   */
  constructor(routes, columns, sentence, listeners) {
    /** @type {Unsaved} */
    const unsaved = recall(routes.keys.unsaved, { base: sentence, pending: [], doubt: null });
    this.routes = routes;
    this.columns = columns;
    /** The sentence as the service last gave it. */
    this.saved = unsaved.base;
    this.undoStack = new UndoStack(routes.keys.undo);
    [this.#pending, this.#doubt, this.#listeners] = [unsaved.pending, unsaved.doubt, listeners];
  }

  /**
   * What is on screen. The service finds the violations, so an unsaved sentence has none.
   * @returns {ProjectSentence}
   */
  get shown() {
    const last = combined(this.#pending)[0]?.change;
    if (!last) return this.saved;
    const same = last.words.length === this.saved.words.length;
    const unchecked = last.vouched ? [] : this.saved.unchecked;
    return {
      ...this.saved,
      ...last,
      unchecked,
      tokens: same ? this.saved.tokens : [],
      breaches: [],
    };
  }

  get hasEdits() {
    return this.#pending.length > 0;
  }

  get isSaved() {
    return !this.hasEdits && !this.#doubt;
  }

  /** @param {Direction} direction */
  can(direction) {
    return Boolean(this.undoStack.next(direction)) || (direction === "undo" && this.hasEdits);
  }

  /** @param {ProjectSentence} sentence */
  show(sentence) {
    this.saved = sentence;
    this.#listeners.onchange();
  }

  /** @param {Change} change */
  edit(change) {
    this.#pending.push({ change, key: newKey() });
    this.#changed();
    return this.flush();
  }

  /** Resolves to whether everything is saved. */
  async flush() {
    if (!this.isSaved && !this.#isActing) {
      this.#flushing ??= this.#send().finally(() => (this.#flushing = null));
      await this.#flushing;
    }
    return this.isSaved;
  }

  /**
   * Give up the latest unsaved edits. Resolves to whether there were any.
   * @param {number} count
   */
  async discard(count = Infinity) {
    await this.#flushing;
    const [sent] = this.#pending;
    if (!sent) return false;
    this.#pending.splice(-count);
    if (!this.hasEdits) {
      if (this.failure?.isTemporary) this.#doubt ??= { key: sent.key };
      this.failure = null;
      this.flush();
    }
    this.#changed();
    return true;
  }

  /**
   * Make a change that is no edit in the tree. If its answer is lost, its changeset stands in.
   * @template T @param {Write<T>} write @param {Action} action
   */
  async act(write, action) {
    await this.flush();
    if (!this.isSaved) throw this.failure ?? new Problem("Wait until your last change is saved.");
    [this.#doubt, this.#isActing] = [action, true];
    this.#changed();
    try {
      const result = await this.#deliver(write, action.key);
      this.#doubt = null;
      // What changed nothing, such as a file that is added again, is no step for Undo.
      if (Object(result.answer).edit !== null) this.#stored(action);
      return result;
    } catch (error) {
      if (!asProblem(error).isTemporary) this.#doubt = null;
      throw error;
    } finally {
      this.#isActing = false;
      this.#changed();
      this.flush();
    }
  }

  /**
   * A request that fails may be stored all the same, from this try or an earlier one.
   * @template T @param {Write<T>} write @param {string} key
   * @returns {Promise<{ answer: T, changeset?: undefined } | { answer?: undefined, changeset: Changeset }>}
   */
  async #deliver(write, key) {
    try {
      return { answer: await write(key) };
    } catch (error) {
      const changeset = await this.routes.changeset(key);
      if (!changeset) throw error;
      return { changeset };
    }
  }

  async #send() {
    clearTimeout(this.#retry);
    while (!this.isSaved) {
      try {
        await (this.#doubt ? this.#settle(this.#doubt) : this.#saveFirst());
        this.failure = null;
        this.#changed();
      } catch (error) {
        this.failure = asProblem(error);
        if (this.failure.isTemporary)
          this.#retry = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
        else this.#doubt = null;
        if (this.isSaved) this.failure = null;
        return this.#changed();
      }
    }
  }

  /** @param {Action} action */
  async #settle(action) {
    const changeset = await this.routes.changeset(action.key);
    const sentence = await this.routes.nearest(this.saved);
    this.#doubt = null;
    if (!this.hasEdits) this.saved = sentence;
    if (!changeset) return;
    this.#stored(action);
    this.#listeners.onfound(action);
  }

  /** @returns {Promise<void>} */
  async #saveFirst(merge = false) {
    const { routes, columns, saved } = this;
    const [{ change, key }] = this.#pending;
    const result = await this.#deliver(routes.save(saved, change, columns, merge), key).catch(
      (error) => {
        if (merge || !hasStatus(error, 412)) throw error;
      },
    );
    if (!result) {
      // Merged one by one, each edit would conflict with the one before it.
      this.#pending = combined(this.#pending);
      this.#changed();
      return this.#saveFirst(true);
    }
    const changeset = result.changeset ?? (merge ? await routes.changeset(key) : undefined);
    const sentence = result.answer ?? (await routes.nearest(saved));
    const isMerged = merge || (!result.answer && !this.#isAsSent(sentence, change));
    this.#pending.shift();
    // Later edits were made without the other's changes, and so must be merged too.
    if (!(isMerged && this.hasEdits)) this.saved = sentence;
    this.#stored({ key });
    if (isMerged) this.#listeners.onmerged(Boolean(changeset?.conflicts));
  }

  /** @param {ProjectSentence} sentence @param {Change} change */
  #isAsSent({ id, words, status }, change) {
    /** @param {Change["words"][number]} word */
    const own = (word) => userSet(word, this.columns);
    const isSame = sameCells(words, change.words, own) && sameCells(change.words, words, own);
    return isSame && id === this.saved.id && status === change.status;
  }

  /** @param {Action} action */
  #stored(action) {
    this.undoStack.record(action);
    this.#listeners.onsaved();
  }

  #changed() {
    // Only the first can have been sent. The rest are kept as one, since the browser has little room.
    const pending = [...this.#pending.slice(0, 1), ...combined(this.#pending.slice(1))];
    const unsaved = { base: this.saved, pending, doubt: this.#doubt };
    remember(this.routes.keys.unsaved, this.isSaved ? null : unsaved);
    this.#listeners.onchange();
  }
}

/**
 * As one edit, or none. Each has all the words, so the last has what the others changed.
 * @param {Pending[]} edits @returns {Pending[]}
 */
const combined = (edits) =>
  edits
    .slice(-1)
    .map(({ key }) => ({ key, change: Object.assign({}, ...edits.map(({ change }) => change)) }));
