// Making a project of the text in the form.

import { byId } from "../shared/dom.js";
import { stemOf } from "../shared/files.js";
import { asName } from "../shared/format.js";
import { Messages, NEW_PROJECT } from "../shared/messages.js";
import { chosenColumns } from "../shared/optional-columns.js";
import { projectKeys, remember } from "../shared/storage.js";
import { postInput, readInput } from "./input.js";
import { readingOptions } from "./options.js";
import { showProblem } from "./problems.js";

/** @import { Answer } from "../shared/answers.js" */
/** @import { Service } from "./catalogue.js" */
/** @import { FormState } from "./form-state.js" */
/** @import { Input, InputBox } from "./input.js" */

export const makesProject = () => location.hash === "#project";

/** @param {InputBox} box */
export function setUpForm({ file }) {
  byId("parse-view").classList.toggle("project", makesProject());
  byId("parse-button").textContent = makesProject() ? "Make the project" : "Parse";
  byId("project-name").required = makesProject();
  byId("parse-problem").hidden = true;
  if (!makesProject()) return;
  byId("project-name").value ||= asName(file ? stemOf(file) : byId("lang").value);
  byId("project-name").focus();
}

/** @param {Service} service @param {Input} input @param {FormState} formState */
export async function makeProject({ api, catalogue, messages }, input, formState) {
  const trees = byId("project-trees").value;
  const reading = readingOptions(input);
  const name = asName(byId("project-name").value);
  const options = {
    ...reading,
    name,
    keep: trees !== "replace",
    checked: trees === "checked",
    columns: chosenColumns([byId("project-lemma"), byId("project-feats")]),
    gloss_feats: byId("gloss-feats").checked,
  };
  byId("parse-problem").hidden = byId("parse-button").disabled = true;
  byId("parse-status").textContent = "Drafting…";
  try {
    input = await readInput(input);
    /** @type {Answer} */
    const { warnings, reading: summary } = await postInput(api, "v1/projects", input, options);
    const [keys, inEditor] = [projectKeys(name), new Messages(NEW_PROJECT, catalogue.methods)];
    const notices = warnings.map((warning) => inEditor.reword(warning));
    remember(keys.warnings, summary ? [summary.description, ...notices] : notices);
    formState.clear();
    // A project of this name may have been deleted.
    for (const key of [keys.undo, keys.unsaved, keys.places]) sessionStorage.removeItem(key);
    localStorage.removeItem(keys.place);
    location.assign(`projects#${encodeURIComponent(name)}`);
  } catch (error) {
    showProblem("parse-problem", error, messages, input, reading.encoding);
  }
  byId("parse-button").disabled = false;
  byId("parse-status").textContent = "";
}
