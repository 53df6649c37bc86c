// The project beside the sentence: its progress, its learning, and lists of its sentences.

import { button, byId, html, replace } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { editChart } from "./chart.js";

const PAGE = 6;
const STAGES = { quick: "Learning…", tuning: "Tuning…" };
const POLL_MILLISECONDS = { quick: 500, tuning: 1500, failed: 5000 };
const LISTS = { next: "Up next", checked: "Checked", all: "All" };

export class Sidebar {
  #list = "next";
  #offset = 0;
  #timer;
  #round = 0;

  /** `upcoming` gives the next drafts. `onlearnt` is told whenever drafts may have changed. */
  constructor({ upcoming, onopen, onlearnt }) {
    Object.assign(this, { upcoming, onopen, onlearnt });
    const turn = (list, offset) => {
      [this.#list, this.#offset] = [list, offset];
      this.refresh();
    };
    const tab = ([list, name]) => button(name, () => turn(list, 0), { "data-list": list });
    replace(byId("queue-tabs"), Object.entries(LISTS).map(tab));
    byId("queue-back").addEventListener("click", () => turn(this.#list, this.#offset - PAGE));
    byId("queue-more").addEventListener("click", () => turn(this.#list, this.#offset + PAGE));
  }

  /** For another project, or for none. */
  watch(routes, summary) {
    [this.routes, this.summary, this.#list, this.#offset] = [routes, summary, "next", 0];
    this.#round++;
    clearTimeout(this.#timer);
  }

  /** It goes on asking for as long as the project learns. */
  async refresh() {
    clearTimeout(this.#timer);
    if (!this.routes) return;
    const [round, was] = [++this.#round, this.summary];
    const answers = await Promise.all([this.routes.summary(), this.#sentences()]).catch(() => null);
    if (round !== this.#round) return;
    if (answers) {
      this.summary = answers[0];
      this.#drawSummary();
      this.#drawList(answers[1]);
      const { learning, checked } = this.summary;
      if (was.learning || learning || was.checked !== checked) this.onlearnt();
    }
    const hasFailed = !answers || (this.summary.learning && this.summary.learning_error);
    const wait = POLL_MILLISECONDS[hasFailed ? "failed" : this.summary.stage];
    if (wait) this.#timer = setTimeout(() => this.refresh(), wait);
  }

  async #sentences() {
    const [offset, limit] = [this.#offset, PAGE + 1];
    if (this.#list === "next") return (await this.upcoming(offset + limit)).slice(offset);
    const status = this.#list === "checked" ? "checked" : undefined;
    return (await this.routes.sentences({ status, offset, limit })).sentences;
  }

  #drawSummary() {
    const { checked, sentences, stage, recent, learning_error: error } = this.summary;
    const [done, total] = [checked, sentences].map((count) => count.toLocaleString("en"));
    byId("progress-title").textContent = `${done} of ${total} checked`;
    byId("total").textContent = total;
    Object.assign(byId("share-checked"), { max: sentences, value: checked });
    const state = STAGES[stage] ?? (checked ? "All learnt" : "");
    if (byId("learning").textContent !== state) byId("learning").textContent = state;
    byId("learning").classList.toggle("busy", Boolean(stage));
    Object.assign(byId("learning-error"), { textContent: error, hidden: !error });
    this.#update("chart", recent, () => editChart(recent, this.onopen));
  }

  #drawList(sentences) {
    const item = ({ number, text, status, confidence }) =>
      html(
        "li",
        {},
        button(
          [
            html("span", { class: "number" }, number),
            html("bdi", {}, text),
            html("span", { class: "odds" }, status === "checked" ? "✓" : percent(confidence)),
          ],
          () => this.onopen(number),
        ),
      );
    const empty = html(
      "li",
      { class: "hint" },
      this.#list === "next" ? "No other drafts." : "None yet.",
    );
    this.#update("queue", [this.#list, sentences], () =>
      sentences.length ? sentences.slice(0, PAGE).map(item) : empty,
    );
    for (const tab of byId("queue-tabs").children)
      tab.ariaPressed = tab.dataset.list === this.#list;
    byId("queue-back").hidden = !this.#offset;
    byId("queue-more").hidden = sentences.length <= PAGE;
  }

  /** Drawing the same again would take away the focus, or a click. */
  #update(id, data, draw) {
    const [element, drawn] = [byId(id), JSON.stringify(data)];
    if (element.drawn !== drawn) replace(element, draw());
    element.drawn = drawn;
  }
}
