// Where two versions of some sentences differ, even if they divide the words otherwise.

/** @import { Block, Row } from "./conllu.js" */
/** @typedef {{ word: string, name: string, values: string[] }} Difference A comment has no word. */
/** @typedef {{ row: Row, block: Block }} Placed */

const REFERRING = ["Head", "Enhanced graph"];

/**
 * The differences, each with its two values, and the words that have any.
 * @param {Block[]} left @param {Block[]} right
 */
export function compare(left, right) {
  const pairs = align(...[left, right].map(placedWords));
  const places = new Map(pairs.flatMap((pair, at) => pair.map((word) => [word?.row, at])));
  /** Heads are compared by their place in the alignment, since their numbers may have moved.
   * @param {Placed} word @param {string} name @param {(head: Row) => string} write */
  const cell = ({ row, block }, name, write) => {
    const value = row.cells[name] ?? "";
    if (!REFERRING.includes(name)) return value;
    return value.replace(/(?<=^|\|)\d+(?=:|$)/g, (id) => {
      const head = block.words[Number(id) - 1];
      return head ? write(head) : "root";
    });
  };

  /** @type {Difference[]} */
  const differences = [];
  /** @type {Set<Row>} */
  const words = new Set();
  let blocks = [left[0], right[0]];
  for (const pair of pairs) {
    const both = pair.filter((word) => word !== undefined);
    /** @param {string} name @param {string[]} values */
    const add = (name, values) => {
      differences.push({ word: numbered(both[0].row), name, values });
      for (const { row } of both) words.add(row);
    };
    if (both.length === 1) {
      add(
        "Word",
        pair.map((word) => word?.row.form ?? ""),
      );
      continue;
    }
    const starts = both.map(({ block }, side) => (block === blocks[side] ? "no" : "yes"));
    if (starts[0] !== starts[1]) add("Starts a sentence", starts);
    blocks = both.map(({ block }) => block);
    for (const name of new Set(both.flatMap(({ row }) => Object.keys(row.cells)))) {
      const [a, b] = both.map((word) => cell(word, name, (head) => `${places.get(head)}`));
      const shown = both.map((word) => cell(word, name, numbered));
      if (a !== b) add(name, shown);
    }
  }
  return { differences: [...differences, ...differingNotes(left, right)], words };
}

/** @param {Row} row */
const numbered = ({ id, form }) => `${form} (${id})`;

/** @param {Block[]} blocks @returns {Placed[]} */
const placedWords = (blocks) =>
  blocks.flatMap((block) => block.words.map((row) => ({ row, block })));

/** @param {...Block[]} sides @returns {Difference[]} */
function differingNotes(...sides) {
  const notes = sides.map((blocks) => blocks.flatMap((block) => block.notes));
  return [...new Set(notes.flat().map(([name]) => name))].flatMap((name) => {
    const all = notes.map((side) => side.filter((note) => note[0] === name).map((note) => note[1]));
    const values = all.map((own, at) =>
      own.filter((each) => !all[1 - at].includes(each)).join("\n"),
    );
    return values.some(Boolean) ? [{ word: "", name, values }] : [];
  });
}

/**
 * Pairs the words by the fewest that must be added, dropped or respelt (Levenshtein).
 * @param {...Placed[]} sides
 */
function align(...[left, right]) {
  const costs = [...Array(left.length + 1)].map(() => new Uint32Array(right.length + 1));
  // A respelling costs more than a gap, so that a word that is the same is paired if it can be.
  /** @param {number} i @param {number} j */
  const moves = (i, j) => [
    left[i] && right[j]
      ? costs[i + 1][j + 1] + (left[i].row.form === right[j].row.form ? 0 : 3)
      : Infinity,
    left[i] ? costs[i + 1][j] + 2 : Infinity,
    right[j] ? costs[i][j + 1] + 2 : Infinity,
  ];
  for (let i = left.length; i >= 0; i--) {
    for (let j = right.length; j >= 0; j--) {
      if (left[i] || right[j]) costs[i][j] = Math.min(...moves(i, j));
    }
  }
  /** @type {(Placed | undefined)[][]} */
  const pairs = [];
  for (let [i, j] = [0, 0]; left[i] || right[j]; ) {
    const move = moves(i, j).indexOf(costs[i][j]);
    pairs.push([move === 2 ? undefined : left[i++], move === 1 ? undefined : right[j++]]);
  }
  return pairs;
}
