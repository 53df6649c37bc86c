// A list of places in the project, such as a search's matches, for the editor to go through.

import { byId } from "../shared/dom.js";
import { grouped } from "../shared/format.js";
import { recall, remember } from "../shared/storage.js";

/** @typedef {{ sentence: string, words: number[] }} Place A sentence's id, and its words to mark. */

export class Places {
  /** @type {{ title: string, places: Place[], at: number }} */
  #list;
  #storageKey;

  /** @param {string} storageKey */
  constructor(storageKey) {
    this.#storageKey = storageKey;
    this.#list = recall(storageKey, { title: "", places: [], at: 0 });
  }

  /** @param {string} title @param {Place[]} places @param {number} at */
  start(title, places, at) {
    this.#list = { title, places, at };
    remember(this.#storageKey, this.#list);
  }

  end() {
    this.start("", [], 0);
  }

  /**
   * The list's place in this sentence, if it has one.
   * @param {string} id
   */
  within(id) {
    const { places, at } = this.#list;
    return places[at]?.sentence === id
      ? places[at]
      : places.find(({ sentence }) => sentence === id);
  }

  /** @param {Place} [place] */
  moveTo(place) {
    const { title, places, at } = this.#list;
    if (place && place !== places[at]) this.start(title, places, places.indexOf(place));
  }

  /**
   * The places after the present one, or with -1 those before it, the nearest first.
   * @param {1 | -1} direction
   */
  beyond(direction) {
    const { places, at } = this.#list;
    return direction > 0 ? places.slice(at + 1) : places.slice(0, at).reverse();
  }

  draw() {
    const { title, places, at } = this.#list;
    byId("places").hidden = !places.length;
    byId("places-title").textContent = title;
    byId("places-count").textContent = `${grouped(at + 1)} of ${grouped(places.length)}`;
    byId("place-before").disabled = at === 0;
    byId("place-after").disabled = at === places.length - 1;
  }
}
