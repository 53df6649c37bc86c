// Picking a word of a tree, by pointer or by keyboard. A tree is one stop for the Tab key.

import { markPicked, wordAt } from "../shared/tree.js";

/** @import { Word } from "../shared/answers.js" */

/**
 * @param {SVGSVGElement} tree
 * @param {Word[]} words
 * @param {(word: Word, box: Element) => void} onPick
 */
export function allowPicking(tree, words, onPick) {
  const boxes = /** @type {NodeListOf<SVGElement>} */ (tree.querySelectorAll(".word"));
  /** @param {number} id */
  const makeTabStop = (id) => {
    for (const box of boxes) box.tabIndex = box === boxes[id - 1] ? 0 : -1;
  };
  makeTabStop(1);

  /** @param {number} id */
  const pick = (id) => {
    if (!boxes[id - 1]) return;
    boxes[id - 1].focus({ preventScroll: true });
    makeTabStop(id);
    markPicked(tree, words[id - 1]);
    onPick(words[id - 1], boxes[id - 1]);
  };
  // Not on focus: that comes as the mouse goes down, and the tree may then move away under it.
  tree.addEventListener("click", (event) => pick(wordAt(event.target)));
  tree.addEventListener("keyup", (event) => event.key === "Tab" && pick(wordAt(event.target)));
  tree.addEventListener("keydown", (event) => {
    const id = wordAt(event.target);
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
