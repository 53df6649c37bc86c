// A tree's fonts. They are set by attributes, so that a downloaded tree needs no style sheet.

import { html, svg } from "./dom.js";

/** @import { Attributes } from "./elements.js" */

// Narrow fonts come last by name: a program's own `serif` may be too wide for the words' places.
const SERIF = '"Charis SIL", "Noto Serif", Georgia, "Times New Roman", "Liberation Serif", serif';
const SANS = 'system-ui, "Noto Sans", Arial, sans-serif';

export const FORM = { "font-family": SERIF, "font-size": 17, fill: "#1d2429" };
export const GLOSS = { "font-family": SERIF, "font-size": 13.5, fill: "#3c474f" };
export const LABEL = { "font-family": SANS, "font-size": 12.5 };
export const DETAIL = { "font-family": SANS, "font-size": 12.5, fill: "#3c474f" };
export const SMALL = { "font-family": SANS, "font-size": 11, fill: "#5b666e" };

/**
 * Gives a function that measures the width of a text, in pixels.
 * @returns {(content: string, style: typeof LABEL) => number}
 */
export function textMeasurer() {
  const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  return (content, style) => {
    ruler.font = `${style["font-size"]}px ${style["font-family"]}`;
    return Math.ceil(ruler.measureText(content).width);
  };
}

/**
 * Always centred: `start` and `end` swap their meanings with the direction of the script.
 * @param {string} content @param {number} x @param {number} y @param {Attributes} style
 */
export const text = (content, x, y, style) =>
  svg("text", { x, y, "text-anchor": "middle", ...style }, content);

// Unicode's blocks for right-to-left scripts.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * By the majority of letters, so that a Latin name at the start does not turn a sentence round.
 * What has none, such as a bracket, runs as the text `around` it does.
 * @param {{ form: string }[]} words
 */
export function directionOf(words, around = "ltr") {
  const letters = words.flatMap(({ form }) => form?.match(/\p{L}/gu) ?? []);
  if (!letters.length) return around;
  const backwards = letters.filter((letter) => RIGHT_TO_LEFT.test(letter));
  return backwards.length * 2 > letters.length ? "rtl" : "ltr";
}
