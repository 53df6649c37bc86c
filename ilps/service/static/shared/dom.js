// Building elements. Strings only ever become text nodes, so users' words are never markup.

/** @import { Attributes, Child, ElementOf, Listen } from "./elements.js" */

/** @template {string} Id @param {Id} id */
export const byId = (id) => /** @type {ElementOf<Id>} */ (document.getElementById(id));

/**
 * The element of an event, or the nearest around it, that matches the selector.
 * @param {Event} event @param {string} selector @returns {HTMLElement | SVGElement | null}
 */
export const targetOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * Gives a function that adds listeners, which the `signal` takes away again.
 * @param {AbortSignal} signal @returns {Listen}
 */
export const listenerUntil = (signal) => (target, type, listener) =>
  target.addEventListener(type, /** @type {EventListener} */ (listener), { signal });

/** @param {Element} element @param {AbortSignal} signal @param {() => unknown} listener */
export function onResize(element, signal, listener) {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const html = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @param {string} kind @param {...Child} children */
export const span = (kind, ...children) => html("span", { class: kind }, children);

/** @param {Child} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/** @param {string} value @param {string} label @param {Attributes} [attributes] */
export const option = (value, label, attributes) => html("option", { value, ...attributes }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => html("label", { class: "field" }, label, control);

/** @param {string} label @param {HTMLElement} control @param {string} [title] */
export const tickBox = (label, control, title) =>
  html("label", { class: "check", title }, control, ` ${label}`);

/**
 * A user's text, isolated so that right-to-left script does not reorder the text around it.
 * @param {Child} text @param {string} [kind] @param {string} [dir]
 */
export const bdi = (text, kind, dir) => html("bdi", { class: kind, dir }, text);

/** @param {Element} element @param {...Child} children */
export function replace(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/**
 * Only if the `data` has changed: drawing again takes the focus or a click, and is read aloud.
 * @param {HTMLElement & { drawn?: string }} element @param {unknown} data @param {() => Child} draw
 */
export function update(element, data, draw) {
  const drawn = JSON.stringify(data);
  if (element.drawn !== drawn) replace(element, draw());
  element.drawn = drawn;
}

/** @param {string[]} headings @param {Child[][]} rows @param {Attributes} [attributes] */
export function table(headings, rows, attributes = {}) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const body = rows.map(([first, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const content = html("table", attributes, html("thead", {}, head), html("tbody", {}, body));
  return html("div", { class: "scrolls", tabindex: 0 }, content);
}

/**
 * @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) {
    if (Array.isArray(child)) fill(element, {}, child);
    else if (isPresent(child)) element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/** @param {unknown} value */
const isPresent = (value) => value !== false && value !== null && value !== undefined;
