// The source parsers' ranking as bar charts, for the input and for the chosen sentence.

import { asProblem } from "../shared/api.js";
import { button, byId, html, option, replace, span } from "../shared/dom.js";
import { listed, percent } from "../shared/format.js";
import { named } from "./catalogue.js";
import { isAllKept } from "./kept.js";
import { SHORT_RANKING } from "./run.js";

/** @import { ParseAnswer, RankAnswer, RankedParser } from "../shared/answers.js" */
/** @import { Run } from "./run.js" */

const chooser = byId("ranker");
const AUTO_HINT = "auto has a ranking of its own, which “by AUTO” shows.";
const TRANSLATION_HINT =
  "This ranking does not read the translations. A warning below is about its tags, not the trees’.";
const PREDICT_UAS = ["agreement", "ilps"];

export class Ranking {
  /** @type {RankAnswer | undefined} */
  #ranked;
  /** The index of the chosen sentence, or -1. */
  #chosen = -1;

  /**
   * `view` has the user's choice of a long list, which outlasts the run.
   * @param {Run} run @param {ParseAnswer} parsed @param {{ showAll: boolean }} view
   */
  constructor(run, parsed, view) {
    const { rankers, methods } = run.service.catalogue;
    this.run = run;
    this.parsed = parsed;
    this.view = view;
    const options = rankers.map(({ name, needs_lang }) =>
      option(name, `by ${name.toUpperCase()}`, { disabled: needs_lang && !parsed.language }),
    );
    replace(chooser, options);
    // The ranking of auto's specialists says little of the language, so it is not shown first.
    const own = named(methods, parsed.method)?.ranker;
    chooser.value = own && own !== "auto" ? own : (rankers.find((r) => r.default)?.name ?? "");
    chooser.addEventListener("change", () => this.#load(), { signal: run.signal });
    this.#load();
  }

  /** @param {number} index */
  choose(index) {
    if (index === this.#chosen) return;
    this.#chosen = index;
    this.#draw();
  }

  async #load() {
    const [{ run, parsed }, ranker] = [this, chooser.value];
    const isCurrent = () => !run.signal.aborted && ranker === chooser.value;
    this.#ranked = undefined;
    replace(byId("charts"), html("p", { class: "quiet" }, "Ranking…"));
    try {
      const answer = await run.rank(ranker, parsed.sentences.length);
      if (!isCurrent()) return;
      this.#ranked = answer;
      this.#draw();
    } catch (error) {
      if (isCurrent()) replace(byId("charts"), run.service.messages.refusal(asProblem(error)));
    }
  }

  #draw() {
    const { catalogue, messages } = this.run.service;
    const ranker = named(catalogue.rankers, chooser.value);
    if (!this.#ranked || !ranker) return;
    const { ranking, sentences, warnings, language } = this.#ranked;
    const hints = [
      ranker.description,
      ranker.needs_lang && `The language is ${language?.name}.`,
      `${ranker.higher_is_better ? "Longer" : "Shorter"} is better.`,
      this.parsed.method === "auto" && ranker.name !== "auto" && AUTO_HINT,
      ranker.name !== "auto" && this.#usedTranslations && TRANSLATION_HINT,
    ];
    byId("ranker-hint").textContent = hints.filter(Boolean).join(" ");
    const { showAll } = this.view;
    const toggle = () => {
      this.view.showAll = !showAll;
      this.#draw();
      byId("show-all").focus();
    };
    const label = showAll ? `Show the best ${SHORT_RANKING}` : `Show all ${ranking.length}`;
    const sentence = ranker.by_sentence && sentences[this.#chosen];
    replace(
      byId("charts"),
      messages.warningList(warnings, this.parsed.warnings),
      this.#chart("input-ranking", "The whole input", ranking, showAll ? Infinity : SHORT_RANKING),
      ranking.length > SHORT_RANKING && button(label, toggle, { id: "show-all", class: "link" }),
      sentence && this.#chart("sentence-ranking", `Sentence ${this.#chosen + 1}`, sentence.ranking),
      this.#describeVoters(ranking),
    );
  }

  get #usedTranslations() {
    const voters = this.parsed.sentences.flatMap(({ parsers }) => parsers);
    return voters.some(({ parser }) => parser === "translation");
  }

  get #voters() {
    const sentence = this.parsed.sentences[this.#chosen];
    return !sentence || isAllKept(sentence) ? [] : sentence.parsers.map(({ parser }) => parser);
  }

  /** @param {RankedParser[]} ranking */
  #describeVoters(ranking) {
    const unranked = this.#voters.filter((id) => !ranking.some(({ parser }) => parser === id));
    const names = listed(unranked.map(this.run.service.catalogue.parserName));
    const lines = [
      unranked.length < this.#voters.length && `✓ voted on sentence ${this.#chosen + 1}.`,
      names && `Not ranked, but used for sentence ${this.#chosen + 1}: ${names}.`,
    ];
    return html("p", { id: "voters", class: "hint" }, lines.filter(Boolean).join(" "));
  }

  /**
   * The best few, and below them any other that voted, each with its place.
   * @param {string} id @param {string} title @param {RankedParser[]} ranking
   */
  #chart(id, title, ranking, best = SHORT_RANKING) {
    const { parserName } = this.run.service.catalogue;
    // Accuracies and similarities run to 1, and other scores have no end.
    const full = Math.max(1, ...ranking.map(({ score }) => score));
    const rows = ranking.map(({ parser, score }, at) => {
      const voted = this.#voters.includes(parser);
      if (at >= best && !voted) return null;
      const bar = html("span", { class: "bar" });
      bar.style.width = `${(100 * Math.max(0, score)) / full}%`;
      return html(
        "li",
        { title: parser, class: voted && "voted" },
        span("place", at + 1),
        span("name", parserName(parser), voted && "\u00a0✓"),
        span("track", bar),
        span("score", PREDICT_UAS.includes(chooser.value) ? percent(score) : score.toFixed(2)),
      );
    });
    return html("section", { id }, html("h3", {}, title), html("ol", { class: "chart" }, rows));
  }
}
