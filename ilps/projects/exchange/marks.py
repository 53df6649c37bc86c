"""What an export adds to a sentence's status comment, so that an import can tell what changed.

    id:s12… span:0-9 versions:34…,56… origins:a9.a2s1a6.a9 sums:78… words:90…

`sums` has a checksum for each column, for the other rows and for the comments. `words` has one for
each word's tag, head and label, and lemmas and FEATS have those of `corpus/cell_sums.py`. A cell
can have been edited only if both of its checksums differ.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from textwrap import wrap
from typing import Self

from ilps.corpus import Sentence, drafts
from ilps.corpus.cell_sums import changed_cells
from ilps.corpus.cells import Origin
from ilps.corpus.columns import COLUMNS, predicted, required
from ilps.projects.storage.record import ID, ORIGINS, Record, Span, digest, origin_letters
from ilps.projects.storage.values import column_values, comment_pairs, extra_values

ROWS, COMMENTS = "rows", "comments"
_SUM_DIGITS, _WORD_DIGITS = 5, 4
_MOST_WORDS = 100_000
_SPAN = rf"(?:({ID})\.)?(\d{{1,5}})-(\d{{1,5}})"
_MARK = re.compile(
    rf"id:(?P<id>{ID}) span:(?P<spans>\S+) versions:(?P<versions>u?\d{{9}}(?:,u?\d{{9}})*)"
    r" origins:(?P<origins>\S+) sums:(?P<sums>\d+) words:(?P<words>\d+)"
)


def mark_of(record: Record, exported: Sentence) -> str:
    spans = (f"{s.source}." * (s.source != record.id) + f"{s.start}-{s.end}" for s in record.spans)
    letters = ".".join(origin_letters(exported.origins(column.name)) for column in predicted())
    runs = (key if key == "." else f"{key}{len(list(run))}" for key, run in groupby(letters))
    return (
        f"id:{record.id} span:{','.join(spans)} versions:{','.join(record.versions)} "
        f"origins:{''.join(runs)} "
        f"sums:{''.join(_sums(exported).values())} words:{''.join(_word_sums(exported))}"
    )


@dataclass(frozen=True)
class Mark:
    """A sentence as it was exported."""

    id: str
    spans: list[Span]
    versions: list[str]
    origins: dict[str, list[Origin]]
    sums: list[str]
    word_sums: list[str]

    @classmethod
    def read(cls, sentence: Sentence) -> list[Self]:
        """The sentence's marks. It has several if another editor has joined sentences."""
        marks = []
        for found in _MARK.finditer(" ".join(drafts.marks(sentence))):
            words, listed = wrap(found["words"], _WORD_DIGITS), re.findall(_SPAN, found["spans"])
            spans = [Span(source or found["id"], int(a), int(b)) for source, a, b in listed]
            sizes = [span.end - span.start for span in spans]
            if sizes and min(sizes) > 0 and sum(sizes) < _MOST_WORDS:
                origins, sums = _origins(found["origins"], len(words)), found["sums"]
                versions = found["versions"].split(",")
                marks.append(
                    cls(found["id"], spans, versions, origins, wrap(sums, _SUM_DIGITS), words)
                )
        return marks

    def changed(self, sentence: Sentence) -> set[str]:
        """The columns that differ, and perhaps `ROWS` and `COMMENTS`."""
        old = dict(zip(now := _sums(sentence), self.sums, strict=False))
        return {name for name in now if now[name] != old.get(name)}

    def changed_words(self, sentence: Sentence) -> list[bool]:
        """Which words have another tag, head or label, in a sentence of the same length."""
        changed = list(map(str.__ne__, self.word_sums, _word_sums(sentence)))
        return changed if any(changed) else [True] * len(sentence)

    def changed_cells(self, sentence: Sentence, name: str) -> list[bool]:
        """Which cells differ, in a predicted column that has changed."""
        if COLUMNS[name].required:
            return self.changed_words(sentence)
        changed = changed_cells(sentence.column(name), marked_sums(sentence, name))
        return changed if any(changed) else [True] * len(sentence)


def marked_sums(sentence: Sentence, name: str) -> str:
    """The checksums that its lemmas or FEATS had."""
    found = re.search(rf"{COLUMNS[name].noun}_sums:(\d+)", " ".join(drafts.marks(sentence)))
    return found[1] if found else ""


def _origins(runs: str, words: int) -> dict[str, list[Origin]]:
    origins = {}
    for column, own in zip(predicted(), runs.split("."), strict=False):
        counts = [
            (ORIGINS[key], int(count)) for key, count in re.findall(r"([gisa])(\d{1,9})", own)
        ]
        if sum(count for _, count in counts) == words:
            origins[column.name] = [origin for origin, count in counts for _ in range(count)]
    return origins


def _sums(sentence: Sentence) -> dict[str, str]:
    parts = {name: column_values(sentence, name) for name in COLUMNS}
    parts[ROWS] = extra_values(sentence)
    parts[COMMENTS] = sorted(map(" ".join, comment_pairs(sentence)))
    return {name: digest("\t".join(values), _SUM_DIGITS) for name, values in parts.items()}


def _word_sums(sentence: Sentence) -> list[str]:
    columns = (column_values(sentence, column.name) for column in required())
    return [digest("\t".join(cells), _WORD_DIGITS) for cells in zip(*columns, strict=True)]
