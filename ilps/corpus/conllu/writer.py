"""Write a sentence as CoNLL-U, changing only the cells that the caller supplies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce

from ilps.corpus.build import build, label
from ilps.corpus.graphs import fallback_arc
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.sentence import MAIN_COLUMNS, Sentence, bad_sentence, declare, with_item
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError

numeral = lru_cache(maxsize=4096)(str)


def write(
    sentence: Sentence,
    heads: Sequence[int],
    deprels: Sequence[str],
    *,
    tags: Sequence[str] | None = None,
    deps: Sequence[str] | None = None,
    misc: Sequence[str] | None = None,
    comments: Sequence[str] = (),
    warnings: Warnings | None = None,
) -> str:
    """One block, with its closing blank line.

    `tags` fills blank UPOS cells, and `deps` replaces DEPS. `misc` has `Key=value` items or "" for
    each word, and `comments` has lines such as `key = value`; both replace an earlier value of
    their key. CoNLL-U Plus gains any column that is given, so give it for all of a file or none.
    """
    given = {"DEPS": deps, "MISC": misc}
    lacking = [name for name in given if given[name] is not None and name not in sentence.columns]
    if sentence.problem is not None and not sentence.raw:
        return ""  # it was no CoNLL-U, and stands in its neighbour's comments
    if sentence.problem is not None:
        return (declare(sentence.raw, lacking) if lacking else sentence.raw) + "\n\n"
    sentence = reduce(_with_column, lacking, with_cells(sentence))
    sentence = with_deps(sentence, deps) if deps else sentence
    columns = sentence.columns
    cells, step = list(sentence.cells), len(columns)
    head_cells = list(map(numeral, heads))
    cells[columns.index("HEAD") :: step] = head_cells
    cells[columns.index("DEPREL") :: step] = deprels
    if tags is not None and BLANK in (old_tags := sentence.column("UPOS")):
        cells[columns.index("UPOS") :: step] = [
            new if old == BLANK else old for old, new in zip(old_tags, tags, strict=True)
        ]
    if misc is not None:
        column, added = slice(columns.index("MISC"), None, step), (i.split("|") for i in misc)
        cells[column] = map(partial(reduce, with_item), added, cells[column])
    if warnings is not None and deps is None:
        arcs = sentence.heads, sentence.deprels, head_cells, deprels
        check_deps(sentence.column("DEPS"), *arcs, warnings=warnings, line=sentence.line)
    rows = list(map("\t".join, zip(*[iter(cells)] * step, strict=True)))
    for position, extra in reversed(sentence.extras):
        rows.insert(position, "\t".join(extra))
    return reduce(_with_comment, comments, sentence.comments) + "\n".join(rows) + "\n\n"


def with_deps(sentence: Sentence, deps: Sequence[str]) -> Sentence:
    """With these cells for its words. Then an empty node needs a place in the graph too."""
    sentence = _with_column(with_cells(sentence), "DEPS")
    cells, at = list(sentence.cells), sentence.columns.index("DEPS")
    cells[at :: len(sentence.columns)] = deps
    extras = [(above, list(row)) for above, row in sentence.extras]
    for _, row in extras:
        if "." in row[sentence.columns.index("ID")] and row[at] == BLANK:
            row[at] = ":".join(fallback_arc(deps))
    return replace(sentence, cells=cells, extras=extras)


def _with_column(sentence: Sentence, name: str) -> Sentence:
    """CoNLL-U Plus with a last, blank column of that name, unless it has one."""
    if name in sentence.columns:
        return sentence
    rows = zip(*[iter(sentence.cells)] * len(sentence.columns), strict=True)
    return replace(
        sentence,
        columns=(*sentence.columns, name),
        comments=declare(sentence.comments, [name]),
        cells=[cell for row in rows for cell in (*row, BLANK)],
        extras=[(above, [*row, BLANK]) for above, row in sentence.extras],
    )


def unchanged(sentence: Sentence) -> str:
    """The block with the heads and labels that it came with."""
    return write(sentence, sentence.heads, sentence.deprels)  # type: ignore[arg-type]


def skipped(sentence: Sentence, problem: InputError, warnings: Warnings) -> Sentence:
    """The sentence as one that is listed for its `problem`, and passed through."""
    warnings.skip(problem)
    raw = sentence.raw or unchanged(sentence).removesuffix("\n\n")
    bad = bad_sentence(problem, raw, sentence.line)
    bad.columns, bad.origin = sentence.columns, sentence.origin
    return bad


def with_cells(sentence: Sentence) -> Sentence:
    """The sentence with its rows, which one that was made of bare columns lacks."""
    if sentence.cells:
        return sentence
    columns = dict(zip(MAIN_COLUMNS, sentence.main_columns, strict=True))
    return label(build(columns), None, sentence.comments.split("\n")[:-1])


def _with_comment(comments: str, comment: str) -> str:
    comment = comment.removeprefix("#").strip()
    key = comment.partition("=")[0].strip()
    kept = [old for old in comments.split("\n")[:-1] if old[1:].partition("=")[0].strip() != key]
    return "\n".join([*kept, f"# {comment}", ""])


def check_deps(
    deps: Sequence[str], *arcs: Sequence[str], warnings: Warnings, line: int | None
) -> None:
    """Warn if a word has a new arc that its DEPS lack. `arcs`: old heads and labels, then new."""
    if deps.count(BLANK) < len(deps) and any(
        cell != BLANK
        and (head, universal(deprel)) != (old_head, universal(old_deprel))
        and [head, universal(deprel)] not in (arc.split(":")[:2] for arc in cell.split("|"))
        for cell, old_head, old_deprel, head, deprel in zip(deps, *arcs, strict=True)
    ):
        warnings.count("DEPS is kept, but no longer matches the new tree", "sentence", line)
