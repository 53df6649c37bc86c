// Errors, with the lines of the input that they point at.

import { button, html, replace } from "../shared/dom.js";
import { selectLine } from "./input.js";
import { remedyButton, reworded } from "../shared/messages.js";

const CONTEXT = 2;
const LONGEST = 300;

export async function showProblem(box, problem, { input, encoding, controls } = {}) {
  if (problem.name === "AbortError") return;
  const { line } = problem;
  const text = line && input && (input.text ?? (await decoded(input.file, encoding)));
  replace(
    box,
    html("p", {}, reworded(problem.message, controls)),
    remedyButton(problem),
    text ? excerpt(text, line) : null,
    line && input?.text ? button(`Go to line ${line}`, () => selectLine(line)) : null,
  );
  box.hidden = false;
  box.scrollIntoView({ block: "nearest" });
}

function excerpt(text, line) {
  const first = Math.max(1, line - CONTEXT);
  const lines = text.split(/\r\n|\r|\n/, line + CONTEXT).slice(first - 1);
  const rows = lines.map((content, at) =>
    html(
      first + at === line ? "mark" : "div",
      {},
      html("span", { class: "number" }, first + at),
      content.length > LONGEST ? `${content.slice(0, LONGEST)}…` : content,
    ),
  );
  return html("div", { class: "excerpt", tabindex: 0 }, rows);
}

/** A file's text, or null where the browser cannot read it, as with a workbook. */
async function decoded(file, encoding) {
  try {
    let bytes = new Uint8Array(await file.arrayBuffer());
    const startsWith = (...marks) => marks.every((mark, at) => bytes[at] === mark);
    if (startsWith(0x1f, 0x8b)) {
      const unpacked = file.stream().pipeThrough(new DecompressionStream("gzip"));
      bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
    }
    const marked = startsWith(0xff, 0xfe) ? "utf-16le" : startsWith(0xfe, 0xff) && "utf-16be";
    const text = new TextDecoder(marked || encoding).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}
