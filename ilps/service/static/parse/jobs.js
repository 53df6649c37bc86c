// The service's evaluations: their list, and the one that the address names, followed to its end.

import { asProblem, Problem } from "../shared/api.js";
import { bdi, button, byId, html, replace, table, update } from "../shared/dom.js";
import { listed } from "../shared/format.js";
import { showProblem } from "./problems.js";
import { scores } from "./scores.js";

/** @import { EvaluationList, Job } from "../shared/answers.js" */
/** @import { Service } from "./catalogue.js" */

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

/** @param {Job} job */
export const addressOf = ({ id }) => `#evaluate/${id}`;
const idInAddress = () => location.hash.match(/^#evaluate\/([\w-]+)/)?.[1];
/** @param {Job} [job] */
const isOpen = (job) => job?.status === "queued" || job?.status === "running";
/** @param {Job} job */
const started = ({ created }) =>
  new Date(created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Jobs {
  /** @type {Job | undefined} */
  #shown;
  #round = 0;
  #timer = 0;
  #showAll = false;

  /** @param {Service} service */
  constructor(service) {
    this.service = service;
    byId("cancel").addEventListener("click", () =>
      this.#change("POST", `${this.#shown?.id}/cancel`),
    );
    for (const type of ["hashchange", "pageshow", "focus"])
      addEventListener(type, () => this.#watch());
    this.#watch();
  }

  /** Scores below a form that has changed would pass for its scores. They stay in the list. */
  closeFinished() {
    if (this.#shown && !isOpen(this.#shown)) location.hash = "#evaluate";
  }

  /** Shows what the address names. It goes on asking while any job is open, or nothing answers. */
  async #watch() {
    clearTimeout(this.#timer);
    const [round, id, { api }] = [++this.#round, idInAddress(), this.service];
    if (id !== this.#shown?.id) this.#drawJob();
    if (byId("evaluate-view").hidden) return;
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const mayChange = id && (!this.#shown || isOpen(this.#shown));
    /** @type {[EvaluationList | Problem, Job | Problem | null]} */
    const [list, job] = await Promise.all([
      api.ask("v1/evaluations", { signal }).catch(asProblem),
      mayChange ? api.ask(`v1/evaluations/${id}`, { signal }).catch(asProblem) : null,
    ]);
    if (round !== this.#round) return;
    if (job && !(job instanceof Problem)) this.#drawJob(job);
    else if (job && !job.isTemporary) this.#drawJob();
    const jobs = list instanceof Problem ? [] : list.evaluations;
    if (!(list instanceof Problem)) this.#drawList(jobs);

    const fault = [job, list].find((answer) => answer instanceof Problem);
    drawFault(fault);
    if (fault?.isTemporary || [this.#shown, ...jobs].some(isOpen)) {
      const wait = fault?.isTemporary ? RETRY_MILLISECONDS : POLL_MILLISECONDS;
      this.#timer = setTimeout(() => this.#watch(), wait);
    }
  }

  /** @param {Job} [job] */
  #drawJob(job) {
    const isNew = job?.id !== this.#shown?.id || isOpen(job) !== isOpen(this.#shown);
    this.#shown = job;
    byId("job").hidden = !job;
    if (!job) return;
    byId("progress").hidden = byId("cancel").hidden = !isOpen(job);
    byId("progress").value = job.progress;
    update(byId("evaluate-status"), job.status, () => STATUSES[job.status]);
    if (!isNew) return;
    byId("job-title").textContent = `Evaluation on ${listed(job.names, 5)}`;
    byId("job-started").textContent = started(job);
    replace(
      byId("scores"),
      job.error && this.service.messages.refusal(new Problem(job.error)),
      job.result && scores(this.service, job.result, `v1/evaluations/${job.id}/report`),
    );
    byId("job").scrollIntoView({ block: "nearest" });
  }

  /** @param {Job[]} jobs */
  #drawList(jobs) {
    const visible = this.#showAll ? jobs : jobs.slice(0, SHORT_LIST);
    const showRest = () => {
      this.#showAll = true;
      this.#drawList(jobs);
    };
    byId("jobs").hidden = !jobs.length;
    const state = [this.#shown?.id, jobs.length, visible.map(({ id, status }) => [id, status])];
    update(byId("job-list"), state, () => [
      table(["Treebanks", "Methods", "Started", "Status", ""], visible.map(this.#row, this)),
      visible.length < jobs.length &&
        button(`Show all ${jobs.length}`, showRest, { class: "link" }),
    ]);
  }

  /** @param {Job} job */
  #row(job) {
    const names = listed(job.names, 3) || "?";
    const current = job.id === this.#shown?.id && "true";
    const remove = () => {
      if (!confirm(`Delete the evaluation on ${names}, for good?`)) return;
      if (job.id === idInAddress()) location.replace("#evaluate");
      this.#change("DELETE", job.id);
    };
    return [
      html("a", { href: addressOf(job), "aria-current": current }, bdi(names)),
      listed(job.methods, 5),
      started(job),
      job.status,
      button("Delete…", remove, {
        class: "link",
        "aria-label": `Delete the evaluation on ${names}`,
      }),
    ];
  }

  /** @param {string} method @param {string} path */
  async #change(method, path) {
    try {
      await this.service.api.send(`v1/evaluations/${path}`, { method });
    } catch (error) {
      showProblem("evaluate-problem", error, this.service.messages);
    }
    this.#watch();
  }
}

/** @param {Problem} [fault] */
function drawFault(fault) {
  const cause = fault?.status ? fault.message : "The service does not answer.";
  const message = fault?.status === 404 ? "There is no evaluation at this address." : cause;
  const text = fault?.isTemporary ? `${message} This page keeps trying.` : message;
  update(byId("jobs-problem"), text, () => text);
  byId("jobs-problem").hidden = !fault;
}
