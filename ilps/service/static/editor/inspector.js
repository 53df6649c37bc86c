// The chosen word, with a picker for each of the project's columns.

import { bdi, byId, replace, span } from "../shared/dom.js";
import { NO_SUGGESTIONS, optionsOf } from "./columns.js";
import { isArc, tokenOf } from "./edits.js";
import { Picker } from "./picker.js";

/** @import { Column } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

export class Inspector {
  /** For the chosen word, once they have arrived. */
  suggestions = NO_SUGGESTIONS;
  #subject = "";
  #asked = "";
  #editor;
  #pickers;

  /** @param {Editor} editor */
  constructor(editor) {
    const { canvas, widgets } = editor;
    this.#editor = editor;
    this.#pickers = widgets.map((widget) => {
      const picker = new Picker(widget, {
        onpick: (value) => editor.set(widget.column, value),
        onpoint: (value) => canvas.consider(widget.namesWord && value),
        onleave: () => canvas.focus(),
        extra: widget.namesWord && canvas.aimButton,
      });
      return { widget, picker };
    });
    replace(byId("pickers"), ...this.#pickers.map(({ picker }) => picker.element));
  }

  /** @param {Column} column */
  focus(column) {
    const found = this.#pickers.find(({ widget }) => widget.column === column);
    found?.picker.input.focus({ preventScroll: true });
  }

  draw() {
    const { session, word } = this.#editor;
    const token = tokenOf(session.shown, word.id);
    const details = [word.gloss, word.lemma && `lemma ${word.lemma}`, word.feats];
    replace(
      byId("word"),
      span("quiet", word.id),
      bdi(word.form, "form"),
      token && span("hint", "in ", bdi(token.form)),
      details.filter(Boolean).map((detail) => bdi(detail, "hint")),
    );
    this.#askForSuggestions();
    this.#offer();
  }

  #offer() {
    const { words, word } = this.#editor;
    const context = { words, word, suggestions: this.suggestions };
    for (const { widget, picker } of this.#pickers) {
      picker.offer(optionsOf(widget, context), word[widget.column]);
    }
  }

  #askForSuggestions() {
    const { session, chosen, columns } = this.#editor;
    const { words, id, confidence } = session.shown;
    // Suggestions depend on the words, what the parser reads of them, and what has been learnt.
    const read = columns.filter((column) => !isArc(column));
    const subject = JSON.stringify([id, chosen, words.map(({ form }) => form)]);
    const version = subject + JSON.stringify(words, read) + confidence;
    if (subject !== this.#subject) {
      this.suggestions = { ...NO_SUGGESTIONS, known_labels: this.suggestions.known_labels };
    }
    this.#subject = subject;
    if (version === this.#asked || !session.isSaved) return;
    this.#asked = version;
    session.routes.suggestions(session.saved, chosen).then(
      (suggestions) => {
        if (version !== this.#asked || subject !== this.#subject) return;
        this.suggestions = suggestions;
        this.#offer();
      },
      // Every choice is still offered, in its usual order.
      () => (this.#asked = ""),
    );
  }
}
