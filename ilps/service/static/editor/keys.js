// From a key press to a command.

/** Such as `Shift+S` or `Ctrl+Z`. In another script, a letter is known by its key's place. */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const isForeign = /^Key/.test(code) && !/^[ -~]$/.test(key);
  const name = isForeign ? code.slice(3) : key.length === 1 ? key.toUpperCase() : key;
  const shifted = shiftKey && /^\w/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

/** `run` takes the command whose `keys` hold the one that was pressed. */
export function listenForKeys(view, commands, run) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (view.hidden || !key || event.altKey || target.closest("input, select, dialog")) return;
    if (["Enter", " "].includes(key) && target.closest("button, a, summary")) return;
    const command = commands.find(({ keys }) => keys.includes(nameOf(event)));
    if (!command) return;
    event.preventDefault();
    // A key that is held down must not check sentences that nobody has seen.
    if (!event.repeat || command.repeats) run(command);
  });
}
