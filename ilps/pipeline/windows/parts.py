"""An input's windows, which end early where its language or kind of text changes."""

from collections.abc import Iterable, Iterator
from typing import cast

from ilps.corpus import Sentence, Warnings, window
from ilps.corpus.conllu.block import Part
from ilps.corpus.window import Sentences, Window, first_words, parts_after, windows
from ilps.pipeline.windows.changes import FEWEST_WORDS, LOOKAHEAD, ChangeDetector

_MOST_SHOWN = 10


def windows_by_part(
    sentences: Iterable[Sentence], warnings: Warnings
) -> Iterator[tuple[Window, bool]]:
    """Each window, and whether it begins a part. A part has the windows that it has alone."""
    unread = sentences.parts if isinstance(sentences, Sentences) else iter(sentences)
    held, ended = _read_on(unread, [])
    detector, begins, passed, places = ChangeDetector(), True, 0, list[str]()
    is_short = ended and sum(map(len, held)) < 2 * FEWEST_WORDS
    detector.extend([] if is_short else held)
    while held:
        cut = None if is_short else detector.first_change(window.WINDOW_WORDS, ended=ended)
        before = held if cut is None else first_words(held, cut)
        taken = next(windows(cast(list[Sentence], before)), Window([])).parts
        if taken:
            yield Window(taken), begins
        size = sum(map(len, taken))
        held, begins = parts_after(held, taken), size == cut or (begins and not size)
        passed += sum(len(part.lengths) or 1 for part in taken)
        if size == cut:
            line = next(iter(Window(held))).line
            _warn(warnings, places, f"line {line:,}" if line else f"sentence {passed + 1:,}")
        if held and not is_short:
            added, ended = _read_on(unread, held)
            detector.advance(size, to_change=size == cut)
            detector.extend(added)
            held += added


def _read_on(unread: Iterator[Part], held: list[Part]) -> tuple[list[Part], bool]:
    """What makes up a window and the lookahead, and whether the input ends there."""
    added: list[Part] = []
    room = window.WINDOW_WORDS + LOOKAHEAD - sum(map(_weight, held))
    while room > 0:
        if (part := next(unread, None)) is None:
            return added, True
        added.append(part)
        room -= _weight(part)
    return added, False


def _weight(part: Part) -> int:
    return len(part) or 20  # as in a window


def _warn(warnings: Warnings, places: list[str], place: str) -> None:
    if len(places) <= _MOST_SHOWN:
        places.append(place if len(places) < _MOST_SHOWN else "later")
    warnings.add(
        f"The language or the kind of text changes at about {' and '.join(places)}, so each part "
        "was treated as an input of its own.",
        "To be sure of the boundaries, give each language or word list separately.",
        topic="changes",
    )
