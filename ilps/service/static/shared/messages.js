// The service's errors and warnings, in the terms of the screen that shows them.

import { catalogue } from "../parse/catalogue.js";
import { button, html } from "./dom.js";

const more = (label) => `“${label}” under More options`;
const atStart = (label) => `“${label}” when you make the project`;

// Each screen's controls, by the service's names for their options.
export const PARSING = {
  tag_map: more("Tag map"),
  format: more("Format"),
  encoding: more("File encoding"),
  tiers: more("Tiers or markers"),
  gloss_lang: more("Gloss language"),
  keep: more("Keep the input’s heads and labels"),
  lang: "“Language”",
};
export const NEW_PROJECT = {
  tag_map: atStart("Tag map"),
  format: atStart("Format"),
  encoding: atStart("File encoding"),
  tiers: atStart("Tiers or markers"),
  gloss_lang: atStart("Gloss language"),
  lang: atStart("Language"),
  keep: "“keep”",
  checked: "“keep as checked”",
};
export const EVALUATING = {
  tag_map: PARSING.tag_map,
  encoding: PARSING.encoding,
  lang: "“Language of all files”",
};
export const IMPORTING = {
  tag_map: "“Tag map” under Import",
  encoding: "“File encoding” under Import",
  overwrite: "“Take the file’s version” under Import",
};

// A screen that lacks one of these takes CoNLL-U alone, so advice on other formats is of no use.
const OTHER_FORMATS = /(?<=\. )(?:(?!\. ).)*`(?:format|tiers|gloss_lang)`.*/s;

/** What only the API or the service's operator can do, as a user of the page knows it. */
function phrases() {
  const lexical = catalogue.methods?.some(({ name }) => name === "lexical")
    ? "To parse, the method “lexical” often guesses better."
    : "The method “lexical” often guesses better, but this service was started without it. " +
      "Whoever runs the service can switch it on.";
  return [
    ['The method "lexical", which needs a download, often guesses better.', lexical],
    ["the word_list of PUT /v1/profiles/NAME", "a profile’s word list, on the API page"],
    [
      "make a profile from a word list or some tagged sentences with PUT /v1/profiles/NAME",
      "start a project, which learns from the tags that you correct",
    ],
    ["Make one with PUT /v1/profiles/NAME.", "Choose another under “Profile”."],
    ["PUT /v1/profiles/NAME", "a project or on the API page"],
    ["ILPS_MAX_WORDS (--max-words of ilps serve)", "the service’s setting ILPS_MAX_WORDS"],
  ];
}

/** The service writes an option's name between backticks. */
export function reworded(message, controls = PARSING) {
  const options = Object.entries(controls).map(([option, control]) => [`\`${option}\``, control]);
  return [...options, ...phrases()]
    .reduce((text, [theirs, ours]) => text.replaceAll(theirs, ours), message)
    .replace(OTHER_FORMATS, "Give a CoNLL-U file.");
}

/** Leaves out the warnings that are `shown` already. */
export function warningList(warnings, { shown = [], controls } = {}) {
  const fresh = warnings.filter((warning) => !shown.includes(warning));
  const items = fresh.map((warning) => html("li", {}, reworded(warning, controls)));
  return html("ul", { class: "warnings", "aria-label": "Warnings", tabindex: 0 }, items);
}

export const refusal = (problem, controls) =>
  html(
    "div",
    { class: "problem", role: "alert" },
    html("p", {}, reworded(problem.message, controls)),
    remedyButton(problem),
  );

export const remedyButton = ({ remedy }) => remedy && button(remedy.label, remedy.action);
