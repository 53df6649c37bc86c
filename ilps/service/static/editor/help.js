// The list of keys.

import { hint, html, table } from "../shared/dom.js";
import { ask } from "./dialog.js";

/** @import { Widget } from "./columns.js" */
/** @import { Command } from "./commands.js" */

/** @param {Command[]} commands @param {Widget[]} widgets */
export function showKeys(commands, widgets) {
  const rows = [
    ["Drag a word onto another", "Make the other its head"],
    ["Shift+click a word", "Make it the head of the chosen word"],
    [html("kbd", {}, "← → ↑ ↓"), "Choose a word"],
    ...commands
      .filter(({ name }) => name)
      .map(({ keys, name }) => [html("kbd", {}, keys?.[0]), name]),
  ];
  const titles = new Intl.ListFormat("en-GB").format(widgets.map(({ title }) => title));
  const advice =
    `In ${titles}, type a number or a few letters, or use ↑ and ↓. Then Enter takes ` +
    "the choice, and Esc leaves it.";
  return ask("Keys and mouse", [hint(advice), table(["Do", "To"], rows, { class: "keys" })]);
}
