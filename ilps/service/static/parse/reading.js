// How interlinear text is read, shown before a project is made of it, with menus of its tiers.

import { asProblem } from "../shared/api.js";
import { bdi, byId, field, hint, html, option, replace, span } from "../shared/dom.js";
import { directionOf } from "../shared/typography.js";
import { announceChange, postInput } from "./input.js";
import { makesProject } from "./new-project.js";
import { readingOptions } from "./options.js";

/** @import { Preview, Reading } from "../shared/answers.js" */
/** @import { Service } from "./catalogue.js" */
/** @import { InputBox } from "./input.js" */

const PAUSE = 400;
const ROLES = {
  text: "Text",
  word: "Words",
  morph: "Morphemes",
  gloss: "Glosses",
  pos: "Parts of speech",
  translation: "Translation",
};

/** @param {Service} service @param {InputBox} box */
export function startReadingPreview({ api, messages }, box) {
  const [panel, shown, menus] = [byId("reading"), byId("reading-shown"), byId("reading-menus")];
  let [timer, request] = [0, new AbortController()];

  async function show() {
    const { input } = box;
    request = new AbortController();
    const { signal } = request;
    try {
      /** @type {Preview} */
      const preview = await postInput(api, "v1/preview", input, readingOptions(input), signal);
      const focused = document.activeElement?.id ?? "";
      panel.hidden = !preview.reading;
      replace(shown, firstSentence(preview), messages.warningList(preview.warnings));
      replace(menus, preview.reading && tierMenus(preview.reading));
      if (focused.startsWith("tier-")) byId(focused)?.focus();
    } catch (error) {
      if (signal.aborted) return;
      // The menus stay, so that a choice which cannot be read can be taken back.
      panel.hidden ||= !byId("tiers").value;
      replace(shown, html("div", { class: "problem" }, messages.explain(asProblem(error))));
    }
  }

  function schedule() {
    clearTimeout(timer);
    request.abort();
    const { file, text } = box.input;
    if (makesProject() && (file || text?.trim())) timer = setTimeout(show, PAUSE);
    else panel.hidden = true;
  }
  byId("parse-form").addEventListener("input", schedule);
  addEventListener("hashchange", schedule);
  schedule();
}

/** @param {Preview} preview */
function firstSentence({ reading, words, translation }) {
  const columns = words.map(({ form, morphemes, gloss, label }) =>
    span("read-word", bdi(form), bdi(morphemes), bdi(gloss), bdi(label, "quiet")),
  );
  return [
    html("p", {}, reading?.description),
    html("div", { class: "read-words", dir: directionOf(words) }, columns),
    translation ? html("p", { dir: "auto" }, `‘${translation}’`) : hint("It has no translation."),
  ];
}

/** The roles that the field of tiers names, each with its tier. */
const namedTiers = () =>
  byId("tiers")
    .value.split(/[,;]|\s(?=\w+=)/)
    .filter((pair) => pair.trim())
    .map((pair) => pair.split(/=(.*)/, 2).map((part) => part.trim()));

/** @param {Reading} reading */
function tierMenus({ tiers, choices }) {
  return Object.entries(choices.length > 1 ? ROLES : {}).map(([role, label]) => {
    const named = namedTiers().find(([each]) => each === role)?.[1];
    const found = named ? "detect" : `detected: ${tiers[role]?.join(", ") ?? "none"}`;
    const options = choices.map((name) => option(name, name, { selected: name === named }));
    const menu = html("select", { id: `tier-${role}` }, option("", found), options);
    menu.addEventListener("change", () => {
      const others = namedTiers().filter(([each, name]) => each !== role && name !== menu.value);
      const pairs = menu.value ? [...others, [role, menu.value]] : others;
      byId("tiers").value = pairs.map((pair) => pair.join("=")).join(",");
      announceChange();
    });
    return field(label, menu);
  });
}
