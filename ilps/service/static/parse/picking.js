// Picking a word of a tree, by pointer or by keyboard. A tree is one stop for the Tab key.

export function allowPicking(tree, words, onPick) {
  const boxes = [...tree.querySelectorAll(".word")];
  boxes.forEach((box, at) => box.setAttribute("tabindex", at ? -1 : 0));
  const idOf = (event) => Number(event.target.closest("[data-id]")?.dataset.id);

  const pick = (id) => {
    if (!boxes[id - 1]) return;
    boxes[id - 1].focus({ preventScroll: true });
    mark(tree, words[id - 1]);
    onPick(words[id - 1], boxes[id - 1]);
  };
  // Not on focus: that comes as the mouse goes down, and the tree may then move away under it.
  tree.addEventListener("click", (event) => pick(idOf(event)));
  tree.addEventListener("keyup", (event) => event.key === "Tab" && pick(idOf(event)));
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
      Enter: id,
      h: words[id - 1].head,
      H: words[id - 1].head,
    }[event.key];
    if (target === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    pick(target);
  });
}

export function unpick(tree) {
  for (const part of tree.querySelectorAll(".picked, .head")) {
    part.classList.remove("picked", "head");
    part.removeAttribute("aria-selected");
  }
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
