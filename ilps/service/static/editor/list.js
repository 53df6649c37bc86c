// The list of projects, and of those that were deleted.

import { hasStatus } from "../shared/api.js";
import { bdi, button, byId, field, hint, html, replace, span, table } from "../shared/dom.js";
import { asName, counted, grouped } from "../shared/format.js";
import { moveProject } from "../shared/storage.js";
import { addressOf } from "./address.js";
import { ask } from "./dialog.js";
import { showFailure } from "./notices.js";
import { Routes } from "./routes.js";

/** @import * as answers from "../shared/answers.js" */
/** @import { Api } from "../shared/api.js" */

/** @param {string} time */
const dateOf = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {Api} api */
export async function showList(api) {
  /** @type {[answers.ProjectList, answers.DeletedList]} */
  const [{ projects }, { projects: deleted }] = await Promise.all([
    api.ask("v1/projects"),
    api.ask("v1/projects?deleted=true"),
  ]);
  const rows = projects.map((project) => row(project, new Routes(api, project.name)));
  const empty = html("p", { class: "empty" }, "You have no projects yet.");
  replace(byId("projects"), rows.length ? table(["Name", "Checked", "Started", ""], rows) : empty);
  const deletedRows = [...new Set(deleted.map(({ name }) => name))].map((name) =>
    deletedRow(
      deleted.filter((project) => project.name === name),
      new Routes(api, name),
    ),
  );
  replace(byId("deleted-projects"), table(["Name", "Deleted", "Kept until", ""], deletedRows));
  byId("deleted").hidden = !deleted.length;
  document.title = "Projects · ilps";
  byId("title").textContent = "";
  byId("list-view").hidden = false;
}

/**
 * A button that draws the list again once its work is done.
 * @param {string} label @param {Routes} routes @param {() => Promise<unknown>} work
 */
function action(label, routes, work) {
  const run = async () => {
    byId("page-problem").hidden = true;
    await work().catch(showFailure);
    await showList(routes.api).catch(showFailure);
  };
  return button(label, run, { "aria-label": `${label.replace("…", "")} ${routes.name}` });
}

/** @param {answers.ProjectSummary | answers.UnreadableProject} project @param {Routes} routes */
function row(project, routes) {
  const { name } = project;
  const remove = action("Delete…", routes, () => confirmDeleting(routes, "error" in project));
  if ("error" in project) return [name, span("skipped", project.error), "", remove];
  const { checked, sentences, conflicts, created } = project;
  const save = button("Export", () => routes.export().catch(showFailure), {
    "aria-label": `Export ${name}`,
  });
  const rename = action("Rename…", routes, () =>
    askForName(`Rename “${name}”`, "Its profile gets the new name too.", name, "Rename", (to) =>
      routes.rename(to).then(() => moveProject(name, to)),
    ),
  );
  return [
    html("a", { href: addressOf(name) }, bdi(name)),
    [
      html("progress", { value: checked, max: sentences, "aria-hidden": "true" }),
      ` ${grouped(checked)} of ${counted(sentences, "sentence")} `,
      conflicts > 0 && span("badge conflict", counted(conflicts, "conflict")),
    ],
    dateOf(created),
    html("div", { class: "actions" }, save, rename, remove),
  ];
}

/**
 * @param {answers.DeletedProject[]} versions Those of one name, the latest first.
 * @param {Routes} routes
 */
function deletedRow([{ name, deleted, until }, ...older], routes) {
  const more = older.length > 0 && `${counted(older.length, "older project")} of this name`;
  const warning = [
    html(
      "p",
      {},
      "Its sentences, history and profile will be gone for good. Nothing brings them back.",
    ),
    more && html("p", {}, `This also erases ${more}.`),
  ];
  const erase = () =>
    ask(`Erase “${name}” for good?`, warning, "Erase for good", {
      danger: true,
      work: routes.erase,
    });
  return [
    [bdi(name), more && span("hint", ` and ${more}`)],
    dateOf(deleted),
    dateOf(until),
    html(
      "div",
      { class: "actions" },
      action("Restore", routes, () => restore(routes)),
      action("Erase…", routes, erase),
    ),
  ];
}

/** @param {Routes} routes */
async function restore(routes) {
  try {
    await routes.restore();
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    const [title, advice] = [`Restore “${routes.name}”`, "Its name is taken, so it needs another."];
    await askForName(title, advice, `${routes.name}-restored`, "Restore", routes.restore);
  }
}

/**
 * @param {string} title @param {string} advice @param {string} value @param {string} agree
 * @param {(name: string) => Promise<unknown>} take
 */
function askForName(title, advice, value, agree, take) {
  const input = html("input", { value, required: true, maxlength: 64, spellcheck: "false" });
  input.addEventListener("focus", () => input.select(), { once: true });
  const work = () => take(asName(input.value) || input.value);
  return ask(title, [field("New name", input), hint(advice)], agree, { work });
}

/** @param {Routes} routes @param {boolean} isUnreadable */
async function confirmDeleting(routes, isUnreadable) {
  // Another tab may have checked more since the list was drawn.
  const size = isUnreadable
    ? ""
    : `It has ${counted((await routes.summary()).checked, "checked sentence")}. `;
  const warning = html("p", {}, `${size}For 30 days you can restore it, under Deleted projects.`);
  await ask(`Delete “${routes.name}”?`, warning, "Delete", { danger: true, work: routes.remove });
}
