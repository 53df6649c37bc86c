// What an import would change.

import { bdi, hint, html, span } from "../shared/dom.js";
import { counted, grouped, listed } from "../shared/format.js";
import { warningList } from "./notices.js";
import { Versions } from "./versions.js";

/** @import { ImportChange, ImportReport } from "../shared/answers.js" */

const KINDS = { conflict: "In conflict", changed: "Changed", added: "Added" };

/** @param {ImportReport} report */
export const importCounts = ({ changed, added, conflicts, unchanged }) =>
  `${counted(changed, "sentence")} changed, ${grouped(added)} added, ` +
  `${grouped(conflicts.length)} in conflict, ${grouped(unchanged)} unchanged`;

/** @param {ImportReport} report */
export function drawPreview(report) {
  const { changes, checked, texts, conflicts, warnings } = report;
  const facts = [
    changes.length
      ? "Nothing is stored until you press Import."
      : "This file would change nothing.",
    checked && `${counted(checked, "draft")} would become checked.`,
    texts.length &&
      `It brings ${counted(texts.length, "new text")}: ${listed(
        texts.map((name) => `“${name}”`),
        5,
      )}.`,
    conflicts.length && "In a conflict, the project’s version stays until you choose.",
  ];
  const items = Object.keys(KINDS).flatMap((kind) =>
    changes.filter((change) => change.kind === kind).map(item),
  );
  // The service lists no more than this.
  const isCut = changes.length >= 200;
  return [
    html("p", {}, html("b", {}, `${importCounts(report)}.`), " ", facts.filter(Boolean).join(" ")),
    report.reading && hint(report.reading.description),
    warningList(warnings),
    html("ul", { class: "changes" }, items),
    isCut && hint(`Only the first ${changes.length} are listed.`),
  ];
}

/** @param {ImportChange} change */
function item({ kind, sent_id, checked, old, new: imported }) {
  const versions = new Versions(
    { title: "In the project", conllu: old },
    { title: kind === "conflict" ? "In the file" : "After the import", conllu: imported },
  );
  const status = checked ? "checked" : "draft";
  return html(
    "li",
    {},
    html(
      "p",
      { class: "line" },
      html("b", { "data-kind": kind }, KINDS[kind]),
      span("hint", bdi(sent_id)),
      bdi(versions.text, "text"),
      kind !== "conflict" && html("span", { class: "badge", "data-status": status }, status),
    ),
    kind === "conflict" &&
      !old &&
      hint("It was removed from the project, but the file changes it."),
    versions.table(),
    versions.folded(),
  );
}
