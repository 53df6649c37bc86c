// What the browser remembers. `sessionStorage` is one tab's, and `localStorage` outlasts it.

/** @template T @param {string} key @param {T} fallback @returns {T} */
export const recall = (key, fallback) =>
  JSON.parse(sessionStorage.getItem(key) ?? "null") ?? fallback;

/** @param {string} key @param {unknown} value */
export const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

/**
 * The keys of what is remembered about a project.
 * @param {string} name
 */
export const projectKeys = (name) => ({
  warnings: `warnings ${name}`,
  undo: `actions ${name}`,
  unsaved: `unsaved ${name}`,
  places: `places ${name}`,
  place: `place ${name}`,
  order: `order ${name}`,
});

/**
 * What is remembered about a project goes with it to its new name.
 * @param {string} from @param {string} to
 */
export function moveProject(from, to) {
  const [old, renamed] = [from, to].map((name) => Object.values(projectKeys(name)));
  for (const storage of [sessionStorage, localStorage]) {
    old.forEach((key, at) => {
      const value = storage.getItem(key);
      for (const each of [key, renamed[at]]) storage.removeItem(each);
      if (value) storage.setItem(renamed[at], value);
    });
  }
}
