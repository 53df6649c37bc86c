// Numbers, lists and names in words.

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} unit */
export const counted = (count, unit, plural = `${unit}s`) =>
  `${grouped(count)} ${count === 1 ? unit : plural}`;

/** @param {string[]} names */
export function listed(names, limit = Infinity) {
  const more = names.length - limit;
  return more > 1 ? `${names.slice(0, limit).join(", ")} and ${more} more` : names.join(", ");
}

/**
 * A project's name is also a file's, and so has no spaces or signs.
 * @param {string} text
 */
export const asName = (text) =>
  text
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")
    .replace(/^[._-]+|-+$/g, "");
