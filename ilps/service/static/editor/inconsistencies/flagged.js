// The sentences that someone has flagged, with their notes.

import { bdi, button, hint, html, replace, span } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { PAGE, pager, passageItem } from "../passages.js";

/** @import { View } from "../view.js" */

const MOST = 1000; // in one answer of the service

/** @param {View} view @param {HTMLElement} element */
export async function showFlagged(view, element) {
  const { total, sentences } = await view.routes.sentences({ only: "flagged", limit: MOST });
  const places = sentences.map(({ id }) => ({ sentence: id, words: [] }));
  /** @param {number} at */
  const open = (at) => view.goThrough("Flagged sentences", places, at);

  /** @param {number} offset */
  function draw(offset) {
    const items = sentences.slice(offset, offset + PAGE).map((sentence, at) =>
      passageItem(sentence, {
        href: view.addressOf(places[offset + at]),
        open: () => open(offset + at),
        words: html("p", { class: "words", dir: "auto" }, sentence.text),
        beside: sentence.note ? bdi(sentence.note) : span("quiet", "No note"),
      }),
    );
    replace(
      element,
      html(
        "div",
        { class: "heading" },
        html("h2", {}, total ? counted(total, "flagged sentence") : "No flagged sentences"),
        total > 0
          ? button("Go through them in the editor", () => open(0))
          : hint("Flag a sentence in the editor to come back to it. Its note is shown here."),
      ),
      html("ol", { class: "passages" }, items),
      pager(offset, sentences.length, draw),
    );
  }

  draw(0);
}
