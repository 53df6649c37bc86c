// The menus of profiles. Other tabs and programs make and delete them at any time.

import { asProblem, Problem } from "../shared/api.js";
import { byId, option, replace } from "../shared/dom.js";

/** @import { ProfileList } from "../shared/answers.js" */
/** @import { Api } from "../shared/api.js" */

const MENUS = [byId("profile"), byId("gold-profile")];

/** @param {Api} api */
async function refresh(api) {
  // A folder of profiles that cannot be read leaves the rest of the page working.
  /** @type {ProfileList | Problem} */
  const answer = await api.ask("v1/profiles").catch(asProblem);
  const hasFailed = answer instanceof Problem;
  const names = hasFailed ? [] : answer.profiles.map(({ name }) => name);
  for (const menu of MENUS) {
    const chosen = menu.value;
    const options = [
      option("", "none"),
      ...names.map((name) => option(name, name, { selected: name === chosen })),
    ];
    // It stays chosen, so that nothing is parsed without it unnoticed.
    if (chosen && !names.includes(chosen)) {
      options.push(option(chosen, hasFailed ? chosen : `${chosen} (deleted)`, { selected: true }));
    }
    if (hasFailed) options.push(option(answer.message, answer.message, { disabled: true }));
    // An open menu is left alone if it is right.
    /** @param {Iterable<HTMLOptionElement>} all */
    const labels = (all) => JSON.stringify([...all].map(({ text }) => text));
    if (labels(options) !== labels(menu.options)) replace(menu, options);
  }
}

/** @param {Api} api */
export function startProfiles(api) {
  const again = () => refresh(api);
  again();
  for (const type of ["focus", "pageshow", "hashchange"]) addEventListener(type, again);
  for (const menu of MENUS) {
    for (const type of ["focus", "pointerenter"]) menu.addEventListener(type, again);
  }
}
