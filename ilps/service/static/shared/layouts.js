// The two ways to lay a tree out. Both give `{width, height, places}` for a left-to-right script,
// with a place for each word: its box, the centres of its texts, and the corners of its arc.
// `edges` are those that a graph adds, each with its label's `width`. They get `routes`: corners
// and a label's centre, on the side of the words that the tree leaves free.

import { stackArcs, stackEdges } from "./levels.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {"form" | "gloss" | "tag" | "label" | "figure" | "details"} Part One of a word's texts. */
/** @typedef {Record<Part, number>} Sizes */
/** @typedef {{ head: number, dependent: number, width: number }} Edge */
/** @typedef {{ corners: Point[], label: Point }} Route */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {Route & Record<Part, Point> & { box: Box }} Place */
/** @typedef {{ width: number, height: number, places: Place[], routes: Route[] }} Layout */

const MARGIN = 8;
/** The height of one line of a word's details. */
export const DETAIL_LINE = 15;

/**
 * The corners of an arc that rises from the height `foot` to `top`, and comes down again.
 * @param {number} from
 * @param {number} to
 * @param {number} foot
 * @param {number} top
 * @returns {Point[]}
 */
const bracket = (from, to, foot, top) => [
  [from, foot],
  [from, top],
  [to, top],
  [to, foot],
];
/** @param {Point} point @returns {Point} */
const turned = ([x, y]) => [y, x];

/**
 * Words side by side, with labelled arcs above. `sizes` has the widths of each word's texts.
 * @param {{ head: number | null }[]} words
 * @param {Sizes[]} sizes
 * @param {Edge[]} edges
 * @param {number} [lines] The most lines of details that a word has.
 * @returns {Layout}
 */
export function across(words, sizes, edges, lines = 0) {
  const STEP = 25;
  const PORT = 6;
  const { arcs, fans, height } = stackArcs(words);
  const below = stackEdges(edges, words.length);
  // Any port of an edge may have an arrowhead.
  /** @param {number} port */
  const spread = (port) => port * 9 - Math.sign(port) * 4;
  // The first port leaves room for the arrowhead at the word's centre.
  /** @param {number} port */
  const offset = (port) => port * PORT + Math.sign(port) * 3;
  const widths = sizes.map(({ form, gloss, tag, label, details = 0 }, at) => {
    const ports = 2 * Math.max(offset(fans[at]), spread(below.fans[at])) - 6;
    return Math.max(form, gloss, tag, details, 28, ports, words[at].head ? 0 : label) + 14;
  });

  // A word moves right until the label of every arc that ends at it has room.
  /** @type {[first: number, room: number][][]} */
  const ending = words.map(() => []);
  for (const { first, last, dependent, port } of arcs) {
    ending[last].push([first, sizes[dependent].label + Math.abs(offset(port))]);
  }
  for (const { first, last, at, port, endPort } of below.arcs) {
    ending[last].push([first, edges[at].width + Math.abs(spread(port) - spread(endPort))]);
  }
  /** @type {number[]} */
  const centres = [];
  let edge = MARGIN;
  widths.forEach((width, at) => {
    const needs = ending[at].map(([first, room]) => centres[first] + room + 22);
    centres.push(Math.max(edge + width / 2, ...needs));
    edge = centres[at] + width / 2;
  });

  const top = MARGIN + 10;
  const floor = top + (height + 1) * STEP + 4;
  const glossRow = sizes.some(({ gloss }) => gloss) ? 19 : 0;
  const boxHeight = 62 + glossRow + (lines && lines * DETAIL_LINE + 2);
  /** @type {Place[]} */
  const places = centres.map((x, at) => ({
    box: { x: x - widths[at] / 2, y: floor + 2, width: widths[at], height: boxHeight },
    form: [x, floor + 23],
    gloss: [x, floor + 42],
    tag: [x, floor + 41 + glossRow],
    figure: [x, floor + 57 + glossRow],
    details: [x, floor + 74 + glossRow],
    label: [x, top + 4],
    corners: [
      [x, top],
      [x, floor],
    ],
  }));
  for (const { head, dependent, level, port } of arcs) {
    const [from, to, y] = [centres[head] + offset(port), centres[dependent], floor - level * STEP];
    places[dependent].corners = bracket(from, to, floor, y);
    places[dependent].label = [(from + to) / 2, y + 4];
  }
  const base = floor + 2 + boxHeight;
  /** @type {Route[]} */
  const routes = [];
  for (const { at, head, dependent, level, port, endPort } of below.arcs) {
    const [from, to] = [centres[head] + spread(port), centres[dependent] + spread(endPort)];
    const y = base + 2 + level * STEP;
    routes[at] = { corners: bracket(from, to, base + 2, y), label: [(from + to) / 2, y + 4] };
  }
  const depth = below.height && below.height * STEP + 12;
  return { width: edge + MARGIN, height: base + depth + MARGIN, places, routes };
}

/**
 * A word a row, with arcs at the side: for narrow screens and long sentences.
 * @param {{ head: number | null }[]} words
 * @param {Sizes[]} sizes
 * @param {Edge[]} edges
 * @param {boolean} roomy
 * @param {number} [lines] Of details, which go below a word's form and tag.
 * @returns {Layout}
 */
export function down(words, sizes, edges, roomy, lines = 0) {
  const [STEP, GAP] = roomy ? [24, 22] : [12, 10];
  const { arcs, fans, height } = stackArcs(words);
  /** @param {Part} part */
  const widest = (part) => Math.max(...sizes.map((size) => size[part] ?? 0));
  const glossRow = widest("gloss") ? 16 : 0;
  const detailRows = lines * DETAIL_LINE;
  const ROW = 30 + glossRow + detailRows;
  const wall = MARGIN + (height + 1) * STEP + 6;
  const label = wall + 8;
  const form = label + widest("label") + GAP;
  const tag = form + Math.max(widest("form"), widest("gloss")) + GAP;
  const starts = {
    label,
    form,
    gloss: form,
    details: form,
    tag,
    figure: tag + widest("tag") + GAP,
  };
  const edge = Math.max(starts.figure + widest("figure"), form + widest("details")) + 6;
  /** @param {number} at */
  const middle = (at) => MARGIN + (at + 0.5) * ROW;

  /** @type {Place[]} */
  const places = sizes.map((size, at) => {
    const y = middle(at);
    /** @param {Part} part @returns {Point} */
    const centre = (part, drop = 0) => [starts[part] + size[part] / 2, y + 5 + drop];
    return {
      box: { x: wall + 2, y: y - ROW / 2 + 1, width: edge - wall - 2, height: ROW - 2 },
      form: centre("form", -(glossRow + detailRows) / 2),
      gloss: centre("gloss", (glossRow - detailRows) / 2 + 1),
      details: centre("details", (glossRow - detailRows) / 2 + DETAIL_LINE + 1),
      tag: centre("tag", -detailRows / 2),
      figure: centre("figure", -detailRows / 2),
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
    places[dependent].corners = bracket(from, to, wall, x).map(turned);
  }

  // Each level of the edges is as wide as its widest label.
  const [beside, lanes] = [stackEdges(edges, words.length), [0]];
  /** @type {Route[]} */
  const routes = [];
  for (const { at, level } of beside.arcs) {
    lanes[level] = Math.max(lanes[level] ?? 0, edges[at].width + 12);
  }
  /** @param {number} level */
  const start = (level) => lanes.slice(0, level).reduce((sum, lane) => sum + lane, edge);
  /** @param {number} at @param {number} port */
  const end = (at, port) => middle(at) + port * Math.min(5, 12 / beside.fans[at]);
  for (const { at, head, dependent, level, port, endPort } of beside.arcs) {
    const [from, to] = [end(head, port), end(dependent, endPort)];
    const x = start(level) + lanes[level] / 2 + 4;
    const corners = bracket(from, to, edge + 2, x).map(turned);
    routes[at] = { corners, label: [x, (from + to) / 2 + 4] };
  }
  const width = start(lanes.length) + MARGIN;
  return { width, height: words.length * ROW + 2 * MARGIN, places, routes };
}
