"""L2V: the cosine between URIEL's syntax vectors (Littell et al. 2017)."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ilps.corpus import Warnings
from ilps.errors import OptionError
from ilps.features import Floats
from ilps.models import Ranker, RankerInput
from ilps.models.languages import STANDARD_VARIETY, individual_languages, language_code
from ilps.models.lineage import languages_of, open_data

_STANDARD = STANDARD_VARIETY | {"hyw": "hye"}  # hyw is newer than URIEL
_OTHERS = "Or choose a ranker that needs none: ilps or kl (methods auto, ens-sbps-ilps, ens-kl)."


def syntax_similarity(lang: str | None, sources: Sequence[str], warnings: Warnings) -> Floats:
    """One score for each source language. A source that URIEL lacks scores 0."""
    if not lang:
        remedy = "Give $lang as an ISO 639 code or English name, such as fo, fao or Faroese."
        raise OptionError("L2V needs the input's language.", f"{remedy} {_OTHERS}")
    vectors, attested = _uriel()
    code = _variety(language_code(lang))
    if code is None:
        remedy = f"Name a close relative with $lang. {_OTHERS}"
        raise OptionError(f'URIEL has no syntax vector for "{lang}".', remedy)
    if code not in attested:
        warnings.add(
            f'URIEL has no attested syntax for "{code}": its vector is guessed from related '
            "and nearby languages. The ilps and kl rankers read your sentences instead."
        )
    return np.array([_source_vector(source) @ vectors[code] for source in sources], np.float32)


@cache
def _source_vector(language: str) -> Floats:
    vectors, _ = _uriel()
    try:
        code = _variety(language_code(language))
    except OptionError:
        code = None
    return vectors[code] if code else np.zeros_like(vectors["eng"])


def _variety(code: str) -> str | None:
    """The code, or a member of its macrolanguage. One with attested syntax is preferred."""
    vectors, attested = _uriel()
    codes = [_STANDARD.get(code, code), code, *individual_languages(code)]
    return next((c for known in (attested, vectors) for c in codes if c in known), None)


@cache
def _uriel() -> tuple[dict[str, Floats], frozenset[str]]:
    with open_data("feature_predictions") as data:
        vectors = data["data"][:, np.char.startswith(data["feats"], "S_"), 0]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        by_code = dict(zip(data["langs"].tolist(), vectors, strict=True))
    with open_data("features") as data:
        syntax = np.char.startswith(data["feats"], "S_")
        attested = [code for code, row in languages_of(data) if (row[syntax] >= 0).any()]
    return by_code, frozenset(attested)


def _score(ranker_input: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
    return syntax_similarity(
        lang, [parser.language for parser in ranker_input.bundle.parsers], warnings
    )


RANKER = Ranker(
    "How alike the languages' syntax is in URIEL.",
    _score,
    power=16,
    lacks=lambda code: None if _variety(code) else f'URIEL has no syntax vector for "{code}"',
)
