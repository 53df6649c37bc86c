// Picking a word of a tree, by pointer or by keyboard. A tree is one stop for the Tab key.

export function allowPicking(tree, words, onPick) {
  const boxes = [...tree.querySelectorAll(".word")];
  boxes.forEach((box, at) => box.setAttribute("tabindex", at ? -1 : 0));
  const idOf = (event) => Number(event.target.closest("[data-id]")?.dataset.id);

  // On the groups, since Chromium makes an <svg> with a focus listener a Tab stop of its own.
  for (const box of boxes) {
    box.addEventListener("focus", () => {
      const word = words[box.dataset.id - 1];
      mark(tree, word);
      onPick(word);
    });
  }
  tree.addEventListener("click", (event) => boxes[idOf(event) - 1]?.focus({ preventScroll: true }));
  tree.addEventListener("keydown", (event) => {
    const id = idOf(event);
    const right = tree.dataset.direction === "rtl" ? -1 : 1;
    const target = {
      ArrowRight: id + right,
      ArrowLeft: id - right,
      ArrowDown: id + 1,
      ArrowUp: id - 1,
      Home: 1,
      End: words.length,
      h: words[id - 1].head,
      H: words[id - 1].head,
    }[event.key];
    if (target === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    boxes[target - 1]?.focus({ preventScroll: true });
    boxes[target - 1]?.scrollIntoView({ block: "nearest", inline: "center" });
  });
}

function mark(tree, word) {
  for (const part of tree.querySelectorAll("[data-id]")) {
    const id = Number(part.dataset.id);
    part.classList.toggle("picked", id === word.id);
    if (part.classList.contains("word")) {
      part.classList.toggle("head", id === word.head);
      part.setAttribute("aria-selected", id === word.id);
      part.setAttribute("tabindex", id === word.id ? 0 : -1);
    }
  }
}
