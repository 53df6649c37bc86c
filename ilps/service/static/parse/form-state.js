// What the parse form holds. It outlasts a reload, and an example only sets it aside.

import { byId, html } from "../shared/dom.js";
import { currentInput, showInput } from "./input.js";
import { EXAMPLES } from "./examples.js";
import { nameOptionsInForce } from "./options.js";

const KEY = "parse form";
const HINT =
  "Glossed examples, Toolbox text, CoNLL-U, word/TAG pairs, a table or plain text. " +
  "A file may also be FLEx (.flextext), ELAN (.eaf), CLDF, xlsx or gzipped. " +
  "Tab types a tab; Esc and then Tab leaves the text.";
// These belong to one input, and so an example clears them.
const OF_FILE = { format: "", encoding: "", tiers: "" };
const OF_INPUT = ["text", "lang", "profile", "tag-map", "gloss-lang", ...Object.keys(OF_FILE)];
const OTHERS = ["method", "top-k", "skip-bad", "keep", "graphs", "project-name", "project-trees"];
const BLANK = Object.fromEntries(OF_INPUT.map((id) => [id, ""]));

let setAside = [];
// The name of the example whose language stands in the form.
let lentBy = null;

const property = (id) => (byId(id).type === "checkbox" ? "checked" : "value");
const valuesOf = (ids) => Object.fromEntries(ids.map((id) => [id, byId(id)[property(id)]]));
const asValues = ({ text, lang }) => ({ ...BLANK, text, lang });
const holds = (values) =>
  !currentInput().file && OF_INPUT.every((id) => byId(id).value === values[id]);

function fill(values, file) {
  for (const [id, value] of Object.entries(values)) {
    const control = byId(id);
    // A menu's other choices come later, from the service.
    if (control.options && ![...control.options].some((option) => option.value === value)) {
      control.append(html("option", {}, value));
    }
    control[property(id)] = value;
  }
  showInput(file);
}

/** The user's own input, or nothing if the form is blank or holds an example. */
function ownInput() {
  if ([BLANK, ...EXAMPLES.map(asValues)].some(holds)) return [];
  return [{ values: valuesOf(OF_INPUT), file: currentInput().file, lentBy }];
}

export function showExample(example) {
  setAside.push(...ownInput());
  fill(asValues(example));
  byId("text").scrollTop = 0;
  lentBy = example.name;
  announce();
}

/** Any other input of the user's goes to the end of the queue. */
function bringBack() {
  const last = setAside.pop();
  setAside.unshift(...ownInput());
  fill(last.values, last.file);
  lentBy = last.lentBy;
  announce();
}

const announce = () => byId("parse-form").dispatchEvent(new Event("input"));

/** An example's language goes when its sentences do. */
function withdrawLanguage() {
  const example = EXAMPLES.find(({ name }) => name === lentBy);
  if (byId("lang").value !== example?.lang) lentBy = null;
  if (!lentBy) return;
  const lines = currentInput().text?.split("\n").filter(Boolean) ?? [];
  const exampleLines = example.text.split("\n");
  const left = lines.filter((line) => exampleLines.includes(line)).length;
  if (!left || 2 * left < lines.length) [byId("lang").value, lentBy] = ["", null];
}

function changed() {
  withdrawLanguage();
  const example = EXAMPLES.find(({ text }) => text === currentInput().text);
  byId("input-hint").textContent = example?.hint ?? HINT;
  byId("bring-back").hidden = !setAside.length;
  nameOptionsInForce(byId("more-options"));
  save();
}

function save() {
  // A page cannot open a file again by itself, and what describes the file goes with it.
  const stored = ({ values, file, lentBy }) => ({ values: { ...values, ...(file && OF_FILE) }, lentBy });
  const present = { values: valuesOf([...OF_INPUT, ...OTHERS]), file: currentInput().file, lentBy };
  const state = { ...stored(present), setAside: setAside.map(stored) };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
    onbeforeunload = null;
  } catch {
    // The text is too long to store, so the browser is to ask before it is lost.
    onbeforeunload = (event) => event.preventDefault();
  }
}

export function restoreForm() {
  const saved = JSON.parse(sessionStorage.getItem(KEY)) ?? { values: {}, setAside, lentBy };
  ({ setAside, lentBy } = saved);
  fill(saved.values);
  changed();
  byId("more-options").open = Boolean(byId("tag-map").value);
  byId("parse-form").addEventListener("input", changed);
  byId("bring-back").addEventListener("click", bringBack);
}
