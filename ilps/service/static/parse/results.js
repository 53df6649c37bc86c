// A parsed input: its summary, and its sentences a page at a time.

import { legend } from "../shared/confidence.js";
import { byId, hint, html, listenerUntil, onResize, replace } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { stemOf } from "../shared/files.js";
import { counted, percent } from "../shared/format.js";
import { clamp, sum } from "../shared/numbers.js";
import { Card } from "./card.js";
import { confidenceOf } from "./kept.js";

/** @import { ParseAnswer } from "../shared/answers.js" */
/** @import { Ranking } from "./ranking.js" */
/** @import { Run } from "./run.js" */

const PAGE_SIZE = 10;
const list = byId("sentences");

export class Results {
  /** @type {number[]} */
  #order = [];
  /** @type {Card[]} */
  #cards = [];
  #page = 1;

  /** @param {Run} run @param {ParseAnswer} answer @param {Ranking} ranking */
  constructor(run, answer, ranking) {
    this.run = run;
    this.answer = answer;
    this.ranking = ranking;
  }

  show() {
    const { run, answer } = this;
    summarize(answer, run.input.file);
    const summary = answer.reading && hint(answer.reading.description);
    replace(byId("warnings"), summary, run.service.messages.warningList(answer.warnings));
    replace(byId("legend"), html("li", {}, "Confidence"), legend());
    byId("results").hidden = false;
    this.#listen(run.signal);
    this.#sort();
    // The first tree too, as far as it fits below the summary.
    for (const part of [this.#cards[0]?.element, byId("summary")])
      part?.scrollIntoView({ block: "nearest" });
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const on = listenerUntil(signal);
    on(byId("order"), "change", () => this.#sort());
    on(byId("layout"), "change", () => this.#draw());
    on(byId("previous"), "click", () => this.#turnTo(this.#page - 1));
    on(byId("next"), "click", () => this.#turnTo(this.#page + 1));
    on(byId("page"), "change", () => this.#turnTo(Number(byId("page").value)));
    on(byId("download-conllu"), "click", () => {
      const stem = (this.run.input.file && stemOf(this.run.input.file)) || "sentences";
      download(`${stem}.parsed.conllu`, this.answer.conllu, "application/octet-stream");
    });
    // Only a new width calls for new trees, and a hidden list has none.
    let width = 0;
    onResize(list, signal, () => {
      if (list.clientWidth && list.clientWidth !== width) requestAnimationFrame(() => this.#draw());
      width = list.clientWidth;
    });
  }

  #sort() {
    // A skipped sentence has no confidence, and needs attention most.
    const confidences = this.answer.sentences.map(({ confidence }) => confidence ?? -1);
    this.#order = [...confidences.keys()];
    if (byId("order").value === "doubt")
      this.#order.sort((a, b) => confidences[a] - confidences[b]);
    this.#showPage(1);
  }

  /** @param {number} wanted */
  #showPage(wanted) {
    const pages = Math.ceil(this.#order.length / PAGE_SIZE);
    const page = clamp(Math.round(wanted), 1, pages);
    this.#page = page;
    this.#cards = this.#order
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map((index) => new Card(this.run, this.answer, index, (card) => this.#choose(card)));
    replace(list, ...this.#cards.map((card) => card.element));
    this.#draw();
    this.#choose(this.#cards.find((card) => card.parsed));
    byId("pager").hidden = pages === 1;
    byId("page").value = `${page}`;
    byId("pages").textContent = `${pages}`;
    byId("previous").disabled = page === 1;
    byId("next").disabled = page === pages;
  }

  /** @param {number} wanted */
  #turnTo(wanted) {
    this.#showPage(wanted);
    this.#cards[0].element.focus({ preventScroll: true });
    byId("toolbar").scrollIntoView();
  }

  /** @param {Card} [chosen] */
  #choose(chosen) {
    for (const card of this.#cards) card.element.ariaCurrent = `${card === chosen}`;
    this.ranking.choose(chosen?.index ?? -1);
  }

  #draw() {
    for (const card of this.#cards) card.draw(byId("layout").value);
  }
}

/** @param {ParseAnswer} answer @param {File} [file] */
function summarize({ sentences, method, language, profile, predicted_uas: uas }, file) {
  const words = sum(sentences, (sentence) => sentence.words.length);
  const kept = sum(sentences, (sentence) => sentence.kept?.length ?? 0);
  const skipped = sentences.filter((sentence) => sentence.error).length;
  byId("ranking").hidden = !words;
  byId("accuracy").hidden = kept === words;
  byId("predicted-uas").textContent = percent(kept ? confidenceOf(sentences) : (uas ?? 0));
  byId("of-heads").textContent = kept ? "the other heads" : "heads";

  const size = `${counted(sentences.length - skipped, "sentence")} and ${counted(words, "word")}`;
  const some = `${counted(kept, "head")} kept from the input, and the others chosen by ${method}`;
  const keeping = kept === words ? "every head was kept from the input" : some;
  const made = kept ? `${size}: ${keeping}` : `${size} parsed by ${method}`;
  byId("counts").textContent = skipped ? `${made}; ${counted(skipped, "sentence")} skipped` : made;
  const used = [
    file && `File: ${file.name}`,
    language && `Language: ${language.name} (${language.code})`,
    profile && `Profile: ${profile.name}`,
  ];
  byId("used").textContent = used.filter(Boolean).join(" · ");
}
