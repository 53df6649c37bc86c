// The parse form: examples, and sending the input.

import { button, byId } from "../shared/dom.js";
import { EXAMPLES } from "./examples.js";
import { makeProject, makesProject } from "./new-project.js";
import { showProblem } from "./problems.js";
import { Ranking } from "./ranking.js";
import { Results } from "./results.js";
import { Run } from "./run.js";

/** @import { Service } from "./catalogue.js" */
/** @import { FormState } from "./form-state.js" */
/** @import { InputBox } from "./input.js" */

/** @param {Service} service @param {InputBox} box @param {FormState} formState */
export function startParsing(service, box, formState) {
  const form = byId("parse-form");
  const rankingView = { showAll: false };
  let latest = new AbortController();

  async function parse() {
    latest.abort();
    latest = new AbortController();
    const run = new Run(service, box.input, latest.signal, parse);
    byId("parse-problem").hidden = byId("results").hidden = byId("outdated").hidden = true;
    byId("parse-status").textContent = "Parsing…";
    try {
      const answer = await run.parse();
      new Results(run, answer, new Ranking(run, answer, rankingView)).show();
    } catch (error) {
      if (run.signal.aborted) return;
      showProblem("parse-problem", error, service.messages, run.input, run.reading.encoding);
    }
    byId("parse-status").textContent = "";
  }

  for (const example of EXAMPLES) {
    const show = () => {
      formState.showExample(example);
      if (!makesProject()) form.requestSubmit();
    };
    byId("examples").append(button(example.name, show));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (makesProject()) makeProject(service, box.input, formState);
    else parse();
  });
  form.addEventListener("input", () => (byId("outdated").hidden = false));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  byId("parse-button").disabled = false;
}
