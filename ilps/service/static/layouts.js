// The two ways to lay a tree out. Both give `{width, height, places}` for a left-to-right script,
// with a place for each word: its box, the centres of its texts, and the corners of its arc.

import { stackArcs } from "./levels.js";

const MARGIN = 8;

/** Words side by side, with labelled arcs above. `sizes` has the widths of each word's texts. */
export function across(words, sizes) {
  const STEP = 25;
  const PORT = 6;
  const { arcs, fans, height } = stackArcs(words);
  // The first port leaves room for the arrowhead at the word's centre.
  const offset = (port) => port * PORT + Math.sign(port) * 3;
  const widths = sizes.map(
    ({ form, gloss, tag, label }, at) =>
      Math.max(form, gloss, tag, 28, 2 * offset(fans[at]) - 6, words[at].head ? 0 : label) + 14,
  );

  // A word moves right until the label of every arc that ends at it has room.
  const ending = words.map(() => []);
  for (const arc of arcs) ending[arc.last].push(arc);
  const centres = [];
  let edge = MARGIN;
  widths.forEach((width, at) => {
    const needs = ending[at].map(
      ({ first, dependent, port }) =>
        centres[first] + sizes[dependent].label + 22 + Math.abs(offset(port)),
    );
    centres.push(Math.max(edge + width / 2, ...needs));
    edge = centres[at] + width / 2;
  });

  const top = MARGIN + 10;
  const floor = top + (height + 1) * STEP + 4;
  const glossRow = sizes.some(({ gloss }) => gloss) ? 19 : 0;
  const places = centres.map((x, at) => ({
    box: { x: x - widths[at] / 2, y: floor + 2, width: widths[at], height: 62 + glossRow },
    form: [x, floor + 23],
    gloss: [x, floor + 42],
    tag: [x, floor + 41 + glossRow],
    figure: [x, floor + 57 + glossRow],
    label: [x, top + 4],
    corners: [
      [x, top],
      [x, floor],
    ],
  }));
  for (const { head, dependent, level, port } of arcs) {
    const [from, to, y] = [centres[head] + offset(port), centres[dependent], floor - level * STEP];
    places[dependent].corners = [
      [from, floor],
      [from, y],
      [to, y],
      [to, floor],
    ];
    places[dependent].label = [(from + to) / 2, y + 4];
  }
  return { width: edge + MARGIN, height: floor + 64 + glossRow + MARGIN, places };
}

/** A word a row, with arcs at the side: for narrow screens and long sentences. */
export function down(words, sizes, roomy) {
  const [STEP, GAP] = roomy ? [24, 22] : [12, 10];
  const { arcs, fans, height } = stackArcs(words);
  const widest = (part) => Math.max(...sizes.map((size) => size[part]));
  const glossRow = widest("gloss") ? 16 : 0;
  const ROW = 30 + glossRow;
  const wall = MARGIN + (height + 1) * STEP + 6;
  const starts = { label: wall + 8 };
  starts.form = starts.label + widest("label") + GAP;
  starts.gloss = starts.form;
  starts.tag = starts.form + Math.max(widest("form"), widest("gloss")) + GAP;
  starts.figure = starts.tag + widest("tag") + GAP;
  const edge = starts.figure + widest("figure") + 6;
  const middle = (at) => MARGIN + (at + 0.5) * ROW;

  const places = sizes.map((size, at) => {
    const y = middle(at);
    const centre = (part, drop = 0) => [starts[part] + size[part] / 2, y + 5 + drop];
    return {
      box: { x: wall + 2, y: y - ROW / 2 + 1, width: edge - wall - 2, height: ROW - 2 },
      form: centre("form", -glossRow / 2),
      gloss: centre("gloss", glossRow / 2 + 1),
      tag: centre("tag"),
      figure: centre("figure"),
      label: centre("label"),
      corners: [
        [MARGIN, y],
        [wall, y],
      ],
    };
  });
  for (const { head, dependent, level, port } of arcs) {
    const from = middle(head) + Math.sign(port) * 3 + port * Math.min(4, 11 / fans[head]);
    const [to, x] = [middle(dependent), wall - 6 - level * STEP];
    places[dependent].corners = [
      [wall, from],
      [x, from],
      [x, to],
      [wall, to],
    ];
  }
  return { width: edge + MARGIN, height: words.length * ROW + 2 * MARGIN, places };
}
