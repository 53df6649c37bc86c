// The project beside the sentence: its progress, its learning, and lists of its sentences.

import { bdi, button, byId, html, replace, span, update } from "../shared/dom.js";
import { counted, grouped, percent } from "../shared/format.js";
import { addressOf } from "./address.js";
import { editChart } from "./chart.js";

/** @import { ProjectSentence, ProjectSummary } from "../shared/answers.js" */
/** @import { Editor } from "./editor.js" */

const PAGE = 6;
const STAGES = { quick: "Learning…", tuning: "Tuning…" };
const POLL_MILLISECONDS = { quick: 500, tuning: 1500, failed: 5000 };
const LISTS = { next: "Up next", checked: "Checked", all: "All" };

export class Sidebar {
  #list = "next";
  #offset = 0;
  #timer = 0;
  #round = 0;
  #editor;

  /** @param {Editor} editor @param {ProjectSummary} summary */
  constructor(editor, summary) {
    this.#editor = editor;
    this.summary = summary;
    const tabs = Object.entries(LISTS).map(([list, name]) =>
      button(name, () => this.#turn(list, 0), { "data-list": list }),
    );
    replace(byId("queue-tabs"), tabs);
    byId("open-lexicon").setAttribute("href", addressOf(summary.name, "lexicon"));
    // What is there was drawn for the project that was open before.
    for (const id of ["chart", "queue"]) update(byId(id), null, () => null);
    for (const [id, step] of Object.entries({ "queue-back": -PAGE, "queue-more": PAGE })) {
      const turn = () => this.#turn(this.#list, this.#offset + step);
      byId(id).addEventListener("click", turn, { signal: editor.signal });
    }
  }

  /** @param {string} list @param {number} offset */
  #turn(list, offset) {
    [this.#list, this.#offset] = [list, offset];
    this.refresh();
  }

  /** It goes on asking for as long as the project learns. */
  async refresh() {
    const { routes, newer, signal } = this.#editor;
    clearTimeout(this.#timer);
    if (signal.aborted) return;
    const [round, was] = [++this.#round, this.summary];
    const answers = await Promise.all([routes.summary(), this.#sentences()]).catch(() => null);
    if (round !== this.#round || signal.aborted) return;
    if (answers) {
      this.summary = answers[0];
      if (this.#editor.isOutdated) return this.#editor.reopen();
      this.#drawSummary();
      this.#drawList(answers[1]);
      const { learning, checked } = this.summary;
      if (was.learning || learning || was.checked !== checked) newer.lookFor();
    }
    const hasFailed = !answers || (this.summary.learning && this.summary.learning_error);
    const state = hasFailed ? "failed" : this.summary.stage;
    if (state) this.#timer = setTimeout(() => this.refresh(), POLL_MILLISECONDS[state]);
  }

  async #sentences() {
    const { routes, queue, session } = this.#editor;
    const [offset, limit] = [this.#offset, PAGE + 1];
    if (this.#list === "next")
      return (await queue.upcoming(offset + limit, session.saved)).slice(offset);
    const status = this.#list === "checked" ? "checked" : undefined;
    return (await routes.sentences({ status, offset, limit })).sentences;
  }

  #drawSummary() {
    const { checked, sentences, conflicts, stage, recent, learning_error: error } = this.summary;
    const [done, total] = [checked, sentences].map(grouped);
    byId("progress-title").textContent = `${done} of ${total} checked`;
    byId("total").textContent = total;
    byId("first-step").hidden = checked + this.summary.entries > 0;
    Object.assign(byId("share-checked"), { max: sentences, value: checked });
    byId("conflicts").textContent = `${counted(conflicts, "conflict")} to settle…`;
    byId("conflicts").hidden = !conflicts;
    const partly = this.summary.partly_checked;
    byId("partly-checked").textContent = `${grouped(partly)} of them with unchecked guesses…`;
    byId("partly-checked").hidden = !partly;
    const state = stage ? STAGES[stage] : checked ? "All learnt" : "";
    update(byId("learning"), state, () => state);
    byId("learning").classList.toggle("busy", Boolean(stage));
    Object.assign(byId("learning-error"), { textContent: error, hidden: !error });
    const titles = this.#editor.widgets.map(({ title }) => title.toLowerCase());
    update(byId("chart"), recent, () =>
      editChart(recent, titles, (number) => this.#editor.open(number)),
    );
  }

  /** @param {ProjectSentence[]} sentences */
  #drawList(sentences) {
    const items = sentences
      .slice(0, PAGE)
      .map(({ id, number, text, status, confidence, conflicts, flagged }) => {
        const odds = status === "checked" ? "✓" : percent(confidence);
        const mark = conflicts.length > 0 && span("badge conflict", "conflict");
        const label = [
          span("number", number),
          bdi(text),
          flagged && span("flag", "⚑"),
          mark,
          span("odds", odds),
        ];
        const open = button(label, () => this.#editor.open(id));
        return html("li", {}, open);
      });
    const none = this.#list === "next" ? "No other drafts." : "None yet.";
    update(byId("queue"), [none, sentences], () =>
      items.length ? items : html("li", { class: "hint" }, none),
    );
    for (const tab of byId("queue-tabs").querySelectorAll("button")) {
      tab.ariaPressed = `${tab.dataset.list === this.#list}`;
    }
    byId("queue-back").hidden = !this.#offset;
    byId("queue-more").hidden = sentences.length <= PAGE;
  }
}
