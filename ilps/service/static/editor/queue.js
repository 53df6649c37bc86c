// Which drafts to offer next.

/** @import { ProjectSentence } from "../shared/answers.js" */
/** @import { Routes } from "./routes.js" */

const MOST_SKIPPED = 200;

export class Queue {
  /** @type {string[]} */
  #skipped = [];

  /** @param {Routes} routes */
  constructor(routes) {
    this.routes = routes;
  }

  /** `review` or `text`. The browser remembers it for each project. */
  get order() {
    return localStorage.getItem(this.routes.keys.order) ?? "review";
  }

  set order(order) {
    localStorage.setItem(this.routes.keys.order, order);
  }

  /** @param {ProjectSentence} sentence */
  skip({ id }) {
    this.#skipped = [...this.#skipped.filter((each) => each !== id), id].slice(-MOST_SKIPPED);
  }

  /**
   * Without the `current` one. In review order, those that were skipped come last.
   * @param {number} count @param {ProjectSentence} [current]
   */
  async upcoming(count, current) {
    const { order } = this;
    const skipped = order === "review" ? this.#skipped : [];
    const after = (order === "text" && current?.number) || 0;
    /** @param {number} after */
    const page = async (after) => {
      const limit = Math.min(1000, count + skipped.length + 1);
      return (await this.routes.sentences({ status: "draft", order, after, limit })).sentences;
    };
    const found = await page(after);
    // After the end of the text comes its start.
    if (after && found.length < count) {
      found.push(...(await page(0)).filter(({ number }) => number < after));
    }
    return found
      .filter(({ id }) => id !== current?.id)
      .sort((a, b) => skipped.indexOf(a.id) - skipped.indexOf(b.id))
      .slice(0, count);
  }
}
