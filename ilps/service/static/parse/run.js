// One input with its options, and the service's answers about it. Each is asked for only once.

import { Problem } from "../shared/api.js";
import { postInput, readInput } from "./input.js";
import { parsingOptions, readingOptions } from "./options.js";

/** @import { Answer, ParseAnswer, RankAnswer } from "../shared/answers.js" */
/** @import { Options } from "../shared/api.js" */
/** @import { Service } from "./catalogue.js" */
/** @import { Input } from "./input.js" */

export const SHORT_RANKING = 8;
// Of all sentences' rankings together, so that the answer for a long input stays small.
const MOST_SCORES = 200_000;

export class Run {
  /** @type {Map<string, Promise<Answer>>} */
  #answers = new Map();
  /** @type {ParseAnswer | undefined} */
  #first;

  /**
   * The `signal` ends it, when another run takes its place. `again` parses what the form holds.
   * @param {Service} service
   * @param {Input} input
   * @param {AbortSignal} signal
   * @param {() => void} again
   */
  constructor(service, input, signal, again) {
    this.service = service;
    this.input = input;
    this.signal = signal;
    this.again = again;
    this.reading = readingOptions(input);
    this.parsing = parsingOptions();
  }

  /** @returns {Promise<ParseAnswer>} */
  async parse() {
    this.input = await readInput(this.input);
    /** @type {ParseAnswer} */
    const answer = await this.#ask("v1/parse", { ...this.parsing, votes: true, conllu: true });
    this.#first = answer;
    return answer;
  }

  /**
   * The whole input again, since a treebank-level method chooses its parsers by all of it.
   * @param {string} method @param {boolean} keep @returns {Promise<ParseAnswer>}
   */
  parseWith(method, keep) {
    return this.#ask("v1/parse", { ...this.parsing, top_k: undefined, method, keep, votes: true });
  }

  /** @param {string} ranker @param {number} sentenceCount @returns {Promise<RankAnswer>} */
  rank(ranker, sentenceCount) {
    const limit = Math.max(SHORT_RANKING, Math.floor(MOST_SCORES / sentenceCount));
    return this.#ask("v1/rank", { ranker, limit });
  }

  /** @template {Answer} T @param {string} path @param {Options} options */
  async #ask(path, options) {
    const key = JSON.stringify([path, options]);
    if (!this.#answers.has(key)) {
      const { api } = this.service;
      const asked = postInput(api, path, this.input, { ...this.reading, ...options }, this.signal);
      asked.catch(() => this.#answers.delete(key));
      this.#answers.set(key, asked);
    }
    const answer = /** @type {T} */ (await this.#answers.get(key));
    // An answer from another version of the profile must not be set beside the first.
    const { profile } = this.#first ?? answer;
    if (answer.profile?.version === profile?.version) return answer;
    const remedy = { label: "Parse again", action: this.again };
    throw new Problem(`The profile “${profile?.name}” has changed since this parse.`, { remedy });
  }
}
