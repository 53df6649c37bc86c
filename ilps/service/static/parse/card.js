// One sentence of the results.

import { Comparison } from "./compare.js";
import { button, html } from "../shared/dom.js";
import { downloadSvg } from "../shared/download.js";
import { Figure } from "./figure.js";
import { describeConfidence, isAllKept } from "./kept.js";
import { reworded } from "../shared/messages.js";
import { directionOf } from "../shared/typography.js";
import { describeMerge } from "./votes.js";

const translated = (text) => html("p", { class: "translation", dir: "auto" }, text);

export class Card {
  constructor(run, answer, index, onChoose) {
    const sentence = answer.sentences[index];
    const number = index + 1;
    this.index = index;
    this.parsed = !sentence.error;
    const ownId = sentence.sent_id && sentence.sent_id !== String(number);
    const header = html(
      "header",
      {},
      html("h3", {}, `Sentence ${number}`),
      ownId ? html("bdi", { class: "quiet" }, sentence.sent_id) : null,
      html("span", { class: "quiet" }, this.parsed ? describeConfidence(sentence) : "skipped"),
    );
    this.element = html("article", { class: "panel card", tabindex: -1 }, header);
    if (!this.parsed) {
      this.element.append(html("p", { class: "skipped" }, reworded(sentence.error)));
      return;
    }

    this.figure = new Figure(sentence);
    this.comparison = new Comparison(run, answer, index, this.figure);
    const save = () => downloadSvg(`sentence-${number}.svg`, this.figure.plainTree);
    header.append(
      html(
        "span",
        { class: "tools" },
        this.comparison.chooser,
        button("SVG", save, { "aria-label": `Download sentence ${number} as SVG` }),
      ),
    );
    this.element.append(
      html("p", { class: "text", dir: directionOf(sentence.words) }, sentence.text),
      this.figure.element,
      ...(sentence.translation ? [translated(sentence.translation)] : []),
      ...(isAllKept(sentence) ? [] : [describeMerge(sentence)]),
      this.comparison.element,
    );
    this.element.addEventListener("focusin", () => onChoose(this));
  }

  draw(layout) {
    this.figure?.draw(layout);
    this.comparison?.draw();
  }
}
