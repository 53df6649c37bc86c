// The service's evaluations: their list, and the one that the address names, followed to its end.

import { Problem, ask, send } from "../shared/api.js";
import { button, byId, html, replace, table } from "../shared/dom.js";
import { listed } from "../shared/format.js";
import { EVALUATING, refusal } from "../shared/messages.js";
import { showProblem } from "./problems.js";
import { scores } from "./scores.js";

const POLL_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 20_000;
const SHORT_LIST = 8;
const STATUSES = {
  queued: "Waiting for its turn…",
  running: "Evaluating…",
  done: "Done.",
  failed: "Failed.",
  cancelled: "Cancelled.",
};

let shown = null;
let round = 0;
let timer, drawnList;
let showAll = false;

export const addressOf = ({ id }) => `#evaluate/${id}`;
const idInAddress = () => location.hash.match(/^#evaluate\/([\w-]+)/)?.[1];
const pathOf = (id) => `v1/evaluations/${id}`;
const isOpen = (job) => ["queued", "running"].includes(job?.status);
const started = ({ created }) =>
  new Date(created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Shows what the address names. It goes on asking while any job is open, or nothing answers. */
export async function watchJobs() {
  clearTimeout(timer);
  const [own, id] = [++round, idInAddress()];
  if (id !== shown?.id) drawJob(null);
  if (byId("evaluate-view").hidden) return;
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const [list, job] = await Promise.allSettled([
    ask("v1/evaluations", { signal }),
    id && (!shown || isOpen(shown)) && ask(pathOf(id), { signal }),
  ]);
  if (own !== round) return;
  if (job.value) drawJob(job.value);
  else if (job.reason?.status < 500) drawJob(null);
  if (list.value) drawList(list.value.evaluations);

  const fault = job.reason ?? list.reason;
  const mayPass = fault && !(fault.status < 500);
  drawFault(fault, mayPass);
  if (mayPass || isOpen(shown) || list.value?.evaluations.some(isOpen)) {
    timer = setTimeout(watchJobs, mayPass ? RETRY_MILLISECONDS : POLL_MILLISECONDS);
  }
}

/** Scores below a form that has changed would pass for its scores. They stay in the list. */
export function closeFinishedJob() {
  if (shown && !isOpen(shown)) location.hash = "#evaluate";
}

function drawFault(fault, mayPass) {
  const box = byId("jobs-problem");
  const cause = fault?.status ? fault.message : "The service does not answer.";
  const message = fault?.status === 404 ? "There is no evaluation at this address." : cause;
  const text = mayPass ? `${message} This page keeps trying.` : message;
  // A screen reader would say it again.
  if (box.textContent !== text) box.textContent = text;
  box.hidden = !fault;
}

function drawJob(job) {
  const isNew = job && (job.id !== shown?.id || isOpen(job) !== isOpen(shown));
  shown = job;
  byId("job").hidden = !job;
  if (!job) return;
  byId("progress").hidden = byId("cancel").hidden = !isOpen(job);
  byId("progress").value = job.progress;
  const status = byId("evaluate-status");
  if (status.textContent !== STATUSES[job.status]) status.textContent = STATUSES[job.status];
  if (!isNew) return;
  byId("job-title").textContent = `Evaluation on ${listed(job.names, 5)}`;
  byId("job-started").textContent = started(job);
  replace(
    byId("scores"),
    job.error && refusal(new Problem(job.error), EVALUATING),
    job.result && scores(job.result, `${pathOf(job.id)}/report`),
  );
  byId("job").scrollIntoView({ block: "nearest" });
}

function drawList(jobs) {
  const visible = showAll ? jobs : jobs.slice(0, SHORT_LIST);
  // Drawing the same again would take away the focus, or a click.
  const state = JSON.stringify([shown?.id, visible.map(({ id, status }) => [id, status])]);
  if (state === drawnList) return;
  drawnList = state;
  const showRest = () => {
    showAll = true;
    drawList(jobs);
  };
  byId("jobs").hidden = !jobs.length;
  replace(
    byId("job-list"),
    table(["Treebanks", "Started", "Status", ""], visible.map(row)),
    visible.length < jobs.length && button(`Show all ${jobs.length}`, showRest, { class: "link" }),
  );
}

function row(job) {
  const names = listed(job.names, 3) || "?";
  const current = job.id === shown?.id && "true";
  const remove = () => {
    if (!confirm(`Delete the evaluation on ${names}, for good?`)) return;
    if (job.id === idInAddress()) location.replace("#evaluate");
    change(pathOf(job.id), "DELETE");
  };
  return [
    html("a", { href: addressOf(job), "aria-current": current }, html("bdi", {}, names)),
    started(job),
    job.status,
    button("Delete…", remove, { class: "link", "aria-label": `Delete the evaluation on ${names}` }),
  ];
}

async function change(path, method) {
  try {
    await send(path, { method });
  } catch (problem) {
    showProblem(byId("evaluate-problem"), problem, { controls: EVALUATING });
  }
  watchJobs();
}

export function startJobs() {
  byId("cancel").addEventListener("click", () => change(`${pathOf(shown.id)}/cancel`, "POST"));
  for (const type of ["hashchange", "pageshow", "focus"]) addEventListener(type, watchJobs);
  watchJobs();
}
