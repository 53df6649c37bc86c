"""Where the text of a skipped sentence goes, when it is not CoNLL-U."""

from collections.abc import Iterable, Iterator

from ilps.corpus.build import SKIPPED
from ilps.corpus.characters import nfc
from ilps.corpus.conllu.block import Part
from ilps.corpus.limits import MAX_HELD
from ilps.corpus.sentence import Sentence, join_comments
from ilps.corpus.warnings import MAX_LISTED, Warnings


def with_skipped_carried(parts: Iterable[Part], warnings: Warnings) -> Iterator[Part]:
    """Move the text of each skipped sentence into the comments of the next sentence, or the last.

    Comments cannot stand alone in CoNLL-U. The skipped sentences keep their places, with
    nothing left to write.
    """
    last: list[Part] = []
    waiting: list[Sentence] = []
    size = 0
    for part in parts:
        if isinstance(part, Sentence) and _is_comments(part.raw):
            waiting.append(part)
            if (size := size + len(part.raw)) < MAX_HELD and len(waiting) < MAX_LISTED:
                continue
            following = []
        else:
            following = [part]
        _attach(waiting, [*following, *last], warnings)
        yield from [*last, *waiting]
        last, waiting, size = following, [], 0
    _attach(waiting, last, warnings)
    yield from [*last, *waiting]


def _is_comments(raw: str) -> bool:
    return all(line.startswith(SKIPPED) for line in raw.split("\n"))


def _attach(skipped: list[Sentence], neighbours: list[Part], warnings: Warnings) -> None:
    carriers = [each for each in neighbours if isinstance(each, Sentence) and not each.problem]
    if carriers:
        carriers[0].comments += nfc(join_comments(each.raw for each in skipped))
    elif skipped:
        what = "Left out skipped sentences that had no neighbour to carry them as comments"
        warnings.count(what, "sentence", skipped[0].line, len(skipped))
    for each in skipped:
        each.raw = ""
