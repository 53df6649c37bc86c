// Choosing between the two versions of a conflict.

import { hasStatus } from "../shared/api.js";
import { button, hint, html, replace } from "../shared/dom.js";
import { perform, UNDO_ADVICE } from "./actions.js";
import { Dialog } from "./dialog.js";
import { reload } from "./navigation.js";
import { Versions } from "./versions.js";

/** @import { Conflict } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

/**
 * One at a time, until none is left or the user leaves them for later.
 * @param {Editor} editor @param {"all" | "sentence" | "latest"} which
 */
export async function showConflicts(editor, which) {
  await editor.session.flush();
  if (!(await editor.mayLeave())) return;
  const { routes } = editor;
  const sentence = which === "sentence" ? editor.session.saved.id : undefined;
  const dialog = new Dialog("Choose a version", { wide: true, close: "Decide later" });

  /** @param {number} wanted @returns {Promise<void>} */
  async function turnTo(wanted) {
    const { total, conflicts } = await routes.conflicts({ sentence, offset: wanted, limit: 1 });
    if (!total) return dialog.close();
    if (!conflicts.length) return turnTo(total - 1);
    const [conflict] = conflicts;
    /** @param {string} label @param {number} to */
    const turn = (label, to) =>
      button(label, () => dialog.run(() => turnTo(to)), {
        class: "repeats",
        disabled: to < 0 || to >= total,
      });
    /** @param {string} label @param {"ours" | "theirs"} choice */
    const option = (label, choice) =>
      button(label, () => dialog.run(() => choose(conflict, choice, wanted)), { class: "primary" });
    const isRemoved = !conflict.ours.sentences.length;
    const versions = versionsOf(conflict);
    replace(dialog.body, explanation(conflict), versions.table(), versions.trees());
    dialog.body.scrollTo(0, 0);
    dialog.offer(
      option(isRemoved ? "Leave it removed" : "Keep the project’s version", "ours"),
      option(isRemoved ? "Bring it back" : "Take the other version", "theirs"),
      which !== "latest" &&
        total > 1 && [
          turn("Previous", wanted - 1),
          html("span", { class: "hint" }, `Conflict ${wanted + 1} of ${total}`),
          turn("Next", wanted + 1),
        ],
    );
    dialog.open();
  }

  /** @param {Conflict} conflict @param {"ours" | "theirs"} choice @param {number} at */
  async function choose(conflict, choice, at) {
    try {
      await perform(editor, routes.resolve(conflict.id, choice), { what: "your choice" });
      const done = choice === "ours" ? "Kept the project’s version" : "Took the other version";
      editor.tell(`${done}. ${UNDO_ADVICE}`);
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      await settledElsewhere();
    }
    const goesOn = which === "all" || (sentence && sentence === editor.session.saved.id);
    await (goesOn ? turnTo(at) : dialog.close());
  }

  async function settledElsewhere() {
    await reload(editor);
    editor.tell("Another tab or program has settled that conflict already.");
  }

  await turnTo(which === "latest" ? Math.max(0, (await routes.summary()).conflicts - 1) : 0);
  await (dialog.isOpen ? dialog.closed : settledElsewhere());
}

/** @param {Conflict} conflict */
function versionsOf({ ours, theirs }) {
  /** @param {string} title @param {Conflict["ours"]} version */
  const titled = (title, { conllu, sentences }) => ({
    title,
    conllu,
    statuses: sentences.map(({ status }) => status),
  });
  return new Versions(titled("The project’s version", ours), titled("The other version", theirs));
}

/** @param {Conflict} conflict */
function explanation({ ours, theirs, source }) {
  const [here, there] = [ours, theirs].map(({ sentences }) => sentences.map(({ text }) => text));
  const number = ours.sentences[0]?.number;
  const isRedivided = here.length !== there.length || (here.length > 1 && here[0] !== there[0]);
  const cause = !number
    ? "This sentence was removed from the project, but the other version has changes to it."
    : isRedivided
      ? `From sentence ${number} on, these words were divided into sentences in two ways.`
      : `Sentence ${number} was changed in two ways that cannot both hold.`;
  return [
    html("p", {}, cause),
    hint([
      "The other version came from ",
      html("b", {}, html("bdi", {}, source)),
      ". Both are stored until you choose, and you can undo your choice.",
    ]),
  ];
}
