// An evaluation's main scores, what they are of, and the way to its full report.

import { bdi, button, hint, html, span, table } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { counted } from "../shared/format.js";
import { showProblem } from "./problems.js";

/** @import { EvaluationResult, Scores } from "../shared/answers.js" */
/** @import { Service } from "./catalogue.js" */

/** @type {(keyof Scores)[]} */
const WORD_METRICS = ["lemmas", "feats", "mlas", "blex"];

/** @param {Service} service @param {EvaluationResult} result @param {string} report */
export function scores({ api, messages }, result, report) {
  const { results, warnings, signature } = result;
  const treebanks = Object.keys(result.treebanks).length;
  /** @type {(keyof Scores)[]} */
  const ofGraphs = results.some(({ macro }) => "elas" in macro) ? ["elas", "eulas"] : [];
  const ofWords = WORD_METRICS.filter((metric) => results.some(({ macro }) => metric in macro));
  const rows = results.map(({ method, oracle, macro, intervals }) => [
    oracle ? `${method} (oracle)` : method,
    score(macro.uas, intervals.macro.uas),
    score(macro.las, intervals.macro.las),
    ...[...ofWords, ...ofGraphs].map((metric) => macro[metric]?.toFixed(2) ?? "–"),
  ]);
  const save = async () => {
    try {
      download("evaluation.html", await (await api.send(report)).blob(), "text/html");
    } catch (error) {
      showProblem("evaluate-problem", error, messages);
    }
  };
  const title = treebanks > 1 ? `Mean scores over ${counted(treebanks, "treebank")}` : "Scores";
  const some = Object.values(results[0].treebanks).some((each) => !("elas" in each));
  const header = [
    ...["Method", "UAS (95% interval)", "LAS (95% interval)"],
    ...ofWords.map((metric) => (metric === "lemmas" ? "Lemmas" : metric.toUpperCase())),
    ...ofGraphs.map((metric) => metric.toUpperCase() + (some ? " (files with DEPS)" : "")),
  ];
  return [
    subject(result),
    messages.warningList(warnings),
    html(
      "div",
      { class: "heading" },
      html("h3", {}, title),
      // A link cannot carry the API key.
      !api.keyForm.key && html("a", { href: report, target: "_blank" }, "Open the full report"),
      button("Download the report", save),
    ),
    table(header, rows),
    hint(signature),
  ];
}

/**
 * Earlier releases stored neither the languages' names nor the profile's.
 * @param {EvaluationResult} result
 */
function subject({ treebanks, profile }) {
  const files = Object.entries(treebanks).map(([name, { language, lang, words }]) => {
    const facts = [language?.name ?? lang ?? "no language", counted(words, "word")].join(", ");
    return html("li", {}, bdi(name), span("quiet", facts));
  });
  const used = profile ? ["With the profile ", html("b", {}, profile), "."] : "With no profile.";
  return html(
    "div",
    { id: "subject" },
    html("ul", { class: "files" }, files),
    profile !== undefined && html("p", {}, used),
  );
}

/** @param {number} value @param {number[]} interval */
function score(value, interval) {
  const [low, high] = interval.map((end) => end.toFixed(2));
  return [html("b", {}, value.toFixed(2)), " ", span("quiet", `(${low}–${high})`)];
}
