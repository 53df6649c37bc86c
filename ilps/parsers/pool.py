"""The parsers of a bundle, and their scores for one batch."""

import numpy as np

from ilps.bundle import Bundle
from ilps.decoding.merging import ParserOutput
from ilps.features import Batch, Floats, LanguageStatistics
from ilps.parsers import FAMILIES, Parser, ParserFamily
from ilps.parsers.beam import Search
from ilps.parsers.specialists import Specialists


class Pool:
    """A bundle's parsers by name, each loaded on first use. `ids` are the source parsers."""

    def __init__(self, bundle: Bundle, search: Search | None = None) -> None:
        self.ids, self._bundle, self._search = list(bundle.families), bundle, search or Search()
        self._prepared: dict[str, Parser] = {}
        for family in set(bundle.families.values()) - set(FAMILIES):
            raise bundle.damaged(f'no installed package has its parser family "{family}"')

    def __getitem__(self, name: str) -> Parser:
        if name not in self._prepared:
            loaded = self._bundle.load(_load, name)
            self._prepared[name] = _family(self._bundle, name).prepare(loaded, self._search)
        return self._prepared[name]


def voters(bundle: Bundle) -> list[Parser]:
    """What `auto` runs for each parser of the pool: its specialist, where the bundle has those."""
    if bundle.has_specialists:
        return [bundle.load(Specialists)[1 + index] for index in range(len(bundle.parsers))]
    return list(map(Pool(bundle).__getitem__, bundle.families))


def generalist(bundle: Bundle) -> Parser:
    """The one that `auto` runs, without its specialists."""
    return bundle.load(Specialists)[0] if bundle.has_specialists else Pool(bundle)["generalist"]


def _family(bundle: Bundle, name: str) -> ParserFamily:
    return FAMILIES.get(bundle.families.get(name, name), FAMILIES["biaffine"])


def _load(bundle: Bundle, name: str) -> Parser:
    family, model = _family(bundle, name), f"parsers/{name}" if name in bundle.families else name
    return family.load(bundle.read(bundle.models[model]) if family.needs_model else b"")


class ScoreCache:
    """The parsers' scores for a batch. Methods that share it never run one parser twice."""

    def __init__(
        self, batch: Batch, statistics: LanguageStatistics, *, shared: bool = False
    ) -> None:
        self.batch, self._statistics, self._shared = batch, statistics, shared
        self._outputs: dict[Parser, ParserOutput] = {}

    def ask(self, parser: Parser, weights: Floats | None = None) -> ParserOutput:
        """The output for at least the sentences that have a weight."""
        if parser not in self._outputs:
            if not (self._shared or weights is None or weights.all()):
                rows = np.flatnonzero(weights)
                return ParserOutput(parser.score(self.batch.take(rows), self._statistics), rows)
            scores = parser.score(self.batch, self._statistics)
            self._outputs[parser] = ParserOutput(scores, slice(None))
        return self._outputs[parser]
