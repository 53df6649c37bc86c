// Reading the CoNLL-U in which the service shows versions of sentences.

/**
 * `cells` has each value under the name that the page gives it, with one for each item of MISC.
 * @typedef {{ id: number, form: string, head: number | null, cells: Record<string, string> }} Row
 */
/**
 * `notes` are the comments, and the rows that are no words, each as a name and a value.
 * @typedef {{ text: string, words: Row[], notes: [string, string][] }} Block
 */

/** @param {string} conllu @returns {Block[]} */
export const readBlocks = (conllu) =>
  conllu
    .split("\n\n")
    .filter((block) => block.trim())
    .map(readBlock);

/** @param {string} block @returns {Block} */
function readBlock(block) {
  /** @type {Block} */
  const found = { text: "", words: [], notes: [] };
  for (const line of block.split("\n").filter(Boolean)) {
    const [id, ...cells] = line.split("\t");
    if (line.startsWith("#")) {
      const [name, value] = pair(line.slice(1));
      found.notes.push(value ? [`# ${name}`, value] : ["Comment", name]);
      if (name === "text") found.text = value;
    } else if (/^\d+$/.test(id)) found.words.push(readRow(Number(id), cells));
    else {
      const kind = id.includes("-") ? "Written token" : "Empty node";
      found.notes.push([kind, cells.filter((cell) => cell !== "_").join(" ")]);
    }
  }
  found.text ||= found.words.map(({ form }) => form).join(" ");
  return found;
}

/** @param {number} id @param {string[]} cells @returns {Row} */
function readRow(id, [form, ...rest]) {
  const [lemma, upos, xpos, feats, head, deprel, deps, misc] = rest.map((cell) =>
    cell === "_" ? "" : cell,
  );
  const items = misc.split("|").filter(Boolean).map(pair);
  const cells = {
    ...Object.fromEntries(items.map(([name, value]) => [name, value || "yes"])),
    Spelling: form,
    Lemma: lemma,
    Tag: upos,
    "Own tag": xpos,
    Features: feats,
    Head: head,
    Label: deprel,
    "Enhanced graph": deps,
  };
  return { id, form, head: head ? Number(head) : null, cells };
}

/** @param {string} text */
function pair(text) {
  const [name, ...value] = text.split("=");
  return [name.trim(), value.join("=").trim()];
}
