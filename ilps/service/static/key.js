// The API key, for a service that asks for one. It is never stored: a reload forgets it.

import { byId } from "./dom.js";

const form = byId("key-form");
const field = byId("key");
let key = "";

export const apiKey = () => key;

/** Resolves when the user has entered a key. */
export function askForKey(refused) {
  form.hidden = false;
  byId("key-refused").hidden = !refused;
  field.select();
  return new Promise((resolve) => form.addEventListener("submit", resolve, { once: true }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  key = field.value.trim();
  form.hidden = true;
});
