// The list of projects.

import { ask } from "../shared/api.js";
import { button, byId, html, replace, table } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { dialog, showFailure } from "./notices.js";
import { Routes } from "./routes.js";

export async function showList() {
  const { projects } = await ask("v1/projects");
  replace(
    byId("projects"),
    projects.length
      ? table(["Name", "Checked", "Started", ""], projects.map(row))
      : html("p", { class: "empty" }, "You have no projects yet."),
  );
  document.title = "Projects · ilps";
  byId("title").textContent = "";
  byId("list-view").hidden = false;
}

function row(project) {
  const { name, checked, sentences, created, error } = project;
  const routes = new Routes(name);
  const remove = button("Delete…", () => confirmDeleting(project, routes).catch(showFailure), {
    "aria-label": `Delete ${name}`,
  });
  if (error) return [name, html("span", { class: "skipped" }, error), "", remove];
  const save = button("Export", () => routes.export().catch(showFailure), {
    "aria-label": `Export ${name}`,
  });
  return [
    html("a", { href: `#${encodeURIComponent(name)}` }, html("bdi", {}, name)),
    [
      html("progress", { value: checked, max: sentences, "aria-hidden": "true" }),
      ` ${checked.toLocaleString("en")} of ${counted(sentences, "sentence")}`,
    ],
    new Date(created).toLocaleDateString(undefined, { dateStyle: "medium" }),
    html("div", { class: "actions" }, save, remove),
  ];
}

async function confirmDeleting({ name, error }, routes) {
  // Another tab may have checked more since the list was drawn.
  const work = error
    ? ""
    : `${counted((await routes.summary()).checked, "checked sentence")}, its `;
  const warning = `Its ${work}history and its profile will be gone for good.`;
  if (await dialog(`Delete “${name}”?`, html("p", {}, warning), "Delete", { danger: true })) {
    await routes.remove();
    await showList();
  }
}
