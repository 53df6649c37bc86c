"""Who made a treebank, and the terms that they set."""

import re
from pathlib import Path

_CREATIVE_COMMONS = re.compile(
    r"\b(?:by|attribution)((?:[ -]+(?:nc|nd|sa|non-?commercial|noderiv\w*|share ?alike))*)"
    r"[ /]+(?:licen[cs]e )?(\d\.\d)"
)
_CONDITIONS = {"NC": "nc|commercial", "ND": "nd|deriv", "SA": "sa|alike"}


def contributors(folder: Path) -> str:
    return _stated(folder, "Contributors")


def licence(folder: Path) -> str:
    """The Creative Commons licence that the licence file names first, or else the README's.

    Where the README alone forbids commercial use, both are given.
    """
    stated = _stated(folder, "License")
    found = _CREATIVE_COMMONS.search(" ".join(_text(folder, "LICENSE*").lower().split()))
    if not found:
        return stated
    terms = [name for name, words in _CONDITIONS.items() if re.search(words, found[1])]
    named = f"{'-'.join(['CC BY', *terms])} {found[2]}"
    return f"{stated} (README), {named}" if "NC" in stated and "NC" not in named else named


def _stated(folder: Path, key: str) -> str:
    found = re.findall(rf"^{key}:[ \t]*(.+)$", _text(folder, "README*"), re.MULTILINE)
    return found[-1].strip() if found else "not stated"


def _text(folder: Path, pattern: str) -> str:
    return "".join(path.read_text("utf-8", "replace") for path in sorted(folder.glob(pattern)))
