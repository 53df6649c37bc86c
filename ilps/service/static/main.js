// Starts the page, and switches between its two views.

import { loadCatalogue } from "./catalogue.js";
import { byId } from "./dom.js";
import { startEditor } from "./editor.js";
import { startEvaluation } from "./evaluation.js";
import { startOptions } from "./options.js";
import { startParsing } from "./parsing.js";
import { showProblem } from "./problems.js";
import { startRanking } from "./ranking.js";
import { startResults } from "./results.js";

function showView() {
  const shown = location.hash === "#evaluate" ? "evaluate" : "parse";
  for (const view of ["parse", "evaluate"]) {
    byId(`${view}-view`).hidden = view !== shown;
    document.querySelector(`a[href="#${view}"]`).ariaCurrent = view === shown ? "page" : null;
  }
}

addEventListener("hashchange", showView);
showView();
startEditor();
try {
  await loadCatalogue();
  startOptions();
  startParsing();
  startResults();
  startRanking();
  startEvaluation();
} catch (problem) {
  showProblem(byId("service-problem"), problem);
}
