// The menus of profiles. Other tabs and programs make and delete them at any time.

import { ask } from "../shared/api.js";
import { byId, html, replace } from "../shared/dom.js";

const MENUS = ["profile", "gold-profile"].map(byId);

async function refresh() {
  // A folder of profiles that cannot be read leaves the rest of the page working.
  const { profiles, message } = await ask("v1/profiles").catch((problem) => problem);
  for (const menu of MENUS) {
    const names = profiles?.map(({ name }) => name) ?? [];
    const chosen = menu.value;
    const option = (value, label) => html("option", { value, selected: value === chosen }, label);
    const options = [option("", "none"), ...names.map((name) => option(name, name))];
    // It stays chosen, so that nothing is parsed without it unnoticed.
    if (chosen && !names.includes(chosen)) {
      options.push(option(chosen, profiles ? `${chosen} (deleted)` : chosen));
    }
    if (!profiles) options.push(html("option", { disabled: true }, message));
    // An open menu is left alone if it is right.
    const labels = (all) => JSON.stringify([...all].map(({ text }) => text));
    if (labels(options) !== labels(menu.options)) replace(menu, options);
  }
}

export function startProfiles() {
  refresh();
  for (const type of ["focus", "pageshow", "hashchange"]) addEventListener(type, refresh);
  for (const menu of MENUS) {
    for (const type of ["focus", "pointerenter"]) menu.addEventListener(type, refresh);
  }
}
