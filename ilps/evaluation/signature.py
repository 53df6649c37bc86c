"""What a result's figures depend on, in one line."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence

from ilps.bundle import Bundle
from ilps.evaluation.gold import GoldTreebank
from ilps.evaluation.statistics import RESAMPLES
from ilps.models.languages import known_code
from ilps.pipeline.options import EvaluationOptions, items
from ilps.profiles.file import Profile
from ilps.system import VERSION


def signature(
    bundle: Bundle,
    treebanks: Sequence[GoldTreebank],
    options: EvaluationOptions,
    profile: Profile | None,
    translations_used: Mapping[str, int],
) -> str:
    """One line that is equal for two results only if their figures can be compared."""
    # The data counts by content and language: neither packing nor order changes it.
    data = _digest(sorted(f"{treebank.digest}:{treebank.lang}".encode() for treebank in treebanks))
    graphs = sorted("\t".join([*t.deps, *t.lemmas]).encode() for t in treebanks if t.deps)
    # Only a profile guesses lemmas, so only then do the gold ones count.
    lemmas = sorted("\t".join(t.cells["LEMMA"]).encode() for t in treebanks if "LEMMA" in t.cells)
    profile_id = None
    if profile:
        parts = (profile.sentences, profile.parser, profile.tagger, str(profile.lang).encode())
        later = filter(None, (profile.text, profile.correction, profile.alignment))
        profile_id = f"{profile.name}-{_digest([*parts, *later])}"
    gloss_map = {**(profile.gloss_map if profile else {}), **(options.gloss_map or {})}
    pairs = sorted(" ".join(pair).encode() for pair in gloss_map.items())
    translated = sorted(t.translations.encode() for t in treebanks if translations_used[t.name])
    fields = {
        "ilps": VERSION,
        "bundle": f"{bundle.name}-{bundle.digest}",
        "data": f"{len(treebanks)}-{data}",
        "graphs": _digest(graphs) if graphs else None,
        "lemmas": _digest(lemmas) if lemmas and profile and profile.report.get("lemmas") else None,
        "case_markers": (bool(graphs) and options.case_markers) or None,
        "punct": options.punct,
        "feats": options.feats and options.tags,
        "tags": None if options.tags else False,
        "glosses": None if options.glosses else False,
        "gloss_map": _digest(pairs) if pairs else None,
        "translations": bool(translated),
        "translated": _digest(translated) if translated else None,
        "translation_lang": known_code(options.translation_lang) if translated else None,
        "rules": options.rules,
        "top_k": options.top_k,
        "threshold": None if options.threshold is None else f"{options.threshold:g}",
        "exclude": _listed(options.exclude),
        "among": _listed(options.among),
        **options.for_families,
        "profile": profile_id,
        "resamples": RESAMPLES,
    }
    return "|".join(
        f"{key}:{'yes' if value is True else 'no' if value is False else value}"
        for key, value in fields.items()
        if value is not None
    )


def _listed(values: Iterable[str] | None) -> str | None:
    return ",".join(sorted({re.sub(r"\W+", "-", item.lower()) for item in items(values)})) or None


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
