// The history's changesets in plain words.

import { counted } from "../shared/format.js";

/** @import { Changeset } from "../shared/answers.js" */

/**
 * The action that a changeset undoes or redoes in the end, and whether that `stands` after it.
 * Without an `action`, that is older than those that are `known`.
 * @param {Changeset} changeset @param {Map<number, Changeset>} known
 */
export function origin(changeset, known) {
  /** @type {Changeset | undefined} */
  let action = changeset;
  let stands = true;
  for (; action?.undoes; stands = !stands) action = known.get(action.undoes);
  return { action, stands };
}

/** @param {Changeset} changeset @param {Map<number, Changeset>} known @returns {string} */
export function describe(changeset, known) {
  const { action, number, subject, sentences, conflicts } = changeset;
  if (action === "undo") {
    const { action: first, stands } = origin(changeset, known);
    if (!first) return `Undid change ${changeset.undoes}`;
    return `${stands ? "Redid" : "Undid"} change ${first.id}: ${describe(first, known)}`;
  }
  const size = counted(sentences, "sentence");
  const merged = subject ? `, merged with a change from ${subject}` : "";
  const said = {
    edit: `Edited sentence ${number}${merged}`,
    check: `Checked sentence ${number}${merged}`,
    split: `Split sentence ${number} in two`,
    merge: `Merged sentence ${number} with the next`,
    import: `Imported “${subject}”, which changed or added ${size}`,
    add: `Added the text “${subject}”, of ${size}`,
    remove: subject ? `Removed the text “${subject}”, of ${size}` : `Removed sentence ${number}`,
    settings: `Changed the project’s ${subject.replaceAll("_", " ")}`,
    lexicon: `Changed the lexicon: ${subject}`,
    resolve: `Settled a conflict${sentences ? ` in sentence ${number}` : ""}`,
    rewrite: `Rewrote ${size} with “${subject}”`,
  }[action];
  return conflicts && action !== "resolve" ? `${said} (${counted(conflicts, "conflict")})` : said;
}
