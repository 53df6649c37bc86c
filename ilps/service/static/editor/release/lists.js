// What must be registered with UD. Each entry links to a search for its uses.

import { query } from "../../shared/api.js";
import { bdi, hint, html, replace, span, tickBox } from "../../shared/dom.js";
import { grouped } from "../../shared/format.js";
import { addressOf } from "../address.js";
import { refusal } from "../notices.js";

/** @import { Lists, Use } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */

/** @type {[keyof Lists, string][]} */
const TITLES = [
  ["auxiliaries", "Auxiliaries"],
  ["copulas", "Copulas"],
  ["subtypes", "Subtypes of relations"],
  ["features", "Features"],
];

/** @param {View} view @param {HTMLElement} panel */
export async function showLists(view, panel) {
  const { routes, signal } = view;
  const body = html("div");
  const drafts = html("input", { type: "checkbox", checked: view.query.has("drafts") });
  drafts.addEventListener("change", () => {
    view.setQuery({ drafts: drafts.checked || undefined });
    load(drafts.checked);
  });
  const title = html("h2", {}, "To register with UD");
  replace(
    panel,
    html("div", { class: "heading" }, title, tickBox("Count the drafts too", drafts)),
    hint(
      "UD accepts only the auxiliaries, subtypes and features that are registered for the " +
        "language. A rare one may be a slip: click it to see its uses. Those in italics are " +
        "only guessed.",
    ),
    body,
  );

  /** @param {boolean} withDrafts */
  async function load(withDrafts) {
    const path = `${routes.path}/release/lists?${query({ drafts: withDrafts })}`;
    /** @param {Use} use */
    const link = ({ value, count, guessed, pattern }) => {
      const status = withDrafts ? undefined : "checked";
      const href = addressOf(routes.name, "search", { pattern, status });
      const name = value === "_" ? "no lemma" : bdi(value);
      const kind = guessed === count ? "guess" : undefined;
      return html("a", { href, class: kind }, name, " ", span("number", grouped(count)));
    };
    try {
      /** @type {Lists} */
      const lists = await routes.api.ask(path, { signal });
      if (withDrafts === drafts.checked)
        replace(
          body,
          TITLES.map(([name, title]) => list(title, lists[name], link)),
        );
    } catch (error) {
      if (!signal.aborted) replace(body, refusal(error));
    }
  }

  await load(drafts.checked);
}

/** @param {string} title @param {Use[]} uses @param {(use: Use) => Element} link */
function list(title, uses, link) {
  const lines = [...new Set(uses.map(({ tag }) => tag))].map((tag) => {
    const links = uses.filter((use) => use.tag === tag).map(link);
    return html("div", { class: "uses" }, tag && html("b", {}, tag), html("div", {}, links));
  });
  return [
    html("h3", {}, `${title} `, span("quiet", uses.length ? grouped(uses.length) : "none")),
    lines,
  ];
}
