"""An analysed word, and its rows of CoNLL-U."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ilps.corpus.cells import NO_SPACE, misc_item
from ilps.corpus.characters import nfc
from ilps.corpus.derivations import derived_label
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import is_punctuation
from ilps.reading.tagsets.usual_labels import is_label, usual_upos
from ilps.reading.tiers import answered

# The tiers that have a fixed key in MISC.
MORPHS, GLOSS, LABELS, WORD_GLOSS = "MSeg", "Gloss", "MPos", "WordGloss"
LEMMAS = "MLemma"
MARKS = "-=‐‑~"

# What FLEx and Toolbox write where they have no answer.
_NO_LABEL = ("", "***", "?", "??", "???", "<Not Sure>", BLANK)
# Keys that mean something else in MISC.
_RESERVED = r"(?i)gloss|mseg|mpos|wordgloss|(no)?spaces?(after|before)|lang|l?translit|lid|lderiv"
# These are letters in many orthographies, or parts of words.
_LETTERS = "'‘’`:·׳״՚՛՜՞*#%&@/\\_"
_MAX_GLUED = 10


@dataclass(slots=True)
class Word:
    """A word of interlinear text, with its values on the tiers.

    `tiers` has them by their key in MISC: one for the word, or one for each morpheme.
    `label` is the whole word's part of speech. A `marker`, such as a clause boundary, is no word.
    """

    form: str
    tiers: dict[str, list[str]] = field(default_factory=dict)
    label: str = ""
    marker: bool = False
    space_after: bool = True


def tier_key(name: str) -> str:
    """The key in MISC of a further tier."""
    name = clean(name)
    return f"Tier_{name}" if re.fullmatch(_RESERVED, name) or not name else name


def clean(text: str) -> str:
    """The text on one line, and in NFC as CoNLL-U demands."""
    return nfc(" ".join(text.split()))


def letters(text: str) -> str:
    """Its letters and digits, which stay the same when a word is split into morphemes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", nfc(text)).casefold()))


def vocabulary(text: str) -> set[str]:
    """Words cut short, so that a gloss matches its inflected translation."""
    return {word[:4] for word in re.findall(r"[^\W\d_]{3,}", text[:1000].casefold())}


def join(values: Sequence[str], morphs: Sequence[str] = ()) -> str:
    """One value for each morpheme as one string, with the boundaries that `morphs` show."""
    if len(values) < 2 or not any(values):
        return "".join(values)
    morphs = morphs if len(morphs) == len(values) else values
    bounds = [
        next((mark for mark in "=~" if mark in one[-1:] + other[:1]), "-")
        for one, other in pairwise(morphs)
    ]
    parts = [value.strip(MARKS + " ") or BLANK for value in values]
    return "".join(part + bound for part, bound in zip(parts, [*bounds, ""], strict=True))


def misc(word: Word, before: str = "", after: str = "") -> list[str]:
    """Its tiers as items of MISC, without the punctuation that is split off the word."""
    morphs = word.tiers.get(MORPHS, [])
    tiers = dict(word.tiers)
    if len(morphs) == len(tiers.get(LEMMAS, [])) > 1:
        tiers[LEMMAS] = list(map(_undivided, tiers[LEMMAS], morphs))
    values = {key: answered(clean(join(parts, morphs))) for key, parts in tiers.items()}
    if MORPHS not in values and values.get(GLOSS) and re.search(r"\w[-=<]\w", word.form):
        values[MORPHS] = clean(word.form)
    if values.get(WORD_GLOSS) and values.get(GLOSS, "") in ("", values[WORD_GLOSS]):
        values[GLOSS] = values.pop(WORD_GLOSS)
    if values.get(LABELS) == _label(word):
        del values[LABELS]
    return [
        misc_item(key, _without_punctuation(value, before, after))
        for key, value in values.items()
        if value and not (is_punctuation(value) and value == word.form)
    ]


def _undivided(lemma: str, morph: str) -> str:
    """A citation form with no more boundaries than its morpheme, as `ge…t` for `ge-...-t`."""
    if len(_parts([lemma])) == len(_parts([morph])):
        return lemma
    return "_".join(_parts([re.sub(r"[- ]{0,2}(\.{3}|…)[- ]{0,2}", "…", lemma)]))


def rows(word: Word, quoting: bool) -> Iterator[tuple[str, str, list[str]]]:
    """FORM, XPOS and MISC of the word, and of each mark of punctuation that is glued to it.

    With `quoting`, single quotation marks are punctuation, and not letters.
    """
    whole = clean(word.form)
    before, form, after = _split(whole, _extra_marks(word, whole, quoting))
    label = "_".join(_label(word).split()) or BLANK
    tokens: list[tuple[str, str, list[str]]] = [(mark, BLANK, []) for mark in _marks(before)]
    tokens.append((form, label, misc(word, before, after)))
    tokens += [(mark, BLANK, []) for mark in _marks(after)]
    for number, (token, xpos, items) in enumerate(tokens, 1):
        glued = number < len(tokens) or not word.space_after
        yield token, xpos, [*items, NO_SPACE] if glued else items


def _without_punctuation(value: str, before: str, after: str) -> str:
    start, end = len(value) - len(value.lstrip(before)), len(value.rstrip(after))
    return value[slice(*_with_brackets(value, start, end))] or value


def _marks(punctuation: str) -> list[str]:
    return re.findall(r"[.?!…]+|\S", punctuation)


def _extra_marks(word: Word, form: str, quoting: bool) -> str:
    """The marks that are punctuation in this word, although they are letters elsewhere."""
    # A final colon marks length, unless the morphemes lack it or the gloss has it too.
    morphs, gloss = (join(word.tiers.get(key, [])) for key in (MORPHS, GLOSS))
    colon = gloss.endswith(":") or (morphs and not re.search("[:ː]", morphs[-3:]))
    closing = "'’" if re.search(r"[.,;!?]['’]$", form[-2:]) else ""
    return ":" * bool(colon) + "‘’" * quoting + closing


def _split(form: str, extra: str) -> tuple[str, str, str]:
    """The opening punctuation, the word, and the closing punctuation."""
    if is_punctuation(form):
        first = _marks(form)[0]
        mixed = len(form) <= _MAX_GLUED and len(set(form)) > 1
        return ("", first, form[len(first) :]) if mixed else ("", form, "")

    def is_glued(character: str) -> bool:
        kind = unicodedata.category(character)
        return character in extra or (kind[0] == "P" and kind != "Pd" and character not in _LETTERS)

    start, end = 0, len(form)
    # At the start, ! is a click and ? a glottal stop or a judgement.
    while start < _MAX_GLUED and is_glued(form[start]) and form[start] not in "!?:'’":
        start += 1
    while len(form) - end < _MAX_GLUED and is_glued(form[end - 1]):
        end -= 1
    start, end = _with_brackets(form, start, end)
    return form[:start], form[start:end].strip(), form[end:]


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, widened by the brackets that enclose only a part of it."""
    for opening, closing in ("()", "[]", "{}"):
        inner = text[start:end]
        end += inner.count(opening) > inner.count(closing) and text[end : end + 1] == closing
        start -= inner.count(closing) > inner.count(opening) and text[start - 1 : start] == opening
    return start, end


def _label(word: Word) -> str:
    """The word's own part of speech, or else its last derivation's or its stem's."""
    if word.label.strip() not in _NO_LABEL:
        return clean(word.label)
    labels = word.tiers.get(LABELS, [])
    morphs, glosses = word.tiers.get(MORPHS, [word.form]), word.tiers.get(GLOSS, [])
    if len(labels) == 1 and len(parts := _parts(labels)) == len(_parts(morphs)):
        labels, morphs, glosses = parts, _parts(morphs), _parts(glosses)
    blank = [""] * len(labels)
    morphs, glosses = (each if len(each) == len(labels) else blank for each in (morphs, glosses))

    def stem_likeness(at: int) -> tuple[bool, ...]:
        free = all(each[at] == each[at].strip(MARKS) for each in (morphs, labels))
        lexical = bool(re.search(r"[^\W\d_]{2}", glosses[at])) and not glosses[at].isupper()
        return free, bool(usual_upos(labels[at])), lexical

    stem = labels[max(range(len(labels)), key=stem_likeness)] if labels else ""
    label = derived_label(labels, morphs, is_label) or stem
    return "" if (label := clean(label).strip(MARKS)) in _NO_LABEL else label


def _parts(values: Sequence[str]) -> list[str]:
    return re.split(f"[{MARKS}]", join(values).strip(MARKS))
