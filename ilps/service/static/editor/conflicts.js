// Choosing between the two versions of a conflict.

import { hasStatus } from "../shared/api.js";
import { bdi, button, hint, html, replace } from "../shared/dom.js";
import { perform, UNDO_ADVICE } from "./actions.js";
import { Dialog } from "./dialog.js";
import { reload } from "./navigation.js";
import { Versions } from "./versions.js";

/** @import { Conflict } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

// The source that the service gives a conflict which no file brought.
const STALE_SAVE = "another tab or program";

/**
 * One at a time, until none is left or the user leaves them for later.
 * @param {Editor} editor @param {"all" | "sentence" | "own"} which "own" is the one that this tab has just made.
 */
export async function showConflicts(editor, which) {
  await editor.session.flush();
  if (!(await editor.mayLeave())) return;
  const { routes } = editor;
  const sentence = which === "sentence" ? editor.session.saved.id : undefined;
  const isOwn = which === "own";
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
    const versions = versionsOf(conflict, isOwn ? "Your edit" : "The other version");
    const take = isOwn ? "Take my edit" : "Take the other version";
    replace(dialog.body, explanation(conflict, isOwn), versions.table(), versions.trees());
    dialog.body.scrollTo(0, 0);
    dialog.offer(
      option(isRemoved ? "Leave it removed" : "Keep the project’s version", "ours"),
      option(isRemoved ? "Bring it back" : take, "theirs"),
      !isOwn &&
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
      const done =
        choice === "ours"
          ? "Kept the project’s version"
          : `Took ${isOwn ? "your edit" : "the other version"}`;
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

  await turnTo(isOwn ? Math.max(0, (await routes.summary()).conflicts - 1) : 0);
  await (dialog.isOpen ? dialog.closed : settledElsewhere());
}

/** @param {Conflict} conflict @param {string} otherTitle */
function versionsOf({ ours, theirs }, otherTitle) {
  /** @param {string} title @param {Conflict["ours"]} version */
  const titled = (title, { conllu, sentences }) => ({
    title,
    conllu,
    statuses: sentences.map(({ status }) => status),
  });
  return new Versions(titled("The project’s version", ours), titled(otherTitle, theirs));
}

/** @param {Conflict} conflict @param {boolean} isOwn */
function explanation({ ours, theirs, source }, isOwn) {
  const [here, there] = [ours, theirs].map(({ sentences }) => sentences.map(({ text }) => text));
  const number = ours.sentences[0]?.number;
  const isRedivided = here.length !== there.length || (here.length > 1 && here[0] !== there[0]);
  const cause = !number
    ? "This sentence was removed from the project, but it was also edited."
    : isRedivided
      ? `From sentence ${number} on, these words were divided into sentences in two ways.`
      : `Sentence ${number} was changed in two ways that cannot both hold.`;
  const origin = isOwn
    ? "The project’s version was saved by another tab or program, before your edit."
    : source === STALE_SAVE
      ? "The other version is the later edit, made in a tab or program that had not seen the first."
      : ["The other version came from the file “", bdi(source), "”."];
  const advice = " Both are stored until you choose, and you can undo your choice.";
  return [html("p", {}, cause), hint([origin, advice])];
}
