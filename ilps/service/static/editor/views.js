// The views of a project, in the order of their tabs. The first is what a project opens with.
// Each has an address, `/projects#NAME/VIEW?QUERY`. To add one, put its files into a folder here,
// link its style sheet in `index.html`, and add an entry below. `view.js` says what it can do.

import { showInconsistencies } from "./inconsistencies/inconsistencies.js";
import { showLexicon } from "./lexicon/lexicon.js";
import { showRelease } from "./release/release.js";
import { showSearch } from "./search/search.js";

/** @import { View } from "./view.js" */
/**
 * @typedef {object} ViewEntry
 * @property {string} name As in the address `#project/name`.
 * @property {string} title Of its tab.
 * @property {(view: View) => unknown} show Runs whenever the address comes to name it, also after
 * Back or a reload.
 */

/** @type {ViewEntry[]} */
export const VIEWS = [
  { name: "", title: "Sentences", show: (view) => view.editor.show(view) },
  { name: "lexicon", title: "Lexicon", show: showLexicon },
  { name: "search", title: "Search", show: showSearch },
  { name: "inconsistencies", title: "Inconsistencies", show: showInconsistencies },
  { name: "release", title: "Release", show: showRelease },
];
