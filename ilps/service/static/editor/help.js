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
    ["Click a label, tag or other value", "Change it"],
    [html("kbd", {}, "← → ↑ ↓"), "Choose a word"],
    ...commands
      .filter(({ name }) => name)
      .map(({ keys = [], name }) => {
        const widget = widgets.find(({ key }) => key === keys[0]);
        return [html("kbd", {}, keys[0]), [name, widget && hint(widget.advice)]];
      }),
  ];
  const titles = new Intl.ListFormat("en-GB").format(widgets.map(({ title }) => title));
  const advice =
    `In ${titles}, type a number or a few letters, or use ↑ and ↓. Then Enter takes ` +
    "the choice, and Esc leaves it. With nothing typed, Enter takes the likeliest other choice. " +
    "Guesses are grey and in italics, and what you have set is green.";
  // The first rows are the taller ones.
  const half = Math.floor(rows.length * 0.42);
  const tables = [rows.slice(0, half), rows.slice(half)].map((part) =>
    table(["Do", "To"], part, { class: "keys" }),
  );
  return ask(
    "Keys and mouse",
    [hint(advice), html("div", { class: "halves" }, tables)],
    undefined,
    { wide: true },
  );
}
