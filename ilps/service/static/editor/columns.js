// The widget for each column that a project may annotate. The pickers, their keys and the help are
// made from this table, in its order, so a new column takes one entry here.

import { withCell, withHead } from "./edits.js";
import { featureNames, findFeatures, NONE, nameOfCell } from "./features.js";
import { matching } from "./matching.js";
import { RELATIONS, TAGS } from "./vocabulary.js";

/** @import { Column, Inventory, Likely, ProjectWord, Suggestions } from "../shared/answers.js" */
/** @typedef {string | number} Value */
/** @typedef {{ name: string, number?: number, note?: string | null }} Caption */
/**
 * An option that `isPrefix` is no value, and is typed into the field to list some.
 * @typedef {Caption & { value: Value, probability?: number, isPrefix?: boolean }} Option
 */
/** @typedef {{ words: ProjectWord[], word: ProjectWord, suggestions: Suggestions, inventory: Inventory }} Context */
/**
 * @typedef {object} Widget
 * @property {string} title
 * @property {string} key The letter that opens its picker.
 * @property {string} advice What to type, shown while the picker has the focus.
 * @property {string} inTree Selects what shows the values in the tree, and opens the picker.
 * @property {(value: Value) => string[]} [lines] To draw below the word, with the column as class.
 * @property {boolean} [isText] Whether a value is free text, which the field lets one edit.
 * @property {boolean} [namesWord] Whether a value is a word's id, to be picked in the tree too.
 * @property {(value: Value, context: Context) => Caption} show
 * @property {(context: Context) => Value[]} offer
 * @property {(context: Context) => Likely[]} likely These go first among what is offered.
 * @property {(typed: string) => Option | false} [invent] Makes a new value of typed text.
 * @property {(typed: string, context: Context, options: Option[]) => Option[]} [find] Its own search.
 * @property {(context: Context, value: Value, column: Column) => ProjectWord[]} apply
 */

/** @type {Suggestions} */
export const NO_SUGGESTIONS = { tags: [], heads: [], known_labels: [], lemmas: [], feats: [] };

/** @type {Widget["apply"]} */
const setCell = ({ words, word }, value, column) => withCell(words, word.id, column, value);

/** @param {Suggestions} suggestions @param {Value | null} head */
const labelsUnder = ({ heads }, head) => heads.find((each) => each.head === head)?.labels ?? [];

/** @type {Partial<Record<Column, Widget>>} */
export const WIDGETS = {
  head: {
    title: "Head",
    key: "H",
    advice: "Type its number or first letters.",
    inTree: ".arc",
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
    advice: "Type a few letters, or a new subtype in full.",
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
    advice: "Type a few letters.",
    inTree: ".tag",
    show: (tag) => ({ name: `${tag}`, note: TAGS[tag] }),
    offer: () => Object.keys(TAGS),
    likely: ({ suggestions }) => suggestions.tags,
    apply: setCell,
  },
  lemma: {
    title: "Lemma",
    key: "E",
    advice: "Type the lemma, or change this one with Backspace, ← and →.",
    inTree: ".lemma",
    isText: true,
    lines: (lemma) => [`${lemma}`],
    show: (lemma) => ({ name: `${lemma}`, note: lemma === NONE ? "no lemma" : null }),
    offer: ({ word, suggestions }) => [
      ...suggestions.lemmas.map(({ value }) => value),
      word.form.toLowerCase(),
      word.form,
      ...(word.form.toLowerCase().match(/[^-=]+/g) ?? []),
    ],
    likely: ({ suggestions }) => suggestions.lemmas,
    // What is typed comes first, since a lemma is often the start of another option.
    find(typed, _, options) {
      const value = typed.normalize().replace(/\s+/g, " ");
      const others = matching(options, typed).filter((option) => option.value !== value);
      const own = options.find((option) => option.value === value) ?? { value, name: value };
      return typed ? [own, ...others] : options;
    },
    apply: setCell,
  },
  feats: {
    title: "Features",
    key: "F",
    advice: "Type values: “pl acc”. “-case” removes one, and “-” all.",
    inTree: ".feats",
    lines: (cell) => `${cell}`.split("|"),
    show: (cell, { word }) => ({ name: nameOfCell(`${cell}`, word.feats) }),
    offer: ({ word, suggestions }) => [
      ...suggestions.feats.map(({ value }) => value),
      word.feats ?? NONE,
      NONE,
    ],
    likely: ({ suggestions }) => suggestions.feats,
    find: (typed, context, options) =>
      typed ? findFeatures(typed, context) : [...options, ...featureNames(context)],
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
 * What a widget offers for the chosen word, its own value included, that fits what is `typed`.
 * The likeliest come first.
 * @param {Widget & { column: Column }} widget @param {Context} context @returns {Option[]}
 */
export function optionsOf({ column, offer, show, likely, find, invent }, context, typed = "") {
  const odds = new Map(likely(context).map(({ value, probability }) => [value, probability]));
  const options = [...new Set(offer(context).concat(context.word[column] ?? []))]
    .map((value) => ({ ...show(value, context), value, probability: odds.get(value) ?? 0 }))
    .sort((a, b) => b.probability - a.probability);
  return find ? find(typed, context, options) : matching(options, typed, invent);
}
