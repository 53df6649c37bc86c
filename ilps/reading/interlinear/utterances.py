"""Texts that are kept as tiers, as ELAN keeps them, turned into phrases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ilps.corpus.warnings import Warnings
from ilps.reading.interlinear.alignment import Line, spaced
from ilps.reading.interlinear.annotations import Annotation, Tier
from ilps.reading.interlinear.gloss_languages import GlossLanguages
from ilps.reading.interlinear.hierarchy import REMEDY, Layout, layouts
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.words import (
    GLOSS,
    LABELS,
    LEMMAS,
    MARKS,
    MORPHS,
    WORD_GLOSS,
    Word,
    tier_key,
)
from ilps.reading.options import ReadOptions
from ilps.reading.tiers import check_named, is_filled, listing, named_roles

# GRAID's signs for the edges of a clause and for an unspoken argument.
_MARKER = re.compile(r"#+[a-z_.:]*|%|[0∅Ø](_\w+)?")
_KEYS = {"morph": MORPHS, "gloss": GLOSS, "pos": LABELS, "lemma": LEMMAS}
_WORD_LABEL, _WORD_LEMMA = "Pos", "WordLemma"


@dataclass
class TieredText:
    """`notes` are about the whole text."""

    tiers: list[Tier] = field(default_factory=list)
    title: str = ""
    sound_url: str = ""
    notes: list[tuple[str, str]] = field(default_factory=list)


def tiered_phrases(
    texts: Sequence[TieredText], options: ReadOptions, warnings: Warnings
) -> Iterator[Phrase]:
    """The phrases of each text, with its speakers' turns in the order of time."""
    if not (tiers := [tier for text in texts for tier in text.tiers]):
        return
    named = named_roles(options.tiers)
    names = [*(tier.name for tier in tiers), *(tier.id for tier in tiers)]
    check_named(named, names, "tier")
    warnings.reading.offer(names)
    laid_out = [(text, layouts(text.tiers, named, warnings)) for text in texts if text.tiers]
    languages = GlossLanguages(_gloss_counts(tiers), options, warnings)
    for text, found in laid_out:
        speakers = [_Speaker(layout, languages, options, warnings) for layout in found]
        turns = [(one, each) for one in speakers for each in one.top.annotations]
        turns.sort(key=lambda turn: (_span(turn[1]) or (0, 0))[0])
        has_begun = False
        for speaker, annotation in turns:
            phrase = speaker.phrase(annotation)
            phrase.notes.append(("sound_url", text.sound_url))
            if phrase.words and not has_begun:
                phrase.title, has_begun = text.title, True
                phrase.notes += text.notes
            yield phrase


def _gloss_counts(tiers: list[Tier]) -> Counter[str]:
    counts = Counter[str]()
    for tier in tiers:
        counts[tier.language] += len(tier.filled) * (tier.role == "gloss")
    return +counts


def _span(annotation: Annotation) -> tuple[int, int] | None:
    return next((each.span for each in annotation.lineage() if each.span), None)


class _Speaker:
    """Reads the phrases of one speaker's tiers. `keys` says where each tier of words goes."""

    def __init__(
        self, layout: Layout, languages: GlossLanguages, options: ReadOptions, warnings: Warnings
    ) -> None:
        (self.top, self.words), self.options, self.reading = layout, options, warnings.reading
        below = self.words.subtree() if self.words else []
        self.morphs = next((tier for tier in below if tier.role == "morph"), None)
        self.of_morphs = self.morphs.subtree() if self.morphs else []
        self.of_words = [tier for tier in below[1:] if tier not in self.of_morphs]
        self.of_phrases = self.top.subtree(self.words)
        tiers = [*self.of_morphs, *self.of_words, *self.of_phrases]
        self.language = languages.choose(_gloss_counts(tiers))
        self.keys: dict[Tier, str] = {}
        # The tiers of morphemes come first, since they hold the fuller analysis.
        for level in (self.of_morphs, self.of_words, self.of_phrases):
            for tier in self._by_preference(level):
                self.keys[tier] = self._key(tier)
        if self.words:
            self.reading.use(self.words.role, self.words.name)
        unused = [t for t in tiers if t.role == "gloss" and self.keys[t] not in (GLOSS, WORD_GLOSS)]
        if others := [tier.name for tier in unused if tier.language in ("", self.language)]:
            cause = f"Kept further tiers of glosses under their own names: {listing(others)}."
            warnings.add(cause, REMEDY)

    def _by_preference(self, level: list[Tier]) -> list[Tier]:
        """A tier in the chosen language comes early, and one that is half empty late."""

        def rank(tier: Tier) -> tuple[bool, ...]:
            is_sparse = any(
                other.role == tier.role and len(other.filled) >= 2 * len(tier.filled)
                for other in level
            )
            is_other = tier.role == "gloss" and tier.language != self.language
            return tier is not self.morphs, is_other, is_sparse

        return sorted(level, key=rank)

    def _key(self, tier: Tier) -> str:
        key = _KEYS.get(tier.role, "")
        beside_morphs = tier in self.of_words and self.morphs
        if key == GLOSS and tier.language not in ("", self.language):
            key = ""
        elif key == GLOSS and beside_morphs and GLOSS in map(self.keys.get, self.of_morphs):
            key = WORD_GLOSS
        elif key == LABELS and beside_morphs and not tier.divides:
            key = _WORD_LABEL
        elif key == LEMMAS and beside_morphs:
            key = _WORD_LEMMA
        if not key or key in self.keys.values():
            return tier_key(tier.name)
        self.reading.use(tier.role, tier.name)
        return key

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
        lines: dict[str, Line] = {}
        speaker, translated = "", set()
        for tier in self.of_phrases:
            if not (value := self._value(annotation, self.top, tier)):
                continue
            if self.keys[tier] in _KEYS.values():
                cells = [each.value for each in annotation.on(tier, self.top)]
                lines[self.keys[tier]] = Line(cells) if cells[1:] else spaced(value)
                continue
            if tier.role == "ref" and not phrase.ref:
                phrase.ref = value
            elif tier.role == "text" and not phrase.text:
                phrase.text = value
            elif (
                tier.role == "translation" and tier.language not in translated and is_filled(value)
            ):
                phrase.translate(value, tier.language)
                translated.add(tier.language)
            elif tier.role == "word" and "word" not in lines:
                lines["word"] = spaced(value)
            elif tier.role == "speaker" and not speaker:
                speaker = value
            else:
                if value.strip("*"):
                    prefix = "translation_" * (tier.role == "translation")
                    phrase.notes.append((prefix + tier.name, value))
                continue
            self.reading.use(tier.role, tier.name)
        above: Tier | None = self.top.parent
        for each in list(annotation.lineage())[1:]:
            if above:
                phrase.notes.append((above.name, each.value[:1000]))
                above = above.parent
        phrase.notes.append(("speaker", speaker or self.top.speaker))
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
        for tier in self.words.subtree()[1:]:
            if tier in self.of_morphs:
                values = [self._value(morph, self.morphs, tier) for morph in morphs]
            else:
                values = [each.value for each in cell.on(tier, self.words)]
            if any(values):
                word.tiers[self.keys[tier]] = values
        if not self.morphs and LEMMAS in word.tiers and GLOSS not in word.tiers:
            # These are an analyser's rival readings, and not parts of the word.
            word.tiers[LEMMAS] = ["/".join(dict.fromkeys(word.tiers[LEMMAS]))]
        word.form = word.form or "".join(each.strip(MARKS) for each in word.tiers.get(MORPHS, []))
        word.label = "".join(word.tiers.pop(_WORD_LABEL, []))
        gloss = "".join(word.tiers.get(GLOSS, []))
        # A 0 that is glossed as a number is a word.
        is_number = gloss.lower() in ("zero", "percent")
        word.marker = bool(_MARKER.fullmatch(word.form)) and not is_number
        return word
