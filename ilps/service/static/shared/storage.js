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
  undo: `undo ${name}`,
  place: `place ${name}`,
  order: `order ${name}`,
});
