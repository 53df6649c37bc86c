"""Toolbox's and Shoebox's texts, and any others whose lines start with backslash markers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ilps.corpus.limits import MAX_HELD, too_long
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import Line, resembles, spaced
from ilps.reading.interlinear.line_roles import WORDS, LineRoles
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.words import GLOSS, LABELS, LEMMAS, tier_key
from ilps.reading.tables.cells import is_blank
from ilps.reading.tiers import ROLES, check_count, check_named, listing, usual_role
from ilps.reading.unsupported import refuse_latex

_FIELD = re.compile(r"\s{0,20}\\(\w[\w@.+-]{0,60})(?:\s|$)")
_SHORT = {"t": "text", "w": "word", "m": "morph", "g": "gloss", "p": "pos", "speaker": "speaker"}
_SHORT |= dict.fromkeys(["mr", "mo"], "morph") | dict.fromkeys(["gr", "gs", "gf"], "gloss")
_SHORT |= dict.fromkeys(["f", "l", "fe", "fn", "te", "tn", "tr", "trans"], "translation")
_KEYS = {"gloss": GLOSS, "pos": LABELS, "lemma": LEMMAS}
# The marker of the lines above the first that has one.
_UNMARKED = "title"


class Field(NamedTuple):
    """`indent` is the number of further spaces between the marker and the value."""

    line: int
    marker: str
    value: str
    after_gap: bool
    indent: int = 0


def _detect(text: TextInput) -> bool:
    refuse_latex(text.head)
    marked = [found[1] for line in text.data if (found := _FIELD.match(line))]
    if not marked:
        return False
    has_words = any(_usual(marker) in WORDS for marker in marked)
    return marked[0] == "_sh" or len(marked) > len(text.data) / (4 if has_words else 2)


def _usual(marker: str) -> str:
    return _SHORT.get(marker.lower().partition("@")[0]) or usual_role(marker)


def _phrases(text: TextInput) -> Iterator[Phrase]:
    refuse_latex(text.head)
    return _Reader(text).phrases()


def _fields(lines: Iterable[str]) -> Iterator[Field]:
    """A line with no marker goes on with the field above it, or else is the file's title."""
    field, parts, size, gap = Field(1, _UNMARKED, "", False), list[str](), 0, False
    for number, line in enumerate(lines, 1):
        if found := _FIELD.match(line):
            if parts:
                yield field._replace(value=" ".join(parts).strip())
            parts, size = [line[found.end() :]], 0
            field = Field(number, found[1], "", gap, len(parts[0]) - len(parts[0].lstrip(" ")))
        elif not is_blank(line):
            parts.append(line)
            if (size := size + len(line) + 32) > MAX_HELD:
                raise too_long(field.line)
        gap = not line.strip()
    yield field._replace(value=" ".join(parts).strip())


def _samples(fields: list[Field]) -> list[dict[str, str]]:
    """The values of each sentence by their markers, as far as names alone can part sentences."""
    counts = Counter(field.marker for field in fields if field.marker != "id")
    start = max(counts, key=lambda m: (_usual(m) == "ref", counts[m] > 1), default="")
    samples: list[dict[str, str]] = [{}]
    for _, marker, value, *_ in fields:
        if marker == start and marker in samples[-1]:
            samples.append({})
        samples[-1][marker] = f"{samples[-1].get(marker, '')} {value}"
    return samples


class _Reader:
    """`record` is the marker that starts a sentence, and `title` the one that starts a text."""

    def __init__(self, text: TextInput) -> None:
        head = [f for f in _fields(text.head) if f.marker[0] != "_" and f.marker != _UNMARKED]
        self.text, self.roles = text, LineRoles(_usual, _samples(head), text.options)
        markers = Counter(field.marker for field in head)
        # A record starts at its reference, or at a first marker that recurs and is no tier.
        first = next(iter(markers), "")
        recurs = markers[first] > 1 and self.roles[first] not in (*WORDS, *_KEYS, "translation")
        refs = [marker for marker in markers if self.roles[marker] == "ref"]
        refs = [marker for marker in refs if marker != "id"] or refs
        self.record = max(reversed(refs), key=markers.__getitem__, default=first * recurs)
        has_records = markers[self.record] > 1 or self.record not in ("", "id")
        self.wraps = has_records or "\\_sh" in text.start[:100]
        self.title = "id" if "id" in markers else first * recurs
        order = [marker for marker in markers if marker in (self.title, self.record)]
        is_above = order[:1] == [self.title]
        # A text has several sentences, unless it is the file's only one.
        titles = len({field.value for field in head if field.marker == self.title})
        ends = max((markers[marker] for marker in self.roles.names("translation")), default=0)
        if self.title == self.record and 2 * markers[self.title] <= ends:
            self.record = ""
        elif self.title == self.record or titles >= max(2, markers[self.record]):
            self.title = ""
        elif not is_above and markers[self.title] != markers[self.record]:
            self.title = ""  # Below the references, each record would name its text.
        self.starts = (self.record, self.title) if is_above else (self.record,)

    def phrases(self) -> Iterator[Phrase]:
        title, current = None, None
        for record in self._with_headings(self._records()):
            phrase = self._phrase(record)
            title = next((f.value for f in reversed(record) if f.marker == self.title), title)
            if title != current and phrase.words:
                phrase.title = current = title
            yield phrase
        markers = [marker for marker in self.roles.roles if marker != _UNMARKED]
        self.text.warnings.reading.offer(markers)
        check_named(self.roles.named, markers, "marker")
        remedy = 'Name the markers with $tiers, as in "word=tx,morph=mb,gloss=ge,pos=ps".'
        if not self.roles.names(*WORDS):
            cause = f"none of the markers is known to hold a text's words: {listing(markers)}."
            raise InputError(cause, remedy, line=self.text.line)
        unknown = [m for m in self.roles.names("", "other") if m not in (self.record, self.title)]
        if unknown and not self.roles.names("gloss"):
            cause = f"Found no glosses among the markers {listing(unknown)}."
            self.text.warnings.add(cause, remedy)

    def _records(self) -> Iterator[list[Field]]:
        """The fields of each sentence, and of each heading."""
        record: list[Field] = []
        size, top, translated = 0, None, False
        for field in _fields(self.text.lines()):
            if field.marker.startswith("_"):
                continue
            role = self.roles[field.marker]
            check_count(len(self.roles.roles), field.line)
            starts = field.marker in self.starts
            if top and role == "ref" and not starts:
                starts = field.after_gap
            elif top and role in WORDS and not starts:
                ended = field.after_gap or top.value.endswith((".", "?", "!"))
                again = field.marker == top.marker or field.after_gap
                starts = again and (translated or (ended and not self.wraps))
            if record and starts:
                yield record
                record, size, top, translated = [], 0, None, False
            if role in WORDS and (not (top and top.value) or top.marker == field.marker):
                top = field
            translated |= role == "translation" and top is not None
            record.append(field)
            if (size := size + len(field.value) + 32) > MAX_HELD:
                raise too_long(record[0].line)
        yield record

    def _with_headings(self, records: Iterable[list[Field]]) -> Iterator[list[Field]]:
        """Headings and notes join the next sentence. A sentence that lacks its text stays apart."""
        waiting: list[Field] = []
        size = 0
        for record in records:
            roles = {self.roles[field.marker] for field in record if field.value}
            is_sentence = any(
                f.marker == self.record or self.roles[f.marker] in WORDS for f in record
            )
            if roles.intersection(WORDS):
                yield [*waiting, *record]
                waiting, size = [], 0
            elif is_sentence and roles - {"", "ref", "note", "other"}:
                yield record
            else:
                waiting += map(self._as_heading, record)
                if (size := size + sum(len(field.value) + 32 for field in record)) > MAX_HELD:
                    raise too_long(waiting[0].line)
        if any(
            field.value and self.roles[field.marker] not in ("ref", "note") for field in waiting
        ):
            yield waiting

    def _as_heading(self, field: Field) -> Field:
        """The translation of a title is not the first sentence's."""
        if self.roles[field.marker] != "translation":
            return field
        return field._replace(marker=_UNMARKED)

    def _phrase(self, record: list[Field]) -> Phrase:
        record = [field for field in record if field.value]
        phrase = Phrase(next((f.line for f in record if self.roles[f.marker] in WORDS), 0))
        phrase.line = phrase.line or (record[0].line if record else 1)
        groups: list[dict[str, Field]] = []
        closed = False
        for field in record:
            role = self.roles[field.marker]
            is_further = role in ("", "other", "lemma") and groups and not closed
            if role in (*WORDS, "gloss", "pos") or is_further:
                if not groups or field.marker in groups[-1]:
                    groups.append({})
                groups[-1][field.marker] = field
            elif role == "translation":
                closed = bool(groups)
                self._translate(phrase, field)
            elif field.marker == self.record and role in ("ref", ""):
                phrase.notes.append((field.marker, phrase.ref))
                phrase.ref = field.value
                self._use("ref", field)
            else:
                is_fixed = role in ("speaker", "start", "end")
                phrase.notes.append((role if is_fixed else field.marker, field.value))
                if role == "speaker":
                    self._use(role, field)
        tops = {next(iter(group)) for group in groups}
        for group in [_unwrapped(groups)] if len(tops) > 1 else groups:
            self._add(phrase, group)
        return phrase

    def _use(self, role: str, field: Field) -> None:
        if role in ROLES:
            self.text.warnings.reading.use(role, field.marker)

    def _translate(self, phrase: Phrase, field: Field) -> None:
        self._use("translation", field)
        language = named_language(field.marker)
        if not language and any(key == "translation" for key, _ in phrase.notes[:50]):
            phrase.notes.append((f"translation_{field.marker}", field.value))
        else:
            phrase.translate(field.value, language)

    def _add(self, phrase: Phrase, group: dict[str, Field]) -> None:
        """Add a group's words and its line of text."""
        lines: dict[str, Line] = {}
        tiers: dict[str, Line] = {}
        values = {marker: field.value for marker, field in group.items()}
        chosen = [self.roles.choose(role, values) for role in ("morph", *_KEYS)]
        top = next(iter(group.values()))
        place = top.line
        for marker, field in group.items():
            role, line = self.roles[marker], spaced(field.value, _indent(field, top))
            if role == "text" and role in lines and resembles(lines[role].text, field.value):
                role = "word"  # The text again, split into words for glossing.
            if role in lines or not (marker in chosen or role in ("text", "word")):
                tiers[tier_key(marker)] = line
                continue
            self._use(role, field)
            if role in WORDS:
                lines[role] = line
            else:
                tiers[_KEYS[role]] = line
                place = field.line if role == "gloss" else place
        words = lines.get("word") or lines.get("text")
        phrase.text += f" {lines['text'].text}" if "text" in lines else ""
        phrase.add_lines(words, lines.get("morph"), tiers, place, self.text.options)


def _indent(field: Field, top: Field) -> int:
    """How far right of the top value it starts, unless each merely follows its own marker."""
    further = field.indent - top.indent
    return further + len(field.marker) - len(top.marker) if further > 1 else 0


def _unwrapped(groups: list[dict[str, Field]]) -> dict[str, Field]:
    """One group of whole lines, where the markers do not wrap together."""
    fields: dict[str, list[Field]] = {}
    for group in groups:
        for marker, field in group.items():
            fields.setdefault(marker, []).append(field)
    return {
        marker: parts[0]._replace(value=" ".join(part.value for part in parts))
        for marker, parts in fields.items()
    }


FORMAT = InputFormat("Toolbox text, with backslash markers", from_phrases(_phrases), _detect)
