"""Write a sentence as CoNLL-U, changing only the cells that the caller supplies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce

from ilps.corpus.annotation import annotated, basic_arcs, has_graph, with_graph
from ilps.corpus.cells import Cells, with_item
from ilps.corpus.graphs import Arc
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.sentence import Sentence, bad_sentence, declare, join_comments, split_comment
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError

numeral = lru_cache(maxsize=4096)(str)


def to_conllu(sentence: Sentence) -> str:
    """One block, with its closing blank line."""
    if sentence.problem is not None:
        # Without `raw` it was no CoNLL-U, and stands in its neighbour's comments.
        return sentence.raw and f"{sentence.raw}\n\n"
    rows = list(map("\t".join, zip(*map(sentence.column, sentence.columns), strict=True)))
    for above, row in reversed(sentence.extras):
        rows.insert(above, "\t".join(map(row.__getitem__, sentence.columns)))
    return sentence.comments + "\n".join(rows) + "\n\n"


def write(
    sentence: Sentence,
    heads: Sequence[int],
    deprels: Cells,
    *,
    tags: Cells | None = None,
    deps: Cells | None = None,
    misc: Cells | None = None,
    comments: Sequence[str] = (),
    warnings: Warnings | None = None,
) -> str:
    """The block with a new tree.

    `tags` fills blank UPOS cells, and `deps` replaces DEPS. `misc` has `Key=value` items or "" for
    each word, and `comments` has lines such as `key = value`; both replace an earlier value of
    their key. CoNLL-U Plus gains any column that is given, so give it for all of a file or none.
    """
    if deps is not None:
        sentence = with_header(sentence, "DEPS")
    if misc is not None:
        sentence = with_header(sentence, "MISC")
    if sentence.problem is not None:
        return to_conllu(sentence)
    cells: dict[str, Cells] = {"HEAD": list(map(numeral, heads)), "DEPREL": deprels}
    if tags is not None and BLANK in sentence.tags:
        pairs = zip(sentence.tags, tags, strict=True)
        cells["UPOS"] = [new if old == BLANK else old for old, new in pairs]
    if misc is not None:
        pairs = zip(sentence.column("MISC"), misc, strict=True)
        cells["MISC"] = [reduce(with_item, new.split("|"), old) for old, new in pairs]
    parsed = with_graph(sentence.with_columns(cells), deps) if deps else annotated(sentence, cells)
    if warnings is not None and not deps and has_graph(sentence):
        before, after = sentence.column("DEPS"), parsed.column("DEPS")
        old, new = basic_arcs(sentence), basic_arcs(parsed)
        warn_of_deps(before, after, old, new, warnings, sentence.line)
    parsed.comments = reduce(_with_comment, comments, parsed.comments)
    return to_conllu(parsed)


def with_header(sentence: Sentence, *names: str) -> Sentence:
    """CoNLL-U Plus that declares these columns too."""
    if not (added := [name for name in names if name not in sentence.columns]):
        return sentence
    comments, raw = (declare(text, added) for text in (sentence.comments, sentence.raw))
    return replace(sentence, columns=(*sentence.columns, *added), comments=comments, raw=raw)


def skipped(sentence: Sentence, problem: InputError, warnings: Warnings) -> Sentence:
    """A bad sentence in place of this one: its `problem` is listed, and its text passed on."""
    warnings.skip(problem)
    raw = sentence.raw or to_conllu(sentence).removesuffix("\n\n")
    bad = bad_sentence(problem, raw, sentence.line)
    bad.columns, bad.tokenlist = sentence.columns, sentence.tokenlist
    return bad


def _with_comment(comments: str, comment: str) -> str:
    line = f"# {comment.removeprefix('#').strip()}"
    if (key := split_comment(line)[0]) not in comments:
        return f"{comments}{line}\n"
    kept = [old for old in comments.split("\n")[:-1] if split_comment(old)[0] != key]
    return join_comments([*kept, line])


def warn_of_deps(
    before: Cells,
    after: Cells,
    old: list[Arc],
    new: list[Arc],
    warnings: Warnings,
    line: int | None,
) -> None:
    """Say that DEPS has followed a new tree, or that it could not for want of an old one."""
    if before != after:
        warnings.count("Changed DEPS to follow the new tree", "sentence", line)
    if any(
        was[0] == BLANK != cell and f"|{head}:{universal(label)}" not in f"|{cell}"
        for cell, was, (head, label) in zip(after, old, new, strict=True)
    ):
        warnings.count("DEPS is kept, but does not match the new tree", "sentence", line)
