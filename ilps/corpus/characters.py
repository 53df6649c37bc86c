"""Unicode: its character classes, its composed form, and the characters that cannot be seen."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilps.corpus.warnings import Warnings

_DIRECTION = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
# These shape or divide a word, and mean nothing outside one.
_JOINING = r"\xad\u180e\u200c\u200d\u2060-\u2064\ufeff"
_INVISIBLE = rf"[{_DIRECTION}]|[{_JOINING}](?<![\p{{L}}\p{{M}}\p{{N}}\p{{So}}\p{{Sk}}].)"


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    """A pattern that may use Unicode's properties, and operations on sets."""
    import regex

    return regex.compile(pattern, regex.VERSION1)


def nfc(text: str) -> str:
    """The composed form, which CoNLL-U demands."""
    if unicodedata.is_normalized("NFC", text):
        return text
    if len(text) > 200:
        # Python takes quadratic time to order a long run of combining marks.
        text = compiled(r"\p{M}{30,}").sub(lambda run: _ordered(run[0]), text)
    return unicodedata.normalize("NFC", text)


def is_nfc(text: str) -> bool:
    """Whether text is composed. For speed, only what composing may change is looked at."""
    if text.isascii():
        return True
    units = np.frombuffer(text.encode("utf-16-le"), "<u2")
    # Latin letters come before the first accent, and plain Cyrillic ones fill 0400 to 0482.
    kept = (units >= 0x300) & ((units < 0x400) | (units > 0x482))
    if not (places := np.flatnonzero(kept)).size:
        return True
    kept[places] = _unstable().take(units.take(places))
    kept[:-1] |= kept[1:]
    return unicodedata.is_normalized("NFC", units[kept].tobytes().decode("utf-16-le"))


@cache
def _unstable() -> NDArray[np.bool_]:
    """For each UTF-16 unit, whether composing may change it. Every surrogate counts."""
    table = np.zeros(1 << 16, np.bool_)
    every = np.arange(1 << 16, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for run in compiled(r"[\P{NFC_QC=Y}\P{ccc=0}\p{Cs}]+").finditer(every):
        table[run.start() : run.end()] = True
    return table


def _ordered(marks: str) -> str:
    parts = "".join(unicodedata.normalize("NFD", mark) for mark in marks)
    runs = groupby(parts, lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def without_invisible(text: str, warnings: Warnings, line: int) -> str:
    """Text that starts on `line`, without direction marks and without joiners that join nothing."""
    if text.isascii() or not (first := compiled(_INVISIBLE).search(text)):
        return text
    line += text.count("\n", 0, first.start())
    kept, count = compiled(_INVISIBLE).subn("", text)
    warnings.count("Left out direction marks and other invisible characters", "mark", line, count)
    return str(kept)
