"""What the user is told of an input: each warning once, and how interlinear text was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ilps.errors import Control, IlpsError, InputError, keyword

# Memory stays bounded on any input: past this many, skipped sentences are only counted.
MAX_LISTED = 1000
_MAX_NAMES = 200
_NOUNS = {
    "text": "the text", "word": "words", "morph": "morphemes", "gloss": "glosses",
    "pos": "parts of speech", "translation": "translations",
}  # fmt: skip


@dataclass
class ReadingSummary:
    """How interlinear text was read.

    `tiers` has the tiers, markers or columns that gave each role, and `choices` all of them.
    `words` counts no punctuation, and counts a word once, whatever `clitics` were split off it.
    """

    sentences: int = 0
    words: int = 0
    glossed_words: int = 0
    translated_sentences: int = 0
    clitics: int = 0
    tiers: dict[str, list[str]] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        """Whether the input was interlinear."""
        return self.sentences > 0

    def __str__(self) -> str:
        glossed, translated = (
            # Rounding down keeps 100% for all.
            f"{100 * part // max(1, whole)}%"
            for part, whole in (
                (self.glossed_words, self.words),
                (self.translated_sentences, self.sentences),
            )
        )
        text = (
            f"Read {counted(self.sentences, 'sentence')} ({translated} translated) "
            f"and {counted(self.words, 'word')} ({glossed} glossed)."
        )
        roles = [
            f"{noun} from {' and '.join(map(quoted, self.tiers[role][:4]))}"
            for role, noun in _NOUNS.items()
            if role in self.tiers
        ]
        text += f" Took {', '.join(roles)}." if roles else ""
        return text + (f" Split off {counted(self.clitics, 'clitic')}." if self.clitics else "")

    def use(self, role: str, name: str) -> None:
        """Note the tier that gave a role, which is one that the option `tiers` knows."""
        _extend(self.tiers.setdefault(role, []), [name])

    def offer(self, names: Iterable[str]) -> None:
        """Note tiers that can be named in the option `tiers`."""
        _extend(self.choices, names)


def _extend(listed: list[str], names: Iterable[str]) -> None:
    for name in names:
        if name not in listed and len(listed) < _MAX_NAMES:
            listed.append(name)


class Warnings:
    """One input's warnings. `skipped` holds the faults of the first sentences that were skipped."""

    def __init__(self) -> None:
        self.skipped: list[InputError] = []
        self.skipped_count = 0
        self.reading = ReadingSummary()
        self._counts: dict[tuple[str, str], tuple[int, int | None]] = {}
        self._messages: dict[str, IlpsError] = {}

    def add(self, cause: str, remedy: str = "", *, topic: str | None = None) -> None:
        """Add a warning. Its remedy may name options, and a `topic` keeps only its last warning."""
        self._messages[topic or cause] = IlpsError(cause, remedy)

    def count(self, what: str, unit: str, line: int | None = None, times: int = 1) -> None:
        """Report `what` once, with how many of `unit` it touched and the first line."""
        total, first = self._counts.get((what, unit), (0, line))
        self._counts[what, unit] = (total + times, min(first, line) if first and line else first)

    def skip(self, problem: InputError) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MAX_LISTED:
            self.skipped.append(problem)

    def messages(self, control: Control = keyword) -> list[str]:
        messages = [
            f"{what} ({counted(total, unit)}{f', first on line {line}' if line else ''})."
            for (what, unit), (total, line) in self._counts.items()
        ]
        messages += [f"Skipped a sentence: {problem.explain(control)}" for problem in self.skipped]
        if unlisted := self.skipped_count - len(self.skipped):
            messages.append(f"Skipped {counted(unlisted, 'more sentence')}.")
        return [*messages, *(message.explain(control) for message in self._messages.values())]


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def enumerated(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(value: str) -> str:
    """A user's value, short enough for a message and with its invisible characters shown."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value[:40])
    return f'"{shown}{"…" if len(value) > 40 else ""}"'
