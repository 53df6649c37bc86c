// Messages above the editor, and questions in a dialog.

import { button, byId, html, replace } from "../shared/dom.js";
import { IMPORTING, reworded, warningList } from "../shared/messages.js";

export function showFailure(problem) {
  // Anything else is a fault of the page, which the console should show.
  if (!("status" in problem)) reportError(problem);
  const close = button("Close", () => (byId("page-problem").hidden = true));
  replace(byId("page-problem"), html("p", {}, reworded(problem.message, IMPORTING)), close);
  byId("page-problem").hidden = false;
}

export function showNotices(messages) {
  const dismiss = button("Dismiss", () => showNotices([]), { class: "link" });
  replace(byId("notices"), warningList(messages, { controls: IMPORTING }), dismiss);
  byId("notices").hidden = !messages.length;
}

/** Resolves to whether the user agreed. Without `agree`, there is only something to read. */
export function dialog(title, content, agree, { danger = false } = {}) {
  const box = html("dialog", { "aria-label": title });
  const refuse = button(agree ? "Cancel" : "Close", () => box.close(), { autofocus: danger });
  const buttons = [
    agree && html("button", { value: "yes", class: danger ? "danger" : "primary" }, agree),
    refuse,
  ];
  const actions = html("div", { class: "actions" }, buttons);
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
