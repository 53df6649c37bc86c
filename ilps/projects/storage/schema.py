"""The tables of a project's SQLite file.

- `sentences` has a JSON `record` for each sentence, and copies of its members to search by.
- `changesets` is the history, and `versions` has the records before and after each change.
- `conflicts` has the two sides of each conflict, `lexicon` the entries, `tuning` the tuned parser.
- `release_details`, `releases` and `release_files` have the user's answers for a release, what
  each release held, and digests of its files.
- `project` has the options, and how far learning has come. `training_revision` counts the changes
  to what is to be learnt. The profile, the drafts and tuning each record the revision that they
  have reached. The tuned parser is left out if `invalidated_at` is above `tuned_revision`.
  `migrated_at` is the last changeset that came from format 1.
"""

import sqlite3

FORMAT = 2
_NOW = "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"
SCHEMA = f"""
CREATE TABLE project (
    token TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
    created TEXT NOT NULL DEFAULT ({_NOW}),
    options TEXT NOT NULL,
    training_revision INTEGER NOT NULL DEFAULT 0,
    profile_revision INTEGER NOT NULL DEFAULT 0,
    draft_revision INTEGER NOT NULL DEFAULT 0,
    invalidated_at INTEGER NOT NULL DEFAULT 0,
    tuned_revision INTEGER NOT NULL DEFAULT 0,
    tuned_trees INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    migrated_at INTEGER
);
CREATE TABLE sentences (
    id TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    sent_id TEXT NOT NULL,
    sources TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('draft', 'checked')),
    changeset INTEGER NOT NULL,
    edits INTEGER NOT NULL,
    guessed TEXT NOT NULL,
    flagged INTEGER NOT NULL,
    words INTEGER NOT NULL,
    confidence REAL NOT NULL,
    draft_revision INTEGER NOT NULL,
    version TEXT NOT NULL,
    uses TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX by_number ON sentences (number, text, status);
CREATE INDEX by_sent_id ON sentences (sent_id);
CREATE INDEX by_status ON sentences (status, number, guessed, draft_revision);
CREATE INDEX by_doubt ON sentences (status DESC, confidence, number, draft_revision);
CREATE INDEX by_check ON sentences (changeset, words, edits) WHERE status = 'checked';
CREATE TABLE changesets (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL DEFAULT ({_NOW}),
    action TEXT NOT NULL,
    number INTEGER NOT NULL,
    subject TEXT NOT NULL DEFAULT '',
    neighbours TEXT NOT NULL DEFAULT '[]',
    conflicts TEXT NOT NULL DEFAULT '[]',
    settings TEXT NOT NULL DEFAULT '{{}}',
    entries TEXT NOT NULL DEFAULT '[]',
    undoes INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    request_key TEXT UNIQUE
);
CREATE TABLE versions (
    changeset INTEGER NOT NULL,
    step INTEGER NOT NULL,
    side TEXT NOT NULL CHECK (side IN ('old', 'new', 'seen')),
    version TEXT NOT NULL,
    letters TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX by_changeset ON versions (changeset, side, step);
CREATE INDEX by_version ON versions (version);
CREATE INDEX by_letters ON versions (letters);
CREATE TABLE conflicts (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL DEFAULT ({_NOW}),
    state TEXT NOT NULL CHECK (state IN ('open', 'resolved', 'withdrawn')),
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    sources TEXT NOT NULL,
    ours TEXT NOT NULL,
    theirs TEXT NOT NULL
);
CREATE INDEX by_key ON conflicts (key);
CREATE INDEX by_state ON conflicts (state);
CREATE TABLE lexicon (
    folded TEXT NOT NULL,
    gloss TEXT NOT NULL,
    form TEXT NOT NULL,
    members TEXT NOT NULL,
    PRIMARY KEY (folded, gloss)
);
CREATE TABLE release_details (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE releases (number INTEGER PRIMARY KEY, summary TEXT NOT NULL, sentences TEXT NOT NULL);
CREATE TABLE release_files (digest TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS tuning (profile BLOB NOT NULL);
PRAGMA user_version = {FORMAT}
"""


def create_tables(db: sqlite3.Connection) -> None:
    for statement in SCHEMA.split(";"):  # a script would end the transaction
        db.execute(statement)
