// Starts the page, and switches between its views.

import { Api } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { KeyForm } from "../shared/key.js";
import { EVALUATING, Messages, PARSING } from "../shared/messages.js";
import { loadCatalogue } from "./catalogue.js";
import { startEvaluation } from "./evaluation.js";
import { FormState } from "./form-state.js";
import { GoldFiles } from "./gold-files.js";
import { InputBox } from "./input.js";
import { Jobs } from "./jobs.js";
import { setUpForm } from "./new-project.js";
import { startOptions } from "./options.js";
import { startParsing } from "./parsing.js";
import { showProblem } from "./problems.js";
import { startProfiles } from "./profiles.js";
import { startReadingPreview } from "./reading.js";

/** @param {InputBox} box */
function showView(box) {
  const [view] = location.hash.split("/");
  const shown = { "#evaluate": "#evaluate", "#project": "projects" }[view] ?? "#parse";
  byId("evaluate-view").hidden = shown !== "#evaluate";
  byId("parse-view").hidden = shown === "#evaluate";
  for (const link of document.querySelectorAll(".masthead a")) {
    link.ariaCurrent = link.getAttribute("href") === shown ? "page" : null;
  }
  setUpForm(box);
}

async function main() {
  const [api, box, goldFiles] = [new Api(new KeyForm()), new InputBox(), new GoldFiles()];
  const formState = new FormState(box);
  addEventListener("hashchange", () => showView(box));
  showView(box);

  const catalogue = await loadCatalogue(api);
  const parsing = { api, catalogue, messages: new Messages(PARSING, catalogue.methods) };
  const evaluating = { api, catalogue, messages: new Messages(EVALUATING, catalogue.methods) };
  startOptions(catalogue);
  startProfiles(api);
  startParsing(parsing, box, formState);
  startReadingPreview(parsing, box);
  startEvaluation(evaluating, goldFiles, new Jobs(evaluating));
}

main().catch((error) => showProblem("service-problem", error, new Messages(PARSING)));
