// The chosen word: its head, label and tag, each with the likeliest choices first.

import { button, byId, html, quotedWord, replace } from "../shared/dom.js";
import { Picker } from "./picker.js";
import { RELATIONS, TAGS } from "./vocabulary.js";

const NOTHING = { tags: [], heads: [], known_labels: [] };

export class Inspector {
  #asked = null;
  #suggestions = NOTHING;
  #knownLabels = [];

  /** `onpick` takes a cell's name and its value. `onaim` asks for a head from the tree. */
  constructor({ onpick, onpoint, onaim, onleave }) {
    const picking = (cell) => ({ onleave, onpick: (value) => onpick(cell, value) });
    this.aim = button("Pick", onaim, { title: "Then click the head in the tree" });
    this.pickers = {
      head: new Picker("Head", "H", { ...picking("head"), onpoint, extra: this.aim }),
      deprel: new Picker("Label", "L", { ...picking("deprel"), invent: newSubtype }),
      upos: new Picker("Tag", "T", picking("upos")),
    };
    replace(
      byId("pickers"),
      Object.values(this.pickers).map(({ element }) => element),
    );
  }

  focus(cell) {
    this.pickers[cell].input.focus({ preventScroll: true });
  }

  /** The likeliest label for the chosen word under this head, if it is known by now. */
  labelUnder(head) {
    return this.#suggestions.heads.find((each) => each.head === head)?.labels[0]?.value;
  }

  show(session, id) {
    const { words, sent_id, number, confidence } = session.shown;
    // Suggestions hang on the words, their tags, and what has been learnt.
    const subject = JSON.stringify([sent_id, id, words.map(({ form }) => form)]);
    const version = JSON.stringify([subject, words.map(({ upos }) => upos), confidence]);
    if (subject !== this.subject) this.#suggestions = NOTHING;
    [this.subject, this.draw] = [subject, () => this.#draw(session.shown, id)];
    this.draw();
    if (version === this.#asked || !session.isSaved) return;
    this.#asked = version;
    session.routes.suggestions(number, id).then(
      (suggestions) => {
        if (version !== this.#asked || subject !== this.subject) return;
        [this.#suggestions, this.#knownLabels] = [suggestions, suggestions.known_labels];
        this.draw();
      },
      // Every choice is still offered, in its usual order.
      () => (this.#asked = null),
    );
  }

  #draw({ words, tokens }, id) {
    const word = words[id - 1];
    const token = tokens.find(({ first, last }) => first <= id && id <= last);
    const details = [word.gloss, word.lemma && `lemma ${word.lemma}`, word.feats];
    replace(
      byId("word"),
      html("span", { class: "quiet" }, id),
      quotedWord(word.form),
      token && html("span", { class: "hint" }, "in ", html("bdi", {}, token.form)),
      details.filter(Boolean).map((detail) => html("bdi", { class: "hint" }, detail)),
    );

    const { tags, heads } = this.#suggestions;
    const others = words
      .filter((other) => other.id !== id)
      .map(({ id, form, gloss }) => ({ value: id, number: id, name: form, note: gloss }));
    const likelyHeads = heads.map(({ head, probability }) => ({ value: head, probability }));
    const root = { value: 0, number: 0, name: "root", note: "no head" };
    this.pickers.head.offer(ranked([...others, root], likelyHeads), word.head);

    const inUse = words.map(({ deprel }) => deprel).filter(Boolean);
    const labels = [...new Set([...Object.keys(RELATIONS), ...this.#knownLabels, ...inUse])];
    const likelyLabels = heads.find(({ head }) => head === word.head)?.labels ?? [];
    this.pickers.deprel.offer(ranked(labels.sort().map(labelOption), likelyLabels), word.deprel);

    const tagOptions = Object.entries(TAGS).map(([name, note]) => ({ value: name, name, note }));
    this.pickers.upos.offer(ranked(tagOptions, tags), word.upos);
  }
}

function ranked(options, likely) {
  const odds = new Map(likely.map(({ value, probability }) => [value, probability]));
  return options
    .map((option) => ({ ...option, probability: odds.get(option.value) ?? 0 }))
    .sort((a, b) => b.probability - a.probability);
}

const labelOption = (name) => ({ value: name, name, note: RELATIONS[name.split(":")[0]] });

const newSubtype = (typed) =>
  /^[a-z]+:[a-z]+$/.test(typed) && { value: typed, name: typed, note: "new subtype" };
