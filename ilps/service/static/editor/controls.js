// Connects the keys, the page's controls and the window to an open project, until it closes.

import { button, byId, html, listenerUntil, replace, targetOf } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { commandsOf } from "./commands.js";
import { commandOf } from "./keys.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function listenToControls(editor) {
  const { session, sidebar, queue, canvas, signal } = editor;
  const commands = commandsOf(editor.widgets);
  const [number, order, layout] = [byId("number"), byId("order"), byId("layout")];
  const on = listenerUntil(signal);

  on(window, "keydown", (event) => {
    const isFree = editor.isShown && !document.querySelector("dialog[open]");
    const command = isFree && commandOf(event, commands);
    if (!command) return;
    event.preventDefault();
    // A key that is held down must not check sentences that nobody has seen.
    if (!event.repeat || command.repeats) editor.run(command);
  });
  for (const menu of ["word", "sentence"]) replace(byId(`${menu}-commands`));
  for (const command of commands) {
    const { id, menu, name, keys } = command;
    const run = () => editor.run(command);
    if (id) on(byId(id), "click", run);
    if (menu) byId(`${menu}-commands`).append(button([name, html("kbd", {}, keys?.[0])], run));
  }
  on(window, "click", (event) => {
    if (!targetOf(event, "#word-menu")) byId("word-menu").open = false;
  });
  // A button that kept the focus would take the next Enter.
  on(byId("editor-view"), "click", (event) => {
    const pressed = event.detail > 0 && targetOf(event, "button, summary");
    if (pressed && pressed === document.activeElement) canvas.focus();
  });
  on(byId("editor-view"), "change", (event) => targetOf(event, "select") && canvas.focus());
  on(number, "keydown", ({ key }) => key === "Enter" && canvas.focus());
  on(byId("violations"), "click", (event) => {
    const id = Number(targetOf(event, "[data-word]")?.dataset.word);
    if (id) editor.run({ quick: true, run: () => editor.choose(id) });
  });
  on(number, "change", () =>
    editor.open(clamp(Math.round(Number(number.value)), 1, sidebar.summary.sentences)),
  );
  order.value = queue.order;
  on(order, "change", () => {
    queue.order = order.value;
    sidebar.refresh();
  });
  layout.value = localStorage.getItem("layout") ?? "auto";
  on(layout, "change", () => {
    localStorage.setItem("layout", layout.value);
    editor.draw();
  });
  on(window, "resize", () => editor.isShown && canvas.draw());
  on(window, "focus", () => sidebar.refresh());
  on(window, "online", () => session.flush());
  on(window, "beforeunload", (event) => session.isSaved || event.preventDefault());
}
