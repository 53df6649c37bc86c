"""The XML of the Pangloss Collection: sentences `S` of words `W` of morphemes `M`."""

import re
from collections.abc import Iterator
from itertools import chain, count, groupby

from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.annotations import Annotation, Tier, link, seconds, tier_named
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.utterances import TieredText, tiered_phrases
from ilps.reading.markup import Element, elements, has_element
from ilps.reading.tiers import short_code

_ROOTS = ("TEXT", "WORDLIST")
_ITEMS = ("FORM", "TRANSL", "NOTE", "PHON")
_LEVELS = {"S": ("", "ref"), "W": ("S", "word"), "M": ("W", "morph")}  # the parent and the role
_ROLES = {("S", "FORM"): "text", ("S", "TRANSL"): "translation"}
_ROLES |= {("W", "TRANSL"): "gloss", ("M", "TRANSL"): "gloss"}
# The archive's files name its DTD. That is passed over, and one that defines anything is refused.
_DOCTYPE = re.compile(r"<!DOCTYPE\s[^\[<>]{0,500}>")


def _detect(text: TextInput) -> bool:
    return any(has_element(text.start, tag) for tag in _ROOTS) and has_element(text.start, "FORM")


def _phrases(text: TextInput) -> Iterator[Phrase]:
    start = _DOCTYPE.sub(lambda found: "\n" * found[0].count("\n"), next(text.pieces), count=1)
    found = elements(chain([start], text.pieces), ["TITLE", "SOUNDFILE", "S", "W", *_ITEMS])
    texts = []
    for _, parts in groupby(found, key=lambda element: id(_root(element))):
        whole, builder = TieredText(), _TierBuilder()
        for element in parts:
            whole.sound_url = whole.sound_url or _root(element).get("audio")
            if element.tag in _LEVELS:
                builder.add_sentence(element)
            elif element.tag == "SOUNDFILE":
                whole.sound_url = element.get("href")
            elif element.tag == "TITLE" and not whole.title:
                whole.title = element.text.strip()
            else:
                whole.notes.append((_name("TEXT", element), _value(element)))
        whole.title = whole.title or _root(element).get("id")
        whole.tiers = link(builder.tiers, text.warnings)
        texts.append(whole)
    return tiered_phrases(texts, text.options, text.warnings)


def _root(element: Element) -> Element:
    while element.tag not in _ROOTS and element.parent:
        element = element.parent
    return element


def _language(item: Element) -> str:
    return item.get("{http://www.w3.org/XML/1998/namespace}lang") or item.get("lang")


def _name(level: str, item: Element) -> str:
    """Such as `S-FORM-phono` or `M-TRANSL-fr`."""
    return "-".join(filter(None, [level, item.tag, item.get("kindOf"), _language(item)]))


def _value(item: Element) -> str:
    return item.get("message") or item.text


class _TierBuilder:
    """Makes a tier of each level, and of each kind of item on it."""

    def __init__(self) -> None:
        self.tiers: dict[str, Tier] = {}
        self.ids = map(str, count())

    def add_sentence(self, element: Element) -> None:
        """An entry `W` of a word list is a sentence too."""
        own = self._unit("S", element, "")
        self._add("speaker", "speaker", "S", own, element.get("who"), element)
        for audio in element.find("AUDIO")[:1]:
            for key in ("start", "end"):
                if (time := seconds(audio.get(key))) is not None:
                    self._add(key, "other", "S", own, f"{time:.3f}", audio)
        is_entry = element.tag == "W" and element.find("M")
        for word in [element] if is_entry else element.find("W") or element.find("M"):
            above = self._unit("W", word, own)
            for morph in word.find("M"):
                self._unit("M", morph, above)

    def _unit(self, level: str, element: Element, above: str) -> str:
        """Add a sentence, word or morpheme with its items, and give its id."""
        items = [item for tag in _ITEMS for item in element.find(tag)]
        value = element.get("id") if level == "S" else ""
        if level != "S" and items and items[0].tag == "FORM":
            value = items.pop(0).text
        parent, role = _LEVELS[level]
        own = self._add(level, role, parent, above, value, element)
        self.tiers[level].divides = bool(parent)
        for item in items:
            role = _ROLES.get((level, item.tag), "other")
            role = "gloss" if item.get("kindOf") == "gloss" else role
            self._add(_name(level, item), role, level, own, _value(item), item)
        for key, role in (("class", "pos"), ("sclass", "other")):
            self._add(f"{level}-{key}", role, level, own, element.get(key), element)
        return own

    def _add(self, name: str, role: str, parent: str, above: str, value: str, at: Element) -> str:
        own = next(self.ids)
        if value.strip() or name in _LEVELS:
            tier = tier_named(name, self.tiers, at.line)
            tier.role, tier.parent_id, tier.language = role, parent, short_code(_language(at))
            tier.annotations.append(Annotation(" ".join(value.split()), at.line, own, above))
        return own


FORMAT = InputFormat(
    "a text of the Pangloss Collection", from_phrases(_phrases), _detect, markup=True
)
