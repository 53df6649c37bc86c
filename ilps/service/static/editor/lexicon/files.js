// Adding a file to the lexicon, and exporting it.

import { query, uploading } from "../../shared/api.js";
import { field, hint, html, tickBox } from "../../shared/dom.js";
import { download } from "../../shared/download.js";
import { tagMapOf } from "../../shared/files.js";
import { counted, grouped } from "../../shared/format.js";
import { ask } from "../dialog.js";
import { showNotices } from "../notices.js";

/** @import { AddedList } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */

const OVERWRITE = "Replace my entries where the file differs";

/**
 * Resolves to what was done, in words, or to "".
 * @param {View} view
 */
export async function addFile(view) {
  const file = html("input", { type: "file", required: true });
  const overwrite = html("input", { type: "checkbox" });
  const encoding = html("input", { placeholder: "Unicode", spellcheck: "false" });
  const tagMap = html("textarea", { rows: 2, placeholder: "n NOUN", spellcheck: "false" });
  const content = [
    hint(
      "A LIFT file from FieldWorks or WeSay, a list with a word and its tags on each line, " +
        "or a lexicon that ilps has exported.",
    ),
    field("File", file),
    tickBox(OVERWRITE, overwrite),
    html(
      "details",
      {},
      html("summary", {}, "More options"),
      field("File encoding", encoding),
      field("Tag map: your tag and its UPOS on each line", tagMap),
    ),
  ];
  let outcome = "";
  const work = async () => {
    const [chosen] = file.files ?? [];
    const options = {
      overwrite: overwrite.checked,
      encoding: encoding.value.trim() || undefined,
      tag_map: tagMapOf(tagMap),
    };
    const write = view.routes.write(`lexicon/table?${query(options)}`, uploading([chosen]));
    /** @type {AddedList | undefined} */
    const added = await view.act(write, `the entries of “${chosen.name}”`);
    showNotices(added?.warnings.map((each) => each.replace("`overwrite`", `“${OVERWRITE}”`)) ?? []);
    outcome = added
      ? `Added or changed ${counted(added.changed, "word")}, and left ${grouped(added.unchanged)} as they were.`
      : "The file was added.";
  };
  await ask("Add a file to the lexicon", content, "Add", { work });
  return outcome;
}

/** @param {View} view */
export async function exportTable({ routes }) {
  const response = await routes.api.send(`${routes.path}/lexicon/table`);
  download(`${routes.name}-lexicon.tsv`, await response.blob(), "application/octet-stream");
}
