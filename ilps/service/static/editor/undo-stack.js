// What this tab has done, for Undo and Redo. It outlasts a reload.

import { recall, remember } from "../shared/storage.js";

/** @typedef {"undo" | "redo"} Direction */
/**
 * @typedef {object} Action
 * @property {string} key Of its request. Unlike a changeset's id, it means nothing in another project.
 * @property {string} [what] Such as "the import of “notes”". An edit in the tree needs no words.
 * @property {Direction} [direction] If it is itself a step of Undo or Redo.
 */

const MOST_STEPS = 500;

export class UndoStack {
  /** @type {Record<Direction, Action[]>} */
  #stacks;
  #storageKey;

  /** @param {string} storageKey */
  constructor(storageKey) {
    this.#storageKey = storageKey;
    this.#stacks = recall(storageKey, { undo: [], redo: [] });
  }

  /** @param {Direction} direction */
  next(direction) {
    return this.#stacks[direction].at(-1);
  }

  /** @param {Direction} direction */
  drop(direction) {
    this.#stacks[direction].pop();
    remember(this.#storageKey, this.#stacks);
  }

  /** @param {Action} action */
  record({ key, what, direction }) {
    const to = direction === "undo" ? "redo" : "undo";
    if (this.next(to)?.key === key) return;
    if (direction) this.#stacks[direction].pop();
    else this.#stacks.redo = [];
    this.#stacks[to] = [...this.#stacks[to], { key, what }].slice(-MOST_STEPS);
    remember(this.#storageKey, this.#stacks);
  }
}
