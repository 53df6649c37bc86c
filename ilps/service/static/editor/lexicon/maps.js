// Editing what the text's own labels and gloss abbreviations mean.

import { bdi, hint, html, option, span, table } from "../../shared/dom.js";
import { grouped } from "../../shared/format.js";
import { ask } from "../dialog.js";
import { NONE } from "../features.js";
import { TAGS } from "../vocabulary.js";

/** @import { Meaning, Meanings } from "../../shared/answers.js" */
/** @import { View } from "../view.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control Empty where the map has nothing. */

const SOURCES = { map: "your map", usual: "as usual", words: "by its words" };

/** @param {Meaning} meaning */
const mapped = ({ source, value }) => (source === "map" ? value : "");

/**
 * Resolves to whether the maps were changed.
 * @param {View} view
 */
export async function editMaps(view) {
  const { routes } = view;
  /** @type {Meanings} */
  const { labels, abbreviations } = await routes.api.ask(`${routes.path}/lexicon/labels`);
  const menus = labels.map((label) => {
    const tags = new Set(["", ...Object.keys(TAGS), mapped(label)]);
    const options = [...tags].map((tag) =>
      option(tag, tag || "not in your map", { selected: tag === mapped(label) }),
    );
    return html("select", { "aria-label": `Tag of ${label.name}` }, options);
  });
  const fields = abbreviations.map((each) =>
    html("input", {
      value: mapped(each),
      placeholder: "not in your map",
      "aria-label": `Features of ${each.name}`,
      spellcheck: "false",
    }),
  );
  const content = [
    html("h3", {}, "Your own labels"),
    labels.length
      ? meaningTable("Label", labels, menus)
      : hint("The text has no parts of speech of your own."),
    html("h3", {}, "Abbreviations in glosses"),
    abbreviations.length
      ? [
          hint("Write features as in Aspect=Perf|Tense=Past, or _ for none."),
          meaningTable("Abbreviation", abbreviations, fields),
        ]
      : hint("The text has no glosses with abbreviations."),
  ];
  let hasChanged = false;
  const work = async () => {
    const maps = { tag_map: mapOf(labels, menus), gloss_map: mapOf(abbreviations, fields) };
    if (!maps.tag_map && !maps.gloss_map) return;
    await view.act(routes.changeSettings(maps), "the change of the maps");
    hasChanged = true;
  };
  const agree = labels.length + abbreviations.length ? "Save" : undefined;
  await ask("Labels and abbreviations", html("div", { id: "maps" }, content), agree, {
    wide: true,
    work,
  });
  return hasChanged;
}

/** @param {string} title @param {Meaning[]} meanings @param {Control[]} controls */
const meaningTable = (title, meanings, controls) =>
  table(
    [title, "Words", "Such as", "Means now", "Your map"],
    meanings.map(({ name, count, examples, value, source }, at) => [
      bdi(name),
      grouped(count),
      examples.map((example) => bdi(example, "example")),
      [value === NONE ? "nothing" : value, span("hint", ` ${SOURCES[source]}`)],
      controls[at],
    ]),
  );

/**
 * The whole map, or nothing if it is as it was.
 * @param {Meaning[]} meanings @param {Control[]} controls
 */
function mapOf(meanings, controls) {
  const pairs = meanings.map(({ name }, at) => [name, controls[at].value.trim()]);
  if (pairs.some(([, value], at) => value !== mapped(meanings[at])))
    return Object.fromEntries(pairs.filter(([, value]) => value));
}
