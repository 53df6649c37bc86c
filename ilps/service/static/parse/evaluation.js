// The evaluation form, which starts a job.

import { asProblem, Problem, query, uploading } from "../shared/api.js";
import { byId, html, tickBox } from "../shared/dom.js";
import { tagMapOf } from "../shared/files.js";
import { recall, remember } from "../shared/storage.js";
import { read, write } from "./controls.js";
import { addressOf } from "./jobs.js";
import { entered, nameOptionsInForce } from "./options.js";
import { showProblem } from "./problems.js";

/** @import { Choice } from "../shared/answers.js" */
/** @import { Service } from "./catalogue.js" */
/** @import { GoldFiles } from "./gold-files.js" */
/** @import { Jobs } from "./jobs.js" */

const KEY = "evaluation form";
const TICKED = ["auto", "fast", "msp"];
// The files cannot outlast a reload, and their encoding goes with them.
const KEPT = /** @type {const} */ (["gold-lang", "gold-profile", "gold-tag-map"]);
const form = byId("evaluate-form");

const tickedMethods = () =>
  [...form.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);

/** @param {Service} service @param {GoldFiles} goldFiles */
async function evaluate({ api, messages }, goldFiles) {
  const options = {
    methods: tickedMethods(),
    lang: entered("gold-lang"),
    profile: entered("gold-profile"),
    encoding: entered("gold-encoding"),
    tag_map: tagMapOf(byId("gold-tag-map")),
  };
  /** @type {File[]} */
  let files = [];
  byId("evaluate-problem").hidden = byId("evaluate-button").disabled = true;
  byId("upload-status").textContent = "Uploading…";
  try {
    files = await goldFiles.read();
    if (!files.length) throw new Problem("There is no gold file. Add at least one.");
    if (!options.methods.length) throw new Problem("No method is ticked. Tick at least one.");
    location.hash = addressOf(await api.ask(`v1/evaluations?${query(options)}`, uploading(files)));
  } catch (error) {
    const problem = asProblem(error);
    const named = files.filter((file) => problem.message.startsWith(`${file.name},`));
    const input = named.length === 1 ? { file: named[0] } : {};
    showProblem("evaluate-problem", problem, messages, input, options.encoding);
  }
  byId("upload-status").textContent = "";
  byId("evaluate-button").disabled = false;
}

/** @param {Service} service @param {GoldFiles} goldFiles @param {Jobs} jobs */
export function startEvaluation(service, goldFiles, jobs) {
  const saved = recall(KEY, { methods: TICKED, values: KEPT.map(read) });
  for (const [at, id] of KEPT.entries()) write(id, saved.values[at]);
  nameOptionsInForce(byId("gold-options"));
  form.addEventListener("input", () =>
    remember(KEY, { methods: tickedMethods(), values: KEPT.map(read) }),
  );
  /** @param {Choice} choice */
  const choice = ({ name, description }) => {
    const box = html("input", {
      type: "checkbox",
      value: name,
      checked: saved.methods.includes(name),
    });
    return tickBox(name, box, description);
  };
  byId("gold-methods").append(...service.catalogue.methods.map(choice));
  byId("oracles").append(...service.catalogue.oracles.map(choice));
  form.addEventListener("input", () => jobs.closeFinished());
  form.addEventListener("input", () => nameOptionsInForce(byId("gold-options")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    jobs.closeFinished();
    evaluate(service, goldFiles);
  });
  byId("evaluate-button").disabled = false;
}
