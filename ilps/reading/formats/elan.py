"""ELAN's annotation files, `.eaf`."""

import re
from collections.abc import Iterator

from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import Line, spaced
from ilps.reading.interlinear.annotations import Annotation, Tier, read_tiers
from ilps.reading.interlinear.gloss_languages import GlossLanguages
from ilps.reading.interlinear.hierarchy import REMEDY, Layout, layouts
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.words import GLOSS, LABELS, MORPHS, WORD_GLOSS, Word, tier_key
from ilps.reading.markup import has_element
from ilps.reading.tiers import listing, short_code

# GRAID's signs for the edges of a clause and for an unspoken argument.
_MARKER = re.compile(r"#+[a-z_.:]*|%|[0∅Ø](_\w+)?")
_KEYS = {"morph": MORPHS, "gloss": GLOSS, "pos": LABELS}
_WORD_LABEL = "Pos"


def _phrases(text: TextInput) -> Iterator[Phrase]:
    tiers = read_tiers(text.pieces, text.warnings)
    if not tiers:
        return
    languages = GlossLanguages(text.options)
    speakers = [
        _Speaker(layout, languages, text)
        for layout in layouts(tiers, text.options.tiers, text.warnings)
    ]
    languages.report(text.warnings)
    turns = [(one, each) for one in speakers for each in one.top.annotations]
    turns.sort(key=lambda turn: (_span(turn[1]) or (0, 0))[0])
    yield from (speaker.phrase(annotation) for speaker, annotation in turns)


def _span(annotation: Annotation) -> tuple[int, int] | None:
    return next((each.span for each in annotation.lineage() if each.span), None)


def _language(tier: Tier) -> str:
    """ELAN's own attribute, or the end of a name such as `morph-gls-fr`."""
    found = re.search(r"-gls-(.+)|[-_ ]([a-z]{2})$", tier.name)
    return short_code(tier.language) or short_code((found[1] or found[2]) if found else "")


class _Speaker:
    """Reads the phrases of one speaker's tiers. `keys` says where each tier of words goes."""

    def __init__(self, layout: Layout, languages: GlossLanguages, text: TextInput) -> None:
        (self.top, self.words), self.options = layout, text.options
        below = self.words.subtree() if self.words else []
        self.morphs = next((tier for tier in below if tier.role == "morph"), None)
        self.of_morphs = self.morphs.subtree() if self.morphs else []
        self.of_words = below[1:]
        self.of_phrases = self.top.subtree(self.words)
        # The tiers of morphemes come first, since they hold the fuller analysis.
        tiers = list(dict.fromkeys([*self.of_morphs, *self.of_words, *self.of_phrases]))
        glosses = [tier for tier in tiers if tier.role == "gloss"]
        self.language = languages.choose([_language(tier) for tier in glosses])
        self.keys: dict[Tier, str] = {}
        for tier in tiers:
            self.keys[tier] = self._key(tier)
        unused = [tier for tier in glosses if self.keys[tier] not in (GLOSS, WORD_GLOSS)]
        if others := [tier.name for tier in unused if _language(tier) in ("", self.language)]:
            cause = f"Kept further tiers of glosses under their own names: {listing(others)}."
            text.warnings.add(cause, REMEDY)

    def _key(self, tier: Tier) -> str:
        key = _KEYS.get(tier.role, "")
        of_words = tier in self.of_words and tier not in self.of_morphs
        if key == GLOSS and _language(tier) not in ("", self.language):
            key = ""
        elif key == GLOSS and of_words and self.morphs and GLOSS in self.keys.values():
            key = WORD_GLOSS
        elif key == LABELS and of_words and self.morphs and not tier.divides:
            key = _WORD_LABEL
        return key if key and key not in self.keys.values() else tier_key(tier.name)

    def phrase(self, annotation: Annotation) -> Phrase:
        phrase = Phrase(annotation.line, gloss_lang=self.language)
        lines = self._describe(phrase, annotation)
        cells = annotation.on(self.words, self.top) if self.words else []
        if len(cells) > self.options.max_words and self.words is not self.morphs:
            phrase.overlong = len(cells)
            return phrase
        words, morphs = lines.pop("word", None), lines.pop(MORPHS, None)
        if cells and self.words is self.morphs:
            morphs = Line([cell.value for cell in cells])
            lines |= {
                self.keys[tier]: Line([self._value(cell, self.morphs, tier) for cell in cells])
                for tier in self.of_morphs[1:]
            }
        elif cells and (lines or morphs) and self.words and not self.words.children:
            words = Line([cell.value for cell in cells])
        elif cells:
            phrase.words = [self._word(cell) for cell in cells]
        if all(word.marker or not word.form for word in phrase.words):
            words = words or spaced(phrase.text)
            phrase.add_lines(words, morphs, lines, annotation.line, self.options)
        else:
            rest = {**lines, MORPHS: morphs or Line([])}
            phrase.notes += [(key, " ".join(line.cells)) for key, line in rest.items()]
        return phrase

    def _describe(self, phrase: Phrase, annotation: Annotation) -> dict[str, Line]:
        """Give the phrase its text and notes. Tiers that hold whole lines of cells come back."""
        lines = {}
        for tier in self.of_phrases:
            if not (value := self._value(annotation, self.top, tier)):
                continue
            if tier.role == "ref" and not phrase.ref:
                phrase.ref = value
            elif tier.role == "text" and not phrase.text:
                phrase.text = value
            elif tier.role == "translation":
                phrase.translate(value, _language(tier))
            elif tier.role == "word":
                lines["word"] = spaced(value)
            elif self.keys[tier] in _KEYS.values():
                cells = [each.value for each in annotation.on(tier, self.top)]
                lines[self.keys[tier]] = Line(cells) if cells[1:] else spaced(value)
            else:
                phrase.notes.append((tier.name, value))
        above: Tier | None = self.top.parent
        for each in list(annotation.lineage())[1:]:
            if above:
                phrase.notes.append((above.name, each.value[:1000]))
                above = above.parent
        phrase.notes.append(("speaker", self.top.speaker))
        for key, time in zip(("start", "end"), _span(annotation) or (), strict=False):
            phrase.notes.append((key, f"{time / 1000:.3f}"))
        return lines

    @staticmethod
    def _value(annotation: Annotation, origin: Tier | None, tier: Tier) -> str:
        return " ".join(each.value for each in annotation.on(tier, origin or tier)).strip()

    def _word(self, cell: Annotation) -> Word:
        assert self.words
        word = Word(cell.value)
        morphs = cell.on(self.morphs, self.words) if self.morphs else []
        for tier in self.of_words:
            if tier in self.of_morphs:
                values = [self._value(morph, self.morphs, tier) for morph in morphs]
            else:
                values = [each.value for each in cell.on(tier, self.words)]
            if any(values):
                word.tiers[self.keys[tier]] = values
        word.label = "".join(word.tiers.pop(_WORD_LABEL, []))
        gloss = "".join(word.tiers.get(GLOSS, []))
        # A 0 that is glossed as a number is a word.
        is_number = gloss.lower() in ("zero", "percent")
        word.marker = bool(_MARKER.fullmatch(word.form)) and not is_number
        return word


FORMAT = InputFormat(
    "ELAN annotations",
    from_phrases(_phrases),
    lambda text: has_element(text.start, "ANNOTATION_DOCUMENT"),
    markup=True,
)
