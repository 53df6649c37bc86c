// Which drafts to offer next.

const MOST_SKIPPED = 200;

export class Queue {
  #skipped = [];

  constructor(routes) {
    this.routes = routes;
  }

  /** `review` or `text`. The browser remembers it for each project. */
  get order() {
    return localStorage.getItem(`order ${this.routes.name}`) ?? "review";
  }

  set order(order) {
    localStorage.setItem(`order ${this.routes.name}`, order);
  }

  skip({ sent_id }) {
    this.#skipped = [...this.#skipped.filter((id) => id !== sent_id), sent_id].slice(-MOST_SKIPPED);
  }

  /** Without the `current` one. In review order, those that were skipped come last. */
  async upcoming(current, count) {
    const { order } = this;
    const skipped = order === "review" ? this.#skipped : [];
    const after = (order === "text" && current?.number) || 0;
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
      .filter(({ sent_id }) => sent_id !== current?.sent_id)
      .sort((a, b) => skipped.indexOf(a.sent_id) - skipped.indexOf(b.sent_id))
      .slice(0, count);
  }
}
