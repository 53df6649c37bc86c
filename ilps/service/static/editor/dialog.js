// A dialog. What goes wrong in it is shown in it, so that nothing has to be entered again.

import { button, html, replace } from "../shared/dom.js";
import { refusal } from "./notices.js";

/** @import { Child } from "../shared/elements.js" */

export class Dialog {
  body = html("div", { class: "body" });
  #problem = html("div");
  #actions = html("div", { class: "actions" });
  #closeButton;
  #box;
  #hasOpened = false;
  /** @type {Promise<unknown> | null} */
  #running = null;

  /** @param {string} title */
  constructor(title, { wide = false, close = "Close" } = {}) {
    this.#closeButton = button(close, () => this.#running || this.close());
    const footer = html("footer", {}, this.#problem, this.#actions);
    this.form = html("form", {}, html("h2", {}, title), this.body, footer);
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.#box = html("dialog", { "aria-label": title, class: wide && "wide" }, this.form);
    this.#box.addEventListener("cancel", (event) => this.#running && event.preventDefault());
    this.offer();
    /** Resolves once it has closed, and any work that it began has ended. */
    this.closed = new Promise((resolve) => this.#box.addEventListener("close", resolve)).then(
      () => {
        this.#box.remove();
        return this.#running;
      },
    );
  }

  get isOpen() {
    return this.#box.open;
  }

  /** The buttons beside the one that closes it. @param {...Child} buttons */
  offer(...buttons) {
    replace(this.#actions, buttons, this.#closeButton);
  }

  /** Unless it `isSafe` to agree unread, a stray Enter only closes it. */
  open(isSafe = false) {
    if (!this.#hasOpened) {
      this.#hasOpened = true;
      document.body.append(this.#box);
      this.#box.showModal();
    }
    if (!isSafe) this.#closeButton.focus();
    return this.closed;
  }

  close() {
    this.#box.close();
  }

  /** One at a time. @param {() => unknown} work */
  run(work) {
    if (this.#running) return;
    replace(this.#problem);
    this.#box.ariaBusy = "true";
    this.#running = Promise.resolve()
      .then(work)
      .catch((error) => replace(this.#problem, refusal(error)))
      .finally(() => {
        this.#running = null;
        this.#box.ariaBusy = "false";
      });
  }
}

/**
 * Resolves to whether the user agreed, and any `work` was then done. Without `agree`, there is
 * only something to read.
 * @param {string} title @param {Child} content @param {string} [agree]
 * @param {{ danger?: boolean, wide?: boolean, work?: () => unknown }} [options]
 */
export async function ask(title, content, agree, { danger = false, wide = false, work } = {}) {
  const dialog = new Dialog(title, { wide, close: agree ? "Cancel" : "Close" });
  let hasAgreed = false;
  replace(dialog.body, content);
  dialog.offer(agree && html("button", { class: danger ? "danger" : "primary" }, agree));
  dialog.form.addEventListener("submit", () =>
    dialog.run(async () => {
      await work?.();
      hasAgreed = true;
      dialog.close();
    }),
  );
  await dialog.open(!danger && !wide);
  return hasAgreed;
}
