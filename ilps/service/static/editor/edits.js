// Changes to a sentence's words. Each gives new words. The service guesses any cell that is null.

import { CELLS } from "./routes.js";

const set = (word, cells) => ({
  ...word,
  ...cells,
  guessed: word.guessed.filter((cell) => !(cell in cells)),
});

const guess = (word, cells) => ({
  ...word,
  ...cells,
  guessed: [...new Set([...word.guessed, ...Object.keys(cells)])],
});

const changing = (words, id, change) => words.map((word) => (word.id === id ? change(word) : word));

export const withCell = (words, id, cell, value) =>
  changing(words, id, (word) => set(word, { [cell]: value }));

/** A guessed label follows the head, to `label`. A guessed root gives way to a new one. */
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

/** One word becomes `forms`. The first keeps its arc and its dependents. */
export function respelt(words, id, [first, ...more]) {
  const moved = (number) => (number > id ? number + more.length : number);
  const blank = { upos: null, head: null, deprel: null, guessed: CELLS, confidence: 0 };
  return numbered(
    words.flatMap((word) => {
      const kept = { ...word, head: moved(word.head) };
      if (word.id !== id) return [kept];
      return [{ ...kept, form: first }, ...more.map((form) => ({ ...blank, form }))];
    }),
  );
}

/** A word and the next become one, with the tag and arc of the one that heads the other. */
export function merged(words, id, form) {
  const [first, second] = words.slice(id - 1, id + 1);
  const moved = (number) => (number > id ? number - 1 : number);
  const top = first.head === second.id || second.head === 0 ? second : first;
  const all = [...words.slice(0, id - 1), { ...top, form }, ...words.slice(id + 1)];
  return numbered(all.map((word) => ({ ...word, head: moved(word.head) }))).map((word) =>
    word.head === word.id ? guess(word, { head: null, deprel: null }) : word,
  );
}

/** The arcs that the user has not set are guessed anew, from the tags as they are now. */
export const withoutGuessedArcs = (words) =>
  words.map((word) => {
    const arcs = word.guessed.filter((cell) => cell !== "upos");
    return { ...word, ...Object.fromEntries(arcs.map((cell) => [cell, null])) };
  });

export const released = (words, id) =>
  changing(words, id, (word) => guess(word, { upos: null, head: null, deprel: null }));

const numbered = (words) => words.map((word, at) => ({ ...word, id: at + 1 }));

/** Whether the words can be checked as they are. */
export function isTree(words) {
  const reachesRoot = (word) => {
    for (let steps = 0; word?.head && steps < words.length; steps++) word = words[word.head - 1];
    return word?.head === 0;
  };
  const isWhole = (word) =>
    CELLS.every((cell) => word[cell] !== null) &&
    (word.head === 0) === (word.deprel.split(":")[0] === "root");
  const roots = words.filter((word) => word.head === 0);
  return roots.length === 1 && words.every(isWhole) && words.every(reachesRoot);
}
