// Changes to a sentence's words. Each gives new words. The service guesses any cell that is null.

/** @import { Cells, Column, ProjectSentence, ProjectWord as Word } from "../shared/answers.js" */

/** @type {Column[]} */
const ARC = ["head", "deprel"];

/** @param {Column} column */
export const isArc = (column) => ARC.includes(column);

/** @param {Word} word @param {Column[]} columns */
export const userSet = (word, columns) =>
  columns.filter((column) => !word.guessed.includes(column));

/** @param {ProjectSentence} sentence @param {number} id */
export const tokenOf = ({ tokens }, id) =>
  tokens.find(({ first, last }) => first <= id && id <= last);

/** @param {Word} word @param {Partial<Cells>} cells @returns {Word} */
const set = (word, cells) => ({
  ...word,
  ...cells,
  guessed: word.guessed.filter((cell) => !(cell in cells)),
});

/** @param {Word} word @param {Partial<Cells>} cells @returns {Word} */
const guess = (word, cells) => ({
  ...word,
  ...cells,
  guessed: [...new Set([...word.guessed, .../** @type {Column[]} */ (Object.keys(cells))])],
});

/** @param {Word} word @param {Column[]} columns */
const blank = (word, columns) =>
  guess(word, Object.fromEntries(columns.map((column) => [column, null])));

/** @param {Word[]} words @param {number} id @param {(word: Word) => Word} change */
const changing = (words, id, change) => words.map((word) => (word.id === id ? change(word) : word));

/**
 * @param {Word[]} words @param {number} id @param {Column} column @param {string | number} value
 */
export const withCell = (words, id, column, value) =>
  changing(words, id, (word) => set(word, { [column]: value }));

/** @param {Word[]} words @param {number} id @param {string | null} gloss */
export const withGloss = (words, id, gloss) =>
  changing(words, id, (word) => ({ ...word, gloss, hasNewGloss: true }));

/**
 * With the guesses of these columns as they were `seen`, where the service has since changed them.
 * @param {Word[]} words @param {Word[]} seen @param {Column[]} columns @returns {Word[]}
 */
export const withGuessesSeen = (words, seen, columns) =>
  words.map((word, at) => {
    const guessed = columns.filter((column) => word.guessed.includes(column));
    const cells = Object.fromEntries(guessed.map((column) => [column, seen[at][column]]));
    return { ...word, ...cells, guesses: { ...word.guesses, ...cells } };
  });

/**
 * A guessed label follows the head, to `label`. A guessed root gives way to a new one.
 * @param {Word[]} words @param {number} id @param {number} head @param {string | null} [label]
 */
export function withHead(words, id, head, label = null) {
  return words.map((word) => {
    if (word.id !== id) {
      const yields = head === 0 && word.head === 0 && word.guessed.includes("head");
      return yields ? guess(word, { head: id, deprel: null }) : word;
    }
    if (head === word.head) return set(word, { head });
    const keepsLabel = head !== 0 && word.head !== 0 && !word.guessed.includes("deprel");
    return set(keepsLabel ? word : guess(word, { deprel: head ? label : "root" }), { head });
  });
}

/**
 * One word becomes `forms`. The first keeps its arc and its dependents.
 * @param {Word[]} words @param {number} id @param {string[]} forms @param {Column[]} columns
 */
export function retokenized(words, id, [first, ...more], columns) {
  const word = words[id - 1];
  const unknown = blank(
    { ...word, gloss: null, hasNewGloss: false, lemma: null, feats: null, confidence: 0 },
    columns,
  );
  // What was guessed of a word with its clitic says little of either.
  const kept = more.length && word.gloss?.includes("=") ? blank(word, word.guessed) : word;
  const parts = [{ ...kept, form: first }, ...more.map((form) => ({ ...unknown, form }))];
  return renumbered([...words.slice(0, id - 1), ...parts, ...words.slice(id)], id, more.length);
}

/**
 * A word and the next become one, with the tag and arc of the one that heads the other.
 * @param {Word[]} words @param {number} id @param {string} form
 */
export function merged(words, id, form) {
  const [first, second] = words.slice(id - 1, id + 1);
  const top = first.head === second.id || second.head === 0 ? second : first;
  const all = [...words.slice(0, id - 1), { ...top, form }, ...words.slice(id + 1)];
  return renumbered(all, id, -1).map((word) => (word.head === word.id ? blank(word, ARC) : word));
}

/**
 * The arcs that the user has not set are guessed anew, from the tags as they are now.
 * @param {Word[]} words
 */
export const withoutGuessedArcs = (words) =>
  words.map((word) => blank(word, word.guessed.filter(isArc)));

/**
 * All of one word's cells are guessed anew.
 * @param {Word[]} words @param {number} id @param {Column[]} columns
 */
export const released = (words, id, columns) => changing(words, id, (word) => blank(word, columns));

/**
 * After the words beyond `id` have moved by `shift` places.
 * @param {Word[]} words @param {number} id @param {number} shift @returns {Word[]}
 */
const renumbered = (words, id, shift) =>
  words.map(({ head, ...word }, at) => ({
    ...word,
    id: at + 1,
    head: head && head > id ? head + shift : head,
  }));

/**
 * Whether the words can be checked as they are: they form a tree, and no cell awaits a guess.
 * @param {Word[]} words @param {Column[]} columns
 */
export function isComplete(words, columns) {
  /** @param {Word} word */
  const reachesRoot = (word) => {
    for (let steps = 0; word?.head && steps < words.length; steps++) word = words[word.head - 1];
    return word?.head === 0;
  };
  /** @param {Word} word */
  const isWhole = (word) =>
    columns.every((column) => word[column] !== null) &&
    (word.head === 0) === (word.deprel?.split(/[:@]/)[0] === "root");
  const roots = words.filter((word) => word.head === 0);
  return roots.length === 1 && words.every(isWhole) && words.every(reachesRoot);
}

/**
 * Whether two versions have the same words, and agree in the columns that `columnsOf` gives.
 * @param {Word[]} words @param {Word[]} others @param {(word: Word) => Column[]} columnsOf
 */
export const sameCells = (words, others, columnsOf) =>
  words.length === others.length &&
  words.every((word, at) => word.form === others[at].form) &&
  words.every((word, at) => columnsOf(word).every((column) => word[column] === others[at][column]));
