// One input with its options, and the service's answers about it. Each is asked for only once.

import { post } from "./api.js";

export const SHORT_RANKING = 8;

export class Run {
  #answers = new Map();
  #controller = new AbortController();

  constructor(input, { reading, parsing }) {
    Object.assign(this, { input, reading, parsing });
  }

  get knowsLanguage() {
    return Boolean(this.reading.lang || this.reading.profile);
  }

  parse() {
    return this.#ask("v1/parse", { ...this.parsing, votes: true, conllu: true });
  }

  /** The whole input again, since a treebank-level method chooses its parsers by all of it. */
  parseWith(method) {
    return this.#ask("v1/parse", { method, keep: this.parsing.keep, votes: true });
  }

  rank(ranker) {
    return this.#ask("v1/rank", { ranker, limit: SHORT_RANKING });
  }

  abandon() {
    this.#controller.abort();
  }

  #ask(path, options) {
    const key = JSON.stringify([path, options]);
    if (!this.#answers.has(key)) {
      const answer = post(
        path,
        this.input,
        { ...this.reading, ...options },
        this.#controller.signal,
      );
      answer.catch(() => this.#answers.delete(key));
      this.#answers.set(key, answer);
    }
    return this.#answers.get(key);
  }
}
