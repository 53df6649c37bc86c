// The source parsers' ranking as bar charts, for the input and for the chosen sentence.

import { parserName } from "./catalogue.js";
import { button, byId, html, replace } from "./dom.js";
import { percent } from "./format.js";
import { refusal, warningList } from "./messages.js";
import { SHORT_RANKING } from "./run.js";

const decimal = (score) => score.toFixed(2);
const RANKERS = {
  ilps: {
    hint: "Each parser’s predicted UAS. Longer is better.",
    figure: percent,
    bySentence: true,
  },
  kl: { hint: "How far each treebank’s tag trigrams diverge. Shorter is better.", figure: decimal },
  l2v: { hint: "How alike the languages’ syntax is in URIEL. Longer is better.", figure: decimal },
};

const chooser = byId("ranker");
let run, parsed, ranked, chosen;
let showAll = false;

export function rankInput(newRun, answer) {
  [run, parsed, chosen] = [newRun, answer, undefined];
  chooser.querySelector("[value=l2v]").disabled = !run.knowsLanguage;
  chooser.value = answer.method.match(/kl|l2v/)?.[0] ?? "ilps";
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
  const blend =
    parsed.method === "auto" && ranker !== "l2v" ? " auto chooses by ILPS and KL together." : "";
  byId("ranker-hint").textContent = RANKERS[ranker].hint + blend;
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
  const toggle = () => {
    showAll = !showAll;
    draw();
    byId("show-all").focus();
  };
  const label = showAll ? `Show the best ${SHORT_RANKING}` : `Show all ${ranking.length}`;
  const bySentence = RANKERS[chooser.value].bySentence && chosen !== undefined;
  replace(
    byId("charts"),
    warningList(warnings, parsed.warnings),
    chart("input-ranking", "The whole input", showAll ? ranking : ranking.slice(0, SHORT_RANKING)),
    ranking.length > SHORT_RANKING && button(label, toggle, { id: "show-all", class: "link" }),
    bySentence && chart("sentence-ranking", `Sentence ${chosen + 1}`, sentences[chosen].ranking),
    ranking.some(({ parser }) => voted(parser)) &&
      html("p", { class: "hint" }, `✓ voted on sentence ${chosen + 1}`),
  );
}

const voted = (id) =>
  Boolean(parsed.sentences[chosen]?.parsers.some(({ parser }) => parser === id));

function chart(id, title, ranking) {
  // Accuracies and similarities run to 1, and divergences have no end.
  const scores = ranking.map(({ score }) => score);
  const full = chooser.value === "kl" ? Math.max(...scores) : 1;
  const rows = ranking.map(({ parser, score }) => {
    const bar = html("span", { class: "bar" });
    bar.style.width = `${(100 * Math.max(0, score)) / full}%`;
    return html(
      "li",
      { title: parser, class: voted(parser) && "voted" },
      html("span", { class: "name" }, parserName(parser), voted(parser) && " ✓"),
      html("span", { class: "track" }, bar),
      html("span", { class: "score" }, RANKERS[chooser.value].figure(score)),
    );
  });
  return html("section", { id }, html("h3", {}, title), html("ol", { class: "chart" }, rows));
}

export function startRanking() {
  chooser.addEventListener("change", load);
}
