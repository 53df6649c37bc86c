"""Language families, as lang2vec has them from Glottolog."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np

from ilps.bundle import Bundle, ParserInfo
from ilps.features import Floats
from ilps.models.languages import STANDARD_VARIETY, individual_languages, known_code, macrolanguage

# Languages of UD that lang2vec gives no family, each with a close relative that has one.
_RELATIVES = {"gub": "tqb", "hyw": "hye", "ota": "tur", "qaf": "arq", "qpm": "bul"}


@dataclass(frozen=True)
class SourceParser(ParserInfo):
    """A parser of the pool. `lineage` runs from its language's `family` down to its own branch."""

    family: str | None
    lineage: list[str] = field(hash=False)


def source_parsers(bundle: Bundle) -> list[SourceParser]:
    return [
        SourceParser(**vars(p), family=family(p.language), lineage=[*lineage(p.language)])
        for p in bundle.parsers
    ]


def family(language: str | None) -> str | None:
    """None for an isolate, and for a language that lang2vec lacks."""
    return next(iter(lineage(language)), None)


def lineage(language: str | None) -> tuple[str, ...]:
    """A macrolanguage and its members stand in for each other."""
    if not (code := known_code(language)):
        return ()
    codes = [STANDARD_VARIETY.get(code), code, _RELATIVES.get(code), macrolanguage(code)]
    found = (_lineages().get(each or "") for each in [*codes, *individual_languages(code)])
    return next(filter(None, found), ())


@cache
def families() -> frozenset[str]:
    """The names of all families and branches."""
    return frozenset(name for names in _lineages().values() for name in names)


@cache
def _lineages() -> dict[str, tuple[str, ...]]:
    with open_data("family_features") as data:
        # A family's column comes before those of its branches.
        names = np.array([name.removeprefix("F_") for name in data["feats"].tolist()])
        return {code: tuple(names[row.ravel() > 0].tolist()) for code, row in languages_of(data)}


def open_data(name: str) -> Any:
    """One of lang2vec's archives. Its own module cannot be imported under current setuptools."""
    return np.load(str(distribution("lang2vec").locate_file(f"lang2vec/data/{name}.npz")))


def languages_of(data: Any) -> Iterator[tuple[str, Floats]]:
    """Each code with its values. They are about 100 MB in all, so they are read in turn."""
    with data.zip.open("data.npy") as file:
        np.lib.format.read_magic(file)
        (_, *shape), _, kind = np.lib.format.read_array_header_1_0(file)
        for code in data["langs"].tolist():
            yield (
                code,
                np.frombuffer(file.read(math.prod(shape) * kind.itemsize), kind).reshape(shape),
            )
