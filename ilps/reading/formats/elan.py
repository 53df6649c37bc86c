"""ELAN's annotation files, `.eaf`."""

import re
from collections.abc import Iterator

from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.annotations import Annotation, Tier, link, seconds, tier_named
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.utterances import TieredText, tiered_phrases
from ilps.reading.markup import Element, elements, has_element
from ilps.reading.tiers import short_code

_TAGS = ("MEDIA_DESCRIPTOR", "TIME_SLOT", "ANNOTATION", "LINGUISTIC_TYPE", "LANGUAGE")


def _phrases(text: TextInput) -> Iterator[Phrase]:
    """ELAN writes one tier after the other, so all are held."""
    tiers: dict[str, Tier] = {}
    times: dict[str, int] = {}
    kinds: dict[str, Element] = {}
    languages: dict[str, str] = {}
    media: list[Element] = []
    time = 0
    for element in elements(text.pieces, _TAGS):
        if element.tag == "TIME_SLOT":
            # Slots are in order, so one with no time comes no earlier than the one before it.
            value = seconds(element.get("TIME_VALUE"))
            time = times[element.get("TIME_SLOT_ID")] = time if value is None else round(value)
        elif element.tag == "LINGUISTIC_TYPE":
            kinds[element.get("LINGUISTIC_TYPE_ID")] = element
        elif element.tag == "LANGUAGE":
            languages[element.get("LANG_ID")] = _language(element)
        elif element.tag == "MEDIA_DESCRIPTOR":
            media.append(element)
        elif element.parent and (found := list(_annotations(element, times))):
            _tier(element.parent, tiers).annotations += found
    for tier in tiers.values():
        tier.language = languages.get(tier.language) or short_code(tier.language)
        if kind := kinds.get(tier.kind):
            tier.divides = kind.get("CONSTRAINTS") not in ("", "Symbolic_Association")
            tier.controlled = bool(kind.get("CONTROLLED_VOCABULARY_REF"))
    whole = TieredText(link(tiers, text.warnings), sound_url=_sound_url(media))
    return tiered_phrases([whole], text.options, text.warnings)


def _tier(element: Element, tiers: dict[str, Tier]) -> Tier:
    tier = tier_named(element.get("TIER_ID"), tiers, element.line)
    keys = ("LINGUISTIC_TYPE_REF", "PARTICIPANT", "LANG_REF", "PARENT_REF")
    tier.kind, tier.participant, tier.language, tier.parent_id = map(element.get, keys)
    return tier


def _annotations(element: Element, times: dict[str, int]) -> Iterator[Annotation]:
    for each in [*element.find("ALIGNABLE_ANNOTATION"), *element.find("REF_ANNOTATION")]:
        slots = each.get("TIME_SLOT_REF1"), each.get("TIME_SLOT_REF2")
        yield Annotation(
            each.text.strip(),
            each.line,
            each.get("ANNOTATION_ID"),
            each.get("ANNOTATION_REF"),
            each.get("PREVIOUS_ANNOTATION"),
            slots,
            (times[slots[0]], times[slots[1]]) if all(slot in times for slot in slots) else None,
        )


def _language(element: Element) -> str:
    """Its id may be any name. ELAN's own labels end in the code, as in `French (fra)`."""
    label, definition = element.get("LANG_LABEL"), element.get("LANG_DEF")
    code = re.search(r"\(([a-z]{3})\)$", label) or re.search("(?:^|/)([a-z]{2,3})$", definition)
    return short_code(code[1]) if code else named_language(label)


def _sound_url(media: list[Element]) -> str:
    """A relative link, where the full one is a path on the annotator's own computer."""
    for each in sorted(media, key=lambda each: not each.get("MIME_TYPE").startswith("audio")):
        url, relative = each.get("MEDIA_URL"), each.get("RELATIVE_MEDIA_URL")
        if url or relative:
            return url if url.startswith("http") else relative or url
    return ""


FORMAT = InputFormat(
    "ELAN annotations",
    from_phrases(_phrases),
    lambda text: has_element(text.start, "ANNOTATION_DOCUMENT"),
    markup=True,
)
