// The evaluation form, which starts a job.

import { Problem, ask, query, uploading } from "../shared/api.js";
import { catalogue } from "./catalogue.js";
import { byId, html } from "../shared/dom.js";
import { readGoldFiles } from "./gold-files.js";
import { addressOf, closeFinishedJob } from "./jobs.js";
import { EVALUATING } from "../shared/messages.js";
import { nameOptionsInForce, tagMapOf, valueOf } from "./options.js";
import { showProblem } from "./problems.js";

const TICKED = ["auto", "fast", "msp"];
const form = byId("evaluate-form");

async function evaluate() {
  const options = {
    methods: [...form.querySelectorAll("input:checked")].map((box) => box.value),
    lang: valueOf("gold-lang"),
    profile: valueOf("gold-profile"),
    encoding: valueOf("gold-encoding"),
    tag_map: tagMapOf("gold-tag-map"),
  };
  let files = [];
  closeFinishedJob();
  byId("evaluate-problem").hidden = byId("evaluate-button").disabled = true;
  byId("upload-status").textContent = "Uploading…";
  try {
    files = await readGoldFiles();
    if (!files.length) throw new Problem("There is no gold file. Add at least one.");
    if (!options.methods.length) throw new Problem("No method is ticked. Tick at least one.");
    location.hash = addressOf(await ask(`v1/evaluations?${query(options)}`, uploading(files)));
  } catch (problem) {
    const named = files.filter((file) => problem.message.startsWith(`${file.name},`));
    const input = named.length === 1 && { file: named[0] };
    const { encoding } = options;
    showProblem(byId("evaluate-problem"), problem, { input, encoding, controls: EVALUATING });
  }
  byId("upload-status").textContent = "";
  byId("evaluate-button").disabled = false;
}

export function startEvaluation() {
  const tickBox = ({ name, description }) =>
    html(
      "label",
      { class: "check", title: description },
      html("input", { type: "checkbox", value: name, checked: TICKED.includes(name) }),
      ` ${name}`,
    );
  byId("gold-methods").append(...catalogue.methods.map(tickBox));
  byId("oracles").append(...catalogue.oracles.map(tickBox));
  form.addEventListener("input", closeFinishedJob);
  form.addEventListener("input", () => nameOptionsInForce(byId("gold-options")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    evaluate();
  });
  byId("evaluate-button").disabled = false;
}
