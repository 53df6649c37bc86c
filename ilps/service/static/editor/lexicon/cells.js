// The editor's pickers for the chosen word's tags, lemma and features.

import { button, html } from "../../shared/dom.js";
import { NO_SUGGESTIONS, optionsOf, widgetsOf } from "../columns.js";
import { Picker } from "../picker.js";

/** @import { Inventory, Member, ProjectWord } from "../../shared/answers.js" */
/** @import { Context, Option } from "../columns.js" */
/** @import { Row } from "./entries.js" */
/**
 * @typedef {object} Listeners
 * @property {(member: Member, value: string | string[] | null) => void} onpick Null leaves it open.
 * @property {() => void} onleave
 * @property {(advice: string) => void} onadvice
 */

const [OPEN, ALSO] = ["?", "+"];
const LEAVE_OPEN = { value: "", name: "leave open", note: "guess each use" };

/** @param {Row} row */
export const tagsOf = ({ upos }) => [upos ?? []].flat();

export class Cells {
  /** @type {Inventory} */
  inventory = { features: [] };
  /** @type {Row | undefined} */
  #row;

  /** @param {Member[]} members @param {Listeners} listeners */
  constructor(members, { onpick, onleave, onadvice }) {
    this.pickers = widgetsOf(members).map((widget) => {
      const member = /** @type {Member} */ (widget.column);
      const isTag = member === "upos";
      const extra = isTag
        ? button("Add a tag", () => this.focus(member, ALSO), {
            title: "For a word with several (+)",
          })
        : button("Leave open", () => [onleave(), onpick(member, null)], {
            title: `If it differs from use to use (${widget.key}, ?, Enter)`,
            "aria-label": `Leave the ${widget.title.toLowerCase()} open`,
          });
      const picker = new Picker(widget, {
        onpick(value) {
          const tags = isTag ? `${value}`.split(" ") : [];
          onpick(member, tags.length > 1 ? tags : `${value}` || null);
        },
        onpoint: () => {},
        onleave,
        extra,
        prefix: "entry-",
      });
      const more = isTag ? `“${ALSO}” first adds a tag.` : `“${OPEN}” leaves it open.`;
      picker.input.addEventListener("focus", () => onadvice(`${widget.advice} ${more}`));
      picker.input.addEventListener("blur", () => onadvice(""));
      return { widget, member, picker };
    });
    const elements = this.pickers.map(({ picker }) => picker.element);
    this.element = html("div", { id: "entry-pickers" }, elements);
  }

  /** @param {Member} member @param {string} [typed] */
  focus(member, typed) {
    if (this.#row) this.pickers.find((each) => each.member === member)?.picker.focus(typed);
  }

  /** @param {Row} row */
  draw(row) {
    this.#row = row;
    const context = contextOf(row, this.inventory);
    for (const { widget, member, picker } of this.pickers) {
      /** @param {string} typed @returns {Option[]} */
      const find = (typed) => {
        if (member === "upos" && typed.startsWith(ALSO))
          return withFurtherTag(tagsOf(row), optionsOf(widget, context, typed.slice(1).trim()));
        const options = optionsOf(widget, context, typed);
        if (member === "upos") return options;
        return typed === OPEN
          ? [LEAVE_OPEN, ...options]
          : typed
            ? options
            : [...options, LEAVE_OPEN];
      };
      const current = row.leftOpen?.includes(member) ? LEAVE_OPEN.value : context.word[member];
      picker.offer(find, current, row.guessed.includes(member));
    }
  }
}

/**
 * The word type as one word, whose likely values are those that its uses have.
 * @param {Row} row @param {Inventory} inventory @returns {Context}
 */
function contextOf(row, inventory) {
  const [tags, lemmas, feats] = [row.cells.upos, row.cells.lemma, row.cells.feats].map(
    (cells = []) => {
      const total = cells.reduce((sum, { count }) => sum + count, 0);
      return cells.map(({ value, count }) => ({ value, probability: count / total }));
    },
  );
  const type = {
    form: row.form,
    upos: tagsOf(row).join(" ") || null,
    lemma: row.lemma,
    feats: row.feats,
  };
  const word = /** @type {ProjectWord} */ (type);
  return {
    words: [word],
    word,
    suggestions: { ...NO_SUGGESTIONS, tags, lemmas, feats },
    inventory,
  };
}

/** @param {string[]} tags @param {Option[]} options */
const withFurtherTag = (tags, options) =>
  options
    .filter(({ value }) => !tags.includes(`${value}`.split(" ")[0]))
    .map((option) => ({
      ...option,
      value: [...tags, option.value].join(" "),
      name: `+ ${option.name}`,
    }));
