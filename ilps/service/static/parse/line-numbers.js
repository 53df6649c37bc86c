// The numbers beside the text's lines. Only those in view are drawn.

import { byId, html, replace } from "../shared/dom.js";
import { sum } from "../shared/numbers.js";

const area = byId("text");
// An unseen copy of the text, a line an element, which shows where wrapped lines begin.
const ruler = byId("ruler");

/** Gives the function to call when the text has changed. */
export function startLineNumbers() {
  let count = 1;
  area.addEventListener("scroll", () => numberLines(count));
  new ResizeObserver(() => numberLines(count)).observe(area);
  return () => {
    count = measureLines();
    numberLines(count);
  };
}

/** @param {number} number */
export function selectLine(number) {
  const lines = area.value.split("\n");
  const start = sum(lines.slice(0, number - 1), (line) => line.length + 1);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTo(0, topOf(Math.max(0, number - 3)));
}

/** Gives their number. */
function measureLines() {
  const lines = area.value.split("\n");
  const wrapped = area.wrap === "off" ? [] : lines;
  const rows = [...ruler.children];
  wrapped.forEach((line, at) => {
    const row = rows[at] ?? ruler.appendChild(html("div"));
    if (row.textContent !== line) row.textContent = line;
  });
  for (const row of rows.slice(wrapped.length)) row.remove();
  return lines.length;
}

/**
 * In pixels, of a line that is counted from 0.
 * @param {number} line
 */
const topOf = (line) =>
  /** @type {HTMLElement} */ (ruler.children[line])?.offsetTop ??
  line * parseFloat(getComputedStyle(area).lineHeight);

/** @param {number} count */
function numberLines(count) {
  ruler.style.width = `${area.clientWidth}px`;
  let [line, after] = [0, count];
  while (after - line > 1) {
    const middle = (line + after) >> 1;
    if (topOf(middle) <= area.scrollTop) line = middle;
    else after = middle;
  }
  const numbers = [];
  for (; line < count && topOf(line) < area.scrollTop + area.clientHeight; line++) {
    const number = html("div", {}, line + 1);
    number.style.top = `${topOf(line) - area.scrollTop}px`;
    numbers.push(number);
  }
  replace(byId("line-numbers"), numbers);
}
