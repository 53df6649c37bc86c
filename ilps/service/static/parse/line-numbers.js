// The numbers beside the editor's lines. Only those in view are drawn.

import { byId, html, replace } from "../shared/dom.js";

const area = byId("text");
// An unseen copy of the text, a line an element, which shows where wrapped lines begin.
const ruler = byId("ruler");
let count = 1;

export function measureLines() {
  const lines = area.value.split("\n");
  const wrapped = area.wrap === "off" ? [] : lines;
  const rows = [...ruler.children];
  wrapped.forEach((line, at) => {
    const row = rows[at] ?? ruler.appendChild(html("div"));
    if (row.textContent !== line) row.textContent = line;
  });
  for (const row of rows.slice(wrapped.length)) row.remove();
  count = lines.length;
  numberLines();
}

/** In pixels, of a line that is counted from 0. */
export const topOf = (line) =>
  ruler.children[line]?.offsetTop ?? line * parseFloat(getComputedStyle(area).lineHeight);

export function numberLines() {
  ruler.style.width = `${area.clientWidth}px`;
  let [line, after] = [0, count];
  while (after - line > 1) {
    const middle = (line + after) >> 1;
    if (topOf(middle) <= area.scrollTop) line = middle;
    else after = middle;
  }
  const numbers = [];
  for (; line < count && topOf(line) < area.scrollTop + area.clientHeight; line++) {
    numbers.push(html("div", {}, line + 1));
    numbers.at(-1).style.top = `${topOf(line) - area.scrollTop}px`;
  }
  replace(byId("line-numbers"), numbers);
}
