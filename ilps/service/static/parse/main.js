// Starts the page, and switches between its views.

import { loadCatalogue } from "./catalogue.js";
import { byId } from "../shared/dom.js";
import { startEditor } from "./input.js";
import { startEvaluation } from "./evaluation.js";
import { restoreForm } from "./form-state.js";
import { startGoldFiles } from "./gold-files.js";
import { startJobs } from "./jobs.js";
import { setUpForm } from "./new-project.js";
import { startOptions } from "./options.js";
import { startParsing } from "./parsing.js";
import { showProblem } from "./problems.js";
import { startProfiles } from "./profiles.js";
import { startRanking } from "./ranking.js";
import { startResults } from "./results.js";

function showView() {
  const [view] = location.hash.split("/");
  const shown = { "#evaluate": "#evaluate", "#project": "projects" }[view] ?? "#parse";
  byId("evaluate-view").hidden = shown !== "#evaluate";
  byId("parse-view").hidden = shown === "#evaluate";
  for (const link of document.querySelectorAll(".masthead a")) {
    link.ariaCurrent = link.getAttribute("href") === shown ? "page" : null;
  }
  setUpForm();
}

addEventListener("hashchange", showView);
startEditor();
restoreForm();
startGoldFiles();
showView();
try {
  await loadCatalogue();
  startOptions();
  startProfiles();
  startParsing();
  startResults();
  startRanking();
  startEvaluation();
  startJobs();
} catch (problem) {
  showProblem(byId("service-problem"), problem);
}
