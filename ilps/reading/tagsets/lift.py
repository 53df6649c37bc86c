"""A LIFT lexicon, as FieldWorks and WeSay export it, read as a word list."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ilps.corpus.characters import nfc
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.markup import Element, elements, has_element
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import UsualLabels, mapped_upos


def is_lift(start: str) -> bool:
    return has_element(start, "lift")


def read_lift(pieces: Iterable[str], tagset: Tagset, warnings: Warnings) -> dict[str, list[str]]:
    """The UPOS tags of each stem, root, word and clitic, and of its variants."""
    words: dict[str, list[str]] = {}
    labels, left_out = UsualLabels(), Counter[str]()
    forms_of: dict[str, list[str]] = {}
    variants: list[tuple[list[str], list[str]]] = []
    for entry in elements(pieces, ["entry"]):
        if entry.get("dateDeleted"):
            continue
        if not (forms := list(_forms(entry))):
            left_out["affixes"] += 1
        elif found := list(_labels(entry)):
            tags = [mapped_upos(label, tagset) or labels.upos(label) for label in found]
            _add(words, forms, [tag for tag in tags if tag and tag != BLANK])
            forms_of[entry.get("id")] = forms
        else:
            # FieldWorks makes an entry of each variant, which points to its main entry.
            related = [each for each in entry.find("relation") if _trait(each, "variant-type")]
            variants.append((forms, [each.get("ref") for each in related]))
    for forms, ids in variants:
        main = [form for each in ids for form in forms_of.get(each, [])[:1]]
        _add(words, forms, [tag for form in main for tag in words.get(form, [])])
        left_out["entries with no part of speech"] += not main
    labels.warn(warnings, "the lexicon", +left_out)
    if not words:
        remedy = "Give its entries parts of speech, or map its labels with $tag_map."
        raise InputError("the lexicon has no stem with a known part of speech.", remedy)
    return words


def _add(words: dict[str, list[str]], forms: list[str], tags: list[str]) -> None:
    tags = list(dict.fromkeys(tags))
    for form in forms if tags else ():
        words[form] = list(dict.fromkeys([*words.get(form, []), *tags]))


def _trait(element: Element, name: str) -> str:
    return next(
        (t.get("value") or name for t in element.find("trait") if t.get("name") == name), ""
    )


def _forms(entry: Element) -> Iterator[str]:
    """Its spellings in every writing system. An affix has none."""
    kind = _trait(entry, "morph-type")
    for holder in [*entry.find("lexical-unit"), *entry.find("citation"), *entry.find("variant")]:
        morph_type = (_trait(holder, "morph-type") or kind).lower()
        for text in holder.find("form", "text"):
            form = nfc(" ".join(text.text.split()))
            is_affix = morph_type.endswith("fix") if morph_type else form != form.strip("-")
            if not is_affix and (form := form.strip("-=*")):
                yield form


def _labels(holder: Element) -> Iterator[str]:
    for sense in [*holder.find("sense"), *holder.find("subsense")]:
        yield from filter(None, (i.get("value").strip() for i in sense.find("grammatical-info")))
        yield from _labels(sense)
