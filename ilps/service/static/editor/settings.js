// Choosing the columns that a project annotates.

import { hint, html, tickBox } from "../shared/dom.js";
import { chosenColumns, OPTIONAL_COLUMNS } from "../shared/optional-columns.js";
import { ask } from "./dialog.js";
import { newKey } from "./routes.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export async function chooseColumns(editor) {
  if (!(await editor.mayLeave())) return;
  const { session, routes } = editor;
  const boxes = OPTIONAL_COLUMNS.map(({ column }) =>
    html("input", { type: "checkbox", checked: editor.columns.includes(column) }),
  );
  const content = [
    html("p", {}, "Every project annotates tags, heads and labels. This one also annotates:"),
    OPTIONAL_COLUMNS.map(({ name }, at) => tickBox(name, boxes[at])),
    hint(
      "A column that you add is guessed, also in checked sentences, until you check them again. " +
        "A column that you drop keeps what you have set in it.",
    ),
  ];
  const work = () => {
    const columns = chosenColumns(boxes);
    if (columns.toSorted().join() === editor.columns.toSorted().join()) return;
    const action = { key: newKey(), what: "the choice of columns" };
    return session.act(routes.changeSettings({ columns }), action);
  };
  await ask("Columns to annotate", content, "Save", { work });
}
