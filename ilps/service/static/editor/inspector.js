// The chosen word, with a picker for each of the project's columns.

import { bdi, button, byId, html, replace, span, update } from "../shared/dom.js";
import { OPTIONAL_COLUMNS } from "../shared/optional-columns.js";
import { NO_SUGGESTIONS, optionsOf } from "./columns.js";
import { editGloss } from "./comments.js";
import { isArc, tokenOf } from "./edits.js";
import { featuresOf, NONE, withFeatures, written } from "./features.js";
import { Picker } from "./picker.js";
import { drawTranslation } from "./sentence.js";

/** @import { Column, Inventory } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

export class Inspector {
  /** For the chosen word, once they have arrived. */
  suggestions = NO_SUGGESTIONS;
  /** @type {Inventory} */
  inventory = { features: [] };
  /** What the suggestions' alignment is of, and what the rest of them are for. */
  #about = { sentence: "", word: 0 };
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
      picker.input.addEventListener("focus", () => replace(byId("advice"), widget.advice));
      picker.input.addEventListener("blur", () => replace(byId("advice")));
      if (widget.column === "feats") {
        // The last edit may have brought a new feature.
        picker.input.addEventListener("focus", () => this.#askForInventory());
        this.#askForInventory();
      }
      return { widget, picker };
    });
    replace(byId("pickers"), ...this.#pickers.map(({ picker }) => picker.element));
    update(byId("word"), null, () => null);
  }

  /** @param {Column} column @param {string} [typed] */
  focus(column, typed) {
    this.#pickers.find(({ widget }) => widget.column === column)?.picker.focus(typed);
  }

  draw() {
    const { session, word, columns } = this.#editor;
    const token = tokenOf(session.shown, word.id);
    const gloss = button(
      word.gloss ? bdi(word.gloss) : "add a gloss",
      () => this.#editor.run({ run: editGloss }),
      { class: "link", title: "Edit the gloss (O)" },
    );
    const others = OPTIONAL_COLUMNS.filter(({ column }) => !columns.includes(column))
      .map(({ column }) => word[column])
      .filter((value) => value && value !== NONE);
    update(byId("word"), [word, token], () => [
      span("quiet", word.id),
      bdi(word.form, "form"),
      token && span("hint", "in ", bdi(token.form)),
      gloss,
      others.map((value) => bdi(value, "hint")),
      columns.includes("feats") && this.#features(),
    ]);
    this.#askForSuggestions();
    this.#offer();
  }

  /** Each of the word's features, to be changed or taken away by a click. */
  #features() {
    const editor = this.#editor;
    const { feats, guessed } = editor.word;
    const items = featuresOf(feats).map(([name, value]) => {
      const remove = () => editor.set("feats", withFeatures(feats, [[name, ""]]));
      return html(
        "li",
        {},
        button(written([name, value]), () => this.focus("feats", `${name}=`)),
        button("×", remove, { "aria-label": `Remove ${name}` }),
      );
    });
    const kind = guessed.includes("feats") ? "guess" : "user-set";
    return html("ul", { id: "features", class: kind, "aria-label": "The word’s features" }, items);
  }

  #offer() {
    const { words, word, session } = this.#editor;
    const context = { words, word, suggestions: this.suggestions, inventory: this.inventory };
    for (const { widget, picker } of this.#pickers) {
      const isGuess = word.guessed.includes(widget.column);
      picker.offer((typed) => optionsOf(widget, context, typed), word[widget.column], isGuess);
    }
    drawTranslation(session.shown, this.suggestions.alignment?.[word.id - 1]);
  }

  async #askForInventory() {
    // Without it, any feature can still be typed in full.
    this.inventory = await this.#editor.routes.inventory().catch(() => this.inventory);
    if (this.#editor.isShown) this.#offer();
  }

  #askForSuggestions() {
    const { session, chosen, columns } = this.#editor;
    const { words, id, confidence, translations } = session.shown;
    // Suggestions depend on the words, what the parser reads of them, and what has been learnt.
    const read = ["gloss", ...columns.filter((column) => !isArc(column))];
    const sentence = JSON.stringify([id, translations, words.map(({ form }) => form)]);
    const version = JSON.stringify([sentence, chosen, confidence]) + JSON.stringify(words, read);
    if (sentence !== this.#about.sentence || chosen !== this.#about.word) {
      const { known_labels, alignment } = this.suggestions;
      const kept = sentence === this.#about.sentence ? { alignment } : {};
      this.suggestions = { ...NO_SUGGESTIONS, known_labels, ...kept };
      [this.#about, this.#asked] = [{ sentence, word: chosen }, ""];
    }
    if (version === this.#asked || !session.isSaved) return;
    this.#asked = version;
    session.routes.suggestions(session.saved, chosen).then(
      (suggestions) => {
        if (version !== this.#asked || !this.#editor.isShown) return;
        this.suggestions = suggestions;
        this.#offer();
      },
      // Every choice is still offered, in its usual order.
      () => (this.#asked = ""),
    );
  }
}
