// One input with its options, and the service's answers about it. Each is asked for only once.

import { Problem, post } from "../shared/api.js";
import { readInput } from "./input.js";

export const SHORT_RANKING = 8;
// Of all sentences' rankings together, so that the answer for a long input stays small.
const MOST_SCORES = 200_000;

export class Run {
  #answers = new Map();
  #controller = new AbortController();
  #first;

  /** `again` parses anew what the form holds. */
  constructor(input, { reading, parsing }, again) {
    Object.assign(this, { input, reading, parsing, again });
  }

  get knowsLanguage() {
    return Boolean(this.#first.language);
  }

  async parse() {
    this.input = await readInput(this.input);
    this.#first = await this.#ask("v1/parse", { ...this.parsing, votes: true, conllu: true });
    return this.#first;
  }

  /** The whole input again, since a treebank-level method chooses its parsers by all of it. */
  parseWith(method, keep) {
    return this.#askMore("v1/parse", { method, keep, votes: true });
  }

  rank(ranker) {
    const limit = Math.max(SHORT_RANKING, Math.floor(MOST_SCORES / this.#first.sentences.length));
    return this.#askMore("v1/rank", { ranker, limit });
  }

  abandon() {
    this.#controller.abort();
  }

  /** An answer from another version of the profile must not be set beside the first. */
  async #askMore(path, options) {
    const [answer, { profile }] = [await this.#ask(path, options), this.#first];
    if (answer.profile?.version === profile?.version) return answer;
    const remedy = { label: "Parse again", action: this.again };
    throw new Problem(`The profile “${profile.name}” has changed since this parse.`, { remedy });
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
