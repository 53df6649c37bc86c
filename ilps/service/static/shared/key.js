// The API key, for a service that asks for one. It is never stored: a reload forgets it.

import { html } from "./dom.js";

const field = html("input", {
  type: "password",
  autocomplete: "off",
  required: true,
  pattern: "[ -~]+",
  title: "Letters, digits and signs from ASCII",
});
const refusal = html("p", { id: "key-refused", role: "alert" }, "The service refused that key.");
const form = html(
  "form",
  { class: "panel row", hidden: true },
  html("label", { class: "field grow" }, "This service needs an API key", field),
  html("button", { class: "primary" }, "Use this key"),
  refusal,
);
document.querySelector("main").prepend(form);
let key = "";

export const apiKey = () => key;

/** Resolves when the user has entered a key. */
export function askForKey(refused) {
  form.hidden = false;
  refusal.hidden = !refused;
  field.select();
  return new Promise((resolve) => form.addEventListener("submit", resolve, { once: true }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  key = field.value.trim();
  form.hidden = true;
});
