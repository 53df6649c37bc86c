// One sentence on its way to the service. An edit shows at once, and stays until it is saved.

import { Problem } from "../shared/api.js";

const RETRY_MILLISECONDS = 3000;
const UNDO_STEPS = 500;

export class Session {
  /** The sentence as the service last gave it. */
  saved = null;
  /** Why the pending edits are not saved. For a conflict, `theirs` is the other version. */
  failure = null;
  #pending = [];
  #flushing = null;
  #inDoubt = false;
  #retry;
  #stacks;

  constructor(routes, onchange, onsaved) {
    Object.assign(this, { routes, onchange, onsaved });
    const kept = sessionStorage.getItem(`undo ${routes.name}`);
    this.#stacks = JSON.parse(kept) ?? { undo: [], redo: [] };
  }

  /** What is on screen. The service finds the breaches, so an unsaved sentence has none. */
  get shown() {
    const last = this.#pending.at(-1);
    if (!last) return this.saved;
    const same = last.words.length === this.saved.words.length;
    return { ...this.saved, ...last, ...(same || { tokens: [] }), breaches: [] };
  }

  get isSaved() {
    return !this.#pending.length;
  }

  can(direction) {
    return this.#stacks[direction].length > 0 || (direction === "undo" && !this.isSaved);
  }

  show(sentence) {
    this.saved = sentence;
    this.onchange();
  }

  /** `change` has the new `words` and `status`. */
  edit(change) {
    this.#pending.push(change);
    this.onchange();
    return this.flush();
  }

  /** Resolves to whether everything is saved. */
  async flush() {
    if (!this.isSaved && !this.failure?.conflict) {
      await (this.#flushing ??= this.#send().finally(() => (this.#flushing = null)));
    }
    return this.isSaved;
  }

  /** For an edit that only the service can make, such as splitting a sentence. */
  async perform(request) {
    if (!(await this.flush())) return;
    this.#accept(await request(this.saved));
    this.onchange();
  }

  async step(direction) {
    await this.#flushing;
    if (!this.isSaved) {
      if (direction === "undo") this.#pending.pop();
      return this.isSaved ? this.discard() : this.onchange();
    }
    const [from, to] = direction === "undo" ? ["undo", "redo"] : ["redo", "undo"];
    if (!this.can(from)) return;
    try {
      this.saved = await this.routes.undo(this.#stacks[from].at(-1));
      this.#stacks[to].push(this.saved.edit);
      this.#stacks[from].pop();
      this.onsaved();
    } catch (problem) {
      if ([404, 409].includes(problem.status)) this.#stacks[from].pop();
      throw problem;
    } finally {
      this.#remember();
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
    [this.saved, this.failure] = [this.failure.theirs, null];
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
        this.#accept(sentence);
        this.onchange();
      } catch (problem) {
        this.failure = problem;
        if (!problem.status || problem.status >= 500) {
          this.#inDoubt = true;
          this.#retry = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
        }
        return this.onchange();
      }
    }
  }

  async #save(change) {
    try {
      return await this.routes.save(this.saved, change);
    } catch (problem) {
      if (![404, 412].includes(problem.status)) throw problem;
    }
    const [theirs] = (await this.routes.sentences({ sent_id: this.saved.sent_id })).sentences;
    if (theirs?.etag === this.saved.etag) {
      // It only has another number, since an earlier sentence was split or merged.
      this.saved = theirs;
      return this.#save(change);
    }
    // The save may have arrived, and only its answer been lost.
    if (theirs && this.#inDoubt && matches(theirs, change)) return theirs;
    const cause = `Another tab or program has ${theirs ? "changed" : "merged"} this sentence.`;
    throw Object.assign(new Problem(cause, { status: 412 }), { conflict: true, theirs });
  }

  #accept(sentence) {
    this.saved = sentence;
    const undo = [...this.#stacks.undo, sentence.edit].filter(Boolean).slice(-UNDO_STEPS);
    this.#stacks = { undo, redo: [] };
    this.#remember();
    this.onsaved();
  }

  #remember() {
    sessionStorage.setItem(`undo ${this.routes.name}`, JSON.stringify(this.#stacks));
  }
}

function matches(sentence, { words, status }) {
  const same = (word, at) =>
    ["form", "upos", "head", "deprel"].every(
      (cell) => word.guessed.includes(cell) || word[cell] === sentence.words[at][cell],
    );
  return sentence.status === status && sentence.words.length === words.length && words.every(same);
}
