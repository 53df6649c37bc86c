// The view "Inconsistencies": checked cells that are worth a second look, and flagged sentences.

import { query } from "../../shared/api.js";
import { button, hint, html, replace, span } from "../../shared/dom.js";
import { counted, grouped, percent } from "../../shared/format.js";
import { refusal } from "../notices.js";
import { cellText, columnName, PAGE, pager, passageItem, wordsOf } from "../passages.js";
import { showFlagged } from "./flagged.js";

/** @import { Inconsistency, InconsistencyPage } from "../../shared/answers.js" */
/** @import { Child } from "../../shared/elements.js" */
/** @import { View } from "../view.js" */

const MOST = 1000; // in one answer of the service

/** @param {View} view */
export async function showInconsistencies(view) {
  const { routes, signal } = view;
  const [flagged, list] = ["flagged", "inconsistencies"].map((id) =>
    html("section", { class: "panel", id }),
  );
  replace(view.element, flagged, list);
  let offset = Number(view.query.get("offset")) || 0;

  /** @type {(model: boolean) => Promise<InconsistencyPage>} */
  const ask = (model) =>
    routes.api.ask(`${routes.path}/inconsistencies?${query({ model, limit: MOST })}`, { signal });

  /** @param {InconsistencyPage} page @param {Child} progress */
  function draw(page, progress) {
    const found = page.inconsistencies;
    const places = found.map(({ sentence, word }) => ({ sentence, words: [word] }));
    /** @param {number} at */
    const open = (at) => view.goThrough("Inconsistencies", places, at);
    /** @param {number} to */
    const turn = (to) => {
      offset = to;
      view.setQuery({ offset: to || undefined });
      draw(page, progress);
      list.scrollIntoView();
    };
    const first = offset < found.length ? offset : 0;
    const items = found.slice(first, first + PAGE).map((each, at) =>
      passageItem(each, {
        href: view.addressOf(places[first + at]),
        open: () => open(first + at),
        words: wordsOf(each, new Map([[each.word, ""]])),
        beside: evidence(each),
      }),
    );
    replace(
      list,
      html(
        "div",
        { class: "heading" },
        html("h2", {}, title(page)),
        found.length > 0 && button("Go through them in the editor", () => open(0)),
      ),
      hint(
        "These checked words differ from the same word elsewhere, or from what ilps would say " +
          "if it had not learnt their sentence. The likeliest slips come first. Many of the " +
          "others are right as they are.",
      ),
      progress,
      html("ol", { class: "passages" }, items),
      pager(first, found.length, turn),
    );
  }

  /** The words' like are compared at once, while the models may take a minute. */
  async function load() {
    const quick = await ask(false);
    const waiting = "Asking the models too, which can take a minute. The list will then change.";
    draw(quick, html("p", { class: "waiting", role: "status" }, waiting));
    const whole = await ask(true).catch((error) => draw(quick, !signal.aborted && refusal(error)));
    if (!whole) return;
    draw(whole, !whole.model && hint("The models join in once ten sentences are checked."));
  }

  await Promise.all([showFlagged(view, flagged), load()]).catch((error) => {
    if (!signal.aborted) throw error;
  });
}

/** @param {InconsistencyPage} page */
function title({ total, checked }) {
  if (!checked) return "No sentence is checked yet";
  const found =
    total === 1 ? "1 inconsistency" : `${total ? grouped(total) : "No"} inconsistencies`;
  return `${found} in ${counted(checked, "checked sentence")}`;
}

/** @param {Inconsistency} cell */
function evidence(cell) {
  const { column, value, other, agreeing, differing, probability } = cell;
  const uses = counted(agreeing + differing, column === "upos" ? "other use" : "like use");
  const reasons = [
    differing > 0 && `${agreeing ? `${grouped(differing)} of ` : ""}${uses} of this word`,
    probability !== null && `the model, at ${percent(Math.min(probability, 0.99))}`,
  ];
  return [
    html(
      "p",
      {},
      span("quiet", `Its ${columnName(column)} ${column === "feats" ? "are" : "is"} `),
      cellText(cell, column, value),
      span("quiet", ". Perhaps "),
      html("b", {}, cellText(cell, column, other)),
      span("quiet", "?"),
    ),
    hint(`Going by ${reasons.filter(Boolean).join(", and by ")}.`),
  ];
}
