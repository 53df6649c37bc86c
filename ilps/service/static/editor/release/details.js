// The form for what only the user knows about a treebank. Each answer is saved as it is given.

import { asProblem, Problem } from "../../shared/api.js";
import { field, hint, html, option, replace, tickBox } from "../../shared/dom.js";
import { Messages } from "../../shared/messages.js";

/** @import { Question, ReleaseOverview } from "../../shared/answers.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @type {Record<string, string>} */
const LABELS = {
  treebank: "Name",
  lang: "Language",
  language_name: "Language’s name in UD",
  license: "Licence",
  contributors: "Contributors",
  contact: "Contact",
  genre: "Genre",
  since: "First release of UD",
  contributing: "Contributing",
  summary: "Summary",
  introduction: "Introduction",
  acknowledgments: "Acknowledgments",
  lemmas_source: "Source of lemmas",
  upos_source: "Source of tags",
  xpos_source: "Source of own labels",
  features_source: "Source of features",
  relations_source: "Source of trees",
  sound_base: "Address of the recordings",
  speakers: "Release speakers’ names",
  notes: "Release notes on sentences",
  guesses: "Release unchecked lemmas and features",
  include: "Release these too",
  hide: "Hide these names too",
  resplit: "Divide anew",
};
const TICKED = ["speakers", "notes", "guesses"];
const CHOICES = [...TICKED, "include", "hide"];
const LONG = ["summary", "introduction", "acknowledgments"];

export const MESSAGES = new Messages(
  Object.fromEntries(Object.entries(LABELS).map(([name, label]) => [name, `“${label}”`])),
);

export class DetailsForm {
  /** @type {Map<string, { row: HTMLElement, control: Control, fault: HTMLElement }>} */
  #fields = new Map();
  /** @type {ReleaseOverview["details"]} The answers as the project last had them. */
  stored = {};
  #about = html("div");
  /** The choices of what else goes out, which stand beside what is held back. */
  choices = html("div", { id: "release-choices" });

  /** @param {HTMLElement} panel @param {(change: Record<string, string | boolean>) => unknown} save */
  constructor(panel, save) {
    this.save = save;
    replace(
      panel,
      html("h2", {}, "About the treebank"),
      hint("Only you can say this. The project remembers each answer."),
      this.#about,
    );
  }

  /**
   * A field is made once, so that an answer's arrival does not disturb the typing of the next.
   * It follows an answer that another tab or a command has given.
   * @param {ReleaseOverview} overview
   */
  show({ questions, details }) {
    for (const question of questions) {
      if (!this.#fields.has(question.name)) this.#add(question);
    }
    for (const [name, { row, control }] of this.#fields) {
      const value = details[name];
      const isNew = row.hidden || value !== this.stored[name];
      if (isNew && TICKED.includes(name)) Object.assign(control, { checked: Boolean(value) });
      else if (isNew && control !== document.activeElement) control.value = `${value ?? ""}`;
      row.hidden = !questions.some((question) => question.name === name);
    }
    this.stored = details;
  }

  /** @param {string} name */
  focus(name) {
    this.#fields.get(name)?.control.focus();
  }

  /** @param {unknown} error */
  refusal(error) {
    return MESSAGES.refusal(asProblem(error));
  }

  /** @param {string} name @param {unknown} [error] Why the answer was not saved. */
  mark(name, error) {
    const fault = this.#fields.get(name)?.fault;
    if (fault) replace(fault, error ? this.refusal(error) : null);
  }

  checkSaved() {
    for (const [name, { fault }] of this.#fields) {
      if (fault.hasChildNodes())
        throw new Problem(`“${LABELS[name]}” is not saved. Mend it first.`);
    }
  }

  /** @param {Question} question */
  #add({ name, help, choices }) {
    const fault = html("div");
    let control;
    let labelled;
    if (TICKED.includes(name)) {
      const box = html("input", { type: "checkbox" });
      box.addEventListener("change", () => this.save({ [name]: box.checked }));
      [control, labelled] = [box, tickBox(LABELS[name], box)];
    } else {
      const box = choices.length
        ? html(
            "select",
            {},
            ["", ...choices].map((each) => option(each, each)),
          )
        : html(LONG.includes(name) ? "textarea" : "input", { dir: "auto" });
      box.addEventListener("change", () => this.save({ [name]: box.value }));
      // A menu shows its choices itself.
      const advice = name.endsWith("_source") ? `${help.split(":")[0]}.` : help;
      [control, labelled] = [box, [field(LABELS[name], box), hint(advice)]];
    }
    const row = html("div", { class: "question", hidden: true }, labelled, fault);
    (CHOICES.includes(name) ? this.choices : this.#about).append(row);
    this.#fields.set(name, { row, control, fault });
  }
}
