// The service's answers, as far as the pages read them. /docs describes each member.

export type Refusal = { detail?: string; line?: number };

// The catalogue

export type Choice = { name: string; description: string };
export type Ranker = Choice & {
  default: boolean;
  higher_is_better: boolean;
  needs_lang: boolean;
  by_sentence: boolean;
};
export type Method = Choice & {
  default: boolean;
  needs_lang: boolean;
  adjustable: boolean;
  top_k: number | null;
  ranker: string | null;
};
export type MethodList = {
  methods: Method[];
  oracles: Choice[];
  rankers: Ranker[];
  formats: Choice[];
};
export type ParserList = { parsers: { id: string; language_name: string }[] };
export type ProfileList = { profiles: { name: string }[] };

// Parsing and ranking

export type Language = { code: string; name: string };
export type Answer = {
  warnings: string[];
  reading?: Reading | null;
  language?: Language;
  profile?: { name: string; version: string };
};
export type Word = {
  id: number;
  form: string;
  upos: string;
  head: number;
  deprel: string;
  confidence: number;
  gloss?: string | null;
};
export type AddedEdge = {
  head: number;
  dependent: number;
  deprel: string;
  confidence: number;
  kept: boolean;
};
export type ParsedSentence = {
  sent_id: string | null;
  text: string;
  translation?: string;
  confidence: number | null;
  parsers: { parser: string; weight: number }[];
  words: Word[];
  votes: Record<string, number[]>;
  kept?: number[];
  enhanced?: AddedEdge[];
  error?: string;
};
export type ParseAnswer = Answer & {
  method: string;
  predicted_uas: number | null;
  sentences: ParsedSentence[];
  conllu: string;
};
export type RankedParser = { parser: string; score: number };
export type RankAnswer = Answer & {
  ranking: RankedParser[];
  sentences: { ranking: RankedParser[] }[];
};

// Evaluations

export type Scores = { uas: number; las: number } & Partial<
  Record<"elas" | "eulas" | "lemmas" | "feats" | "mlas" | "blex", number>
>;
export type EvaluationResult = {
  signature: string;
  profile?: string | null;
  treebanks: Record<string, { lang: string | null; language?: Language | null; words: number }>;
  results: {
    method: string;
    oracle: boolean;
    macro: Scores;
    treebanks: Record<string, Scores>;
    intervals: { macro: { uas: number[]; las: number[] } };
  }[];
  warnings: string[];
};
export type Job = {
  id: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  names: string[];
  methods: string[];
  created: string;
  error: string | null;
  result: EvaluationResult | null;
};
export type EvaluationList = { evaluations: Job[] };

// Projects

/** A word's annotation. In an edit that is not yet saved, null asks the service for a guess. */
export type Cells = {
  lemma: string | null;
  upos: string | null;
  feats: string | null;
  head: number | null;
  deprel: string | null;
};
export type Column = keyof Cells;
export type Status = "draft" | "checked";
export type ProjectWord = Omit<Word, Column> &
  Cells & {
    guessed: Column[];
    guesses: Partial<Record<Column, string>>;
    /** Only in an edit that is not yet saved. */
    hasNewGloss?: boolean;
  };
export type MultiwordToken = { first: number; last: number; form: string };
export type Violation = { message: string; words: number[]; blocking: boolean };
export type ProjectSentence = {
  id: string;
  number: number;
  sent_id: string;
  text_name: string;
  status: Status;
  etag: string;
  text: string;
  text_orig: string | null;
  translation: string | null;
  translations: Record<string, string>;
  note: string | null;
  flagged: boolean;
  unchecked: Column[];
  confidence: number;
  words: ProjectWord[];
  tokens: MultiwordToken[];
  breaches: Violation[];
  conflicts: number[];
  /** In the answer to a change. */
  warnings?: string[];
};
export type SentencePage = { total: number; sentences: ProjectSentence[] };
export type Likely = { value: string | number; probability: number };
export type Suggestions = {
  tags: Likely[];
  heads: { head: number; probability: number; labels: (Likely & { value: string })[] }[];
  known_labels: string[];
  lemmas: Likely[];
  feats: Likely[];
  alignment?: Span[][] | null;
};
/** From one character of a text up to another, counted in code points. */
export type Span = [start: number, end: number];
export type Inventory = {
  features: { name: string; values: { value: string; count: number }[] }[];
};
export type RecentCheck = { number: number; words: number; edits: number };
export type ProjectSummary = {
  name: string;
  created: string;
  columns: Column[];
  sentences: number;
  checked: number;
  partly_checked: number;
  conflicts: number;
  entries: number;
  learning: boolean;
  stage: "quick" | "tuning" | null;
  learning_error: string | null;
  recent: RecentCheck[];
};
export type UnreadableProject = { name: string; error: string };
export type ProjectList = { projects: (ProjectSummary | UnreadableProject)[] };
export type DeletedProject = { name: string; deleted: string; until: string };
export type DeletedList = { projects: DeletedProject[] };
export type ProjectText = { name: string; first: number; sentences: number; checked: number };
export type TextList = { texts: ProjectText[] };
export type AddedTexts = TextList & { added: number; warnings: string[]; reading: Reading | null };
export type ImportChange = {
  kind: "changed" | "added" | "conflict";
  sent_id: string;
  checked: boolean;
  old: string;
  new: string;
};
export type ImportReport = {
  changed: number;
  added: number;
  unchanged: number;
  conflicts: string[];
  checked: number;
  texts: string[];
  changes: ImportChange[];
  edit: number | null;
  warnings: string[];
  reading: Reading | null;
};
export type Conflict = { id: number; source: string } & Record<
  "ours" | "theirs",
  { sentences: ProjectSentence[]; conllu: string }
>;
export type ConflictPage = { total: number; conflicts: Conflict[] };
export type Changeset = {
  id: number;
  time: string;
  action:
    | "edit"
    | "check"
    | "split"
    | "merge"
    | "import"
    | "add"
    | "remove"
    | "resolve"
    | "rewrite"
    | "settings"
    | "lexicon"
    | "undo";
  number: number;
  subject: string;
  sentences: number;
  conflicts: number;
  undoes: number | null;
  undone: boolean;
  old: string;
  new: string;
};
export type History = { edits: Changeset[] };

export type Reading = { description: string; tiers: Record<string, string[]>; choices: string[] };
export type Preview = {
  reading: Reading | null;
  words: { form: string; morphemes: string | null; gloss: string | null; label: string | null }[];
  translation: string | null;
  warnings: string[];
};

export type Passage = {
  sentence: string;
  number: number;
  sent_id: string | null;
  status: Status;
  forms: string[];
  glosses: (string | null)[];
  tags: string[];
  deprels: string[];
  translation: string | null;
};
export type Match = Passage & { id: string; nodes: Record<string, number> };
export type SearchPage = {
  total: number;
  sentences: number;
  pattern: string;
  groups: { value: string; total: number }[];
  matches: Match[];
  ids: string[];
};
export type ChangedCell = { word: number; column: string; old: string; new: string };
export type RewrittenMatch = Match & { changes: ChangedCell[]; skipped: string | null };
export type Rewrite = {
  total: number;
  changed: number;
  edit: number | null;
  matches: RewrittenMatch[];
  ids: string[];
  skipped: { id: string; number: number; reason: string }[];
};
export type Member = "upos" | "lemma" | "feats";
export type WordInContext = Passage & { word: number; cells?: Partial<Record<Member, string>> };
export type LexiconEntry = {
  form: string;
  gloss: string | null;
  count: number;
  upos: string | string[] | null;
  lemma: string | null;
  feats: string | null;
  guessed: Member[];
  shared: Member[];
  cells: Record<Member | "form", { value: string; count: number }[]>;
  uses: WordInContext[];
  disagreeing: number;
  disagreements: WordInContext[];
};
export type LexiconPage = {
  total: number;
  words: number;
  covered: number;
  disputed: number;
  entries: LexiconEntry[];
};
export type AddedList = { changed: number; unchanged: number; kept: number; warnings: string[] };
export type Meaning = {
  name: string;
  count: number;
  examples: string[];
  value: string;
  source: "map" | "usual" | "words";
};
export type Meanings = { labels: Meaning[]; abbreviations: Meaning[] };
export type Inconsistency = Passage & {
  word: number;
  column: string;
  value: string;
  other: string;
  agreeing: number;
  differing: number;
  probability: number | null;
};
export type InconsistencyPage = {
  total: number;
  checked: number;
  model: boolean;
  inconsistencies: Inconsistency[];
};

export type ReleaseOverview = {
  folder: string | null;
  sentences: number;
  words: number;
  splits: { name: string; texts: number; sentences: number; words: number }[];
  withheld: { key: string; place: string; count: number }[];
  id_words: string[];
  missing: { what: string; detail: string | null }[];
  warnings: string[];
  details: Record<string, string | boolean | null>;
  questions: Question[];
  readme: string;
  releases: { date: string; sentences: number; added: number; changed: number; removed: number }[];
};
export type Question = { name: string; help: string; choices: string[] };
export type Use = {
  value: string;
  tag: string | null;
  count: number;
  guessed: number;
  pattern: string;
};
export type Lists = Record<"auxiliaries" | "copulas" | "features" | "subtypes", Use[]>;
export type Finding = {
  message: string;
  sentence: string | null;
  number: number | null;
  forms: string[];
  words: number[];
};
export type FailedTest = {
  test: string;
  kind: "error" | "unregistered" | "warning";
  total: number;
  findings: Finding[];
};
export type Validation = { note: string; sentences: number; errors: number; tests: FailedTest[] };
