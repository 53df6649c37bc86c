// One page of the lexicon. A change shows at once, and is sent after those before it.

import { posting, query } from "../../shared/api.js";
import { PAGE } from "../passages.js";

/** @import { LexiconEntry, LexiconPage, Member } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */
/** @typedef {Partial<Pick<LexiconEntry, Member>>} Values Null unsets a member. */
/** @typedef {LexiconEntry & { leftOpen?: Member[] }} Row What is `leftOpen` is not confirmed. */

/** @type {Member[]} */
const MEMBERS = ["upos", "lemma", "feats"];
const USES = 4;
const REFRESH_MILLISECONDS = { saved: 300, learning: 2000 };

/** @param {Row} row */
export const keyOf = ({ form, gloss }) => `${form}\t${gloss ?? ""}`;

export class Entries {
  /** @type {Omit<LexiconPage, "entries">} */
  totals = { total: 0, words: 0, covered: 0, disputed: 0 };
  /** @type {Row[]} */
  rows = [];
  /** @type {Row | undefined} No new guess changes it, so that the user confirms what they saw. */
  held;
  unsaved = 0;
  /** @type {Promise<unknown>} Resolves once all is sent. */
  sent = Promise.resolve();
  #round = 0;
  #failures = 0;
  #timer = 0;

  /** @param {View} view @param {() => void} onchange @param {(error: unknown) => void} onfailure */
  constructor(view, onchange, onfailure) {
    this.view = view;
    this.onchange = onchange;
    this.onfailure = onfailure;
    this.members = MEMBERS.filter((member) => view.editor.columns.includes(member));
    this.filter = {
      only: view.query.get("only") ?? "",
      find: view.query.get("find") ?? "",
      offset: Number(view.query.get("offset")) || 0,
    };
  }

  /** @param {Row} row */
  hasEntry = (row) => this.members.some((member) => !row.guessed.includes(member));

  /** The offset of the next page. Rows that have since left the filter no longer count. */
  get next() {
    const { only, offset } = this.filter;
    const stays = { open: false, set: true }[only];
    return offset + this.rows.filter((row) => stays !== !this.hasEntry(row)).length;
  }

  /** @param {Partial<Entries["filter"]>} filter */
  async load(filter = {}) {
    this.filter = { ...this.filter, ...filter };
    this.view.setQuery(this.#options);
    const wanted = this.filter;
    await this.sent;
    const page = await this.#ask();
    if (wanted !== this.filter) return;
    this.#round++;
    ({ entries: this.rows, ...this.totals } = page);
    this.#refreshLater();
  }

  get #options() {
    return Object.fromEntries(Object.entries(this.filter).filter(([, value]) => value));
  }

  /** @returns {Promise<LexiconPage>} */
  #ask() {
    const { routes, signal } = this.view;
    const options = query({ ...this.#options, limit: PAGE, uses: USES });
    return routes.api.ask(`${routes.path}/lexicon?${options}`, { signal });
  }

  /** The rows keep their places, and take the newest guesses and disagreements. */
  async #refresh() {
    const round = this.#round;
    const { entries, ...totals } = await this.#ask();
    if (round !== this.#round) return;
    this.totals = { ...totals, total: this.totals.total };
    const fresh = new Map(entries.map((entry) => [keyOf(entry), entry]));
    for (const row of this.rows) {
      const seen = row === this.held ? row.guessed.map((member) => [member, row[member]]) : [];
      Object.assign(row, fresh.get(keyOf(row)), Object.fromEntries(seen));
    }
    this.onchange();
  }

  /** @param {number} [delay] */
  #refreshLater(delay) {
    const { editor, signal } = this.view;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      if (signal.aborted || this.unsaved) return;
      const { learning } = editor.sidebar.summary;
      await this.#refresh().catch(() => {}); // only guesses are missed, and a save would say why
      if (learning) this.#refreshLater();
    }, delay ?? REFRESH_MILLISECONDS.learning);
  }

  /**
   * With `isShared`, it is the entry of the form alone that changes.
   * @param {Row} row @param {Values} values
   */
  set(row, values, isShared = false) {
    const own = (/** @type {Member} */ member) =>
      row.guessed.includes(member) || row.shared.includes(member) !== isShared ? null : row[member];
    const changed = this.members.filter(
      (member) => member in values && `${values[member]}` !== `${own(member)}`,
    );
    if (!changed.length) return this.onchange();
    this.totals.covered -= this.hasEntry(row) ? row.count : 0;
    for (const member of changed) {
      const value = values[member];
      Object.assign(row, { [member]: value ?? row.cells[member][0]?.value ?? null });
      row.shared = row.shared.filter((each) => each !== member);
      row.guessed = row.guessed.filter((each) => each !== member).concat(value ? [] : member);
    }
    this.totals.covered += this.hasEntry(row) ? row.count : 0;
    const named = Object.fromEntries(changed.map((member) => [member, values[member]]));
    this.#send({ form: row.form, gloss: isShared ? null : row.gloss, ...named });
  }

  /** @param {Values & { form: string, gloss: string | null }} entry */
  #send(entry) {
    const { view } = this;
    const write = view.routes.write("lexicon", { ...posting({ entries: [entry] }), method: "PUT" });
    const failures = this.#failures;
    this.#round++;
    this.unsaved++;
    this.sent = this.sent.then(async () => {
      try {
        // What was to follow a failure is given up with it, and the list shows what is stored.
        if (failures === this.#failures) await view.act(write, `the entry “${entry.form}”`);
      } catch (error) {
        this.#failures++;
        this.onfailure(error);
      }
      this.unsaved--;
      this.#refreshLater(REFRESH_MILLISECONDS.saved);
      this.onchange();
    });
    this.onchange();
  }
}
