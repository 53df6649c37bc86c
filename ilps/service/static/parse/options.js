// The choices beside the input.

import { byId, option, replace } from "../shared/dom.js";
import { tagMapOf } from "../shared/files.js";
import { named } from "./catalogue.js";

/** @import { Method } from "../shared/answers.js" */
/** @import { ControlId } from "../shared/elements.js" */
/** @import { Catalogue } from "./catalogue.js" */
/** @import { Input } from "./input.js" */

/** @param {Catalogue} catalogue */
export function startOptions({ methods, formats }) {
  const menu = byId("method");
  const methodOptions = methods.map(({ name }) => option(name, name));
  const formatOptions = formats.map(({ name, description }) => option(name, description));
  offer(menu, methodOptions, methods.find((each) => each.default)?.name);
  offer(byId("format"), [option("", "detect"), ...formatOptions]);
  const explain = () => explainMethod(named(methods, menu.value) ?? methods[0]);
  menu.addEventListener("change", explain);
  explain();
}

/**
 * What was chosen before a reload stays chosen, if it is still offered.
 * @param {HTMLSelectElement} menu @param {HTMLOptionElement[]} choices
 */
function offer(menu, choices, usual = "") {
  const chosen = choices.some(({ value }) => value === menu.value) ? menu.value : usual;
  replace(menu, choices);
  menu.value = chosen;
}

/** @param {Method} method */
function explainMethod(method) {
  byId("method-hint").textContent = method.description;
  byId("top-k").disabled = !method.adjustable;
  byId("top-k").placeholder = method.adjustable ? `${method.top_k ?? "tuned"}` : "";
  byId("lang").placeholder = method.needs_lang ? "name or code" : "optional";
}

/**
 * Beside "More options", so that none changes how an input is read while it is folded away.
 * @param {HTMLElement} details
 */
export function nameOptionsInForce(details) {
  const names = [...details.querySelectorAll(".field:not(.for-parsing)")]
    .filter((label) => entered(/** @type {ControlId} */ (label.firstElementChild?.id)))
    .map((label) => label.firstChild?.textContent?.split(":")[0].trim());
  byId(`${details.id}-set`).textContent = names.length ? `(set: ${names.join(", ")})` : "";
}

/** @param {ControlId} id */
export const entered = (id) => (!byId(id).disabled && byId(id).value.trim()) || undefined;

/**
 * The options that parsing, ranking and a new project share.
 * @param {Input} input
 */
export const readingOptions = (input) => ({
  lang: entered("lang"),
  profile: entered("profile"),
  format: entered("format"),
  encoding: input.file && entered("encoding"),
  tiers: entered("tiers"),
  gloss_lang: entered("gloss-lang"),
  split_clitics: entered("clitics"),
  tag_map: tagMapOf(byId("tag-map")),
  gloss_map: tagMapOf(byId("gloss-map")),
  translations: byId("no-translations").checked ? "false" : undefined,
  translation_lang: entered("translation-lang"),
  skip_bad: byId("skip-bad").checked,
});

export const parsingOptions = () => ({
  method: entered("method"),
  top_k: entered("top-k"),
  keep: byId("keep").checked,
  gloss_feats: byId("gloss-feats").checked,
  ...(entered("graphs") && { [byId("graphs").value]: true }),
});
