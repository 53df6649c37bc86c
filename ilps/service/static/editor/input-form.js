// The fields that say how a file is read, for an import or a new text.

import { field, html, option, tickBox } from "../shared/dom.js";
import { snapshot, tagMapOf } from "../shared/files.js";

/** @import { MethodList } from "../shared/answers.js" */
/** @import { Api } from "../shared/api.js" */

/** @param {string} placeholder */
const line = (placeholder) => html("input", { placeholder, spellcheck: "false" });

/**
 * `read` gives the options as they are entered, and any file of translations. The project's own
 * options hold for those left empty.
 * @param {Api} api @param {HTMLInputElement} file
 */
export async function readingFields(api, file) {
  /** @type {MethodList} */
  const { formats } = await api.ask("v1/methods");
  const trees = html(
    "select",
    {},
    option("keep", "keep"),
    option("checked", "keep as checked: they are right"),
    option("replace", "leave out: they are a parser’s"),
  );
  const choices = formats.map(({ name, description }) => option(name, description));
  const format = html("select", {}, option("", "detect"), choices);
  const encoding = line("Unicode");
  const [tiers, glossLanguage] = [line("as in the project"), line("as in the project")];
  const translations = html("input", { type: "file" });
  const clitics = html(
    "select",
    {},
    option("", "as in the project"),
    option("true", "split at ="),
    option("false", "keep words whole"),
  );
  const tagMap = html("textarea", { rows: 2, placeholder: "n NOUN", spellcheck: "false" });
  const skipBad = html("input", { type: "checkbox" });
  // An encoding belongs to its file, so any file after the first clears it.
  const clearEncoding = () => (encoding.value = "");
  file.addEventListener("change", () => file.addEventListener("change", clearEncoding));
  const fields = [
    field("Trees that it already has", trees),
    html(
      "details",
      {},
      html("summary", {}, "More options"),
      field("Format", format),
      field("File encoding", encoding),
      field("Tiers or markers", tiers),
      field("Gloss language", glossLanguage),
      field("File of translations: one on each line", translations),
      field("Clitics", clitics),
      field("Tag map: your tag and its UPOS on each line", tagMap),
      tickBox("Skip bad sentences", skipBad),
    ),
  ];
  const options = () => ({
    keep: trees.value !== "replace",
    checked: trees.value === "checked",
    format: format.value || undefined,
    encoding: (file.value && encoding.value.trim()) || undefined,
    tiers: tiers.value.trim() || undefined,
    gloss_lang: glossLanguage.value.trim() || undefined,
    split_clitics: clitics.value || undefined,
    tag_map: tagMapOf(tagMap),
    skip_bad: skipBad.checked,
  });
  const read = async () => {
    const [chosen] = translations.files ?? [];
    return { options: options(), translations: chosen && (await snapshot(chosen)) };
  };
  return { fields, read };
}
