// The list of projects.

import { bdi, button, byId, html, replace, span, table } from "../shared/dom.js";
import { counted, grouped } from "../shared/format.js";
import { dialog, showFailure } from "./notices.js";
import { Routes } from "./routes.js";

/** @import { ProjectList, ProjectSummary, UnreadableProject } from "../shared/answers.js" */
/** @import { Api } from "../shared/api.js" */

/** @param {Api} api */
export async function showList(api) {
  /** @type {ProjectList} */
  const { projects } = await api.ask("v1/projects");
  const rows = projects.map((project) => row(project, new Routes(api, project.name)));
  const empty = html("p", { class: "empty" }, "You have no projects yet.");
  replace(byId("projects"), rows.length ? table(["Name", "Checked", "Started", ""], rows) : empty);
  document.title = "Projects · ilps";
  byId("title").textContent = "";
  byId("list-view").hidden = false;
}

/** @param {ProjectSummary | UnreadableProject} project @param {Routes} routes */
function row(project, routes) {
  const { name } = project;
  const remove = button(
    "Delete…",
    () => confirmDeleting(routes, "error" in project).catch(showFailure),
    {
      "aria-label": `Delete ${name}`,
    },
  );
  if ("error" in project) return [name, span("skipped", project.error), "", remove];
  const { checked, sentences, created } = project;
  const save = button("Export", () => routes.export().catch(showFailure), {
    "aria-label": `Export ${name}`,
  });
  return [
    html("a", { href: routes.address }, bdi(name)),
    [
      html("progress", { value: checked, max: sentences, "aria-hidden": "true" }),
      ` ${grouped(checked)} of ${counted(sentences, "sentence")}`,
    ],
    new Date(created).toLocaleDateString(undefined, { dateStyle: "medium" }),
    html("div", { class: "actions" }, save, remove),
  ];
}

/** @param {Routes} routes @param {boolean} isUnreadable */
async function confirmDeleting(routes, isUnreadable) {
  // Another tab may have checked more since the list was drawn.
  const work = isUnreadable
    ? ""
    : `${counted((await routes.summary()).checked, "checked sentence")}, its `;
  const warning = html("p", {}, `Its ${work}history and its profile will be gone for good.`);
  if (!(await dialog(`Delete “${routes.name}”?`, warning, "Delete", { danger: true }))) return;
  await routes.remove();
  await showList(routes.api);
}
