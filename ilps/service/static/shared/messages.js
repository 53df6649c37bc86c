// The service's errors and warnings, in the terms of the screen that shows them.

import { button, html } from "./dom.js";

/** @import { Method } from "./answers.js" */
/** @import { Problem } from "./api.js" */

const LABELS = {
  tag_map: "Tag map",
  gloss_map: "Gloss map",
  format: "Format",
  encoding: "File encoding",
  tiers: "Tiers or markers",
  gloss_lang: "Gloss language",
  translation_file: "File of translations",
  split_clitics: "Clitics",
  keep: "Keep the input’s heads and labels",
  lang: "Language",
  overwrite: "Take the file’s version",
};
const READING = /** @type {const} */ ([
  "tag_map",
  "format",
  "encoding",
  "tiers",
  "gloss_lang",
  "translation_file",
  "split_clitics",
]);
/** @param {string} place @param {(keyof typeof LABELS)[]} options */
const placed = (place, options) =>
  Object.fromEntries(options.map((option) => [option, `“${LABELS[option]}” ${place}`]));

const MAKE_PROFILE =
  "make a profile from a word list or some tagged sentences with PUT /v1/profiles/NAME";

// Each screen's controls, by the service's names for their options, and its own advice.
export const PARSING = {
  ...placed("under More options", [...READING, "gloss_map", "keep"]),
  lang: "“Language”",
};
const OPEN_MAPS = "open “Labels and abbreviations…” in the tab “Lexicon”";
const CORRECT_LINES = "correct these lines, in which _ is no feature, and";
const HAS_PROJECT = {
  [MAKE_PROFILE]: "correct some sentences, since the project learns from them",
  'give `tag_map` with one pair a line, such as "n NOUN"': OPEN_MAPS,
  [`${CORRECT_LINES} give them as \`gloss_map\``]: `${OPEN_MAPS}. They are`,
  [`${CORRECT_LINES} add them to \`gloss_map\``]: `${OPEN_MAPS}. They are`,
};
export const NEW_PROJECT = {
  ...HAS_PROJECT,
  ...placed("when you make the project", [...READING, "lang"]),
  keep: "“keep”",
  checked: "“keep as checked”",
};
export const EVALUATING = {
  ...placed("under More options", ["tag_map", "encoding"]),
  lang: "“Language of all files”",
};
export const IMPORTING = {
  ...HAS_PROJECT,
  ...placed("under More options", [...READING]),
  ...placed("under Import", ["overwrite"]),
  keep: "“keep”",
  checked: "“keep as checked”",
  to: "“New name”",
};

// A screen that lacks one of these takes CoNLL-U alone, so advice on other formats is of no use.
const OTHER_FORMATS = /(?<=\. )(?:(?!\. ).)*`(?:format|tiers|gloss_lang)`.*/s;

/**
 * What only the API or the service's operator can do, as a user of the page knows it.
 * @param {Method[]} methods
 */
function phrases(methods) {
  const lexical = methods.some(({ name }) => name === "lexical")
    ? "To parse, the method “lexical” often guesses better."
    : "The method “lexical” often guesses better, but this service was started without it. " +
      "Whoever runs the service can switch it on.";
  return [
    ['The method "lexical", which needs a download, often guesses better.', lexical],
    ["the word_list of PUT /v1/profiles/NAME", "a profile’s word list, on the API page"],
    [MAKE_PROFILE, "start a project, which learns from the tags that you correct"],
    ["Make one with PUT /v1/profiles/NAME.", "Choose another under “Profile”."],
    ["PUT /v1/profiles/NAME", "a project or on the API page"],
    ["Undo the later edits first.", "Undo the later changes first, under History."],
    ["ILPS_MAX_WORDS (--max-words of ilps serve)", "the service’s setting ILPS_MAX_WORDS"],
  ];
}

export class Messages {
  #replacements;

  /** @param {Record<string, string>} controls @param {Method[]} [methods] */
  constructor(controls, methods = []) {
    // The service writes an option's name between backticks.
    const options = Object.entries(controls).map(([option, control]) => [
      option.includes(" ") ? option : `\`${option}\``,
      control,
    ]);
    this.#replacements = [...options, ...phrases(methods)];
  }

  /** @param {string} message */
  reword(message) {
    return this.#replacements
      .reduce((text, [theirs, ours]) => text.replaceAll(theirs, ours), message)
      .replace(OTHER_FORMATS, "Give a CoNLL-U file.");
  }

  /**
   * Leaves out the warnings that are `shown` already.
   * @param {string[]} warnings @param {string[]} [shown]
   */
  warningList(warnings, shown = []) {
    const fresh = warnings.filter((warning) => !shown.includes(warning));
    const items = fresh.map((warning) => html("li", {}, this.reword(warning)));
    return html("ul", { class: "warnings", "aria-label": "Warnings", tabindex: 0 }, items);
  }

  /** @param {Problem} problem */
  explain({ message, remedy }) {
    return [html("p", {}, this.reword(message)), remedy && button(remedy.label, remedy.action)];
  }

  /** @param {Problem} problem */
  refusal(problem) {
    return html("div", { class: "problem", role: "alert" }, this.explain(problem));
  }
}
