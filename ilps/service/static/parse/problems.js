// Errors, with the lines of the input that they point at.

import { asProblem } from "../shared/api.js";
import { button, byId, html, replace, span } from "../shared/dom.js";
import { selectLine } from "./line-numbers.js";

/** @import { Messages } from "../shared/messages.js" */
/** @import { Input } from "./input.js" */

const CONTEXT = 2;
const LONGEST = 300;

/**
 * In the element with this `id`.
 * @param {string} id
 * @param {unknown} error
 * @param {Messages} messages
 * @param {Input} [input]
 * @param {string} [encoding]
 */
export async function showProblem(id, error, messages, input, encoding) {
  const [box, problem] = [byId(id), asProblem(error)];
  const { line } = problem;
  const text = line && input?.file ? await decoded(input.file, encoding) : input?.text;
  replace(
    box,
    messages.explain(problem),
    line && text ? excerpt(text, line) : null,
    line && input?.text ? button(`Go to line ${line}`, () => selectLine(line)) : null,
  );
  box.hidden = false;
  box.scrollIntoView({ block: "nearest" });
}

/** @param {string} text @param {number} line */
function excerpt(text, line) {
  const first = Math.max(1, line - CONTEXT);
  const lines = text.split(/\r\n|\r|\n/, line + CONTEXT).slice(first - 1);
  const rows = lines.map((content, at) =>
    html(
      first + at === line ? "mark" : "div",
      {},
      span("number", first + at),
      content.length > LONGEST ? `${content.slice(0, LONGEST)}…` : content,
    ),
  );
  return html("div", { class: "excerpt", tabindex: 0 }, rows);
}

/**
 * A file's text, or null where the browser cannot read it, as with a workbook.
 * @param {File} file @param {string} [encoding]
 */
async function decoded(file, encoding) {
  try {
    let bytes = new Uint8Array(await file.arrayBuffer());
    /** @param {...number} marks */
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
