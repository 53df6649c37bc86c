"""Many methods at once on sentences without trees, and the oracles that choose by gold ones."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import RELATIONS
from ilps.decoding.merging import Votes
from ilps.decoding.trees import UD_LABELS, Labels, decode
from ilps.evaluation.gold import Gold
from ilps.features import Batch, Floats, Words
from ilps.library.pipeline import Pipeline
from ilps.models import RankerInput
from ilps.models.selection import Selection
from ilps.parsers.beam import Search
from ilps.parsers.pool import Pool, ScoreCache
from ilps.pipeline.graphs import WindowGraphs, graph_model
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.pipeline.stream import Workers
from ilps.profiles.loading import LoadedProfile

# Told how many more words are done, from any thread. It may raise, to stop the work.
Advance = Callable[[int], None]


@dataclass
class Trees:
    """One system's head and label for each word of a treebank. `labels` index `names`."""

    size: int
    names: Sequence[str] = RELATIONS
    deps: list[str] = field(default_factory=list)  # an outside system's

    def __post_init__(self) -> None:
        self.heads, self.labels = np.zeros((2, self.size), np.uint16)


class Parses:
    """Each method's trees, as `Pipeline.stream` gives them, and those of some single parsers."""

    def __init__(
        self,
        pipeline: Pipeline,
        sentences: Sequence[Sentence],
        profile: LoadedProfile | None,
        tagging: ParseOptions,
        warnings: Warnings,
        advance: Advance,
    ) -> None:
        """The method and language of `tagging` give the words their layers and tags."""
        self._pipeline, self._profile, self._warnings = pipeline, profile, warnings
        self._advance, self._check = advance, partial(advance, 0)
        # Each window, the position of its first word, and the sample that ranks its part.
        self.windows: list[tuple[Words, int, RankerInput]] = []
        self.size, sizes = 0, Counter[RankerInput]()
        run = pipeline.run(tagging, warnings, self._check, profile)
        for _, words, ranker_input in run.tagged_windows(sentences):
            self.windows.append((words, self.size, ranker_input))
            self.size += len(words)
            sizes[ranker_input] += len(words)
        self.tags = np.concatenate([words.tags for words, _, _ in self.windows])
        self.ranker_input = max(sizes, key=sizes.__getitem__)
        self.methods: dict[str, Trees] = {}
        self.parsers: dict[str, Trees] = {}

    def run(
        self,
        methods: Mapping[str, ParseOptions],
        parsers: Sequence[str],
        workers: Workers,
        beam: int | None = None,
    ) -> None:
        pipeline, warnings = self._pipeline, self._warnings
        pool = Pool(pipeline.bundle, Search(beam, check=self._check))

        @lru_cache(maxsize=1)
        def plans_for(ranker_input: RankerInput) -> dict[str, Plan]:
            return {
                name: Plan(
                    pipeline.run(options, warnings, self._check, self._profile), ranker_input
                )
                for name, options in methods.items()
            }

        for name, plan in plans_for(self.windows[0][2]).items():
            self.methods[name] = Trees(self.size, plan.labels.names)
        self.parsers = {name: Trees(self.size) for name in parsers}

        def parse(
            batch: Batch, start: int, ranker_input: RankerInput, weights: Mapping[str, Floats]
        ) -> None:
            plans = plans_for(ranker_input)
            cache = ScoreCache(
                batch, ranker_input.statistics, shared=bool(parsers) or len(plans) > 1
            )
            at = start + batch.positions
            for name, trees in self.methods.items():
                decoded = plans[name].parse(cache, weights[name])
                trees.heads[at], trees.labels[at] = decoded.heads, decoded.labels
            for name, trees in self.parsers.items():
                output = cache.ask(pool[name])
                trees.heads[at], trees.labels[at] = output.heads, output.labels
            self._advance(at.size)

        for words, start, ranker_input in self.windows:
            plans = plans_for(ranker_input)
            weights = {name: plan.weights(words) for name, plan in plans.items()}
            workers.start(
                partial(parse, start=start, ranker_input=ranker_input, weights=weights), words
            )()

    def graphs(self, trees: Trees, lemmas: Sequence[str]) -> list[str]:
        """The DEPS that `parse` gives these trees. Any `lemmas` are for case markers."""
        model, deps = graph_model(self._pipeline.bundle), []
        for words, start, _ in self.windows:
            span = slice(start, start + len(words))
            arcs = trees.heads[span].astype(np.int64), trees.labels[span].astype(np.int64)
            names = Labels(trees.names)
            # Each method would count the same missing lemmas again.
            deps += WindowGraphs(
                model, words, *arcs, names, Warnings(), lemmas=lemmas[span], check=self._check
            ).deps
        return deps


class Oracles:
    """What selection could reach if it knew the gold trees.

    `accuracy` is each parser's true UAS on the treebank, from 0 to 1.
    """

    def __init__(self, parses: Parses, gold: Gold) -> None:
        self._parses, self._gold = parses, gold
        self._own = list(parses.parsers.values())
        self._right = np.stack([gold.by_sentence(own.heads == gold.heads) for own in self._own], 1)
        self.accuracy = self._right.sum(0) / gold.scored.sum()

    def weights(self, name: str, best_few: Selection) -> Floats:
        """`[sentence, parser]`."""
        merits = self._right if name == "or-ilps" else self.accuracy[None]
        selection = {"ens-or-sbps": best_few, "ens-or-all": Selection()}.get(name, Selection(1))
        return np.broadcast_to(selection.weights(merits.astype(np.float32)), self._right.shape)

    def trees(self, weights: Floats, rules: bool, workers: Workers) -> Trees:
        """The parsers' own trees, merged by reparsing."""
        trees = Trees(self._parses.size)

        def merge(batch: Batch, start: int) -> None:
            at = start + batch.positions
            weight = weights[np.searchsorted(self._gold.starts, at[:, 0])]
            active = np.flatnonzero(weight.any(0))
            heads = np.array([self._own[parser].heads[at] for parser in active], np.int64)
            labels = np.array([self._own[parser].labels[at] for parser in active], np.int64)
            votes = Votes(heads, labels, weight[:, active])
            trees.heads[at], trees.labels[at], _ = decode(votes, batch, UD_LABELS, rules=rules)

        for words, start, _ in self._parses.windows:
            workers.start(partial(merge, start=start), words)()
        return trees
