// The history of the project, in which any action can be undone or redone.

import { bdi, button, hint, html, replace, span } from "../shared/dom.js";
import { perform } from "./actions.js";
import { describe, origin } from "./changesets.js";
import { Dialog } from "./dialog.js";
import { Versions } from "./versions.js";

/** @import { Changeset } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

const PAGE = 30;
const MOST_SHOWN = 20; // of a changeset's sentences, by the service

/** @param {Editor} editor */
export async function showHistory(editor) {
  if (!(await editor.mayLeave())) return;
  const dialog = new Dialog("History", { wide: true });
  /** @type {Map<number, Changeset>} */
  const known = new Map();

  /** @param {number} offset */
  async function load(offset) {
    const { edits } = await editor.routes.history({ offset, limit: PAGE });
    for (const changeset of edits) known.set(changeset.id, changeset);
    const all = [...known.values()].sort((a, b) => a.id - b.id);
    // An action is undone or redone by taking back the latest changeset that comes from it.
    const latest = new Map(all.map((changeset) => [origin(changeset, known).action, changeset]));
    const items = all.toReversed().map((changeset) => item(changeset, latest.get(changeset)));
    const earlier = button("Show earlier changes", () => dialog.run(() => load(known.size)));
    replace(
      dialog.body,
      hint(
        all.length
          ? "Any change can be undone, unless what it changed has been changed again since. " +
              "Sentences have the numbers that they had at the time."
          : "Nothing has been changed yet.",
      ),
      html("ol", { class: "changes" }, items),
    );
    dialog.offer(all[0]?.id > 1 && earlier);
    dialog.open();
  }

  /** @param {Changeset} changeset @param {Changeset} [latest] */
  function item(changeset, latest) {
    const { id, time } = changeset;
    const isUndone = latest && !origin(latest, known).stands;
    const [verb, noun] = isUndone ? ["Redo", "redoing"] : ["Undo", "undoing"];
    /** @param {Changeset} target */
    const toggle = async (target) => {
      await perform(editor, editor.routes.undo(target.id), { what: `the ${noun} of change ${id}` });
      await load(0);
    };
    const when = new Date(time).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const line = html(
      "p",
      { class: "line" },
      span("number", id),
      span(isUndone ? "what undone" : "what", describe(changeset, known)),
      isUndone && span("badge", "undone"),
      span("hint", when),
      latest &&
        button(verb, () => dialog.run(() => toggle(latest)), {
          "aria-label": `${verb} change ${id}`,
        }),
    );
    return html("li", {}, line, latest && details(changeset));
  }

  await load(0);
  await dialog.closed;
}

/** @param {Changeset} changeset */
function details({ old, new: now, sentences }) {
  if (!old && !now) return null;
  const versions = new Versions({ title: "Before", conllu: old }, { title: "After", conllu: now });
  const cells = versions.differences
    .filter(({ word }) => word)
    .map(({ word, name, values }) => [
      bdi(word),
      `, ${name.toLowerCase()}: `,
      bdi(values[0] || "none"),
      " → ",
      bdi(values[1] || "none"),
      ". ",
    ]);
  const gist = cells.length && cells.length <= 3 ? cells : bdi(versions.text);
  return versions.folded([sentences > MOST_SHOWN && `The first ${MOST_SHOWN}: `, gist], true);
}
