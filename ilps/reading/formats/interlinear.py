"""Typed examples: words, their glosses and a translation on successive lines."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from ilps.corpus.limits import MAX_HELD, too_long
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.abbreviations import grammatical
from ilps.reading.interlinear.alignment import Line, align, likeness, resembles, spaced
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.words import GLOSS, LABELS, letters, vocabulary
from ilps.reading.tables.cells import is_blank, is_comment
from ilps.reading.tagsets.usual_labels import usual_upos
from ilps.reading.unsupported import refuse_latex

# (1), (1a), [2.3], 1. or 1), and then perhaps a. or (a); or that letter alone.
_NUMBER = re.compile(
    r"\s*+(?:(?:[(\[](\d[\w.'-]{0,9})[)\]]\.?|(\d[\d.]{0,6}[a-z]?)(?:[.)]|(?=\t)))(?:\s++|$))?"
    r"(?:\(?([a-z])[.)](?:\s++|$))?"
)
_OPENING, _CLOSING = "‘'\"“„«‚`", "’'\"”“»‘"
_QUOTED = re.compile(rf"(?s)[{_OPENING}](.*)[{_CLOSING}]\.?(?:\s([(\[].{{0,200}}))?")
_FINAL = (".", "?", "!")
# A line is classified by this many characters, and the format is detected in this many lines.
_PREFIX = 1000
_SAMPLED_LINES = 80
_AHEAD = 6
_BRACKETED = re.compile(r"\[[^]]*\]\W?|/[^/]*/\W?")


class Row(NamedTuple):
    """A line that is not blank. It is `apart` if it has a number, or a blank line above it.

    `start` is the column in which its text starts.
    """

    line: int
    text: str
    number: str
    apart: bool
    start: int


class Group(NamedTuple):
    """Lines that stand in columns: the unsegmented text, the words, glosses and labels."""

    text: Row | None
    words: Row
    glosses: Row
    labels: Row | None


@dataclass
class Example:
    number: str
    headings: list[Row] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    translations: list[Row] = field(default_factory=list)
    # Further spellings of the words, and further lines of glosses.
    others: list[Row] = field(default_factory=list)

    @property
    def translation(self) -> str:
        return " ".join(row.text for row in self.translations)


def _rows(lines: Iterable[str], head: list[str]) -> Iterator[Row]:
    # Text pasted from a word processor may have a blank line after every line.
    double = not any(one.strip() and other.strip() for one, other in pairwise(head))
    gap, main, number = 2, "", ""
    for line, text in enumerate(lines, 1):
        if is_blank(text):
            gap += 1
            continue
        found = _NUMBER.match(text)
        assert found
        if any(found.groups()):
            main = found[1] or found[2] or main
            number = main + (found[3] or "")
        if content := text[found.end() :].strip():
            yield Row(line, content, number, bool(number) or gap > double, found.end())
            gap, number = 0, ""


def _gloss_scores(upper: Row, lower: Row) -> list[int]:
    """How much each word of `lower` looks like a grammatical gloss of the word above it."""
    pairs = zip_longest(lower.text[:_PREFIX].split(), upper.text[:_PREFIX].split(), fillvalue="")
    return [grammatical(gloss, word) for gloss, word in pairs if gloss]


def _is_glossed(upper: Row, lower: Row) -> bool:
    found = _gloss_scores(upper, lower)
    if not any(found):
        return False
    # Transliterated cuneiform has capitals on every line.
    above, below = (len(re.findall("[A-Z]{2,}", row.text[:_PREFIX])) for row in (upper, lower))
    is_dense = sum(found) >= len(found) / 6 or (2 in found and _lines_up(upper, lower))
    is_richer = (sum(found), below) > (sum(_gloss_scores(lower, upper)), above)
    return is_dense and is_richer and 3 * above <= below


def _lines_up(upper: Row, lower: Row) -> bool:
    if max(len(upper.text), len(lower.text)) > _PREFIX:
        return len(upper.text.split()) == len(lower.text.split())
    found, failed = align(None, spaced(upper.text), {GLOSS: _cells(lower, upper)})
    filled = [any(word.tiers.get(GLOSS, ())) for word in found if letters(word.form)]
    return not failed and 2 * sum(filled) >= len(filled) + bool(filled)


def _cells(row: Row, above: Row) -> Line:
    return spaced(row.text, row.start - above.start)


def _further_spellings(rows: list[Row]) -> list[Row]:
    """The rows above a line of glosses that are neither its words nor their usual spelling."""
    ends = (
        at
        for at in range(1, min(5, len(rows)))
        if _is_glossed(rows[at - 1], rows[at])
        or (
            rows[at + 1 :]
            and rows[at + 1].text[0] in _OPENING
            and _lines_up(*rows[at - 1 : at + 1])
        )
    )
    if (at := next(ends, 0)) < 2:
        return []
    *above, words = rows[:at]
    others = []
    # A line of sounds or of placeholders may stand between the words and their glosses.
    is_aside = _BRACKETED.fullmatch(words.text) and not re.search("[-=]", words.text)
    if (is_aside and _respells(words, above[-1])) or not letters(words.text):
        others.append(words)
        words = above.pop()
    # One of them may be a heading, or be in another script. Two are words and their glosses.
    unlike = [row for row in above if not _respells(row, words)]
    if unlike[1:] or any(likeness(row.text, rows[at].text) > 0.3 for row in unlike):
        return []
    usual = max(
        above,
        key=lambda row: resembles(row.text, words.text) + (not _BRACKETED.fullmatch(row.text)) / 2,
        default=None,
    )
    return [*(row for row in above if row is not usual), *others]


def _respells(row: Row, words: Row) -> bool:
    """A line of sounds, in brackets, need have fewer letters in common with the words."""
    is_phonetic = _BRACKETED.fullmatch(row.text) and likeness(row.text, words.text) > 0.2
    return bool(is_phonetic) or resembles(row.text, words.text)


class _Examples:
    """Groups lines into examples, classifying each line by the few that follow it."""

    def __init__(self, rows: Iterator[Row]) -> None:
        self.rows, self.ahead = rows, deque[Row]()

    def __iter__(self) -> Iterator[Example]:
        while self._block(1):
            example, size = Example(""), 0
            while self._block(1) and not self._ends(example):
                example.number = self.ahead[0].number or example.number
                if (size := size + len(self.ahead[0].text) + 100) > MAX_HELD:
                    raise too_long(self.ahead[0].line)
                self._read_next(example)
            # Without a number or a translation, nothing shows that lines belong together.
            cut = len(example.groups) if example.number or example.translations else 1
            example.groups, rest = example.groups[:cut], example.groups[cut:]
            yield example
            yield from (Example("", groups=[group]) for group in rest)

    def _block(self, most: int) -> list[Row]:
        """The next rows, as far as they stand together."""
        self.ahead.extend(islice(self.rows, _AHEAD - len(self.ahead)))
        rows = list(self.ahead)[:most]
        return rows[: next((at for at, row in enumerate(rows) if at and row.apart), most)]

    def _ends(self, example: Example) -> bool:
        row = self.ahead[0]
        if not example.groups:
            return False
        if row.number or (example.translations and row.apart):
            return True
        if self._is_translation(example):
            return False
        if example.translations or example.groups[-1].words.text.endswith(_FINAL):
            return True
        # After a blank line, only a numbered example goes on.
        return row.apart and not example.number

    def _is_translation(self, example: Example) -> bool:
        row, *below = self._block(3)
        follows = bool(below[1:]) and _is_glossed(below[0], below[1])
        if below and _is_glossed(row, below[0]) and not follows:
            return False
        if not below or (row.text[0] in _OPENING and not _lines_up(row, below[0])):
            return True
        if resembles(row.text, below[0].text) and below[1:]:
            return False
        shared = vocabulary(row.text) & vocabulary(example.groups[-1].glosses.text)
        is_quoted = bool(_QUOTED.fullmatch(row.text))
        return is_quoted or (
            not row.apart and (follows or bool(shared) or not _lines_up(row, below[0]))
        )

    def _read_next(self, example: Example) -> None:
        take = self.ahead.popleft
        if example.groups and self._is_translation(example):
            example.translations.append(take())
            return
        for row in _further_spellings(self._block(_AHEAD)):
            self.ahead.remove(row)
            example.others.append(row)
        row, *below = self._block(3)
        text = None
        if self._is_unglossed(row, below):
            example.groups.append(Group(None, take(), row._replace(text=""), None))
            return
        if below[1:] and (not _is_glossed(row, below[0]) or _is_glossed(*below)):
            if resembles(row.text, below[0].text):
                text = take()
            elif _is_glossed(*below) or (not _lines_up(row, below[0]) and self._is_example_below()):
                below = []
        if not below or is_comment([row.text]):
            example.headings.append(text or take())
            return
        words, glosses, labels = take(), take(), None
        if (after := self._block(1)) and not after[0].apart and _are_labels(words, after[0]):
            labels = take()
        elif after and not after[0].apart and _are_labels(words, glosses):
            labels, glosses = (glosses, take()) if _lines_up(words, after[0]) else (None, glosses)
        example.groups.append(Group(text, words, glosses, labels))
        if self._is_glossed_again(words):
            example.others.append(take())

    def _is_glossed_again(self, words: Row) -> bool:
        """Whether the next row glosses these words in another language."""
        row, *below = self._block(2) or [words]
        if row is words or row.apart or row.text[0] in _OPENING or _is_sentence(row.text):
            return False
        is_glosses = not letters(row.text) or (_is_glossed(words, row) and _lines_up(words, row))
        return is_glosses and not (below and _is_glossed(row, below[0]))

    def _is_unglossed(self, row: Row, below: list[Row]) -> bool:
        """Whether the row has a quoted translation right below it, or a number and nothing else."""
        if below:
            is_quoted = _QUOTED.fullmatch(below[0].text) and row.text[0] not in _OPENING
            return bool(is_quoted) and not (below[1:] or _is_glossed(row, below[0]))
        following = self.ahead[1].number if len(self.ahead) > 1 else "end"
        return bool(row.number and following) and not following.startswith(row.number)

    def _is_example_below(self) -> bool:
        """Whether the rows after the next are words, glosses and a quoted translation."""
        rows = self._block(4)
        return len(rows) == 4 and _lines_up(*rows[1:3]) and rows[3].text[0] in _OPENING


def _are_labels(words: Row, row: Row) -> bool:
    cells = row.text[:_PREFIX].split()
    known = sum(len(cell) < 12 and bool(usual_upos(cell)) for cell in cells)
    return known > 0.7 * len(cells) and _lines_up(words, row)


def _evidence(example: Example) -> int:
    """2 for what can only be glossed text, 1 for what has its shape, and else 0."""
    if not example.groups:
        return 0
    _, words, glosses, _ = max(example.groups, key=lambda g: sum(_gloss_scores(g.words, g.glosses)))
    if not glosses.text:
        return 0
    translation = example.translation
    grammar, lined_up = _gloss_scores(words, glosses), _lines_up(words, glosses)
    is_quoted = bool(_QUOTED.fullmatch(translation))
    is_bare = not re.search(r"\w[,;.!?](\s|$)", glosses.text[:_PREFIX])
    is_sentence = _is_sentence(translation)
    above, below = (re.sub("[^ =-]", "", " ".join(row.text.split())) for row in (words, glosses))
    if any(grammar) and above == below and above.strip() and not words.text.isupper():
        return 2  # The glosses mirror every boundary of morphemes.
    if _is_glossed(words, glosses):
        if 2 in grammar:
            return 1 + (lined_up or is_sentence or is_quoted or bool(example.number))
        if lined_up and is_bare:
            is_backed = is_sentence or (len(grammar) > 2 and above == below)
            return 2 if is_quoted else (1 + is_backed) * (len(grammar) <= 3 * sum(grammar))
    if not (is_bare and translation) or _is_sentence(glosses.text):
        return 0
    # With no abbreviations, the translation must use the glosses' words, and not the text's.
    meanings, used = vocabulary(glosses.text), vocabulary(translation)
    names = vocabulary(" ".join(filter(str.istitle, glosses.text[:_PREFIX].split())))
    is_foreign = not (vocabulary(words.text) & (used | meanings)) - names
    is_refrain = glosses.text.casefold() in translation.casefold()
    shared = len(meanings & used) / max(1, len(meanings)) * (is_foreign and not is_refrain)
    if lined_up and shared >= (0.3 if is_quoted else 0.6) and (is_quoted or is_sentence):
        return 2
    return int((is_quoted and lined_up) or (shared >= 0.5 and (is_quoted or is_sentence)))


def _is_sentence(text: str) -> bool:
    return (text[:1].isupper() and text.endswith(_FINAL)) or text.startswith(tuple('"“«'))


def _detect(text: TextInput) -> bool:
    head = [line[:_PREFIX] for line in text.head[:_SAMPLED_LINES]]
    examples = [(example, _evidence(example)) for example in _Examples(_rows(head, head))]
    likely = [example for example, evidence in examples if evidence]
    # Among glossed examples, a numbered one with no glosses is no sign of prose.
    counted = [each for each, evidence in examples if evidence or (each.number and each.groups)]
    covered = sum(
        min(2, len(example.translations))
        + len(example.others)
        + sum(4 - group.count(None) for group in example.groups)
        for example in counted
    )
    filled = sum(bool(line.strip()) and not is_comment([line]) for line in head)
    if any(evidence == 2 for _, evidence in examples) and covered >= filled / 2:
        return True
    if likely:
        text.warnings.add(
            f"Line {likely[0].groups[0].words.line} looks like a glossed example, but the input "
            "was not read as interlinear text.",
            'If it is, name the format "interlinear" with $format.',
        )
    return False


def _phrases(text: TextInput) -> Iterator[Phrase]:
    refuse_latex(text.head)
    for count, example in enumerate(_Examples(_rows(text.lines(), text.head))):
        if not (count or example.groups):
            remedy = "Write each example's words and glosses on successive lines."
            raise InputError("no line has glosses below it.", remedy, line=text.line)
        _report(example, text.warnings)
        yield _phrase(example, text)


def _report(example: Example, warnings: Warnings) -> None:
    """Say which line gave what. Lines that go on from those above them are not counted."""
    if not (example.groups and example.groups[0].glosses.text):
        return
    rows = [*example.groups[0], *example.translations[:1]]
    lines = sorted(row.line for row in [*rows, *example.others] if row)
    for role, row in zip(("text", "morph", "gloss", "pos", "translation"), rows, strict=False):
        if row:
            warnings.reading.use(role, f"line {lines.index(row.line) + 1}")


def _phrase(example: Example, text: TextInput) -> Phrase:
    first = example.groups[0].words if example.groups else example.headings[0]
    phrase = Phrase(first.line, ref=example.number)
    for row in example.headings if example.groups else ():
        phrase.notes.append(("note", row.text))
        if not is_comment([row.text]):
            text.warnings.count("Kept lines that have no glosses as comments", "line", row.line)
    for row in example.others:
        phrase.notes.append(("phonetic" if _BRACKETED.fullmatch(row.text) else "note", row.text))
    phrase.text = " ".join(group.text.text for group in example.groups if group.text)
    for above, words, glosses, labels in example.groups:
        tiers = {
            GLOSS: _cells(glosses, words),
            LABELS: _cells(labels, words) if labels else Line([]),
        }
        surface = spaced(above.text) if above and _lines_up(above, words) else None
        phrase.add_lines(surface, spaced(words.text), tiers, glosses.line, text.options)
    for language, translation in _by_language(example.translations).items():
        if found := _QUOTED.fullmatch(translation):
            translation = found[1]
            phrase.notes.append(("source", found[2] or ""))
        phrase.translate(translation, language)
    return phrase


def _by_language(rows: list[Row]) -> dict[str, str]:
    """The translations. One may begin with its language, as in `French: …`."""
    parts: dict[str, list[str]] = {}
    language = ""
    for row in rows:
        label, _, rest = row.text.partition(":")
        named = named_language(label) if rest and label.isalpha() else ""
        parts.setdefault(language := named or language, []).append(rest if named else row.text)
    return {language: " ".join(texts).strip() for language, texts in parts.items()}


FORMAT = InputFormat(
    "typed examples: words, glosses and a translation", from_phrases(_phrases), _detect
)
