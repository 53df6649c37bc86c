// A better draft of the sentence in view, made since it was shown, and what it has changed.

import { sameCells } from "./edits.js";

/** @import { ProjectSentence } from "../shared/answers.js" */
/** @import { Session } from "./session.js" */

// After this long the user is reading the draft, and a newer one is only offered.
const GLANCE_MILLISECONDS = 2500;

export class NewerDraft {
  /** Whether the user has chosen a word of the sentence. Then too a newer draft is only offered. */
  isTouched = false;
  #shownAt = 0;
  /** @type {ProjectSentence | null} The sentence as the user first saw it. */
  #first = null;
  /** @type {ProjectSentence | null} */
  #draft = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** For another sentence. */
  reset() {
    [this.isTouched, this.#shownAt, this.#draft] = [false, performance.now(), null];
    this.#first = null;
  }

  /** The guesses that are not as they were when the sentence appeared. */
  changedGuesses() {
    const { shown, columns } = this.session;
    const isSame = this.#first && sameCells(this.#first.words, shown.words, () => []);
    if (!this.#first || !isSame) this.#first = shown;
    const first = this.#first.words;
    return shown.words.flatMap((word, at) =>
      word.guessed
        .filter((column) => columns.includes(column))
        .filter((column) => ![word[column], first[at][column]].includes(null))
        .filter((column) => word[column] !== first[at][column])
        .map((column) => ({ id: word.id, column })),
    );
  }

  /** An edit ends the offer. */
  isOffered() {
    if (this.#draft?.etag !== this.session.saved.etag || !this.session.isSaved) this.#draft = null;
    return Boolean(this.#draft);
  }

  async lookFor() {
    const { session } = this;
    const { id, etag, status, unchecked } = session.saved;
    if (status !== "draft" && !unchecked.length) return;
    const found = await session.routes.sentence(id).catch(() => null);
    if (found?.etag !== etag || etag !== session.saved.etag || !session.isSaved) return;
    const isGlance = !this.isTouched && performance.now() - this.#shownAt < GLANCE_MILLISECONDS;
    if (isGlance) return session.show(found);
    const was = this.#draft;
    this.#draft = sameCells(found.words, session.saved.words, () => session.columns) ? null : found;
    if (!was !== !this.#draft) session.show(session.saved);
  }

  async show() {
    // The project may have learnt more since the draft was offered.
    await this.lookFor();
    const draft = this.#draft;
    this.#draft = null;
    if (draft) this.session.show(draft);
  }
}
