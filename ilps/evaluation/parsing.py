"""Running many methods at once, on sentences whose gold trees are hidden."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import BLANK, RELATIONS
from ilps.decoding.merging import Votes
from ilps.decoding.trees import UD_LABELS, Labels, decode
from ilps.features import Batch, Floats, Words
from ilps.features.projection import ProjectedTree
from ilps.library.pipeline import Pipeline
from ilps.models import RankerInput
from ilps.morphology.model import filled_columns
from ilps.parsers.beam import Search
from ilps.parsers.pool import Pool, ScoreCache
from ilps.pipeline.graphs import WindowGraphs, graph_model
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.pipeline.stream import Workers
from ilps.profiles.loading import LoadedProfile

# Told how many more words are done, from any thread. It may raise, to stop the work.
Advance = Callable[[int], None]
_Weights = Mapping[str, Floats]  # of the parsers' votes, by method


@dataclass
class Trees:
    """One system's head, label and tag for each word of a treebank. `labels` index `names`."""

    size: int
    names: Sequence[str] = RELATIONS
    deps: list[str] = field(default_factory=list)  # an outside system's
    cells: dict[str, list[str]] = field(default_factory=dict)  # LEMMA and FEATS, if it guessed them

    def __post_init__(self) -> None:
        self.heads, self.labels, self.tags = np.zeros((3, self.size), np.uint16)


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
        self._bundle, self._advance, self._check = pipeline.bundle, advance, partial(advance, 0)
        self._run = partial(pipeline.run, warnings=warnings, check=self._check, profile=profile)
        # Each window, the position of its first word, and the sample that ranks its part.
        self.windows: list[tuple[Words, int, RankerInput]] = []
        self.size, sizes = 0, Counter[RankerInput]()
        for _, words, ranker_input in self._run(tagging).tagged_windows(sentences):
            self.windows.append((words, self.size, ranker_input))
            self.size += len(words)
            sizes[ranker_input] += len(words)
        self.tags = np.concatenate([words.tags for words, _, _ in self.windows])
        self.cells: dict[str, list[str]] = {}  # the columns that a profile has guessed
        for words, _, _ in self.windows:
            for name, column in filled_columns(words).items():
                self.cells.setdefault(name, []).extend(column.cells)
        if any(set(sentence.feats) != {BLANK} for sentence in sentences):
            self.cells.pop("FEATS", None)  # they are the gold file's own
        self.ranker_input = max(sizes, key=sizes.__getitem__)
        self.translated = sum(_translated_sentences(words) for words, _, _ in self.windows)
        self.methods: dict[str, Trees] = {}
        self.parsers: dict[str, Trees] = {}

    def run(
        self,
        methods: Mapping[str, ParseOptions],
        parsers: Sequence[str],
        workers: Workers,
        beam: int | None = None,
    ) -> None:
        pool = Pool(self._bundle, Search(beam, check=self._check))

        @lru_cache(maxsize=1)
        def plans_for(ranker_input: RankerInput) -> dict[str, Plan]:
            return {name: Plan(self._run(each), ranker_input) for name, each in methods.items()}

        for name, plan in plans_for(self.windows[0][2]).items():
            self.methods[name] = self._trees(plan.labels.names)
        self.parsers = {name: Trees(self.size) for name in parsers}

        def parse(start: int, sample: RankerInput, weights: _Weights, batch: Batch) -> None:
            plans = plans_for(sample)
            cache = ScoreCache(batch, sample.statistics, shared=bool(parsers) or len(plans) > 1)
            at = start + batch.positions
            for name, trees in self.methods.items():
                decoded = plans[name].parse(cache, weights[name])
                trees.heads[at], trees.labels[at] = decoded.heads, decoded.labels
            for name, trees in self.parsers.items():
                output = cache.ask(pool[name])
                trees.heads[at], trees.labels[at] = output.heads, output.labels
            self._advance(at.size)

        for words, start, ranker_input in self.windows:
            weights = {name: plan.weights(words) for name, plan in plans_for(ranker_input).items()}
            workers.start(partial(parse, start, ranker_input, weights), words)()

    def _trees(self, names: Sequence[str]) -> Trees:
        trees = Trees(self.size, names, cells=self.cells)
        trees.tags[:] = self.tags
        return trees

    def graphs(self, trees: Trees, lemmas: Sequence[str]) -> list[str]:
        """The DEPS that `parse` gives these trees. Any `lemmas` are for case markers."""
        model, deps = graph_model(self._bundle), []
        for words, start, _ in self.windows:
            span = slice(start, start + len(words))
            arcs = trees.heads[span].astype(np.int64), trees.labels[span].astype(np.int64)
            names = Labels(trees.names)
            # Each method would count the same missing lemmas again.
            deps += WindowGraphs(
                model, words, *arcs, names, Warnings(), lemmas=lemmas[span], check=self._check
            ).deps
        return deps

    def reparsed(self, weights: Floats, rules: bool, workers: Workers) -> Trees:
        """The single parsers' trees, merged with votes `[sentence, parser]`."""
        trees, voters = self._trees(RELATIONS), list(self.parsers.values())

        def merge(start: int, first_sentence: int, batch: Batch) -> None:
            at, weight = start + batch.positions, weights[first_sentence + batch.sentences]
            active = np.flatnonzero(weight.any(0))
            heads = np.array([voters[parser].heads[at] for parser in active], np.int64)
            labels = np.array([voters[parser].labels[at] for parser in active], np.int64)
            votes = Votes(heads, labels, weight[:, active])
            trees.heads[at], trees.labels[at], _ = decode(votes, batch, UD_LABELS, rules=rules)

        first_sentence = 0
        for words, start, _ in self.windows:
            workers.start(partial(merge, start, first_sentence), words)()
            first_sentence += len(words.lengths)
        return trees


def _translated_sentences(words: Words) -> int:
    if not words.has([ProjectedTree]):
        return 0
    return int(np.count_nonzero(np.add.reduceat(words.layer(ProjectedTree).trust, words.starts)))
