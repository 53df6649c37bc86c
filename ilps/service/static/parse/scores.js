// An evaluation's main scores, what they are of, and the way to its full report.

import { send } from "../shared/api.js";
import { button, byId, html, table } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { counted } from "../shared/format.js";
import { apiKey } from "../shared/key.js";
import { EVALUATING, warningList } from "../shared/messages.js";
import { showProblem } from "./problems.js";

export function scores(result, report) {
  const { results, warnings, signature } = result;
  const treebanks = Object.keys(result.treebanks).length;
  const ofGraphs = results.some(({ macro }) => "elas" in macro) ? ["elas", "eulas"] : [];
  const rows = results.map(({ method, oracle, macro, intervals }) => [
    oracle ? `${method} (oracle)` : method,
    ...["uas", "las"].map((metric) => score(macro[metric], intervals.macro[metric])),
    ...ofGraphs.map((metric) => macro[metric]?.toFixed(2) ?? "–"),
  ]);
  const save = async () => {
    try {
      download("evaluation.html", await (await send(report)).blob(), "text/html");
    } catch (problem) {
      showProblem(byId("evaluate-problem"), problem);
    }
  };
  const title = treebanks > 1 ? `Mean scores over ${counted(treebanks, "treebank")}` : "Scores";
  const some = Object.values(results[0].treebanks).some((each) => !("elas" in each));
  const header = [
    ...["Method", "UAS (95% interval)", "LAS (95% interval)"],
    ...ofGraphs.map((metric) => metric.toUpperCase() + (some ? " (files with DEPS)" : "")),
  ];
  return [
    subject(result),
    warningList(warnings, { controls: EVALUATING }),
    html(
      "div",
      { class: "heading" },
      html("h3", {}, title),
      // A link cannot carry the API key.
      !apiKey() && html("a", { href: report, target: "_blank" }, "Open the full report"),
      button("Download the report", save),
    ),
    table(header, rows),
    html("p", { class: "hint" }, signature),
  ];
}

/** Earlier releases stored neither the languages' names nor the profile's. */
function subject({ treebanks, profile }) {
  const files = Object.entries(treebanks).map(([name, { language, lang, words }]) => {
    const facts = [language?.name ?? lang ?? "no language", counted(words, "word")].join(", ");
    return html("li", {}, html("bdi", {}, name), html("span", { class: "quiet" }, facts));
  });
  const used = profile ? ["With the profile ", html("b", {}, profile), "."] : "With no profile.";
  return html(
    "div",
    { id: "subject" },
    html("ul", { class: "files" }, files),
    profile !== undefined && html("p", {}, used),
  );
}

function score(value, interval) {
  const [low, high] = interval.map((end) => end.toFixed(2));
  return [
    html("b", {}, value.toFixed(2)),
    " ",
    html("span", { class: "quiet" }, `(${low}–${high})`),
  ];
}
