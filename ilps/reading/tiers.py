"""The roles of an interlinear text's tiers, as their names suggest or as an option gives them."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import quoted
from ilps.errors import InputError, OptionError

ROLES = ("text", "word", "morph", "gloss", "pos", "lemma", "translation", "ref", "speaker", "note")

# Parts of names. An earlier role wins, so `word-gls` is a gloss and `utterance_id` a reference.
_USUAL = {
    "note": "nt note notes comment comments cm cmt com dt date lit literal cf hn type title",
    "translation": "translation translations translated ft fte ftn ftr fts tl free traducción "
    "traduccion traduction tradução übersetzung перевод",
    "pos": "pos ps msa partofspeech wordclass category cat",
    "gloss": "gloss glosses glossing gls gl ge gn glosa glosas glose gloses glosse glossen глосса",
    "ref": "ref reference id segnum",
    "morph": "morph morphs morpheme morphemes mb mseg segmentation segmented morfema morphème",
    "word": "word words wd wrd token tokens mot mots palabra palabras wort",
    "text": "text txt tx transcription transcript utterance utterances sentence phrase orth "
    "orthography trs texto texte",
    "start": "elanbegin begin start",
    "end": "elanend end",
    "speaker": "elanparticipant participant sp spk spkr",
}
_SYNONYMS = {
    "words": "word",
    "morpheme": "morph",
    "morphemes": "morph",
    "glosses": "gloss",
    "reference": "ref",
}


@lru_cache(maxsize=1024)
def usual_role(name: str) -> str:
    """The role that a name such as `ge`, `Word gloss` or `A_morph-txt-fr` suggests, or ""."""
    # ELAN puts a speaker before FLEx's names, and a language after them.
    name = flex[0] if (flex := re.search("(phrase|word|morph)-[a-z]+", name[:100])) else name
    parts = name_parts(name)
    found = {*parts, "".join(parts)}
    role = next((role for role, names in _USUAL.items() if found & set(names.split())), "")
    # FLEx calls a translation the gloss of a phrase.
    return "translation" if role == "gloss" and found & {"phrase", "sentence"} else role


def name_parts(name: str) -> list[str]:
    """The words of a name such as `freeTranslation_en2`, in lower case."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).casefold())


def is_filled(value: str) -> bool:
    """Whether it says something, unlike the placeholders `***`, `???` and `_`."""
    return bool(value.strip("*?_-= "))


def named_roles(tiers: str | None) -> dict[str, str]:
    """The role of each tier that the option `tiers` names, as in `word=tx,gloss=ge`."""
    roles = {}
    for pair in filter(str.strip, re.split(r"[,;\n]|\s(?=\w{1,12}=)", tiers or "")):
        role, _, name = (part.strip() for part in pair.partition("="))
        role = _SYNONYMS.get(role.lower(), role.lower())
        if role not in ROLES or not name:
            remedy = f'Write them as "word=tx,gloss=ge". The roles are {", ".join(ROLES)}.'
            raise OptionError(f"{quoted(pair)} is not a role and a tier.", remedy, field="tiers")
        roles[name.removeprefix("\\").casefold()] = role
    return roles


def check_named(named: Iterable[str], present: Collection[str], kind: str) -> None:
    """Refuse a name that is none of the file's tiers, markers or columns."""
    known = {name.casefold() for name in present}
    for name in named:
        if name not in known:
            cause = f"no {kind} is named {quoted(name)}. There are {listing(present)}."
            raise InputError(cause, "Name one of these with $tiers.")


def check_count(count: int, line: int, limit: int = 200) -> None:
    """Refuse too many tiers: every word has a value on each, so the work grows with them."""
    if count > limit:
        raise InputError(f"there are more than {limit:,} tiers.", "Export fewer.", line=line)


def answered(value: str) -> str:
    """Without Toolbox's `***` and CLDF's `…`, which stand for no answer.

    Among other morphemes' values, `***` becomes `_`.
    """
    if "***" not in value and value != "…":
        return value
    value = re.sub(r"\*{3,}", BLANK, value)
    return value if any(map(str.isalnum, value)) else ""


def listing(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, list(dict.fromkeys(names))[:30])) or "none"


@lru_cache(maxsize=256)
def short_code(language: str) -> str:
    """`en` for `en-GB`, `eng` or `English`. What ISO 639 lacks stays as it is, and `und` is ""."""
    language = language.strip()
    primary = re.split("[-_]", language.lower())[0]
    if len(primary) <= 2 or primary == "und":
        return primary.removeprefix("und")
    from iso639 import Lang
    from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

    try:
        known = Lang(primary if len(primary) == 3 else language.title())
    except (InvalidLanguageValue, DeprecatedLanguageValue):
        return language.lower()
    return known.pt1 or known.pt3 or primary
