// Messages above the editor.

import { asProblem } from "../shared/api.js";
import { button, byId, replace } from "../shared/dom.js";
import { IMPORTING, Messages } from "../shared/messages.js";
import { projectKeys, recall } from "../shared/storage.js";

const MESSAGES = new Messages(IMPORTING);

/** @param {unknown} error */
export const refusal = (error) => MESSAGES.refusal(asProblem(error));

/** @param {string[]} warnings */
export const warningList = (warnings) => MESSAGES.warningList(warnings);

/** @param {unknown} error */
export function showFailure(error) {
  const close = button("Close", () => (byId("page-problem").hidden = true));
  replace(byId("page-problem"), MESSAGES.explain(asProblem(error)), close);
  byId("page-problem").hidden = false;
}

/** @param {string[]} notices */
export function showNotices(notices) {
  const dismiss = button("Dismiss", () => showNotices([]), { class: "link" });
  replace(byId("notices"), warningList(notices), dismiss);
  byId("notices").hidden = !notices.length;
}

/**
 * The warnings from making the project, once.
 * @param {string} name
 */
export function showOpeningNotices(name) {
  showNotices(recall(projectKeys(name).warnings, []));
  sessionStorage.removeItem(projectKeys(name).warnings);
}
