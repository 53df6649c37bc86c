// The columns that a project may annotate or leave alone.

/** @import { Column } from "./answers.js" */

/** @type {{ column: Column, name: string }[]} */
export const OPTIONAL_COLUMNS = [
  { column: "lemma", name: "lemmas" },
  { column: "feats", name: "features" },
];

/** @param {Column} column */
export const isOptional = (column) => OPTIONAL_COLUMNS.some((each) => each.column === column);

/**
 * Such as "lemmas and features".
 * @param {Column[]} columns
 */
export const namesOf = (columns) =>
  OPTIONAL_COLUMNS.filter(({ column }) => columns.includes(column))
    .map(({ name }) => name)
    .join(" and ");

/**
 * All of a project's columns, given a tick box for each optional one.
 * @param {HTMLInputElement[]} boxes @returns {Column[]}
 */
export const chosenColumns = (boxes) => [
  "upos",
  "head",
  "deprel",
  ...OPTIONAL_COLUMNS.filter((_, at) => boxes[at].checked).map(({ column }) => column),
];
