// A sentence's tree by a second method, below the first.

import { catalogue } from "./catalogue.js";
import { html, replace } from "../shared/dom.js";
import { Figure } from "./figure.js";
import { counted } from "../shared/format.js";
import { describeConfidence, isAllKept } from "./kept.js";
import { refusal, warningList } from "../shared/messages.js";
import { describeMerge } from "./votes.js";

export class Comparison {
  #second = null;

  constructor(run, { method, warnings }, index, first) {
    Object.assign(this, { run, warnings, index, first });
    // With every head kept, all methods would give one tree. So they are set against the input's.
    const isGiven = isAllKept(first.sentence);
    this.firstName = isGiven ? "the input" : method;
    this.keep = run.parsing.keep && !isGiven;
    const options = catalogue.methods
      .filter(({ name }) => isGiven || name !== method)
      .map(({ name, needs_lang: needsLanguage }) => {
        const disabled = needsLanguage && !run.knowsLanguage;
        return html("option", { value: name, disabled }, name, disabled && " (needs a language)");
      });
    this.chooser = html(
      "select",
      { "aria-label": `Compare sentence ${index + 1} with`, onchange: () => this.#compare() },
      html("option", { value: "" }, "Compare with…"),
      options,
    );
    this.element = html("div", { class: "comparison" });
  }

  draw() {
    this.#second?.draw(this.first.plainTree.dataset.runs);
  }

  async #compare() {
    const other = this.chooser.value;
    this.#second = null;
    this.first.markDifferent(new Set());
    replace(this.element, other ? html("p", { class: "quiet" }, `Parsing with ${other}…`) : null);
    if (!other) return;
    try {
      const answer = await this.run.parseWith(other, this.keep);
      if (other === this.chooser.value) this.#show(other, answer);
    } catch (problem) {
      if (other !== this.chooser.value) return;
      replace(this.element, refusal(problem));
    }
  }

  #show(other, { sentences, warnings }) {
    const sentence = sentences[this.index];
    const own = (word) => this.first.sentence.words[word.id - 1];
    const heads = sentence.words.filter((word) => word.head !== own(word).head);
    const labels = sentence.words.filter(
      (word) => word.head === own(word).head && word.deprel !== own(word).deprel,
    );
    const different = new Set([...heads, ...labels].map((word) => word.id));
    const amounts = [
      heads.length && counted(heads.length, "head"),
      labels.length && counted(labels.length, "label"),
    ].filter(Boolean);
    const verdict = different.size
      ? `It differs from ${this.firstName} in ${amounts.join(" and ")}, at the boxed words.`
      : `It gives the same tree as ${this.firstName}.`;

    this.#second = new Figure(sentence);
    replace(
      this.element,
      html(
        "p",
        { role: "status" },
        html("b", {}, other),
        `, ${describeConfidence(sentence)}. ${verdict}`,
      ),
      warningList(warnings, { shown: this.warnings }),
      this.#second.element,
      describeMerge(sentence),
    );
    this.draw();
    for (const figure of [this.first, this.#second]) figure.markDifferent(different);
  }
}
