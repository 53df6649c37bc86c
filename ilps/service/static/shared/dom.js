// Building elements. Strings only ever become text nodes, so users' words are never markup.

export const byId = (id) => document.getElementById(id);

export function html(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** A user's word, isolated so that right-to-left script does not reorder the text around it. */
export const quotedWord = (form, dir) => html("bdi", { class: "form", dir }, form);

export function replace(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

export function table(headings, rows, attributes = {}) {
  const head = html(
    "tr",
    {},
    headings.map((heading) => html("th", { scope: "col" }, heading)),
  );
  const body = rows.map(([first, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const content = html("table", attributes, html("thead", {}, head), html("tbody", {}, body));
  return html("div", { class: "scrolls", tabindex: 0 }, content);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity).filter(isPresent)) element.append(child);
  return element;
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;
