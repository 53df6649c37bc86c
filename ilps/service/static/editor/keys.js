// From a key press to a command.

import { targetOf } from "../shared/dom.js";

/** @import { Command } from "./commands.js" */

/**
 * Such as `Shift+S` or `Ctrl+Z`. In another script, a letter is known by its key's place.
 * @param {KeyboardEvent} event
 */
export function keyName({ key, code, ctrlKey, metaKey, shiftKey }) {
  const isForeign = /^Key/.test(code) && !/^[ -~]$/.test(key);
  const name = isForeign ? code.slice(3) : key.length === 1 ? key.toUpperCase() : key;
  const shifted = shiftKey && /^\w/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

// The keys that a control needs for itself. A field for text needs them all.
const OWN_KEYS = {
  "input[type=number]": /^(\d|Arrow.*|Home|End|Backspace|Delete|Enter)$/,
  "input:not([type=number]), textarea": /./,
  select: /^(ArrowUp|ArrowDown| )$/,
  "button, a, summary": /^(Enter| )$/,
};

/**
 * None where the key is meant for a control.
 * @template {Pick<Command, "keys">} T @param {KeyboardEvent} event @param {T[]} commands
 */
export function commandOf(event, commands) {
  if (!event.key || event.altKey) return;
  for (const [control, keys] of Object.entries(OWN_KEYS)) {
    if (targetOf(event, control) && keys.test(event.key)) return;
  }
  return commands.find(({ keys }) => keys?.includes(keyName(event)));
}
