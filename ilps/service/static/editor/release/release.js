// The view "Release": what a treebank of the checked sentences would hold, and its download.

import { Problem, posting, query } from "../../shared/api.js";
import { bdi, button, hint, html, replace, span, table, tickBox } from "../../shared/dom.js";
import { download } from "../../shared/download.js";
import { counted, grouped, listed } from "../../shared/format.js";
import { DetailsForm, MESSAGES } from "./details.js";
import { showLists } from "./lists.js";
import { showValidation } from "./validation.js";

/** @import { ReleaseOverview } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */

/** @param {View} view */
export async function showRelease(view) {
  const { signal, routes } = view;
  const [contents, validation, lists, details] = ["contents", "validation", "lists", "details"].map(
    (id) => html("section", { class: "panel", id: `release-${id}` }),
  );
  const [title, message, body] = [html("h2"), html("div", { role: "status" }), html("div")];
  const [readme, past] = [html("pre"), html("div")];
  const resplit = html("input", { type: "checkbox", onchange: () => inTurn(load) });
  const path = () => `${routes.path}/release?${query({ resplit: resplit.checked })}`;
  const make = button("Download the release", () => inTurn(release), { class: "primary" });
  const form = new DetailsForm(details, (change) => inTurn(() => save(change)));
  replace(
    contents,
    html("div", { class: "heading" }, title, make),
    message,
    body,
    form.choices,
    html("details", {}, html("summary", {}, "Read the README"), readme),
    past,
  );
  replace(
    view.element,
    html("div", { id: "release" }, html("div", {}, contents, validation, lists), details),
  );

  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();
  /**
   * A download must wait for the answer that was typed just before it.
   * @param {() => Promise<unknown>} work
   */
  function inTurn(work) {
    latest = latest
      .then(work)
      .catch((error) => signal.aborted || replace(message, form.refusal(error)));
    return latest;
  }

  async function load() {
    /** @type {ReleaseOverview} */
    const overview = await routes.api.ask(path(), { signal });
    draw(overview);
    return overview;
  }

  /** @param {Record<string, string | boolean>} change */
  async function save(change) {
    const [name] = Object.keys(change);
    try {
      draw(await routes.api.ask(path(), { ...posting(change), method: "PUT" }));
    } catch (error) {
      return form.mark(name, error);
    }
    form.mark(name);
    replace(message);
    if (name === "lang" || name === "guesses") showValidation(view, validation);
  }

  async function release() {
    form.checkSaved();
    // Nothing private may go out by a choice that the form does not show.
    const seen = JSON.stringify(form.stored);
    if (seen !== JSON.stringify((await load()).details))
      throw new Problem("The answers were changed elsewhere. Look at them, and download again.");
    const packed = await (await routes.api.send(path(), { method: "POST" })).blob();
    resplit.checked = false;
    const { folder, missing } = await load();
    download(`${folder}.zip`, packed, "application/zip");
    const lack = missing.length ? " UD cannot take it yet: see what it still needs." : "";
    replace(message, html("p", { class: "done" }, `Downloaded ${folder}.zip.${lack}`));
  }

  /** @param {ReleaseOverview} overview */
  function draw(overview) {
    replace(title, overview.folder ?? "A treebank for Universal Dependencies");
    make.disabled = !overview.sentences;
    form.show(overview);
    replace(
      body,
      sizes(overview),
      MESSAGES.warningList(overview.warnings),
      needs(overview, form),
      heldBack(overview),
      idWords(overview),
    );
    replace(readme, overview.readme);
    replace(past, earlier(overview, resplit));
  }

  showValidation(view, validation);
  await Promise.all([inTurn(load), showLists(view, lists)]);
}

/** @param {ReleaseOverview} overview */
function sizes({ splits }) {
  if (!splits.length) return hint("No sentence is checked yet. A release has only checked ones.");
  const rows = splits.map(({ name, ...size }) => [
    name,
    ...[size.texts, size.sentences, size.words].map(grouped),
  ]);
  return table(["Split", "Texts", "Checked sentences", "Words"], rows);
}

/** @param {ReleaseOverview} overview @param {DetailsForm} form */
function needs({ missing }, form) {
  if (!missing.length) return html("p", { class: "done" }, "The README has all that UD asks for.");
  const items = missing.map(({ what, detail }) =>
    html("li", {}, detail ? button(what, () => form.focus(detail), { class: "link" }) : what),
  );
  return [html("h3", {}, "UD still needs"), html("ul", { id: "release-missing" }, items)];
}

/** @param {ReleaseOverview} overview */
function heldBack({ withheld }) {
  /** @param {string} place @param {string} title */
  const line = (place, title) => {
    const own = withheld.filter((each) => each.place === place);
    const keys = own.map(({ key, count }) => `${key} (${grouped(count)})`);
    return keys.length > 0 && html("p", {}, span("quiet", `${title}: `), bdi(listed(keys, 20)));
  };
  return (
    withheld.length > 0 &&
    html(
      "div",
      { id: "release-withheld" },
      html("h3", {}, "Held back, since it may be private"),
      line("comment", "Of sentences"),
      line("MISC", "Of words"),
    )
  );
}

/** @param {ReleaseOverview} overview */
function idWords({ id_words: words }) {
  return (
    words.length > 0 &&
    html(
      "div",
      { id: "release-id-words" },
      html("h3", {}, "Goes out in ids and in the names of recordings"),
      html("p", {}, bdi(listed(words, 300))),
      hint("If any is a person’s name, hide it below."),
    )
  );
}

/** @param {ReleaseOverview} overview @param {HTMLInputElement} resplit */
function earlier({ releases, splits }, resplit) {
  if (!releases.length) return null;
  const rows = releases.map(({ date, sentences, added, changed, removed }) => [
    date,
    ...[sentences, added, changed, removed].map(grouped),
  ]);
  return html(
    "details",
    { open: splits.length > 1 || resplit.checked },
    html("summary", {}, counted(releases.length, "earlier release")),
    table(["Date", "Sentences", "Added", "Changed", "Removed"], rows.reverse()),
    tickBox("Divide anew", resplit),
    hint("Otherwise each sentence stays in its split, as UD wants."),
  );
}
