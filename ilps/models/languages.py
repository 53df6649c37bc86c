"""From what users call a language to its ISO 639-3 code."""

import re
import unicodedata
from functools import cache

from ilps.errors import unknown

# What UD and common use call some languages, where ISO has another name or retired the code.
_ALIASES = {
    "ancient greek": "grc", "buryat": "bxr", "cantonese": "yue", "classical chinese": "lzh",
    "farsi": "fas", "greek": "ell", "in": "ind", "iw": "heb", "kiche": "quc", "komi zyrian": "kpv",
    "kurmanji": "kmr", "kyrgyz": "kir", "low saxon": "nds", "mandarin": "cmn", "chukchi": "ckt",
    "mbya guarani": "gun", "naija": "pcm", "north sami": "sme", "old church slavonic": "chu",
    "old east slavic": "orv", "sh": "hbs", "slovene": "slv", "zaar": "say", "pesh": "pay",
    "abkhaz": "abk", "maghrebi arabic french": "qaf", "tuvan": "tyv", "cappadocian": "cpg",
    "teko": "eme", "yupik": "ess", "western sierra puebla nahuatl": "nhi", "old occitan": "pro",
    "bokota": "sab",
}  # fmt: skip
# ISO 639 leaves these to private use. UD has a few.
_PRIVATE = re.compile("q[a-t][a-z]")


def language_code(name: str) -> str:
    """Takes ISO 639 codes, BCP 47 tags and English names, in any letter case."""
    key = _key(name)
    codes, names = _tables()
    if found := _ALIASES.get(key) or codes.get(key) or names.get(key):
        return found
    if re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{1,8})*", name.strip().casefold()):
        language, *subtags = key.split()
        # In zh-yue, the second subtag is the language.
        if subtags and subtags[0] in individual_languages(codes.get(language, "")):
            return subtags[0]
        if language in codes or _PRIVATE.fullmatch(language):
            return codes.get(language, language)
    raise unknown("language", name, [*(known.title() for known in names), *codes], "lang")


def treebank_code(name: str) -> str:
    """The language's code as UD writes it: of two letters where there is one."""
    code = language_code(name)
    return next((key for key, own in _tables()[0].items() if own == code and len(key) == 2), code)


def treebank_codes(name: str) -> set[str]:
    """The codes that the language's treebanks may have: its own, and its macrolanguage's."""
    from iso639 import Lang, is_language

    code = language_code(name)
    macrolanguage = Lang(code).macro() if is_language(code, "pt3") else None
    return {code, treebank_code(code), treebank_code(macrolanguage.pt3 if macrolanguage else code)}


def individual_languages(code: str) -> list[str]:
    """The members of a macrolanguage, such as Arabic."""
    from iso639 import Lang, is_language

    return [member.pt3 for member in Lang(code).individuals()] if is_language(code, "pt3") else []


def _key(name: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return " ".join(re.split(r"[\s_-]+", plain.strip().casefold()))


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    from iso639 import iter_langs

    languages = [language for language in iter_langs() if language.pt3]
    codes = {c: lang.pt3 for lang in languages for c in (lang.pt1, lang.pt2b, lang.pt3) if c}
    names = {}
    # Later entries win: a name without its "(to 1453)", then other names, then the main one.
    for language in languages:
        names[_key(language.name.partition(" (")[0])] = language.pt3
    for language in languages:
        names.update(dict.fromkeys(map(_key, language.other_names()), language.pt3))
    names.update({_key(language.name): language.pt3 for language in languages})
    return codes, names | {alias: code for alias, code in _ALIASES.items() if len(alias) > 2}
