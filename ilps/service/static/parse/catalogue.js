// What the service offers: its methods, oracles, rankers, formats and parsers.

/** @import { MethodList, ParserList } from "../shared/answers.js" */
/** @import { Api } from "../shared/api.js" */
/** @import { Messages } from "../shared/messages.js" */
/** @typedef {MethodList & { parserName: (id: string) => string }} Catalogue */
/** @typedef {{ api: Api, catalogue: Catalogue, messages: Messages }} Service As a view knows it. */

const OTHER_PARSERS = {
  generalist: "Generalist",
  fast: "Small generalist",
  msp: "Multi-source",
  profile: "Your profile",
  translation: "The translation",
};

/** @param {Api} api @returns {Promise<Catalogue>} */
export async function loadCatalogue(api) {
  /** @type {[Promise<MethodList>, Promise<ParserList>]} */
  const lists = [api.ask("v1/methods"), api.ask("v1/parsers")];
  const [methods, { parsers }] = await Promise.all(lists);
  const names = new Map(Object.entries(OTHER_PARSERS));
  for (const { id, language_name: language } of parsers) {
    const shared = parsers.filter((other) => other.language_name === language).length > 1;
    names.set(id, shared ? `${language} (${id})` : language);
    names.set(`specialist:${id}`, `${names.get(id)} specialist`);
  }
  return { ...methods, parserName: (id) => names.get(id) ?? id };
}

/** @template {{ name: string }} T @param {T[]} choices @param {string} name */
export const named = (choices, name) => choices.find((choice) => choice.name === name);
