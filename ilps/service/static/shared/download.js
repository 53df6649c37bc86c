// Saving files.

import { html } from "./dom.js";

/** @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// XML has no way to write these, not even escaped.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

/** @param {string} name @param {Element} tree */
export function downloadSvg(name, tree) {
  const source = new XMLSerializer().serializeToString(tree);
  download(name, source.replace(NOT_XML, "\ufffd"), "image/svg+xml");
}
