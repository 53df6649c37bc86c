// One sentence of the results.

import { bdi, button, html, span } from "../shared/dom.js";
import { downloadSvg } from "../shared/download.js";
import { directionOf } from "../shared/typography.js";
import { Comparison } from "./compare.js";
import { Figure } from "./figure.js";
import { describeConfidence, isAllKept } from "./kept.js";
import { describeMerge } from "./votes.js";

/** @import { ParseAnswer } from "../shared/answers.js" */
/** @import { Run } from "./run.js" */

/** @param {string} text */
const translated = (text) => html("p", { class: "translation", dir: "auto" }, text);

export class Card {
  /**
   * @param {Run} run
   * @param {ParseAnswer} answer
   * @param {number} index
   * @param {(card: Card) => void} onChoose
   */
  constructor(run, answer, index, onChoose) {
    const sentence = answer.sentences[index];
    const { catalogue, messages } = run.service;
    const number = index + 1;
    this.index = index;
    this.parsed = !sentence.error;
    const hasId = sentence.sent_id && sentence.sent_id !== String(number);
    const header = html(
      "header",
      {},
      html("h3", {}, `Sentence ${number}`),
      hasId ? bdi(sentence.sent_id, "quiet") : null,
      span("quiet", this.parsed ? describeConfidence(sentence) : "skipped"),
    );
    this.element = html("article", { class: "panel card", tabindex: -1 }, header);
    if (sentence.error) {
      this.element.append(html("p", { class: "skipped" }, messages.reword(sentence.error)));
      return;
    }

    const figure = new Figure(sentence, catalogue);
    this.figure = figure;
    this.comparison = new Comparison(run, answer, index, figure);
    const save = () => downloadSvg(`sentence-${number}.svg`, figure.plainTree);
    const label = { "aria-label": `Download sentence ${number} as SVG` };
    header.append(span("tools", this.comparison.chooser, button("SVG", save, label)));
    this.element.append(
      html("p", { class: "text", dir: directionOf(sentence.words) }, sentence.text),
      figure.element,
      ...(sentence.translation ? [translated(sentence.translation)] : []),
      ...(isAllKept(sentence) ? [] : [describeMerge(sentence, catalogue)]),
      this.comparison.element,
    );
    this.element.addEventListener("focusin", () => onChoose(this));
  }

  /** @param {string} layout */
  draw(layout) {
    this.figure?.draw(layout);
    this.comparison?.draw();
  }
}
