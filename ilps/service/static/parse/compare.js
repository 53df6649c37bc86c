// A sentence's tree by a second method, below the first.

import { asProblem } from "../shared/api.js";
import { html, option, replace } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { Figure } from "./figure.js";
import { describeConfidence, isAllKept } from "./kept.js";
import { describeMerge } from "./votes.js";

/** @import { ParseAnswer, ParsedSentence } from "../shared/answers.js" */
/** @import { Run } from "./run.js" */

/** @param {number} id @param {ParsedSentence} sentence */
const edgesTo = (id, { enhanced = [] }) =>
  enhanced
    .filter(({ dependent }) => dependent === id)
    .map(({ head, deprel }) => `${head}:${deprel}`)
    .sort()
    .join();

export class Comparison {
  /** @type {Figure | null} */
  #second = null;

  /** @param {Run} run @param {ParseAnswer} answer @param {number} index @param {Figure} first */
  constructor(run, { method, warnings, language }, index, first) {
    this.run = run;
    this.warnings = warnings;
    this.index = index;
    this.first = first;
    // With every head kept, all methods would give one tree. So they are set against the input's.
    const isGiven = isAllKept(first.sentence);
    this.firstName = isGiven ? "the input" : method;
    this.keep = run.parsing.keep && !isGiven;
    const options = run.service.catalogue.methods
      .filter(({ name }) => isGiven || name !== method)
      .map(({ name, needs_lang: needsLanguage }) => {
        const disabled = needsLanguage && !language;
        return option(name, disabled ? `${name} (needs a language)` : name, { disabled });
      });
    this.chooser = html(
      "select",
      { "aria-label": `Compare sentence ${index + 1} with`, onchange: () => this.#compare() },
      option("", "Compare with…"),
      options,
    );
    this.element = html("div", { class: "comparison" });
  }

  draw() {
    this.#second?.draw(this.first.plainTree.dataset.runs ?? "auto");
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
    } catch (error) {
      if (other !== this.chooser.value) return;
      replace(this.element, this.run.service.messages.refusal(asProblem(error)));
    }
  }

  /** @param {string} other @param {ParseAnswer} answer */
  #show(other, { sentences, warnings }) {
    const sentence = sentences[this.index];
    const { catalogue, messages } = this.run.service;
    const { words } = this.first.sentence;
    const heads = sentence.words.filter(({ head }, at) => head !== words[at].head);
    const labels = sentence.words.filter(
      ({ head, deprel }, at) => head === words[at].head && deprel !== words[at].deprel,
    );
    const edges = sentence.words.filter(
      ({ id }) => edgesTo(id, sentence) !== edgesTo(id, this.first.sentence),
    );
    const different = new Set([...heads, ...labels, ...edges].map((word) => word.id));
    const amounts = [
      heads.length && counted(heads.length, "head"),
      labels.length && counted(labels.length, "label"),
      edges.length && `the added edges of ${counted(edges.length, "word")}`,
    ].filter(Boolean);
    const verdict = different.size
      ? `It differs from ${this.firstName} in ${amounts.join(" and ")}, at the boxed words.`
      : `It gives the same tree as ${this.firstName}.`;

    const said = [html("b", {}, other), `, ${describeConfidence(sentence)}. ${verdict}`];
    this.#second = new Figure(sentence, catalogue);
    replace(
      this.element,
      html("p", { role: "status" }, said),
      messages.warningList(warnings, this.warnings),
      this.#second.element,
      describeMerge(sentence, catalogue),
    );
    this.draw();
    for (const figure of [this.first, this.#second]) figure.markDifferent(different);
  }
}
