// The source parsers' ranking as bar charts, for the input and for the chosen sentence.

import { catalogue, methodNamed, parserName } from "./catalogue.js";
import { button, byId, html, replace } from "../shared/dom.js";
import { listed, percent } from "../shared/format.js";
import { isAllKept } from "./kept.js";
import { refusal, warningList } from "../shared/messages.js";
import { SHORT_RANKING } from "./run.js";

const chooser = byId("ranker");
const chosenRanker = () => catalogue.rankers.find(({ name }) => name === chooser.value);
let run, parsed, ranked, chosen;
let showAll = false;

export function rankInput(newRun, answer) {
  [run, parsed, chosen] = [newRun, answer, undefined];
  replace(
    chooser,
    catalogue.rankers.map(({ name, needs_lang: needsLanguage }) => {
      const disabled = needsLanguage && !run.knowsLanguage;
      return html("option", { value: name, disabled }, `by ${name.toUpperCase()}`);
    }),
  );
  chooser.value = methodNamed(answer.method).ranker ?? "ilps";
  load();
}

export function rankSentence(index) {
  if (index === chosen) return;
  chosen = index;
  draw();
}

async function load() {
  const [asked, ranker] = [run, chooser.value];
  const current = () => asked === run && ranker === chooser.value;
  ranked = null;
  replace(byId("charts"), html("p", { class: "quiet" }, "Ranking…"));
  try {
    const answer = await run.rank(ranker);
    if (!current()) return;
    ranked = answer;
    draw();
  } catch (problem) {
    if (!current()) return;
    replace(byId("charts"), refusal(problem));
  }
}

function draw() {
  if (!ranked) return;
  const { ranking, sentences, warnings } = ranked;
  const better = ranking[0]?.score < ranking.at(-1)?.score ? "Shorter" : "Longer";
  const hints = [
    chosenRanker().description,
    chosenRanker().needs_lang && `The language is ${ranked.language.name}.`,
    `${better} is better.`,
    parsed.method === "auto" && "auto chooses its voters by a ranking of its own.",
  ];
  byId("ranker-hint").textContent = hints.filter(Boolean).join(" ");
  const toggle = () => {
    showAll = !showAll;
    draw();
    byId("show-all").focus();
  };
  const label = showAll ? `Show the best ${SHORT_RANKING}` : `Show all ${ranking.length}`;
  const bySentence = chosenRanker().by_sentence && chosen !== undefined;
  replace(
    byId("charts"),
    warningList(warnings, { shown: parsed.warnings }),
    chart("input-ranking", "The whole input", ranking, showAll ? Infinity : SHORT_RANKING),
    ranking.length > SHORT_RANKING && button(label, toggle, { id: "show-all", class: "link" }),
    bySentence && chart("sentence-ranking", `Sentence ${chosen + 1}`, sentences[chosen].ranking),
    describeVoters(ranking),
  );
}

function voters() {
  const sentence = parsed.sentences[chosen];
  return !sentence || isAllKept(sentence) ? [] : sentence.parsers.map(({ parser }) => parser);
}

const voted = (id) => voters().includes(id);

function describeVoters(ranking) {
  const unranked = voters().filter((id) => !ranking.some(({ parser }) => parser === id));
  const lines = [
    unranked.length < voters().length && `✓ voted on sentence ${chosen + 1}.`,
    unranked.length > 0 &&
      `Not ranked, but used for sentence ${chosen + 1}: ${listed(unranked.map(parserName))}.`,
  ];
  return html("p", { id: "voters", class: "hint" }, lines.filter(Boolean).join(" "));
}

/** The best few, and below them any other that voted, each with its place. */
function chart(id, title, ranking, best = SHORT_RANKING) {
  // Accuracies and similarities run to 1, and other scores have no end.
  const scores = ranking.map(({ score }) => score);
  const full = Math.max(1, ...scores);
  const figure = chooser.value === "ilps" ? percent : (score) => score.toFixed(2);
  const rows = ranking.map(({ parser, score }, at) => {
    if (at >= best && !voted(parser)) return null;
    const bar = html("span", { class: "bar" });
    bar.style.width = `${(100 * Math.max(0, score)) / full}%`;
    return html(
      "li",
      { title: parser, class: voted(parser) && "voted" },
      html("span", { class: "place" }, at + 1),
      html("span", { class: "name" }, parserName(parser), voted(parser) && "\u00a0✓"),
      html("span", { class: "track" }, bar),
      html("span", { class: "score" }, figure(score)),
    );
  });
  return html("section", { id }, html("h3", {}, title), html("ol", { class: "chart" }, rows));
}

export function startRanking() {
  chooser.addEventListener("change", load);
}
