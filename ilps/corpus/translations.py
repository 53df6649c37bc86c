"""A sentence's free translations, which its comments hold under many names."""

import re
from typing import NamedTuple

_LANGUAGE = "[a-z]{2,3}|english|spanish|russian|french|portuguese|indonesian"
_COMMENT = re.compile(
    rf"""(?imx) ^\#[ \t]*
    (?! (?-i:\w+_ID) | text_id [ \t]*=[ \t]* \S*\w $ )  # a text's identifier is no Indonesian
    ( (?:text|(?:sent_)?transl(?:ation)?) [-_\[] ({_LANGUAGE}) (?:[-_](?:[a-z]{{2}}|\d{{3}}))? \]?
    | (english|eng?) (?:_translation)?
    | (?:free_)?translation | translated_text
    ) [ \t]*= (.*)"""
)
_GLOSS_LANG = re.compile(r"(?m)^# ?gloss_lang ?= ?(\w+)")
# These are other spellings of the sentence itself, though some are also the codes of languages.
_NO_LANGUAGES = ("alt", "cyr", "ipa", "lat", "new", "old", "org", "raw", "seg", "tok")
_ENGLISH = ("en", "eng", "english")


class Translation(NamedTuple):
    """A free translation. `key` names its comment, and `lang` is the language in that, or ""."""

    key: str
    lang: str
    text: str


def translations_in(comments: str) -> list[Translation]:
    """The translations in this order: in the glosses' language, in no named one, in English."""
    found = {
        key: Translation(key, lang, text.strip())
        for key, code, name, text in _COMMENT.findall(comments)
        if (lang := (code or name).lower()) not in _NO_LANGUAGES and text.strip()
    }
    if len(found) < 2:
        return list(found.values())
    of_glosses = _GLOSS_LANG.findall(comments)
    order = [*of_glosses, "", *_ENGLISH]
    return sorted(found.values(), key=lambda each: [*order, each.lang].index(each.lang))


def names_translation(key: str) -> bool:
    return [each.key for each in translations_in(f"# {key} = text")] == [key]


def translation_comments(comments: str) -> str:
    """Those of the comments that `translations_in` reads."""
    lines = comments.split("\n") if translations_in(comments) else []
    return "".join(f"{line}\n" for line in lines if _COMMENT.match(line) or _GLOSS_LANG.match(line))
