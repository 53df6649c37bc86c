// What the service offers: its methods, oracles, rankers, formats and parsers.

import { ask } from "../shared/api.js";

export const catalogue = {};

const names = new Map([
  ["generalist", "Generalist"],
  ["fast", "Small generalist"],
  ["msp", "Multi-source"],
  ["profile", "Your profile"],
]);

export async function loadCatalogue() {
  const lists = await Promise.all(["methods", "parsers"].map((kind) => ask(`v1/${kind}`)));
  Object.assign(catalogue, ...lists);
  for (const { id, language_name: language } of catalogue.parsers) {
    const shared = catalogue.parsers.filter((other) => other.language_name === language).length > 1;
    names.set(id, shared ? `${language} (${id})` : language);
  }
}

export const parserName = (id) => names.get(id) ?? id;

export const methodNamed = (name) => catalogue.methods.find((method) => method.name === name);
