"""One line that is equal for two results only if their figures can be compared."""

import hashlib
from collections.abc import Iterable, Sequence

import ilps
from ilps.bundle import Bundle
from ilps.evaluation.options import Setup
from ilps.evaluation.statistics import RESAMPLES
from ilps.evaluation.treebank import Treebank
from ilps.profiles.profile import Profile


def signature(
    bundle: Bundle, treebanks: Sequence[Treebank], setup: Setup, profile: Profile | None
) -> str:
    # The data counts by content and language: neither packing nor order changes it.
    data = _digest(sorted(f"{treebank.digest}:{treebank.lang}".encode() for treebank in treebanks))
    learnt = None
    if profile:
        parts = (profile.sentences, profile.parser, profile.tagger, str(profile.lang).encode())
        learnt = f"{profile.name}-{_digest(parts)}"
    fields = {
        "ilps": ilps.__version__,
        "bundle": f"{bundle.name}-{bundle.digest}",
        "data": f"{len(treebanks)}-{data}",
        "punct": setup.punct,
        "feats": setup.feats,
        "rules": setup.rules,
        "top_k": setup.top_k,
        "threshold": None if setup.threshold is None else f"{setup.threshold:g}",
        "profile": learnt,
        "resamples": RESAMPLES,
    }
    return "|".join(
        f"{key}:{'yes' if value is True else 'no' if value is False else value}"
        for key, value in fields.items()
        if value is not None
    )


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
