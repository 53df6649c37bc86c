"""FieldWorks' interlinear texts, as `.flextext` files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO

from ilps.corpus.limits import CHUNK, MAX_HELD
from ilps.corpus.warnings import ReadingSummary
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import spaced
from ilps.reading.interlinear.annotations import seconds
from ilps.reading.interlinear.gloss_languages import GlossLanguages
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
from ilps.reading.markup import Element, elements, has_element
from ilps.reading.tiers import check_count, is_filled, short_code

_MORPH_KEYS = {"txt": MORPHS, "gls": GLOSS, "msa": LABELS, "cf": LEMMAS, "hn": "MHomograph"}
_WORD_KEYS = {"txt": "Form", "punct": "Form", "gls": WORD_GLOSS, "pos": "Pos"}
_ATTRIBUTES = {"speaker": "speaker", "begin-time-offset": "start", "end-time-offset": "end"}
_BOUND = {"prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}"}
_GLOSS_AFFIXES = ("glsPrepend", "glsAppend")
_SURVEYED_GLOSSES = 5000
_STATUS = "AnalysisStatus"
_ROLES = {
    "phrase": {"segnum": "ref", "txt": "text", "gls": "translation"},
    "word": {"txt": "word", "gls": "gloss", "pos": "pos"},
    "morph": {"txt": "morph", "gls": "gloss", "msa": "pos", "cf": "lemma"},
}


def _phrases(text: TextInput) -> Iterator[Phrase]:
    """Its beginning is read twice, since its glosses decide which language is used."""
    with SpooledTemporaryFile(MAX_HELD, "w+", encoding="utf-8", errors="surrogatepass") as copy:
        counts = _survey(_copied(text.pieces, copy), text.options.gloss_lang, text.warnings.reading)
        languages = GlossLanguages(counts, text.options, text.warnings)
        copy.seek(0)
        yield from _read(chain(iter(partial(copy.read, CHUNK), ""), text.pieces), languages, text)


def _copied(pieces: Iterable[str], copy: IO[str]) -> Iterator[str]:
    for piece in pieces:
        copy.write(piece)
        yield piece


def _survey(pieces: Iterable[str], wanted: str | None, reading: ReadingSummary) -> Counter[str]:
    """Count the glosses in each language, and record which items give the other roles."""
    counts = Counter[str]()
    for item in elements(pieces, ["item"]):
        owner, kind, code = item.parent, item.get("type"), short_code(item.get("lang"))
        if not (owner and owner.parent and is_filled(item.text)):
            continue
        level = "phrase" if owner.parent.tag == "phrases" else owner.tag
        if (role := _ROLES.get(level, {}).get(kind)) == "gloss":
            counts[code] += 1
            check_count(len(counts), item.line)
            if counts[code] >= _SURVEYED_GLOSSES and (not wanted or short_code(wanted) in counts):
                break
        elif role:
            reading.use(role, _short_name(kind, code) if role == "translation" else kind)
    return counts


def _short_name(kind: str, language: str) -> str:
    return f"{kind} ({language})" if language else kind


def _read(pieces: Iterable[str], languages: GlossLanguages, text: TextInput) -> Iterator[Phrase]:
    headings: list[tuple[str, str]] = []
    current = None
    # Some versions of FLEx write a phrase as a word.
    for element in elements(pieces, ["phrase", "word", "item"]):
        if element.tag == "item":
            headings.append((_name(element), element.text))
            continue
        phrase = _phrase(element, languages, text.options.max_words)
        if not (phrase.words or phrase.overlong):
            phrase.add_lines(spaced(phrase.text), None, {}, phrase.line, text.options)
        if phrase.words:
            if (whole := _text_of(element)) is not current:
                titles = (value for key, value in headings if key.partition("_")[0] == "title")
                phrase.title, current = next(filter(str.strip, titles), ""), whole
            phrase.notes, headings = [*phrase.notes, *headings], []
        if any(word.tiers.keys() & {GLOSS, WORD_GLOSS} for word in phrase.words):
            text.warnings.reading.use("gloss", _short_name("gls", phrase.gloss_lang))
        if guesses := sum(_STATUS in word.tiers for word in phrase.words):
            what = f"Used analyses that FLEx only guessed, and marked them with {_STATUS}"
            text.warnings.count(what, "word", phrase.line, guesses)
        yield phrase


def _text_of(element: Element | None) -> Element | None:
    while element and element.tag != "interlinear-text":
        element = element.parent
    return element


def _name(item: Element) -> str:
    return "_".join(filter(None, [item.get("type"), item.get("lang")]))


def _phrase(element: Element, languages: GlossLanguages, limit: int) -> Phrase:
    phrase = Phrase(element.line)
    for item in element.find("item"):
        kind = item.get("type")
        if kind == "segnum" and not phrase.ref:
            phrase.ref = item.text
        elif kind == "txt" and not phrase.text:
            phrase.text = item.text
        elif kind == "gls":
            phrase.translate(item.text, item.get("lang"))
        else:
            phrase.notes.append((_name(item), item.text))
    for attribute, key in _ATTRIBUTES.items():
        value = element.get(attribute)
        time = None if key == "speaker" else seconds(value)
        phrase.notes.append((key, value if time is None else f"{time / 1000:.3f}"))
    if len(words := element.find("words", "word")) > limit:
        phrase.overlong, words = len(words), []
    items = [item for word in words for item in _items(word)]
    glosses = [item for item in items if item.get("type") == "gls" and is_filled(item.text)]
    phrase.gloss_lang = languages.choose(Counter(short_code(item.get("lang")) for item in glosses))
    quoting = False
    for each in words:
        word = _word(each, phrase.gloss_lang)
        # FLEx records no spaces. Punctuation clings to the word on its inner side.
        if any(item.get("type") == "punct" for item in each.find("item")) and not phrase.text:
            opens = word.form[:1] in "([{«“„‘¿¡" or (word.form == '"' and not quoting)
            quoting ^= '"' in word.form
            if opens or not phrase.words:
                word.space_after = not opens
            elif word.form[0] not in "-–—" and not word.form[0].isalnum():
                phrase.words[-1].space_after = False
        phrase.words.append(word)
    return phrase


def _items(word: Element) -> list[Element]:
    return [*word.find("item"), *word.find("morphemes", "morph", "item")]


def _word(element: Element, language: str) -> Word:
    values = _values(element, _WORD_KEYS, language)
    word = Word(values.pop("Form", ""), label=values.pop("Pos", ""))
    morphs = [_morph(each, language) for each in element.find("morphemes", "morph")]
    keys = dict.fromkeys(key for morph in morphs for key in morph)
    check_count(len(keys), element.line)
    for key in keys:
        word.tiers[key] = [morph.get(key, "") for morph in morphs]
    for key, value in values.items():
        word.tiers[f"Word_{key}" if key in word.tiers else key] = [value]
    parts = [element, *element.find("morphemes"), *_items(element)]
    if any(part.get("analysisStatus").startswith("guess") and part.text.strip() for part in parts):
        word.tiers[_STATUS] = ["guess"]
    word.form = word.form or "".join(morph.strip(MARKS) for morph in word.tiers.get(MORPHS, []))
    return word


def _morph(element: Element, language: str) -> dict[str, str]:
    values = _values(element, _MORPH_KEYS, language)
    if (form := values.get(MORPHS)) and form == form.strip(MARKS):
        values[MORPHS] = _BOUND.get(element.get("type"), "{}").format(form)
    return values


def _values(element: Element, keys: dict[str, str], language: str) -> dict[str, str]:
    """Its items by their keys. The key of a further writing system names it."""
    values: dict[str, str] = {}
    items = [item for item in element.find("item") if item.text.strip()]
    affixes = {
        (item.get("type"), item.get("lang")): item.text.strip(" .+" + MARKS)
        for item in items
        if item.get("type") in _GLOSS_AFFIXES and is_filled(item.text)
    }
    is_glossed = any(item.get("type") == "gls" for item in items)
    for item in items:
        kind, code, value = item.get("type"), item.get("lang"), item.text.strip()
        if kind in _GLOSS_AFFIXES and is_glossed:
            continue
        if kind == "gls":
            # They give an irregular form's inflection, which has no morpheme of its own.
            before, after = (_gloss_affix(affixes, each, code) for each in _GLOSS_AFFIXES)
            value = ".".join(filter(None, [before, value, after]))
        key = keys.get(kind) or tier_key(kind)
        if key in values or (kind == "gls" and short_code(code) not in (language, "")):
            key = f"{key}_{code}"
        values[key] = value
    return values


def _gloss_affix(affixes: dict[tuple[str, str], str], kind: str, language: str) -> str:
    """In the gloss's language, or else in any."""
    others = (value for (each, _), value in islice(affixes.items(), 10) if each == kind)
    return affixes.get((kind, language)) or next(others, "")


FORMAT = InputFormat(
    "FieldWorks (FLEx) text",
    from_phrases(_phrases),
    lambda text: has_element(text.start, "interlinear-text"),
    markup=True,
)
