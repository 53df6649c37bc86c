// Sentences for the unit tests.

export const TREE = ["upos", "head", "deprel"];

/** Words from `form/tag/head/label`, where `!` marks a cell that the user has set. */
export const wordsOf = (text) =>
  text.split(" ").map((word, at) => {
    const [form, upos, head, deprel] = word.replaceAll("!", "").split("/");
    const guessed = TREE.filter((_, cell) => !word.split("/")[cell + 1].endsWith("!"));
    return { id: at + 1, form, upos, head: Number(head), deprel, guessed, confidence: 0.5 };
  });

/** The other way round. A cell that awaits a guess is `?`. */
export const textOf = (words) =>
  words
    .map((word) => {
      const cell = (column) => `${word[column] ?? "?"}${word.guessed.includes(column) ? "" : "!"}`;
      return [word.form, ...TREE.map(cell)].join("/");
    })
    .join(" ");

/** Every way to give `count` words a head each, other than themselves. Most are no trees. */
export function allHeads(count) {
  let found = [[]];
  for (let id = 1; id <= count; id++) {
    const heads = [...Array(count + 1).keys()].filter((head) => head !== id);
    found = found.flatMap((start) => heads.map((head) => [...start, head]));
  }
  return found;
}

/** In place of the browser's sessionStorage and localStorage. */
export function emptyStorage() {
  for (const name of ["sessionStorage", "localStorage"]) {
    const items = new Map();
    const value = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
}
