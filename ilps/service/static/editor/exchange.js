// Exporting the project, and importing a file once the user has seen what it would change.

import { byId, field, html, tickBox } from "../shared/dom.js";
import { snapshot } from "../shared/files.js";
import { UNDO_ADVICE } from "./actions.js";
import { ask } from "./dialog.js";
import { readingFields } from "./input-form.js";
import { reload } from "./navigation.js";
import { showNotices } from "./notices.js";
import { drawPreview, importCounts } from "./preview.js";
import { newKey } from "./routes.js";

/** @import { ImportReport, Status } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Input } from "./routes.js" */
/** @typedef {{ name: string, input: Input, preview: ImportReport }} Previewed */

/** @param {Editor} editor @param {Status} [status] */
export async function exportFile(editor, status) {
  if (await editor.mayLeave())
    showNotices(await editor.routes.export(status, byId("graphs").value));
}

/** @param {Editor} editor */
export async function importFile(editor) {
  const previewed = (await editor.mayLeave()) && (await askForFile(editor));
  if (!previewed) return;
  const { name, input, preview } = previewed;
  const action = { key: newKey(), what: `the import of “${name}”` };
  let report = preview;
  const work = async () => {
    const { answer } = await editor.session.act(editor.routes.import(input), action);
    // A second try finds nothing left to change.
    if (answer?.edit) report = answer;
  };
  const agree = preview.changes.length ? "Import" : undefined;
  if (!(await ask(`Preview of “${name}”`, drawPreview(preview), agree, { wide: true, work })))
    return;
  await reload(editor);
  // The preview has shown the warnings, and the count of conflicts is on the page.
  showNotices([]);
  editor.tell(`Imported “${name}”: ${importCounts(report)}. ${UNDO_ADVICE}`);
}

/** @param {Editor} editor @returns {Promise<Previewed | undefined>} */
async function askForFile({ routes }) {
  const file = html("input", { type: "file", required: true });
  const overwrite = html("input", { type: "checkbox" });
  const { fields, read } = await readingFields(routes.api, file);
  const content = [
    html(
      "p",
      {},
      "Choose an export that was changed elsewhere, or a corrected file of the original text. " +
        "You will see what it changes before anything is stored.",
    ),
    field("File", file),
    tickBox("Take the file’s version wherever it conflicts with the project’s", overwrite),
    fields,
  ];
  /** @type {Previewed | undefined} */
  let previewed;
  const work = async () => {
    const source = await snapshot([...(file.files ?? [])][0]);
    const { options, translations } = await read();
    const input = { source, translations, options: { ...options, overwrite: overwrite.checked } };
    previewed = { name: source.name, input, preview: await routes.preview(input) };
  };
  await ask("Import a file", content, "Preview", { work });
  return previewed;
}
