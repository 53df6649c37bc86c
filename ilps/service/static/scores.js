// An evaluation's main scores, and the way to its full report.

import { send } from "./api.js";
import { button, byId, html, replace, table } from "./dom.js";
import { download } from "./download.js";
import { counted } from "./format.js";
import { apiKey } from "./key.js";
import { warningList } from "./messages.js";
import { showProblem } from "./problems.js";

export function showScores({ results, warnings, signature }, report) {
  const treebanks = Object.keys(results[0].treebanks).length;
  const rows = results.map(({ method, oracle, macro, intervals }) => [
    oracle ? `${method} (oracle)` : method,
    ...["uas", "las"].map((metric) => score(macro[metric], intervals.macro[metric])),
  ]);
  const save = async () => {
    try {
      download("evaluation.html", await (await send(report)).blob(), "text/html");
    } catch (problem) {
      showProblem(byId("evaluate-problem"), problem);
    }
  };
  replace(
    byId("scores"),
    html(
      "div",
      { class: "heading" },
      html(
        "h2",
        {},
        treebanks > 1 ? `Mean scores over ${counted(treebanks, "treebank")}` : "Scores",
      ),
      // A link cannot carry the API key.
      !apiKey() && html("a", { href: report, target: "_blank" }, "Open the full report"),
      button("Download the report", save),
    ),
    warningList(warnings),
    table(["Method", "UAS, with its 95% interval", "LAS, with its 95% interval"], rows),
    html("p", { class: "hint" }, signature),
  );
  byId("scores").hidden = false;
}

function score(value, interval) {
  const [low, high] = interval.map((end) => end.toFixed(2));
  return [
    html("b", {}, value.toFixed(2)),
    " ",
    html("span", { class: "quiet" }, `(${low}–${high})`),
  ];
}
