// What a rewrite would change, with a tick for each match.

import { bdi, button, hint, html, span } from "../../shared/dom.js";
import { counted, grouped } from "../../shared/format.js";
import { cellText, columnName, pager } from "../passages.js";
import { matches, matchItem } from "./matches.js";

/** @import { Rewrite, RewrittenMatch } from "../../shared/answers.js" */
/** @import { Search } from "./search.js" */

const MOST_LISTED = 20;

/**
 * The ticks are kept in `search.ticked`, so that they outlast turning the pages.
 * @param {Search} search @param {Rewrite} preview
 */
export function drawPreview(search, preview) {
  const { ticked, offered } = search;
  const apply = button("", () => search.apply(), { class: "primary" });
  const all = html("input", { type: "checkbox" });
  const boxes = new Map(preview.matches.map(({ id }) => [id, html("input", { type: "checkbox" })]));

  /** @param {string[]} ids @param {boolean} isTicked */
  function tick(ids, isTicked) {
    for (const id of ids) ticked[isTicked ? "add" : "delete"](id);
    for (const [id, box] of boxes) box.checked = ticked.has(id);
    all.checked = ticked.size > 0 && ticked.size === offered.length;
    all.indeterminate = ticked.size > 0 && !all.checked;
    apply.textContent = `Change ${matches(ticked.size)}`;
    apply.disabled = !ticked.size;
  }

  all.addEventListener("change", () => tick(offered, all.checked));
  const items = preview.matches.map((match) => {
    const box = /** @type {HTMLInputElement} */ (boxes.get(match.id));
    box.ariaLabel = `Change this match in sentence ${match.number}`;
    box.disabled = Boolean(match.skipped);
    box.addEventListener("change", () => tick([match.id], box.checked));
    return matchItem(search, match, { before: box, beside: changesOf(match) });
  });
  tick([], true);
  const { length } = preview.skipped;
  const { group, value, offset } = search.state;
  return html(
    "section",
    { class: "panel", id: "preview" },
    html(
      "div",
      { class: "heading" },
      html(
        "h2",
        { role: "status" },
        preview.total ? "Untick what should stay as it is" : "No match",
        value && [` (${group} = `, bdi(value), ")"],
      ),
      html("label", { class: "check" }, all, ` All ${grouped(offered.length)}`),
      apply,
      button("Cancel", () => search.show({})),
    ),
    hint([
      "The new values count as yours, so later drafts keep them. Drafts stay drafts. ",
      length > 0 && `${matches(length)} cannot be changed, and will be skipped.`,
    ]),
    html("ol", { class: "passages" }, items),
    pager(offset, preview.total, (offset) => search.preview(offset)),
  );
}

/** @param {RewrittenMatch} match */
function changesOf(match) {
  if (match.skipped) return span("reason", `Skipped. ${match.skipped}`);
  if (!match.changes.length) return span("quiet", "It is so already.");
  return match.changes.map(({ word, column, old, new: now }) =>
    html(
      "p",
      {},
      bdi(match.forms[word - 1]),
      span("quiet", `, ${columnName(column)}: `),
      html("del", {}, cellText(match, column, old)),
      " → ",
      html("ins", {}, cellText(match, column, now)),
    ),
  );
}

/**
 * What a rewrite has done. There is no answer if only that was lost.
 * @param {Rewrite | undefined} answer
 */
export function describeRewrite(answer) {
  if (!answer) return "The rewrite is stored. ";
  const { changed, skipped } = answer;
  const reasons = skipped
    .slice(0, MOST_LISTED)
    .map(({ number, reason }) => html("li", {}, `Sentence ${number}: ${reason}`));
  return [
    changed ? `Changed ${counted(changed, "sentence")}. ` : "Nothing needed changing. ",
    "Below is what the search finds now. ",
    skipped.length > 0 && [`Skipped ${matches(skipped.length)}.`, html("ul", {}, reasons)],
  ];
}
