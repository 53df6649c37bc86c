"""How each source parser does alone: on every treebank, and on every sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ilps.bundle import Bundle
from ilps.evaluation.gold import GoldTreebank
from ilps.evaluation.result import Tables, TreebankSentences
from ilps.evaluation.statistics import attachment_scores
from ilps.evaluation.tables import Json
from ilps.features import Floats, Ints
from ilps.models.languages import treebank_code
from ilps.models.lineage import family, source_parsers
from ilps.models.selection import Selection


@dataclass(frozen=True)
class SourceScores:
    """On one treebank. Arrays have the axes `[sentence, parser]`, and scores `[parser]`."""

    treebank: GoldTreebank
    parsers: Sequence[str]
    counts: Ints  # a count, as in `Counts`, along a third axis
    scores: Mapping[str, Floats]  # by ranker
    predicted: Floats | None  # the regressor's UAS, where the result is to have tables

    @property
    def accuracy(self) -> Floats:
        """Each parser's UAS, from 0 to 1."""
        accuracy: Floats = self.counts[..., 1].sum(0) / self.treebank.gold.scored.sum()
        return accuracy

    def oracle_weights(self, oracle: str, best_few: Selection) -> Floats:
        """The parsers' votes on each sentence, if they were selected by the gold trees."""
        attached = self.counts[..., 1]
        scores = attached if oracle == "or-ilps" else self.accuracy[None]
        selection = {"ens-or-sbps": best_few, "ens-or-all": Selection()}.get(oracle, Selection(1))
        return np.broadcast_to(selection.weights(scores.astype(np.float32)), attached.shape)


def source_figures(found: Sequence[SourceScores], bundle: Bundle) -> Tables:
    rankers = list(dict.fromkeys(ranker for each in found for ranker in each.scores))
    return {
        "sources": [record for each in found for record in _records(each, rankers, bundle)],
        "sentences": {each.treebank.name: _columns(each) for each in found},
    }


def _records(found: SourceScores, rankers: Sequence[str], bundle: Bundle) -> Iterator[Json]:
    described, lang = {p.id: p for p in bundle.load(source_parsers)}, found.treebank.lang
    for at, parser in enumerate(found.parsers):
        scores = {name: round(float(column[at]), 6) for name, column in found.scores.items()}
        yield {
            "target": found.treebank.name,
            "target_language": lang and treebank_code(lang),
            "target_family": family(lang),
            "source": parser,
            "source_language": described[parser].language,
            "source_family": described[parser].family,
            **attachment_scores(found.counts[:, at].sum(0)),
            **{f"score_{name}": scores.get(name) for name in rankers},
        }


def _columns(found: SourceScores) -> TreebankSentences:
    """As records, these would take ten times the room."""
    assert found.predicted is not None
    predicted = (100 * found.predicted.astype(float)).round(2)
    return {
        "sent_ids": list(found.treebank.ids),
        "words": found.counts[:, 0, 0].tolist(),
        "parsers": {
            parser: {
                "predicted_uas": predicted[:, at].tolist(),
                "attached": found.counts[:, at, 1].tolist(),
                "labelled": found.counts[:, at, 2].tolist(),
            }
            for at, parser in enumerate(found.parsers)
        },
    }
