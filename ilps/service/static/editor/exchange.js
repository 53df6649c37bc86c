// Exporting the project, and importing a file that was changed in another editor.

import { byId } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { askForFile } from "./dialogs.js";
import { reload } from "./navigation.js";
import { showNotices } from "./notices.js";

/** @import { Status } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor @param {Status} [status] */
export async function exportFile(editor, status) {
  if (await editor.mayLeave())
    showNotices(await editor.routes.export(status, byId("graphs").value));
}

/** @param {Editor} editor */
export async function importFile(editor) {
  const asked = (await editor.mayLeave()) && (await askForFile());
  if (!asked) return;
  const { changed, added, unchanged, warnings } = await editor.routes.import(asked);
  const counts = `${counted(changed, "sentence")} changed, ${added} added, ${unchanged} unchanged.`;
  showNotices([counts, ...warnings]);
  await reload(editor);
}
