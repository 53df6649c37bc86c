// How many edits the latest checked sentences needed.

import { hint, html, svg } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { sum } from "../shared/numbers.js";

/** @import { RecentCheck } from "../shared/answers.js" */

const [WIDTH, HEIGHT, LEFT] = [280, 64, 22];
const FEWEST_BARS = 20;
const LATEST = 10;

/** @param {string[]} names */
const either = (names) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);

/** @param {RecentCheck[]} checks */
const rate = (checks) =>
  Math.round((100 * sum(checks, ({ edits }) => edits)) / sum(checks, ({ words }) => words));

/**
 * `columns` name what an edit changes. `onopen` takes the number of a sentence whose bar is clicked.
 * @param {RecentCheck[]} recent @param {string[]} columns @param {(number: number) => void} onopen
 */
export function editChart(recent, columns, onopen) {
  const title = html(
    "h3",
    { title: `An edit changes one word’s ${either(columns)}` },
    "Edits for each 100 words",
  );
  if (!recent.length) {
    return [title, hint("Each sentence that you check adds a bar here.")];
  }
  const top = Math.max(50, 50 * Math.ceil(Math.max(...recent.map((check) => rate([check]))) / 50));
  const step = (WIDTH - LEFT) / Math.max(FEWEST_BARS, recent.length);
  const bars = recent.map((check, at) => {
    const height = Math.max(1.5, (HEIGHT * rate([check])) / top);
    const column = { x: LEFT + at * step + 1, width: step - 2 };
    const { number, edits, words } = check;
    return svg(
      "g",
      { class: "check-bar", onclick: () => onopen(number) },
      svg(
        "title",
        {},
        `Sentence ${number}: ${counted(edits, "edit")} in ${counted(words, "word")}`,
      ),
      svg("rect", { ...column, y: 0, height: HEIGHT, fill: "transparent" }),
      svg("rect", { ...column, y: HEIGHT - height, height, rx: 1.5 }),
    );
  });
  const scale = [0, top].map((value) => {
    const y = HEIGHT - (HEIGHT * value) / top;
    return [
      svg("path", { d: `M${LEFT} ${y}H${WIDTH}` }),
      svg("text", { x: LEFT - 3, y: y + 3, "text-anchor": "end" }, value),
    ];
  });
  const [earlier, latest] = [recent.slice(0, -LATEST), recent.slice(-LATEST)];
  const caption =
    `${rate(latest)} in the last ${counted(latest.length, "sentence")}` +
    (earlier.length ? `, and ${rate(earlier)} in the ${earlier.length} before.` : ".");
  const frame = { viewBox: `0 -6 ${WIDTH} ${HEIGHT + 12}`, role: "img", "aria-label": caption };
  return [title, svg("svg", frame, scale, bars), hint(caption)];
}
