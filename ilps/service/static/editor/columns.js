// The widget for each column that a project may annotate. The pickers, their keys and the help are
// made from this table, in its order, so a new column takes one entry here.

import { withCell, withHead } from "./edits.js";
import { RELATIONS, TAGS } from "./vocabulary.js";

/** @import { Column, Likely, ProjectWord, Suggestions } from "../shared/answers.js" */
/** @typedef {string | number} Value */
/** @typedef {{ name: string, number?: number, note?: string | null }} Caption */
/** @typedef {Caption & { value: Value, probability?: number }} Option */
/** @typedef {{ words: ProjectWord[], word: ProjectWord, suggestions: Suggestions }} Context */
/**
 * @typedef {object} Widget
 * @property {string} title
 * @property {string} key The letter that opens its picker.
 * @property {string} [inTree] Selects what shows the values in the tree, and opens the picker.
 * @property {boolean} [namesWord] Whether a value is a word's id, to be picked in the tree too.
 * @property {(value: Value, context: Context) => Caption} show
 * @property {(context: Context) => Value[]} offer
 * @property {(context: Context) => Likely[]} likely These go first among what is offered.
 * @property {(typed: string) => Option | false} [invent] Makes a new value of typed text.
 * @property {(context: Context, value: Value, column: Column) => ProjectWord[]} apply
 */

/** @type {Suggestions} */
export const NO_SUGGESTIONS = { tags: [], heads: [], known_labels: [] };

/** @type {Widget["apply"]} */
const setCell = ({ words, word }, value, column) => withCell(words, word.id, column, value);

/** @param {Suggestions} suggestions @param {Value | null} head */
const labelsUnder = ({ heads }, head) => heads.find((each) => each.head === head)?.labels ?? [];

/** @type {Partial<Record<Column, Widget>>} */
export const WIDGETS = {
  head: {
    title: "Head",
    key: "H",
    namesWord: true,
    show(value, { words }) {
      const { id = 0, form = "root", gloss = "no head" } = words[Number(value) - 1] ?? {};
      return { number: id, name: form, note: gloss };
    },
    offer: ({ words, word }) => [...words.map(({ id }) => id).filter((id) => id !== word.id), 0],
    likely: ({ suggestions }) => suggestions.heads.map((each) => ({ ...each, value: each.head })),
    apply: ({ words, word, suggestions }, head) =>
      withHead(words, word.id, Number(head), labelsUnder(suggestions, head)[0]?.value),
  },
  deprel: {
    title: "Label",
    key: "L",
    inTree: ".label",
    show: (label) => ({ name: `${label}`, note: RELATIONS[`${label}`.split(/[:@]/)[0]] }),
    offer({ words, suggestions }) {
      const inUse = words.flatMap(({ deprel }) => deprel ?? []);
      return [
        ...new Set([...Object.keys(RELATIONS), ...suggestions.known_labels, ...inUse]),
      ].sort();
    },
    likely: ({ word, suggestions }) => labelsUnder(suggestions, word.head),
    invent(typed) {
      const value = typed.toLowerCase();
      return /^[a-z]+([:@][a-z]+)+$/.test(value) && { value, name: value, note: "new subtype" };
    },
    apply: (context, label, column) =>
      label === "root"
        ? withHead(context.words, context.word.id, 0)
        : setCell(context, label, column),
  },
  upos: {
    title: "Tag",
    key: "T",
    inTree: ".tag",
    show: (tag) => ({ name: `${tag}`, note: TAGS[tag] }),
    offer: () => Object.keys(TAGS),
    likely: ({ suggestions }) => suggestions.tags,
    apply: setCell,
  },
};

/**
 * The widgets of a project's columns, each with its `column`.
 * @param {Column[]} columns
 */
export const widgetsOf = (columns) =>
  /** @type {[Column, Widget][]} */ (Object.entries(WIDGETS))
    .filter(([column]) => columns.includes(column))
    .map(([column, widget]) => ({ ...widget, column }));

/**
 * All that a widget offers for the chosen word, and the word's own value. The likeliest come first.
 * @param {Widget & { column: Column }} widget @param {Context} context @returns {Option[]}
 */
export function optionsOf({ column, offer, show, likely }, context) {
  const odds = new Map(likely(context).map(({ value, probability }) => [value, probability]));
  return [...new Set(offer(context).concat(context.word[column] ?? []))]
    .map((value) => ({ ...show(value, context), value, probability: odds.get(value) ?? 0 }))
    .sort((a, b) => b.probability - a.probability);
}
