// Ready patterns, each of which shows one more piece of the syntax.

/** @typedef {{ title: string, pattern: string, group?: string, commands?: string, lesson: string }} Example */

/** @type {Example[]} */
export const EXAMPLES = [
  {
    title: "Auxiliaries",
    pattern: "pattern { X [upos=AUX] }",
    group: "X.form",
    lesson:
      "X names a word, and the brackets describe it. You can ask for its form, lemma, upos, " +
      "gloss, or a feature such as Case.",
  },
  {
    title: "Words by their ending",
    pattern: 'pattern { X [upos=NOUN|ADJ, form=re".*a"] }',
    lesson:
      'A comma means “and”, and | means “or”. re"…" is a regular expression for the whole value, ' +
      "in which .* stands for any letters.",
  },
  {
    title: "Objects",
    pattern: "pattern { V -[obj]-> O }",
    group: "O.upos",
    lesson: "An arrow leads from a head to its dependent, and has the label in its brackets.",
  },
  {
    title: "Word order",
    pattern: "pattern { V -[1=nsubj]-> S; V -[obj]-> O }",
    group: "S#V#O",
    lesson:
      "A semicolon joins clauses, and 1=nsubj also takes subtypes such as nsubj:pass. " +
      "The key S#V#O counts the orders of these words.",
  },
  {
    title: "Verbs with no subject",
    pattern: "pattern { V [upos=VERB] }\nwithout { V -[1=nsubj|csubj]-> S }",
    lesson: "“without” drops the matches for which its clauses hold, and “with” keeps only those.",
  },
  {
    title: "Neighbours",
    pattern: "pattern { A [upos=ADP]; B []; A < B }",
    group: "B.upos",
    lesson: "A < B means that A stands right before B, and A << B that it stands anywhere before.",
  },
  {
    title: "Broken agreement",
    pattern: "pattern { N -[amod|det]-> M; N.Number <> M.Number }",
    lesson: "<> means “differs from”. It finds only words that both have the feature.",
  },
  {
    title: "Relabel arcs",
    pattern: "pattern { e: N -[obl]-> X; N [upos=NOUN|PROPN] }",
    commands: "e.label = nmod",
    lesson:
      "e: names the arc, so that a command can change it. Nothing is changed until you have " +
      "seen the matches.",
  },
];

/** Commands, and what each does. */
export const COMMANDS = [
  ["X.upos = AUX", "sets a tag, and likewise a lemma, gloss or feature"],
  ["X.lemma = X.form", "copies a value"],
  ["del_feat X.Case", "removes a feature"],
  ["e.label = obj", "relabels the arc that the pattern names e"],
  ["del_edge e; add_edge Y -[obj]-> X", "gives X another head"],
];
