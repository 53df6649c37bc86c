// The parse form: examples, and sending the input.

import { button, byId } from "../shared/dom.js";
import { currentInput } from "./input.js";
import { EXAMPLES } from "./examples.js";
import { showExample } from "./form-state.js";
import { makeProject, makesProject } from "./new-project.js";
import { currentOptions } from "./options.js";
import { showProblem } from "./problems.js";
import { showResults } from "./results.js";
import { Run } from "./run.js";

const form = byId("parse-form");
let run = null;

async function parse() {
  const input = currentInput();
  run?.abandon();
  byId("parse-problem").hidden = true;
  byId("results").hidden = true;
  byId("parse-status").textContent = "Parsing…";
  byId("outdated").hidden = true;
  const own = (run = new Run(input, currentOptions(input), parse));
  try {
    showResults(own, await own.parse());
  } catch (problem) {
    if (own !== run) return;
    const { encoding } = own.reading;
    showProblem(byId("parse-problem"), problem, { input: own.input, encoding });
  }
  byId("parse-status").textContent = "";
}

function tryExample(example) {
  showExample(example);
  if (!makesProject()) form.requestSubmit();
}

export function startParsing() {
  byId("examples").append(...EXAMPLES.map((each) => button(each.name, () => tryExample(each))));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (makesProject()) makeProject();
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
