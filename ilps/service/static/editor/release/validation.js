// The validator's findings, each of which opens its word in the editor.

import { bdi, button, hint, html, replace, span } from "../../shared/dom.js";
import { counted, grouped } from "../../shared/format.js";
import { refusal } from "../notices.js";

/** @import { FailedTest, Finding, Validation } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */

const KINDS = { error: "error", unregistered: "not registered", warning: "warning" };
const CONTEXT = 4; // words on either side

/** @param {View} view @param {HTMLElement} panel */
export async function showValidation(view, panel) {
  const { routes, signal } = view;
  const waiting = html("p", { class: "hint", role: "status" }, "Validating the checked sentences…");
  replace(panel, html("h2", {}, "Validation"), waiting);
  /** @type {Validation} */
  let result;
  try {
    result = await routes.api.ask(`${routes.path}/release/validation`, { signal });
  } catch (error) {
    const again = button("Try again", () => showValidation(view, panel));
    return signal.aborted || waiting.replaceWith(refusal(error), again);
  }
  if (!waiting.isConnected) return; // a later run has taken its place
  const { note, sentences, errors, tests } = result;
  if (!sentences) return waiting.replaceWith(hint("There is nothing to validate yet."));
  const verdict = errors ? counted(errors, "error") : "No errors";
  replace(
    panel,
    html("h2", {}, `Validation: ${verdict.toLowerCase()} at levels 1 to 3`),
    hint(note.replaceAll("`validate`", "“validate”")),
    tests.some(({ kind }) => kind === "unregistered") &&
      hint(
        "Levels 4 and 5 compare your words with the lists that UD keeps for the language. What " +
          "is “not registered” is a slip to correct, or an entry to add to those lists.",
      ),
    tests.map((test, at) => testItem(view, test, at === 0 && errors > 0)),
  );
}

/** @param {View} view @param {FailedTest} test @param {boolean} open */
function testItem(view, { test, kind, total, findings }, open) {
  const placed = findings.filter(({ sentence }) => sentence);
  const places = placed.map(({ sentence, words }) => ({ sentence: `${sentence}`, words }));
  /** @param {Finding} finding */
  const link = (finding) => {
    const at = placed.indexOf(finding);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      view.goThrough(test, places, at);
    };
    return html("a", { href: view.addressOf(places[at]), onclick }, `Sentence ${finding.number}`);
  };
  const items = findings.map((finding) =>
    html(
      "li",
      {},
      html("div", { class: "place" }, finding.sentence ? link(finding) : "The treebank"),
      html("div", { class: "passage" }, excerpt(finding), hint(finding.message)),
    ),
  );
  const badge = html("span", { class: "badge", "data-kind": kind }, KINDS[kind]);
  return html(
    "details",
    { open },
    html("summary", {}, badge, ` ${test} `, span("quiet", grouped(total))),
    html("ol", { class: "passages" }, items),
    total > findings.length && hint(`These are the first ${findings.length}.`),
  );
}

/** @param {Finding} finding */
function excerpt({ forms, words }) {
  const first = Math.max(0, (words[0] ?? 1) - 1 - CONTEXT);
  const shown = forms.slice(first, first + 2 * CONTEXT + 1).map((form, at) => {
    return [words.includes(first + at + 1) ? html("mark", {}, form) : form, " "];
  });
  return bdi([first > 0 && "… ", shown, first + shown.length < forms.length && "…"], "context");
}
