"""From what users call a language to its ISO 639-3 code."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache

from typing_extensions import TypedDict

from ilps.corpus import Warnings
from ilps.corpus.warnings import quoted
from ilps.errors import unknown

# What UD and common use call some languages, where ISO has another name or several languages.
_ALIASES = {
    "ancient greek": "grc", "buryat": "bxr", "cantonese": "yue", "classical chinese": "lzh",
    "farsi": "fas", "greek": "ell", "komi zyrian": "kpv", "kurmanji": "kmr", "kyrgyz": "kir",
    "low saxon": "nds", "mandarin": "cmn", "chukchi": "ckt", "mbya guarani": "gun", "naija": "pcm",
    "north sami": "sme", "old church slavonic": "chu", "old east slavic": "orv", "slovene": "slv",
    "zaar": "say", "pesh": "pay", "abkhaz": "abk", "maghrebi arabic french": "qaf", "tuvan": "tyv",
    "cappadocian": "cpg", "teko": "eme", "yupik": "ess", "western sierra puebla nahuatl": "nhi",
    "old occitan": "pro", "bokota": "sab", "karo": "arr", "ika": "arh", "madi": "jaa",
    "assyrian": "aii", "chintang": "ctn", "south levantine arabic": "ajp", "gheg": "aln",
    "kaapor": "urb", "nheengatu": "yrl", "pomak": "qpm", "tangkhul naga": "nmf",
    "shanghainese": "wuu",
}  # fmt: skip
_UD_NAMES = {code: name.title() for name, code in _ALIASES.items() if code not in ("fas", "slv")}
# The variety that a macrolanguage's code means in a treebank.
STANDARD_VARIETY = {
    "ara": "arb", "aze": "azj", "est": "ekk", "fas": "pes", "kur": "kmr", "lav": "lvs",
    "mon": "khk", "msa": "zsm", "nep": "npi", "nor": "nob", "ori": "ory", "sqi": "als",
    "swa": "swh", "uzb": "uzn", "yid": "ydd", "zho": "cmn",
}  # fmt: skip
# Retired codes for which ISO names no successor, and one that UD and URIEL still use.
_RETIRED = {"mo": "ron", "sh": "hbs", "ajp": "ajp"}
# Codes that are seldom meant as the names that they also are: UD's, and those of three languages
# that have no other way to be named.
_USUAL_CODES = ("as", "en", "ha", "hu", "ko", "sa", "gaa", "kwa", "ong")
# ISO 639 leaves these to private use. UD has a few.
_PRIVATE = re.compile("q[a-t][a-z]")


class Language(TypedDict):
    """As results name it. The code is of ISO 639-3."""

    code: str
    name: str


def language_code(name: str, field: str = "lang") -> str:
    """Takes ISO 639 codes, BCP 47 tags and English names, in any letter case."""
    if code := known_code(name):
        return code
    codes, names = _tables()
    raise unknown("language", name, [*(known.title() for known in names), *codes], field)


def known_code(name: str | None) -> str | None:
    """None for a name that ISO 639 lacks."""
    if not name:
        return None
    if found := _readings(name):
        return found[0]
    codes, _ = _tables()
    if re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{1,8})*", name.strip().casefold()):
        language, *subtags = _key(name).split()
        # In zh-yue, the second subtag is the language.
        if subtags and subtags[0] in individual_languages(codes.get(language, "")):
            return subtags[0]
        if _PRIVATE.fullmatch(language):
            return language
        return codes.get(language) or _successor(language)
    return None


def described_language(name: str | None) -> Language | None:
    """Under UD's name where that is not ISO's, such as Chukchi for Chukot."""
    if not name or not (code := known_code(name)):
        return None
    return {"code": code, "name": _UD_NAMES.get(code) or _name(code).partition(" [")[0]}


def warn_of_language(name: str | None, warnings: Warnings) -> None:
    """Say that a name is unknown, and so not used, or that it is ambiguous."""
    if name and not known_code(name):
        nearest = ", ".join(map(str.title, get_close_matches(_key(name), _tables()[1], cutoff=0.8)))
        warnings.add(
            f"ISO 639 has no language {quoted(name.strip())}, so that name was not used.",
            f"Nearest: {nearest}." if nearest else "",
        )
    warn_if_ambiguous(name, warnings)


def warn_if_ambiguous(name: str | None, warnings: Warnings) -> None:
    """Say which language a name was taken for, and how to name the others that it may mean."""
    if not name or (_key(name) in _USUAL_CODES and not name.strip().istitle()):
        return
    taken, *others = _readings(name) or [""]
    # Swahili is the name of a macrolanguage, and of its main member.
    if others := [code for code in others if code not in individual_languages(taken)]:
        choices = ", or ".join(f'"{_sure_name(code)}" for {_name(code)}' for code in others)
        warnings.add(
            f'The language "{name.strip()}" is ambiguous, and was taken as {_name(taken)}.',
            f'Give $lang as {choices}, or "{_sure_name(taken)}" to confirm it.',
        )


def treebank_code(name: str) -> str:
    """The language's code as UD writes it: of two letters where there is one."""
    code = language_code(name)
    return next((key for key, its in _tables()[0].items() if its == code and len(key) == 2), code)


def treebank_codes(name: str) -> set[str]:
    """The codes that the language's treebanks may have: its own, and its macrolanguage's."""
    if not (code := known_code(name)):
        return set()
    return {code, treebank_code(code), treebank_code(macrolanguage(code) or code)}


def macrolanguage(code: str) -> str | None:
    from iso639 import Lang, is_language

    found = Lang(code).macro() if is_language(code, "pt3") else None
    return found.pt3 if found else None


def individual_languages(code: str) -> list[str]:
    """The members of a macrolanguage, such as Arabic."""
    from iso639 import Lang, is_language

    return [member.pt3 for member in Lang(code).individuals()] if is_language(code, "pt3") else []


def _readings(name: str) -> list[str]:
    """The languages that have this name or code, the likeliest first."""
    key, (codes, names) = _key(name), _tables()
    coded, named = [codes[key]] if key in codes else [], names.get(key, [])
    if not (coded or named):
        bare = key.replace("'", "")
        named = [c for known in names if known.replace("'", "") == bare for c in names[known]]
    # "Dan" is written as a name, and "dan" as a code.
    is_name = name.strip().istitle() and key not in _USUAL_CODES
    return list(dict.fromkeys([*named, *coded] if is_name else [*coded, *named]))


def _successor(code: str) -> str | None:
    """The code that took the place of a retired one."""
    from iso639 import Lang
    from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

    try:
        Lang(code)
    except DeprecatedLanguageValue as retired:
        return _tables()[0].get(retired.change_to)
    except InvalidLanguageValue:
        pass
    return None


def _name(code: str) -> str:
    from iso639 import Lang, is_language

    return f"{Lang(code).name} [{code}]" if is_language(code, "pt3") else code


def _sure_name(code: str) -> str:
    """A way to name the language that has no other reading."""
    choices = [code, treebank_code(code), _name(code).partition(" [")[0]]
    return next((choice for choice in choices if _readings(choice) == [code]), code)


def _key(name: str) -> str:
    plain = re.sub("[’‘ʼʻʽꞌꞋ`´′]", "'", name[:200])
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain))
    return " ".join(re.split(r"[\s_-]+", plain.strip().casefold()))


@cache
def _tables() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The language of each code, and the languages of each name."""
    from iso639 import iter_langs

    languages = [language for language in iter_langs() if language.pt3]
    codes = {c: lang.pt3 for lang in languages for c in (lang.pt1, lang.pt2b, lang.pt3) if c}
    # Later entries come first: UD's names, main names, others, and those without a "(to 1453)".
    entries = [
        *((lang.name.partition(" (")[0], lang.pt3) for lang in languages if "(" in lang.name),
        *((name, lang.pt3) for lang in languages for name in lang.other_names()),
        *((lang.name, lang.pt3) for lang in languages),
        *_ALIASES.items(),
    ]
    names: dict[str, list[str]] = {}
    for name, code in reversed(entries):
        names.setdefault(_key(name), []).append(code)
    return codes | _RETIRED, names
