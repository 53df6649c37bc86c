"""The parsers that may be chosen, from names of parsers, languages and families."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.corpus.warnings import quoted
from ilps.errors import OptionError, unknown
from ilps.features import Ints
from ilps.models.languages import STANDARD_VARIETY, known_code
from ilps.models.lineage import SourceParser, families, family, source_parsers
from ilps.parsers.specialists import ID_PREFIX

# These name the input's own language and family, which may differ from treebank to treebank.
SAME_LANGUAGE, SAME_FAMILY = "same-language", "same-family"


def candidates(
    bundle: Bundle,
    among: Sequence[str],
    exclude: Sequence[str],
    lang: str | None,
    warnings: Warnings,
) -> Ints:
    """Places in the pool: those of `among`, or else all, less those of `exclude`."""
    allowed = np.ones(len(bundle.parsers), bool)
    if among:
        allowed = _named(bundle, among, "among", lang, warnings)
    if exclude:
        allowed &= ~_named(bundle, exclude, "exclude", lang, warnings)
    if not allowed.any():
        remedy = "Name fewer in $exclude." if exclude else "Name more in $among."
        raise OptionError("No parser is left to choose.", f"{remedy} `ilps parsers` lists them.")
    return np.flatnonzero(allowed)


def _named(
    bundle: Bundle, names: Sequence[str], option: str, lang: str | None, warnings: Warnings
) -> NDArray[np.bool_]:
    parsers = bundle.load(source_parsers)
    found = {name: _matches(name, parsers, option, lang) for name in names}
    if unmatched := [quoted(name) for name, matches in found.items() if not any(matches)]:
        warnings.add(f"In {option}, no parser of the pool matches {', '.join(unmatched)}.")
    if _key(SAME_FAMILY) in map(_key, names) and not family(lang):
        warnings.add(
            f"lang2vec gives this language no family, so {SAME_FAMILY} is the language alone.",
            f"If it has relatives, name their family in ${option}.",
        )
    return np.array([any(matches) for matches in zip(*found.values(), strict=True)])


def _matches(name: str, parsers: list[SourceParser], option: str, lang: str | None) -> list[bool]:
    """A name that is both a language's and a family's, as Greek is, means both."""
    ids, key = [parser.id for parser in parsers], _key(name)
    if "_" in name:  # BCP 47 would read a misspelt id as its language
        if (named := name.lower().removeprefix(ID_PREFIX)) not in ids:
            raise unknown("parser", name, ids, option)
        return [id == named for id in ids]

    if key in (_key(SAME_LANGUAGE), _key(SAME_FAMILY)):
        if not (code := known_code(lang)):
            remedy = "Give it with $lang, or name the family or language itself."
            raise OptionError(f"{name} needs the input's language.", remedy)
        key = _key(family(code) or "") if key == _key(SAME_FAMILY) else ""
    else:
        code = known_code(name)
    found = [
        key in map(_key, (parser.language_name, *parser.lineage))
        or (code is not None and _variety(code) == _variety(known_code(parser.language)))
        for parser in parsers
    ]
    if not (any(found) or code or key in map(_key, families())):
        known = [*ids, *(parser.language_name for parser in parsers), *sorted(families())]
        raise unknown(
            "parser, language or family", name, [*known, SAME_LANGUAGE, SAME_FAMILY], option
        )
    return found


def _variety(code: str | None) -> str | None:
    return STANDARD_VARIETY.get(code or "", code)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
