// The choices beside the input.

import { catalogue, methodNamed } from "./catalogue.js";
import { byId, html, replace } from "../shared/dom.js";

export function startOptions() {
  const methods = catalogue.methods.map(({ name }) => [name, name]);
  const formats = catalogue.formats.map(({ name, description }) => [name, description]);
  offer(byId("method"), methods, catalogue.methods.find((method) => method.default).name);
  offer(byId("format"), [["", "detect"], ...formats], "");
  byId("method").addEventListener("change", explainMethod);
  explainMethod();
}

/** What was chosen before a reload stays chosen, if it is still offered. */
function offer(menu, choices, usual) {
  const chosen = choices.some(([value]) => value === menu.value) ? menu.value : usual;
  const option = ([value, label]) => html("option", { value, selected: value === chosen }, label);
  replace(menu, choices.map(option));
}

function explainMethod() {
  const method = methodNamed(byId("method").value);
  byId("method-hint").textContent = method.description;
  byId("top-k").disabled = !method.adjustable;
  byId("top-k").placeholder = method.adjustable ? (method.top_k ?? "tuned") : "";
  byId("lang").placeholder = method.needs_lang ? "name or code" : "optional";
}

/** Beside "More options", so that none changes how an input is read while it is folded away. */
export function nameOptionsInForce(details) {
  const names = [...details.querySelectorAll(".field:not(.for-parsing)")]
    .filter((label) => label.control.value.trim())
    .map((label) => label.firstChild.textContent.split(":")[0].trim());
  details.querySelector("summary span").textContent = names.length ? `(set: ${names.join(", ")})` : "";
}

export const valueOf = (id) => (!byId(id).disabled && byId(id).value.trim()) || undefined;

/** With a line end, the service reads it as it reads a file. */
export const tagMapOf = (id) => valueOf(id) && `${valueOf(id)}\n`;

/** The options that parsing and ranking share, and those of parsing alone. */
export function currentOptions(input) {
  return {
    reading: {
      lang: valueOf("lang"),
      profile: valueOf("profile"),
      format: valueOf("format"),
      encoding: input.file && valueOf("encoding"),
      tiers: valueOf("tiers"),
      gloss_lang: valueOf("gloss-lang"),
      tag_map: tagMapOf("tag-map"),
      skip_bad: byId("skip-bad").checked,
    },
    parsing: {
      method: valueOf("method"),
      top_k: valueOf("top-k"),
      keep: byId("keep").checked,
      ...(valueOf("graphs") && { [valueOf("graphs")]: true }),
    },
  };
}
