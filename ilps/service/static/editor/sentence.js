// What stands around the tree: the text, its faults, and whether it is saved.

import { bdi, button, byId, html, replace, update } from "../shared/dom.js";
import { counted, grouped } from "../shared/format.js";
import { namesOf } from "../shared/optional-columns.js";
import { directionOf } from "../shared/typography.js";

/** @import { ProjectSentence, Span, Violation } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Session } from "./session.js" */

const UNCHECKED =
  "This sentence was checked, and is now a draft. Check it again when its tree is whole and right.";

/** @param {Editor} editor */
export function drawSentence({ session, sidebar, newer, places, wasChecked }) {
  const {
    number,
    sent_id,
    status,
    text,
    note,
    flagged,
    unchecked,
    words,
    breaches: violations,
  } = session.shown;
  if (document.activeElement !== byId("number")) byId("number").value = `${number}`;
  byId("before").disabled = number === 1;
  byId("total").textContent = grouped(sidebar.summary.sentences);
  replace(byId("sent-id"), sent_id !== String(number) && ["sent_id ", bdi(sent_id)]);
  byId("status").dataset.status = unchecked.length ? "partly" : status;
  byId("status").textContent = unchecked.length ? `checked, but for ${namesOf(unchecked)}` : status;
  replace(byId("text-name"), "Text: ", bdi(session.shown.text_name));
  byId("in-conflict").hidden = !session.shown.conflicts.length;
  byId("newer").hidden = !newer.isOffered();
  const changed = newer.changedGuesses().length;
  update(
    byId("changed"),
    changed,
    () => changed > 0 && counted(changed, "new guess", "new guesses"),
  );
  const isUnchecked = wasChecked && status === "draft";
  update(byId("unchecked"), isUnchecked, () => isUnchecked && UNCHECKED);
  const original = session.shown.text_orig;
  replace(byId("text-orig"), original && ["In the file: ", bdi(original)]);
  Object.assign(byId("sentence-text"), { textContent: text, dir: directionOf(words) });
  replace(byId("note"), note && ["Note: ", bdi(note)]);
  byId("flag").ariaPressed = `${flagged}`;
  const isDone = status === "checked" && !unchecked.length;
  const next = places.within(session.shown.id) ? "Next in the list" : "Next draft";
  replace(byId("check"), isDone ? next : "Check", html("kbd", {}, "Enter"));
  byId("undo").disabled = !session.can("undo");
  byId("redo").disabled = !session.can("redo");
  // They stay while a save is under way, so that the tree does not jump.
  if (session.isSaved || session.failure)
    replace(byId("violations"), violations.map(violationItem));
  drawSaving(session);
}

/**
 * The `spans` are those that the chosen word is aligned with.
 * @param {ProjectSentence} sentence @param {Span[]} [spans]
 */
export function drawTranslation({ translations }, spans = []) {
  const [first = "", ...others] = Object.values(translations).filter(Boolean);
  const letters = [...first];
  const cuts = [0, ...spans.toSorted(([a], [b]) => a - b).flat(), letters.length];
  const parts = cuts.slice(1).map((end, at) => {
    const part = letters.slice(cuts[at], end).join("");
    return at % 2 ? html("mark", {}, part) : part;
  });
  update(byId("translation"), [first, others, spans], () => [
    parts,
    others.map((other) => html("div", { dir: "auto" }, other)),
  ]);
  byId("translated").hidden = !first;
}

/** @param {Violation} violation */
function violationItem({ message, words, blocking }) {
  // Words between quotation marks may run from right to left.
  const parts = message
    .split(/"(\S*?|[^"]+?)"(?= \(\d+\))/)
    .map((part, at) => (at % 2 ? bdi(part) : part));
  const kind = html("b", {}, blocking ? "Cannot be checked: " : "UD: ");
  const item = html("button", { type: "button", "data-word": words[0] }, kind, parts);
  return html("li", { class: blocking ? "broken" : "violation" }, item);
}

/** @param {Session} session */
function drawSaving(session) {
  const { failure, isSaved } = session;
  const trouble = session.hasEdits ? "Not saved" : "Not confirmed";
  const state = failure ? trouble : isSaved ? "Saved" : "Saving…";
  byId("save-state").textContent = byId("save-state").dataset.state = state;
  const box = byId("unsaved");
  // Each new try fails anew, and must not take the focus from these buttons.
  const { hasEdits } = session;
  box.hidden = !failure;
  update(box, [failure?.message, hasEdits], () => {
    const retry = button("Try again", () => session.flush());
    const discard = hasEdits && button("Discard my edit", () => session.discard());
    const advice = hasEdits
      ? "Your edit is still on screen, and outlasts a reload."
      : "Your last change may or may not be stored. The page keeps asking.";
    const said = [html("b", {}, `${state}. `), `${failure?.message} ${advice}`];
    return failure && [html("p", {}, said), html("div", { class: "actions" }, retry, discard)];
  });
}

/**
 * Draw the eye to why a command did nothing.
 * @param {string} id
 */
export function flash(id) {
  byId(id).animate({ outline: ["3px solid #b3362b", "3px solid transparent"] }, 900);
}
