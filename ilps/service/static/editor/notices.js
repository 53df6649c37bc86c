// Messages above the editor, and questions in a dialog.

import { asProblem } from "../shared/api.js";
import { button, byId, html, replace } from "../shared/dom.js";
import { IMPORTING, Messages } from "../shared/messages.js";
import { projectKeys, recall } from "../shared/storage.js";

/** @import { Child } from "../shared/elements.js" */

const MESSAGES = new Messages(IMPORTING);

/** @param {unknown} error */
export function showFailure(error) {
  const close = button("Close", () => (byId("page-problem").hidden = true));
  replace(byId("page-problem"), MESSAGES.explain(asProblem(error)), close);
  byId("page-problem").hidden = false;
}

/** @param {string[]} notices */
export function showNotices(notices) {
  const dismiss = button("Dismiss", () => showNotices([]), { class: "link" });
  replace(byId("notices"), MESSAGES.warningList(notices), dismiss);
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

/**
 * Resolves to whether the user agreed. Without `agree`, there is only something to read.
 * @param {string} title @param {Child} content @param {string} [agree] @returns {Promise<boolean>}
 */
export function dialog(title, content, agree, { danger = false } = {}) {
  const box = html("dialog", { "aria-label": title });
  const refuse = button(agree ? "Cancel" : "Close", () => box.close(), { autofocus: danger });
  const yes =
    agree && html("button", { value: "yes", class: danger ? "danger" : "primary" }, agree);
  const actions = html("div", { class: "actions" }, yes, refuse);
  box.append(html("form", { method: "dialog" }, html("h2", {}, title), content, actions));
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    });
  });
}
