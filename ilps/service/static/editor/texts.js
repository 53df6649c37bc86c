// The project's texts: going to one, adding one and removing one.

import { Problem } from "../shared/api.js";
import { bdi, button, field, hint, html, replace, span, table } from "../shared/dom.js";
import { snapshot } from "../shared/files.js";
import { counted, grouped } from "../shared/format.js";
import { perform, UNDO_ADVICE } from "./actions.js";
import { ask, Dialog } from "./dialog.js";
import { readingFields } from "./input-form.js";
import { goTo } from "./navigation.js";
import { showNotices } from "./notices.js";
import { newKey } from "./routes.js";

/** @import { ProjectText } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export async function showTexts(editor) {
  if (!(await editor.mayLeave())) return;
  const { texts } = await editor.routes.texts();
  const dialog = new Dialog("Texts");
  /** @type {(() => Promise<void>) | undefined} */
  let chosen;
  /** @param {() => Promise<void>} next */
  const closingFor = (next) => () => {
    chosen = next;
    dialog.close();
  };
  const rows = texts.map((text) => [
    [
      button(
        bdi(text.name),
        closingFor(() => goTo(editor, text.first)),
        { class: "link", title: "Go to its first sentence" },
      ),
      text.name === editor.session.saved.text_name && span("hint", " in view"),
    ],
    `${grouped(text.checked)} of ${counted(text.sentences, "sentence")}`,
    texts.length > 1 &&
      button(
        "Remove…",
        closingFor(() => removeText(editor, text)),
        { "aria-label": `Remove ${text.name}` },
      ),
  ]);
  replace(dialog.body, table(["Name", "Checked", ""], rows, { class: "texts" }));
  const add = closingFor(() => addText(editor));
  dialog.offer(button("Add a text…", add, { class: "primary" }));
  await dialog.open();
  await chosen?.();
}

/** @param {Editor} editor @param {ProjectText} text */
async function removeText(editor, { name, sentences, checked }) {
  const what = `the removal of “${name}”`;
  const work = () => perform(editor, editor.routes.removeText(name), { what });
  const warning = html(
    "p",
    {},
    `It has ${counted(sentences, "sentence")}, with ${grouped(checked)} checked. ` +
      "You can bring it back with Undo, or later under History.",
  );
  if (await ask(`Remove “${name}”?`, warning, "Remove", { danger: true, work }))
    editor.tell(`Removed the text “${name}”. ${UNDO_ADVICE}`);
}

/** @param {Editor} editor */
async function addText(editor) {
  const { routes, session } = editor;
  const file = html("input", { type: "file" });
  const typed = html("textarea", { rows: 4, dir: "auto", spellcheck: "false" });
  const title = html("input", { placeholder: "as the file is named", dir: "auto", maxlength: 200 });
  file.addEventListener("change", () => (typed.disabled = Boolean(file.value)));
  const { fields, read } = await readingFields(routes.api, file);
  const content = [
    hint("It goes after the other texts. To correct a text that is here already, use Import."),
    field("File", file),
    field("Or paste the text", typed),
    field("Name of the text", title),
    fields,
  ];
  // With one key for every try, the service adds the text only once.
  const action = { key: newKey(), what: "the adding of a text" };
  const work = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen && !typed.value.trim()) throw new Problem("Choose a file, or paste a text.");
    const source = chosen ? await snapshot(chosen) : typed.value;
    const { options, translations } = await read();
    const named = { ...options, title: title.value.trim() || undefined };
    const write = routes.addText({ source, translations, options: named });
    const { answer, changeset } = await session.act(write, action);
    editor.present(
      await routes.nearest({ number: changeset ? changeset.number : answer.texts[0].first }),
    );
    showNotices([answer?.reading?.description ?? [], answer?.warnings ?? []].flat());
    const count = counted(changeset ? changeset.sentences : answer.added, "sentence");
    editor.tell(`Added ${count}. ${UNDO_ADVICE}`);
  };
  await ask("Add a text", content, "Add", { work });
}
