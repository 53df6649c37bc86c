// What a view of a project is given, from when its address is opened until another is.

import { html } from "../shared/dom.js";
import { step } from "./actions.js";
import { addressOf } from "./address.js";
import { newKey } from "./routes.js";

/** @import { Options } from "../shared/api.js" */
/** @import { Address } from "./address.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Place } from "./places.js" */
/** @import { Write } from "./routes.js" */
/** @import { Direction } from "./undo-stack.js" */

export class View {
  /** The view draws into this. */
  element = html("div");
  #leaving = new AbortController();
  /** Ends the view's listeners and requests when it is left. */
  signal = this.#leaving.signal;

  /** @param {Editor} editor @param {Address} address */
  constructor(editor, { path, query }) {
    this.editor = editor;
    this.routes = editor.routes;
    this.path = path;
    /** The view's state, as the address had it when it was opened. */
    this.query = query;
  }

  close() {
    this.#leaving.abort();
    this.element.remove();
  }

  /**
   * Keep the view's state in the address, without showing the view anew.
   * With `isStep`, Back returns to the state before.
   * @param {Options} options
   */
  setQuery(options, { isStep = false } = {}) {
    const address = addressOf(this.routes.name, this.path, options);
    if (this.signal.aborted || address === location.hash) return;
    history[isStep ? "pushState" : "replaceState"](null, "", address);
  }

  /**
   * For a link that opens a sentence at a word in the editor.
   * @param {Place} place
   */
  addressOf({ sentence, words }) {
    return addressOf(this.routes.name, sentence, { word: words[0] });
  }

  /**
   * Open one of the `places` in the editor, which then goes through the others.
   * @param {string} title @param {Place[]} places
   */
  goThrough(title, places, at = 0) {
    this.editor.places.start(title, places, at);
    location.hash = this.addressOf(places[at]);
  }

  /**
   * Change the project, as one step for Undo. Resolves to nothing if only the answer was lost.
   * @template T @param {Write<T>} write @param {string} what Such as "the rewrite".
   */
  async act(write, what) {
    return (await this.editor.session.act(write, { what, key: newKey() })).answer;
  }

  /**
   * Undo or redo this tab's latest change.
   * @param {Direction} direction
   */
  step(direction) {
    return step(this.editor, direction);
  }
}
