// Finding the options that fit what is typed.

/** @import { Option, Widget } from "./columns.js" */

/**
 * The options that fit what is typed: by number, exactly, at their start, anywhere, and then a new one.
 * @param {Option[]} options @param {string} typed @param {Widget["invent"]} [invent]
 */
export function matching(options, typed, invent) {
  if (!typed) return options;
  /** @type {((option: Option) => boolean)[]} */
  const tests = [
    ({ number }) => `${number}` === typed,
    ({ name }) => name.toLowerCase() === typed.toLowerCase(),
    ({ number, name }) =>
      `${number ?? ""}`.startsWith(typed) || plain(name).startsWith(plain(typed)),
    ({ name, note }) => plain(`${name} ${note ?? ""}`).includes(plain(typed)),
  ];
  const found = [...new Set(tests.flatMap((test) => options.filter(test)))];
  const invented = invent?.(typed);
  return invented && !options.some(({ value }) => value === invented.value)
    ? [...found, invented]
    : found;
}

/**
 * Without case and accents, which a keyboard may lack.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
