"""The warning that offers a gloss map for a text's abbreviations."""

from collections import Counter
from collections.abc import Iterable

from ilps.corpus import Warnings
from ilps.corpus.cells import gloss_of
from ilps.features.gloss_feats import GlossMap, abbreviations, usual_feats
from ilps.features.glosses import in_capitals

_MOST_OFFERED = 30
_LONGEST = 40


class GlossTable:
    """Counts the abbreviations that the user's map lacks, and keeps one warning up to date."""

    def __init__(self, gloss_map: GlossMap, warnings: Warnings) -> None:
        self._mapped = {in_capitals(name).upper() for name in gloss_map}
        self._warnings, self._counts = warnings, Counter[str]()

    def add(self, misc: Iterable[str]) -> None:
        for gloss, count in Counter(map(gloss_of, misc)).items():
            for name in abbreviations(gloss):
                if name not in self._mapped and len(name) <= _LONGEST:
                    self._counts[name] += count
        if not (common := self._counts.most_common(_MOST_OFFERED)):
            return
        table = "\n".join(f"{name} {usual_feats(name)}" for name, _ in common)
        self._warnings.add(
            "Read the glosses' abbreviations in their usual meanings, where these fit the tag.",
            "To change the commonest, correct these lines, in which _ is no feature, and "
            f"{'add them to' if self._mapped else 'give them as'} $gloss_map:\n{table}",
            topic="gloss map",
        )
