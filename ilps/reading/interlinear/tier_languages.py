"""The language that a tier's name tells, as in `English`, `ft-deu` or `A_morph-gls-fr`."""

import re
from functools import lru_cache

from ilps.reading.tiers import name_parts, short_code, usual_role

# The languages that texts are most often translated into, with names that ISO 639 lacks.
_OTHER_NAMES = {
    "en": "engl anglais anglaise inglés ingles inglês inglesa englisch inggris английский англ",
    "es": "español espanol española castellano espagnol spanisch esp",
    "fr": "français francais française francés französisch",
    "de": "deutsch allemand alemán",
    "pt": "português portugues portugais",
    "ru": "русский рус russe russisch",
    "zh": "mandarin chinois 中文 汉语 漢語",
    "id": "indonesia indo",
    "tpi": "tokpisin pisin",
}
CONTACT_LANGUAGES = tuple(_OTHER_NAMES)
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
_CODES |= {"nep": "ne", "hin": "hi", "swa": "sw", "bis": "bi"}
# Toolbox's markers that end in e for English.
_ENGLISH_MARKERS = ("ge", "gle", "fte", "fe", "te")
# In a tier's name, these are no codes of languages.
_NOT_CODES = ("lit", "sp", "tx", "txt", "ft", "gl", "ps", "tl", "tr", "no", "nor", "cat", "fin")


@lru_cache(maxsize=1024)
def named_language(name: str, speaker: str = "") -> str:
    """Its short code, or "". A code after the role may be any, and elsewhere only a common one."""
    if name.partition("@")[0].casefold() in _ENGLISH_MARKERS:
        return "en"
    if flex := re.search("-gls-(.+)", name):
        return short_code(flex[1])
    parts = [part for part in name_parts(name) if part != speaker.casefold()]
    role = next((at for at, part in enumerate(parts) if usual_role(part)), len(parts))
    for at, part in reversed(list(enumerate(parts))):
        code = _CODES.get(part) or (_code(part) if at != role and part not in _NOT_CODES else "")
        # Two letters may be a word, as in "Traduction en wolof", or a speaker's initials.
        if len(part) == 2 and f" {part} " in name:
            continue
        is_placed = len(part) > 3 or part in _CODES or (at > role and part.upper() not in name)
        if code in CONTACT_LANGUAGES or (code and is_placed):
            return code
    return ""


def _code(part: str) -> str:
    """Only of a major language: nearly any three letters are the code of some small one."""
    from iso639 import is_language

    code = short_code(part)
    return code if is_language(code, "pt1") or code in ("tpi", "cmn") else ""
