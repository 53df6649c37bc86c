// The view "Search": what was asked for, and the requests that answer it.

import { asProblem, hasStatus, posting, query } from "../../shared/api.js";
import { button, hint, html, replace } from "../../shared/dom.js";
import { refusal } from "../notices.js";
import { PAGE } from "../passages.js";
import { SearchForm } from "./form.js";
import { drawMatches, placeOf } from "./matches.js";
import { describeRewrite, drawPreview } from "./rewrite.js";

/** @import { Rewrite, SearchPage } from "../../shared/answers.js" */
/** @import { Child } from "../../shared/elements.js" */
/** @import { Direction } from "../undo-stack.js" */
/** @import { View } from "../view.js" */
/** @import { Fields } from "./form.js" */
/** @typedef {Fields & { value: string, offset: number }} State `value` is that of one group. */

// The editor's list of places must fit into the tab's storage.
const MOST_PLACES = 10_000;

/** @param {View} view */
export const showSearch = (view) => new Search(view).start();

export class Search {
  /** The ids of the matches that a preview offers, and of those among them that are ticked. */
  offered = /** @type {string[]} */ ([]);
  ticked = /** @type {Set<string>} */ (new Set());
  #form = new SearchForm(
    () => this.#submit(),
    () => this.#submit(true),
  );
  #message = html("div", { id: "search-message" });
  #results = html("div", { id: "search-results" });
  #asking = new AbortController();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    const [pattern, status, group, commands, value, offset] =
      "pattern status group commands value offset".split(" ").map((n) => view.query.get(n) ?? "");
    /** @type {State} */
    this.state = { pattern, status, group, commands, value, offset: Number(offset) || 0 };
  }

  start() {
    this.#form.fill(this.state);
    replace(this.view.element, this.#form.element, this.#message, this.#results);
    this.#form.pattern.focus();
    return this.state.pattern && this.show({ offset: this.state.offset });
  }

  /** @param {Partial<State>} changes */
  async show(changes) {
    this.#keep({ offset: 0, ...changes });
    /** @type {SearchPage | undefined} */
    const page = await this.#ask(`search?${query({ ...this.#limits, ...this.#page })}`);
    if (!page) return;
    if (!page.matches.length && page.total) return void (await this.show({}));
    this.#form.offerKeys(Object.keys(page.matches[0]?.nodes ?? {}));
    replace(this.#results, drawMatches(this, page));
  }

  /** @param {number} [offset] Without one, the preview begins anew, with all matches ticked. */
  async preview(offset) {
    this.#keep({ offset: offset ?? 0 });
    const request = posting({ ...this.#limits, commands: this.state.commands });
    /** @type {Rewrite | undefined} */
    const preview = await this.#ask(`rewrite?${query({ dry_run: true, ...this.#page })}`, request);
    if (!preview) return;
    if (offset === undefined) [this.offered, this.ticked] = [preview.ids, new Set(preview.ids)];
    replace(this.#results, drawPreview(this, preview));
  }

  async apply() {
    const { commands } = this.state;
    const request = posting({ ...this.#limits, commands, matches: [...this.ticked] });
    await this.#change(async () => {
      /** @type {Rewrite | undefined} */
      const answer = await this.view.act(this.view.routes.write("rewrite", request), "the rewrite");
      return [describeRewrite(answer), answer?.edit !== null && this.#stepButton("undo")];
    });
  }

  /** @param {string} [id] The match to begin with. */
  async goThrough(id) {
    /** @type {SearchPage | undefined} */
    const page = await this.#ask(`search?${query({ ...this.#limits, limit: 1, ids: true })}`);
    if (!page?.total) return page && this.show({});
    const isSame = (/** @type {string} */ each) =>
      id && JSON.stringify(placeOf(each)) === JSON.stringify(placeOf(id));
    const at = Math.max(0, page.ids.findIndex(isSame));
    const first = at - (at % MOST_PLACES);
    const places = page.ids.slice(first, first + MOST_PLACES).map(placeOf);
    this.view.goThrough(`Matches of ${this.state.pattern}`, places, at - first);
  }

  /** A group stays chosen for a rewrite, as long as the search is the same. */
  #submit(isRewrite = false) {
    const { state } = this;
    const fields = this.#form.read();
    const isSame = fields.pattern === state.pattern && fields.group === state.group;
    this.#keep({ ...fields, value: isRewrite && isSame ? state.value : "", offset: 0 }, !isSame);
    return isRewrite ? this.preview() : this.show({});
  }

  /** @param {Partial<State>} changes */
  #keep(changes, isStep = false) {
    this.state = { ...this.state, ...changes };
    const given = Object.entries(this.state).filter(([, value]) => value);
    this.view.setQuery(Object.fromEntries(given), { isStep });
  }

  get #limits() {
    const { pattern, status, group, value } = this.state;
    const given = Object.entries({ status, group, value }).filter(([, each]) => each);
    return { pattern, ...Object.fromEntries(given) };
  }

  get #page() {
    return { offset: this.state.offset, limit: PAGE };
  }

  /**
   * A new request stops the last, also in the service. It gives nothing if it fails or is stopped.
   * @template T @param {string} path @param {object} [request] @returns {Promise<T | undefined>}
   */
  async #ask(path, request) {
    const { routes } = this.view;
    this.#asking.abort();
    const asking = new AbortController();
    const signal = AbortSignal.any([asking.signal, this.view.signal]);
    [this.#asking, this.#results.ariaBusy] = [asking, "true"];
    replace(this.#message, hint(["Searching… ", button("Stop", () => asking.abort())]));
    try {
      const answer = await routes.api.ask(`${routes.path}/${path}`, { ...request, signal });
      replace(this.#message);
      if (this.view.element.getBoundingClientRect().top < 0) scrollTo(0, 0);
      return /** @type {T} */ (answer);
    } catch (error) {
      if (this.#asking !== asking) return;
      replace(this.#results);
      replace(this.#message, !signal.aborted && refusal(error));
      if (!signal.aborted) this.#form.pointAt(asProblem(error).message);
    } finally {
      if (this.#asking === asking) this.#results.ariaBusy = null;
    }
  }

  /** @param {Direction} direction */
  #stepButton(direction) {
    const [verb, done, back] = /** @type {const} */ ({
      undo: ["Undo", "Undid", "redo"],
      redo: ["Redo", "Redid", "undo"],
    })[direction];
    /** @type {() => Promise<Child>} */
    const step = async () => {
      await this.view.step(direction);
      return [`${done} the rewrite. `, this.#stepButton(back)];
    };
    return button(verb, () => this.#change(step));
  }

  /**
   * Change the project, show the matches as they then are, and say what was done.
   * @param {() => Promise<Child>} work
   */
  async #change(work) {
    const { element } = this.view;
    element.inert = true;
    try {
      const outcome = await work();
      await this.show({});
      replace(this.#message, html("div", { class: "done", role: "status" }, outcome));
    } catch (error) {
      // The ticks stay, unless the matches have changed.
      if (hasStatus(error, 409) && element.querySelector("#preview")) await this.#previewAgain();
      replace(this.#message, refusal(error));
    } finally {
      element.inert = false;
      scrollTo(0, 0);
    }
  }

  /** Only the matches that were ticked, and are still the same, stay ticked. */
  async #previewAgain() {
    const before = this.ticked;
    await this.preview();
    this.ticked = new Set(this.offered.filter((id) => before.has(id)));
    await this.preview(0);
  }
}
