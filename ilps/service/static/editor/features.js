// FEATS: changing one feature of a cell, and finding features by a few letters.

/** @import { Inventory, Likely } from "../shared/answers.js" */
/** @import { Context, Option } from "./columns.js" */
/** @typedef {[name: string, value: string]} Feature An empty value takes the feature away. */

export const NONE = "_";
export const NO_FEATURES = "no features";
// These go first while a project has nothing else to tell features apart by.
const COMMON = "Number Person Case Gender Tense Aspect Mood VerbForm Polarity PronType".split(" ");
/** Leipzig's abbreviations, where UD's values do not start with them. @type {Map<string, string>} */
const GLOSSES = new Map(
  Object.entries({
    sg: "Number=Sing",
    pst: "Tense=Past",
    pfv: "Aspect=Perf",
    ipfv: "Aspect=Imp",
    incl: "Clusivity=In",
    excl: "Clusivity=Ex",
    ptcp: "VerbForm=Part",
    cvb: "VerbForm=Conv",
    sbjv: "Mood=Sub",
    cond: "Mood=Cnd",
    caus: "Voice=Cau",
    indf: "Definite=Ind",
  }),
);
const IN_FULL = /^([a-z][a-z0-9]*(?:\[[a-z0-9]+\])?)=([a-z0-9]+(?:,[a-z0-9]+)*)$/i;

/** @param {string | number | null} cell @returns {Feature[]} */
export const featuresOf = (cell) =>
  `${cell ?? NONE}`
    .split("|")
    .filter((item) => item !== NONE)
    .map((item) => {
      const [name, ...value] = item.split("=");
      return [name, value.join("=")];
    });

/** @param {Feature} feature */
export const written = ([name, value]) => (value ? `${name}=${value}` : `−${name}`);

/**
 * In UD's order.
 * @param {string | null} cell @param {Feature[]} changes
 */
export function withFeatures(cell, changes) {
  const items = [...new Map([...featuresOf(cell), ...changes])].filter(([, value]) => value);
  const sorted = items.map(written).sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  return sorted.join("|") || NONE;
}

/**
 * Another cell is named by how it differs from the word's `own`, which is shorter to read.
 * @param {string} cell @param {string | null} own
 */
export function nameOfCell(cell, own) {
  if (cell === NONE) return NO_FEATURES;
  const [features, old] = [cell, own].map((each) => new Map(featuresOf(each)));
  if (cell === own) return cell.replaceAll("|", " ");
  const names = [...new Set([...features.keys(), ...old.keys()])];
  return names
    .filter((name) => features.get(name) !== old.get(name))
    .map((name) => written([name, features.get(name) ?? ""]))
    .join(" ");
}

/**
 * Below the whole cells, each feature's name leads to its values.
 * @param {Context} context @returns {Option[]}
 */
export const featureNames = (context) =>
  [...new Set(ranked(context).map(([name]) => name))].map((name) => ({
    value: `${name}=`,
    name: `${name}…`,
    isPrefix: true,
  }));

/**
 * The cells that the typed words lead to. Each word names one feature, and the list is of the last.
 * @param {string} typed @param {Context} context @returns {Option[]}
 */
export function findFeatures(typed, context) {
  const { feats } = context.word;
  const none = { value: NONE, name: NO_FEATURES };
  const found = typed
    .split(/[\s|]+/)
    .filter(Boolean)
    .map((word) => matches(word, context));
  const [last = [], earlier] = [found.pop(), found.map(([best]) => best)];
  if (!earlier.every(Boolean)) return [];
  const options = last.map((feature) => ({
    value: withFeatures(feats, [...earlier, feature]),
    name: [...earlier, feature].map(written).join(" "),
    note: !earlier.length && feature[1] && !isKnown(feature, context.inventory) ? "new" : null,
    probability: earlier.length ? 0 : chance(feature, context.suggestions.feats),
  }));
  return [NONE, "-", "none"].includes(typed) ? [none, ...options] : options;
}

/**
 * For a value such as "pl", a name such as "number", both as in "n=pl", or "-n" to take one away.
 * @param {string} word @param {Context} context @returns {Feature[]}
 */
function matches(word, context) {
  const typed = word.toLowerCase();
  if (typed.startsWith("-")) {
    return featuresOf(context.word.feats)
      .filter((feature) => feature.some((part) => part.toLowerCase().startsWith(typed.slice(1))))
      .map(([name]) => [name, ""]);
  }
  const all = [...ranked(context), ...layered(word, context.inventory)];
  const [start, end] = typed.split("=");
  /** @type {((name: string, value: string) => boolean)[]} */
  const tests =
    end === undefined
      ? [
          (name, value) => `${name}=${value}` === GLOSSES.get(typed)?.toLowerCase(),
          (_, value) => value === typed,
          (_, value) => value.startsWith(typed),
          (name) => name.startsWith(typed),
        ]
      : [
          (name, value) => name === start && value === end,
          (name, value) => name === start && value.startsWith(end),
          (name, value) => name.startsWith(start) && value.startsWith(end),
        ];
  const found = tests.flatMap((test) =>
    all.filter(([name, value]) => test(name.toLowerCase(), value.toLowerCase())),
  );
  const features = [...found, ...invented(word, all)];
  // Of two that differ only in their capitals, the known one stays.
  const keys = features.map((feature) => written(feature).toLowerCase());
  return features.filter((_, at) => keys.indexOf(keys[at]) === at);
}

/**
 * Every feature and value: the likeliest for the word first, and then the project's commonest.
 * @param {Context} context @returns {Feature[]}
 */
function ranked({ word, inventory, suggestions }) {
  const own = new Map(featuresOf(word.feats));
  const listed = inventory.features.flatMap(({ name, values }) =>
    values.map(({ value, count }) => ({ feature: /** @type {Feature} */ ([name, value]), count })),
  );
  const unlisted = [word.feats, ...suggestions.feats.map(({ value }) => value)]
    .flatMap(featuresOf)
    .filter((feature) => !isKnown(feature, inventory))
    .map((feature) => ({ feature, count: 0 }));
  /** @param {string} name */
  const place = (name) => (COMMON.includes(name) ? COMMON.indexOf(name) : COMMON.length);
  return [...listed, ...unlisted]
    .map((each) => ({ ...each, odds: chance(each.feature, suggestions.feats) }))
    .sort(
      (a, b) =>
        b.odds - a.odds ||
        Number(own.has(b.feature[0])) - Number(own.has(a.feature[0])) ||
        b.count - a.count ||
        place(a.feature[0]) - place(b.feature[0]),
    )
    .map(({ feature }) => feature);
}

/** @param {Feature} feature @param {Likely[]} cells */
const chance = (feature, cells) =>
  cells
    .filter(({ value }) => `${value}`.split("|").includes(written(feature)))
    .reduce((sum, { probability }) => sum + probability, 0);

/** @param {Feature} feature @param {Inventory} inventory */
const isKnown = ([name, value], { features }) =>
  features.some((each) => each.name === name && each.values.some((own) => own.value === value));

/**
 * A layer that is typed, as in `Number[psor]=`, takes the values of the plain feature.
 * @param {string} word @param {Inventory} inventory @returns {Feature[]}
 */
function layered(word, { features }) {
  const [, start, layer] = word.toLowerCase().match(/^(\w+)(\[[a-z0-9]+\])/) ?? [];
  const plain = features.find(({ name }) => name.toLowerCase() === start);
  return plain?.values.map(({ value }) => [plain.name + layer, value]) ?? [];
}

/**
 * A feature that is typed in full, with UD's capitals.
 * @param {string} word @param {Feature[]} known @returns {Feature[]}
 */
function invented(word, known) {
  const [, typed, values] = word.match(IN_FULL) ?? [];
  if (!typed) return [];
  /** @param {string} text */
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const name = known.find(([each]) => each.toLowerCase() === typed.toLowerCase())?.[0];
  const own = capital(typed.replace(/\[.*/, (layer) => layer.toLowerCase()));
  return [[name ?? own, [...new Set(values.split(",").map(capital))].sort().join(",")]];
}
