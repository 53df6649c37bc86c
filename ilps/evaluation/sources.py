"""How each source parser does alone: on every treebank, and on every sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.bundle import Bundle
from ilps.evaluation.gold import GoldTreebank
from ilps.evaluation.parsing import Parses
from ilps.evaluation.result import Tables, TreebankSentences
from ilps.evaluation.statistics import Counts
from ilps.evaluation.tables import Json, share
from ilps.features import CancelCheck, Floats, Ints
from ilps.models.ilps import predicted_uas
from ilps.models.languages import treebank_code
from ilps.models.lineage import family, source_parsers


@dataclass(frozen=True)
class SourceScores:
    """For one treebank. Arrays have the axes `[sentence, parser]`, and scores `[parser]`."""

    treebank: GoldTreebank
    places: Ints  # in the pool
    counts: Ints  # a count, as in `Counts`, along a third axis
    predicted: Floats
    scores: Mapping[str, Floats]  # by ranker

    @classmethod
    def of(
        cls,
        treebank: GoldTreebank,
        parses: Parses,
        places: Ints,
        scores: Mapping[str, Floats],
        check: CancelCheck,
    ) -> Self:
        bundle = parses.ranker_input.bundle
        counts = [Counts.of(trees, treebank.gold).sentences for trees in parses.parsers.values()]
        predicted = [predicted_uas(bundle, words, check) for words, _, _ in parses.windows]
        return cls(treebank, places, np.stack(counts, 1), np.vstack(predicted)[:, places], scores)


def source_figures(found: Sequence[SourceScores], bundle: Bundle) -> Tables:
    rankers = list(dict.fromkeys(ranker for own in found for ranker in own.scores))
    return {
        "sources": [record for own in found for record in _records(own, rankers, bundle)],
        "sentences": {own.treebank.name: _columns(own, bundle) for own in found},
    }


def _records(own: SourceScores, rankers: Sequence[str], bundle: Bundle) -> list[Json]:
    parsers, lang = bundle.load(source_parsers), own.treebank.lang
    target = {
        "target": own.treebank.name,
        "target_language": lang and treebank_code(lang),
        "target_family": family(lang),
    }
    return [
        target
        | {
            "source": parsers[place].id,
            "source_language": parsers[place].language,
            "source_family": parsers[place].family,
            "words": words,
            "uas": share(attached, words),
            "las": share(labelled, words),
        }
        | {
            f"score_{name}": round(float(own.scores[name][at]), 6) if name in own.scores else None
            for name in rankers
        }
        for at, place in enumerate(own.places.tolist())
        for words, attached, labelled in [own.counts[:, at].sum(0).tolist()]
    ]


def _columns(own: SourceScores, bundle: Bundle) -> TreebankSentences:
    """As records, these would take ten times the room."""
    predicted = (100 * own.predicted.astype(float)).round(2)
    return {
        "sent_ids": list(own.treebank.ids),
        "words": own.counts[:, 0, 0].tolist(),
        "parsers": {
            bundle.parsers[place].id: {
                "predicted_uas": predicted[:, at].tolist(),
                "attached": own.counts[:, at, 1].tolist(),
                "labelled": own.counts[:, at, 2].tolist(),
            }
            for at, place in enumerate(own.places.tolist())
        },
    }
