"""Telling a line of glosses from running text, by its grammatical abbreviations."""

import re
from functools import lru_cache

from ilps.corpus.abbreviations import TELLING

_PERSON = re.compile(r"(?i)[123](sg|pl|du)\w*")
_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "ABCDEFGHIJKLMNOPRSTUVWYZ")


@lru_cache(maxsize=4096)
def grammatical(gloss: str, word: str = "") -> int:
    """2 for what only a gloss looks like, 1 for what could be an acronym, and else 0.

    `word` is the word above it, whose morphemes it may mirror.
    """
    gloss = gloss[:100].strip(".,;:!?()[]")
    parts = re.split(r"[-=.:~<>]", gloss.translate(_SMALL_CAPITALS))
    known = [part for part in parts if part.upper().strip("123") in TELLING]
    if any(map(_PERSON.fullmatch, parts)):
        return 2
    if len(parts) == 1:
        return int(bool(known) and parts[0].isupper())
    bounds = re.findall("[-=]", gloss)
    mirrors = bool(bounds) and bounds == re.findall("[-=]", word[:100])
    capitals = any(part.isupper() and len(part) > 1 for part in parts) and not word.isupper()
    if any(part.isupper() for part in known) or (mirrors and known):
        return 2
    return int(bool(known) or capitals)
