"""A result as tidy tables, with one observation in each row: as records, and as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice

from ilps.errors import OptionError, unknown
from ilps.evaluation.tables import MEANS, Json, share

_PIECE_ROWS = 5000
_METHOD_COLUMNS = (
    "method", "scope", "name", "words", "uas", "las", "uas_low", "uas_high", "las_low", "las_high",
    "precision", "f1", "signature", "upos", "elas", "eulas", "lemmas", "feats", "ufeats", "mlas",
    "blex",
)  # fmt: skip
# A spreadsheet runs a formula, and turns 3-1, May-2, 1.10, 007 and 1e5 into dates and numbers.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_NO_TEXT = re.compile(
    rf"(?is)\s*[=+@-].*|0\d+|\d{{16,}}|\d+([-./:,e]\d+)+|{_MONTH}[-/ ]?\d+|\d+[-/ ]?{_MONTH}"
)


def records(result: Json, table: str) -> list[Json]:
    """The table `methods`, `sources` or `sentences` of an evaluation, for `pandas.DataFrame`."""
    return list(rows(result, table))


def rows(result: Json, table: str) -> Iterator[Json]:
    if table not in TABLES:
        raise unknown("table", str(table), TABLES)
    if table != "methods" and table not in result:
        raise OptionError(f'This result has no table "{table}".', "Evaluate again with $tables.")
    return TABLES[table](result)


def in_pieces(table: Iterator[Json]) -> Iterator[list[Json]]:
    """A table of sentences may have millions of rows."""
    while piece := list(islice(table, _PIECE_ROWS)):
        yield piece


def csv_pieces(table: Iterator[Json]) -> Iterator[str]:
    for number, piece in enumerate(in_pieces(table)):
        text, header = io.StringIO(), [] if number else [list(piece[0])]
        csv.writer(text, lineterminator="\n").writerows(
            [_as_text(cell) if isinstance(cell, str) else cell for cell in cells]
            for cells in chain(header, ([*row.values()] for row in piece))
        )
        yield text.getvalue()


def as_csv(result: Json, table: str = "methods") -> str:
    return "".join(csv_pieces(rows(result, table))).removesuffix("\n")


@lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    return f"'{cell}" if _NO_TEXT.fullmatch(cell) else cell


def _methods(result: Json) -> Iterator[Json]:
    """One row for each method and average, treebank, relation or band of lengths."""
    for method in result["results"]:
        upos = method.get("upos") or result.get("upos") or {}
        for scope, name, figures in _scopes(method, result["treebanks"]):
            tags = upos.get("treebanks", {}).get(name) if scope == "treebank" else upos.get(scope)
            row = {"method": method["method"], "scope": scope, "name": name, "upos": tags}
            yield (
                dict.fromkeys(_METHOD_COLUMNS) | row | figures | {"signature": result["signature"]}
            )


def _scopes(method: Json, treebanks: Json) -> Iterator[tuple[str, str, Json]]:
    def figures(words: int, scores: Json, intervals: Json) -> Json:
        low = {f"{metric}_low": ends[0] for metric, ends in intervals.items()}
        high = {f"{metric}_high": ends[1] for metric, ends in intervals.items()}
        return {"words": words, **scores, **low, **high}

    intervals, words = method["intervals"], sum(facts["words"] for facts in treebanks.values())
    for scope in MEANS:
        yield scope, "", figures(words, method[scope], intervals[scope])
    for name, scores in method["treebanks"].items():
        ends = intervals["treebanks"][name]
        yield "treebank", name, figures(treebanks[name]["words"], scores, ends)
    for name, scores in method.get("relations", {}).items():
        yield "relation", name, scores
    for name, scores in method.get("lengths", {}).items():
        yield "length", f"{name} words", scores


def _sentences(result: Json) -> Iterator[Json]:
    for target, table in result["sentences"].items():
        for at, (sent_id, words) in enumerate(zip(table["sent_ids"], table["words"], strict=True)):
            for source, figures in table["parsers"].items():
                yield {
                    "target": target,
                    "sentence": at + 1,
                    "sent_id": sent_id,
                    "words": words,
                    "source": source,
                    "predicted_uas": figures["predicted_uas"][at],
                    "uas": share(figures["attached"][at], words),
                    "las": share(figures["labelled"][at], words),
                }


TABLES: dict[str, Callable[[Json], Iterator[Json]]] = {
    "methods": _methods,
    "sources": lambda result: iter(result["sources"]),
    "sentences": _sentences,
}
