// A sentence's tree as SVG.

import { bandOf, stroke } from "./confidence.js";
import { svg } from "./dom.js";
import { percent } from "./format.js";
import { across, DETAIL_LINE, down } from "./layouts.js";
import {
  DETAIL,
  directionOf,
  FORM,
  GLOSS,
  LABEL,
  SMALL,
  text,
  textMeasurer,
} from "./typography.js";

/** @import { AddedEdge, Word } from "./answers.js" */
/** @import { Band } from "./confidence.js" */
/** @import { Place, Point, Route } from "./layouts.js" */
/** @typedef {{ kind: string, lines: string[] }} Detail */
/**
 * A word as it is drawn: its arc has the look of the `band`, and the `figure` stands below it.
 * Below that come the `details`, such as its lemma, each with its `kind` as a class.
 * @typedef {Omit<Word, "head" | "confidence"> & { head: number | null, confidence?: number, band: Band, figure: string, kept?: boolean, details?: Detail[] }} DrawnWord
 */

export const NARROW = 600;
export const SMALLEST_SCALE = 0.82;

/**
 * `layout` is across, down or auto, which chooses by the `room` in pixels.
 * `added` are the edges that an enhanced graph adds.
 * @param {DrawnWord[]} words @param {{ layout: string, room: number, added?: AddedEdge[] }} options
 */
export function drawTree(words, { layout, room, added = [] }) {
  const widthOf = textMeasurer();
  const texts = words.map((word) => ({
    form: word.form ?? "_",
    gloss: word.gloss ?? "",
    tag: word.upos,
    label: word.deprel + word.band.mark,
    figure: word.figure,
  }));
  /** Where words run down, each detail has one line. @param {boolean} isAcross */
  const linesOf = (isAcross) =>
    words.map(({ details = [] }) =>
      details.flatMap(({ kind, lines }) =>
        (isAcross ? lines : [lines.join(" ")]).map((line) => ({
          kind,
          line,
          width: widthOf(line, DETAIL),
        })),
      ),
    );
  const sizes = texts.map(({ form, gloss, tag, label, figure }) => ({
    form: widthOf(form, FORM),
    gloss: widthOf(gloss, GLOSS),
    tag: widthOf(tag, SMALL),
    label: widthOf(label, LABEL),
    figure: widthOf(figure, SMALL),
  }));
  // A second edge from the root has no word to start from.
  const edges = added
    .filter(({ head }) => head)
    .map((edge) => {
      const band = bandOf(edge.confidence);
      const label = edge.deprel + band.mark;
      return { ...edge, band, label, width: widthOf(label, LABEL) };
    });
  /** @param {boolean} isAcross */
  const layOut = (isAcross) => {
    const details = linesOf(isAcross);
    const lines = Math.max(...details.map(({ length }) => length));
    const all = sizes.map((size, at) => ({
      ...size,
      details: Math.max(0, ...details[at].map(({ width }) => width)),
    }));
    const layout = isAcross
      ? across(words, all, edges, lines)
      : down(words, all, edges, room >= NARROW, lines);
    return { ...layout, details };
  };
  const wide = layOut(true);
  const fits = wide.width * SMALLEST_SCALE <= (room < NARROW ? room : 1.7 * room);
  const runs = layout === "auto" ? (fits ? "across" : "down") : layout;
  const { width, height, places, routes, details } = runs === "across" ? wide : layOut(false);
  const direction = directionOf(words);
  if (direction === "rtl") for (const place of [...places, ...routes]) mirror(place, width);

  /** @type {SVGElement[][]} */
  const [arcs, labels, boxes] = [[], [], []];
  words.forEach((word, at) => {
    const [{ band }, place] = [word, places[at]];
    const data = { "data-id": word.id, "data-band": band.name };
    arcs.push(svg("g", { class: "arc", ...data }, drawArc(place.corners, band)));
    const caption = text(texts[at].label, ...place.label, { ...LABEL, fill: band.colour });
    const behind = runs === "across" && backing(place.label, sizes[at].label);
    labels.push(svg("g", { class: "label", ...data }, behind, caption));
    boxes.push(
      svg(
        "g",
        { class: "word", role: "option", "aria-label": spoken(word, words, added), ...data },
        svg("rect", { ...place.box, rx: 6, fill: "none" }),
        text(texts[at].form, ...place.form, {
          ...FORM,
          class: "form",
          direction: directionOf([word], direction),
        }),
        word.gloss ? text(word.gloss, ...place.gloss, { ...GLOSS, class: "gloss" }) : null,
        text(texts[at].tag, ...place.tag, { ...SMALL, class: "tag" }),
        text(texts[at].figure, ...place.figure, { ...SMALL, fill: band.colour }),
        drawDetails(
          details[at],
          place.details,
          runs === "across" ? 0 : direction === "rtl" ? 1 : -1,
        ),
      ),
    );
  });
  edges.forEach(({ head, dependent, band, label, width }, at) => {
    const data = { "data-id": dependent, "data-head": head, "data-band": band.name };
    const centre = routes[at].label;
    const caption = text(label, ...centre, { ...LABEL, fill: band.colour });
    arcs.push(svg("g", { class: "edge", ...data }, drawArc(routes[at].corners, band)));
    labels.push(svg("g", { class: "edge-label", ...data }, backing(centre, width), caption));
  });
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, direction: "ltr" };
  return svg(
    "svg",
    { class: "tree", ...frame, "data-runs": runs, "data-direction": direction },
    svg("rect", { class: "sheet", width, height, fill: "#fff" }),
    svg("g", { role: "listbox", "aria-label": "Words of the tree" }, boxes),
    svg("g", { "aria-hidden": "true" }, arcs, labels),
  );
}

/**
 * The id of the word that a part of a tree belongs to, or NaN.
 * @param {EventTarget | null} part
 */
export const wordAt = (part) =>
  Number(part instanceof Element ? part.closest("[data-id]")?.getAttribute("data-id") : NaN);

/**
 * Marks a word with its arc and its head, or with no word takes the marks away.
 * @param {Element} tree @param {{ id: number, head: number | null }} [word]
 */
export function markPicked(tree, word) {
  for (const part of tree.querySelectorAll("[data-id]")) {
    const id = wordAt(part);
    part.classList.toggle("picked", id === word?.id);
    if (!part.matches(".word")) continue;
    part.classList.toggle("head", id === word?.head);
    part.ariaSelected = word ? `${id === word.id}` : null;
  }
}

/** @param {Route & Partial<Place>} place @param {number} width */
function mirror(place, width) {
  const { form, gloss, tag, figure, details, label, corners, box } = place;
  const points = [form, gloss, tag, figure, details, label, ...corners];
  for (const point of points) if (point) point[0] = width - point[0];
  if (box) box.x = width - box.x - box.width;
}

/**
 * Lines are centred, or flush with the `side` of the widest: -1 for its left, and 1 for its right.
 * @param {{ kind: string, line: string, width: number }[]} lines @param {Point} start
 * @param {number} side
 */
function drawDetails(lines, [x, y], side) {
  const widest = Math.max(...lines.map(({ width }) => width));
  return lines.map(({ kind, line, width }, at) =>
    text(line, x + (side * (widest - width)) / 2, y + at * DETAIL_LINE, { ...DETAIL, class: kind }),
  );
}

/** @param {Point} centre @param {number} width */
function backing([x, y], width) {
  const box = { x: x - width / 2 - 3, y: y - 12, width: width + 6, height: 16 };
  return svg("rect", { ...box, rx: 4, fill: "#fff" });
}

/**
 * A line through the corners, rounded at each, with an arrowhead at the last.
 * @param {Point[]} corners @param {Band} band
 */
function drawArc(corners, band) {
  const [last, tip] = corners.slice(-2);
  const base = towards(tip, last, 7);
  const bends = corners.slice(1, -1).map((corner, at) => {
    const [before, after] = [corners[at], corners[at + 2]];
    return `L${towards(corner, before, 8)}Q${corner} ${towards(corner, after, 8)}`;
  });
  const [dx, dy] = [(tip[1] - base[1]) / 2, (tip[0] - base[0]) / 2];
  const wings = [1, -1].map((side) => [base[0] + side * dx, base[1] + side * dy]);
  return [
    svg("path", { d: `M${corners[0]}${bends.join("")}L${base}`, ...stroke(band) }),
    svg("polygon", { points: [tip, ...wings].join(" "), fill: band.colour }),
  ];
}

/**
 * The point `distance` along the way to `target`, but no further than half of it.
 * @param {Point} point @param {Point} target @param {number} distance
 */
function towards([x, y], target, distance) {
  const share = Math.min(0.5, distance / Math.hypot(target[0] - x, target[1] - y));
  return [x + (target[0] - x) * share, y + (target[1] - y) * share].map((at) => +at.toFixed(1));
}

/** @param {DrawnWord} word @param {DrawnWord[]} words @param {AddedEdge[]} added */
function spoken(word, words, added) {
  const { id, form, gloss, upos, confidence, kept, details = [] } = word;
  /** @param {{ head: number | null, deprel: string }} arc */
  const role = ({ head, deprel }) => (head ? `${deprel} of ${words[head - 1].form}` : "root");
  const more = added.filter(({ dependent }) => dependent === id).map(role);
  const meaning = gloss ? `, glossed ${gloss}` : "";
  const odds = confidence === undefined ? "" : `, confidence ${percent(confidence)}`;
  const basis = kept ? ", kept from the input" : odds;
  const said = details.map(({ kind, lines }) => `, ${kind} ${lines.join(" ")}`).join("");
  return [`${form}${meaning}, ${upos}${said}, ${role(word)}${basis}`, ...more].join(", also ");
}
