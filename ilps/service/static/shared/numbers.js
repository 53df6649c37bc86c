// Arithmetic.

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @template T @param {T[]} items @param {(item: T) => number} count */
export const sum = (items, count) => items.reduce((total, item) => total + count(item), 0);
