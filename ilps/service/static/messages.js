// The service's errors and warnings, in the page's own terms.

import { html } from "./dom.js";

const CONTROLS = {
  tag_map: "“Tag map” under More options",
  format: "“Format” under More options",
  encoding: "“File encoding” under More options",
  lang: "“Language”",
};

// As in "--tag-map FILE (tag_map in a request)".
const OPTION = /--[a-z-]+(?: [A-Z]+)? \((\w+) in a request\)/g;

export const reworded = (message) =>
  message.replace(OPTION, (whole, name) =>
    Object.hasOwn(CONTROLS, name) ? CONTROLS[name] : whole,
  );

/** Leaves out the warnings that are `shown` already. */
export function warningList(warnings, shown = []) {
  const fresh = warnings.filter((warning) => !shown.includes(warning));
  const items = fresh.map((warning) => html("li", {}, reworded(warning)));
  return html("ul", { class: "warnings", "aria-label": "Warnings", tabindex: 0 }, items);
}

export const refusal = (problem) =>
  html("p", { class: "problem", role: "alert" }, reworded(problem.message));
