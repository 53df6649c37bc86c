// The choices beside the input.

import { ask } from "./api.js";
import { catalogue, methodNamed } from "./catalogue.js";
import { byId, html, replace } from "./dom.js";

export function startOptions() {
  const methods = catalogue.methods.map((each) =>
    html("option", { selected: each.default }, each.name),
  );
  replace(byId("method"), methods);
  byId("format").append(
    ...catalogue.formats.map(({ name, description }) => html("option", { value: name }, description)),
  );
  offerProfiles(byId("profile"));
  byId("method").addEventListener("change", explainMethod);
  explainMethod();
}

/** A folder of profiles that cannot be read leaves the rest of the page working. */
export async function offerProfiles(chooser) {
  try {
    const { profiles } = await ask("v1/profiles");
    chooser.append(...profiles.map(({ name }) => html("option", {}, name)));
  } catch (problem) {
    chooser.append(html("option", { disabled: true }, problem.message));
  }
}

function explainMethod() {
  const method = methodNamed(byId("method").value);
  byId("method-hint").textContent = method.description;
  byId("top-k").disabled = !method.adjustable;
  byId("top-k").placeholder = method.adjustable ? (method.top_k ?? "tuned") : "";
  byId("lang").placeholder = method.needs_lang ? "name or code" : "optional";
}

/** The options that parsing and ranking share, and those of parsing alone. */
export function currentOptions(input) {
  const value = (id) => (!byId(id).disabled && byId(id).value.trim()) || undefined;
  return {
    reading: {
      lang: value("lang"),
      profile: value("profile"),
      format: value("format"),
      encoding: input.file && value("encoding"),
      tiers: value("tiers"),
      gloss_lang: value("gloss-lang"),
      // With a line end, the service reads it as it reads a file.
      tag_map: value("tag-map") && `${value("tag-map")}\n`,
      skip_bad: byId("skip-bad").checked,
    },
    parsing: {
      method: value("method"),
      top_k: value("top-k"),
      keep: byId("keep").checked,
    },
  };
}
