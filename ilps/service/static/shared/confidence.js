// How confidence looks. Each band has its own dashes, so that colour is never the only sign.

import { html, svg } from "./dom.js";

/** @typedef {{ name: string, colour: string, dashes: string | null, mark: string }} Band */

const BANDS = [
  { name: "sure", from: 0.8, range: "80% or more", colour: "#1f5673", dashes: null, mark: "" },
  { name: "likely", from: 0.5, range: "50–79%", colour: "#94600a", dashes: "6 3", mark: "" },
  { name: "doubtful", from: 0, range: "under 50%", colour: "#b3362b", dashes: "2 3", mark: "?" },
];

/**
 * Rounded as the figure beside it is, so that the two never disagree.
 * @param {number} confidence @returns {Band}
 */
export const bandOf = (confidence) =>
  BANDS.find(({ from }) => Math.round(confidence * 100) / 100 >= from) ?? BANDS[2];

/** @param {Band} band */
export const stroke = ({ colour, dashes }) => ({
  fill: "none",
  stroke: colour,
  "stroke-width": 1.5,
  "stroke-dasharray": dashes,
});

/** @param {Band} band @param {string} meaning */
export function legendItem(band, meaning, width = 1.5) {
  const line = svg("path", { d: "M0 4H27", ...stroke(band), "stroke-width": width });
  return html("li", {}, svg("svg", { width: 27, height: 8, "aria-hidden": "true" }, line), meaning);
}

export const legend = () => BANDS.map((band) => legendItem(band, band.range));
