// The evaluation form: starts a job, and follows it to its end.

import { Problem, ask, query, send, uploading } from "./api.js";
import { catalogue } from "./catalogue.js";
import { byId, html } from "./dom.js";
import { offerProfiles } from "./options.js";
import { showProblem } from "./problems.js";
import { showScores } from "./scores.js";

const POLL_MILLISECONDS = 500;
const TICKED = ["auto", "fast", "msp"];

const form = byId("evaluate-form");
const status = byId("evaluate-status");
const progress = byId("progress");
let path;

async function evaluate() {
  const files = [...byId("gold").files];
  byId("evaluate-problem").hidden = byId("scores").hidden = true;
  byId("evaluate-button").disabled = true;
  progress.removeAttribute("value");
  progress.hidden = false;
  status.textContent = "Uploading…";
  try {
    const job = await follow(await submit(files));
    if (job.error) throw new Problem(job.error);
    status.textContent = job.result ? "Done." : "Cancelled.";
    if (job.result) showScores(job.result, `${path}/report`);
  } catch (problem) {
    status.textContent = "";
    const named = files.find((file) => problem.message.startsWith(`${file.name},`));
    showProblem(byId("evaluate-problem"), problem, named && { file: named });
  }
  byId("evaluate-button").disabled = false;
  progress.hidden = byId("cancel").hidden = true;
}

function submit(files) {
  const methods = [...form.querySelectorAll("input:checked")].map((box) => box.value);
  if (!methods.length) throw new Problem("No method is ticked. Tick at least one.");
  const options = { methods, lang: byId("gold-lang").value, profile: byId("gold-profile").value };
  return ask(`v1/evaluations?${query(options)}`, uploading(files));
}

async function follow({ id }) {
  path = `v1/evaluations/${id}`;
  byId("cancel").hidden = false;
  for (;;) {
    const job = await ask(path);
    if (!["queued", "running"].includes(job.status)) return job;
    status.textContent = job.status === "queued" ? "Waiting for its turn…" : "Evaluating…";
    progress.value = job.progress;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

function cancel() {
  send(`${path}/cancel`, { method: "POST" }).catch((problem) => {
    showProblem(byId("evaluate-problem"), problem);
  });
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
  offerProfiles(byId("gold-profile"));
  byId("cancel").addEventListener("click", cancel);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    evaluate();
  });
  byId("evaluate-button").disabled = false;
}
