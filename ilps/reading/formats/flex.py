"""FieldWorks' interlinear texts, as `.flextext` files."""

from collections.abc import Iterator

from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import spaced
from ilps.reading.interlinear.gloss_languages import GlossLanguages
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.words import GLOSS, LABELS, MARKS, MORPHS, WORD_GLOSS, Word, tier_key
from ilps.reading.markup import Element, elements, has_element
from ilps.reading.tiers import check_count, short_code

_MORPH_KEYS = {"txt": MORPHS, "gls": GLOSS, "msa": LABELS, "cf": "MLemma", "hn": "MHomograph"}
_WORD_KEYS = {"txt": "Form", "punct": "Form", "gls": WORD_GLOSS, "pos": "Pos"}
_ATTRIBUTES = {"speaker": "speaker", "begin-time-offset": "start", "end-time-offset": "end"}
_BOUND = {"prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}"}


def _phrases(text: TextInput) -> Iterator[Phrase]:
    languages = GlossLanguages(text.options)
    headings: list[tuple[str, str]] = []
    current = None
    # Some versions of FLEx write a phrase as a word.
    for element in elements(text.pieces, ["phrase", "word", "item"]):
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
        yield phrase
    languages.report(text.warnings)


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
        timed = key != "speaker" and value.isdecimal() and len(value) < 15
        phrase.notes.append((key, f"{int(value) / 1000:.3f}" if timed else value))
    if len(words := element.find("words", "word")) > limit:
        phrase.overlong, words = len(words), []
    items = [i for w in words for i in [*w.find("item"), *w.find("morphemes", "morph", "item")]]
    glosses = [item for item in items if item.get("type") == "gls" and item.text.strip()]
    phrase.gloss_lang = languages.choose([short_code(item.get("lang")) for item in glosses])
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
    for item in element.find("item"):
        kind, code = item.get("type"), item.get("lang")
        key = keys.get(kind) or tier_key(kind)
        if key in values or (kind == "gls" and short_code(code) not in (language, "")):
            key = f"{key}_{code}"
        if value := item.text.strip():
            values[key] = value
    return values


FORMAT = InputFormat(
    "FieldWorks (FLEx) text",
    from_phrases(_phrases),
    lambda text: has_element(text.start, "interlinear-text"),
    markup=True,
)
