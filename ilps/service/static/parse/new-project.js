// Making a project of the text in the form.

import { post } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { currentInput, readInput } from "./input.js";
import { stemOf } from "../shared/files.js";
import { NEW_PROJECT, reworded } from "../shared/messages.js";
import { currentOptions } from "./options.js";
import { showProblem } from "./problems.js";

export const makesProject = () => location.hash === "#project";

export function setUpForm() {
  byId("parse-view").classList.toggle("project", makesProject());
  byId("parse-button").textContent = makesProject() ? "Make the project" : "Parse";
  byId("project-name").required = makesProject();
  byId("parse-problem").hidden = true;
  if (!makesProject()) return;
  const { file } = currentInput();
  byId("project-name").value ||= asName(file ? stemOf(file) : byId("lang").value);
  byId("project-name").focus();
}

/** A name is also a file's, and so has no spaces or signs. */
const asName = (text) =>
  text
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")
    .replace(/^[._-]+|-+$/g, "");

export async function makeProject() {
  let input = currentInput();
  const trees = byId("project-trees").value;
  const { reading } = currentOptions(input);
  const name = asName(byId("project-name").value);
  const options = { ...reading, name, keep: trees !== "replace", checked: trees === "checked" };
  byId("parse-problem").hidden = byId("parse-button").disabled = true;
  byId("parse-status").textContent = "Drafting…";
  try {
    input = await readInput(input);
    const { warnings } = await post("v1/projects", input, options);
    const notices = warnings.map((warning) => reworded(warning, NEW_PROJECT));
    sessionStorage.setItem(`warnings ${name}`, JSON.stringify(notices));
    // The name is taken now, and the next project is to get its own.
    byId("project-name").value = "";
    byId("parse-form").dispatchEvent(new Event("input"));
    // A project of this name may have been deleted.
    sessionStorage.removeItem(`undo ${name}`);
    localStorage.removeItem(`place ${name}`);
    location.assign(`projects#${encodeURIComponent(name)}`);
  } catch (problem) {
    showProblem(byId("parse-problem"), problem, { input, encoding: reading.encoding });
  }
  byId("parse-button").disabled = false;
  byId("parse-status").textContent = "";
}
