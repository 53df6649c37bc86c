// The API key, for a service that asks for one. It is never stored: a reload forgets it.

import { byId, html } from "./dom.js";

export class KeyForm {
  key = "";
  #input = html("input", {
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "[ -~]+",
    title: "Letters, digits and signs from ASCII",
  });
  #refusal = html("p", { id: "key-refused", role: "alert" }, "The service refused that key.");
  #form = html(
    "form",
    { class: "panel row", hidden: true },
    html("label", { class: "field grow" }, "This service needs an API key", this.#input),
    html("button", { class: "primary" }, "Use this key"),
    this.#refusal,
  );

  constructor() {
    byId("main").prepend(this.#form);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.key = this.#input.value.trim();
      this.#form.hidden = true;
    });
  }

  /**
   * Resolves when the user has entered a key.
   * @param {boolean} wasRefused
   */
  ask(wasRefused) {
    this.#form.hidden = false;
    this.#refusal.hidden = !wasRefused;
    this.#input.select();
    return new Promise((resolve) => this.#form.addEventListener("submit", resolve, { once: true }));
  }
}
