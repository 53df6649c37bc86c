"""Many methods at once on sentences without trees. Nothing here is given gold annotation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ilps.corpus import Notes, Sentence
from ilps.corpus.inventory import RELATIONS
from ilps.methods import Options
from ilps.parsers.arrays import Floats
from ilps.parsers.pool import Panel
from ilps.parsers.protocol import Parser
from ilps.parsers.words import Batch, Words
from ilps.pipeline import Pipeline
from ilps.plan import Plan
from ilps.window import windows
from ilps.workers import Workers

if TYPE_CHECKING:
    from ilps.profiles.language import Language

# Told how many more words are done, from any thread. It may raise, to stop the work.
Advance = Callable[[int], None]


@dataclass
class Trees:
    """One system's head and label for each word of a treebank. `labels` index `names`."""

    size: int
    names: Sequence[str] = RELATIONS

    def __post_init__(self) -> None:
        self.heads, self.labels = np.zeros((2, self.size), np.uint16)


class Parses:
    """Each method's trees, as `Pipeline.stream` gives them, and on request each parser's own."""

    def __init__(
        self,
        pipeline: Pipeline,
        sentences: Sequence[Sentence],
        language: "Language | None",
        notes: Notes,
        advance: Advance,
    ) -> None:
        self._pipeline, self._language, self._notes = pipeline, language, notes
        self._advance, self._check = advance, partial(advance, 0)
        # Each window, and the position of its first word.
        self.windows: list[tuple[Words, int]] = []
        self.size = 0
        for stretch in windows(sentences):
            words = pipeline.encode(stretch, language, notes, self._check)
            self.windows.append((words, self.size))
            self.size += len(words)
        self.evidence = pipeline.evidence(self.windows[0][0], language)
        self.methods: dict[str, Trees] = {}
        self.parsers: dict[str, Trees] = {}

    def run(self, methods: Mapping[str, Options], every_parser: bool, workers: Workers) -> None:
        pipeline, plans = self._pipeline, {}
        for name, options in methods.items():
            method, options = pipeline.settle(options, self._language, self._notes)
            plans[name] = Plan(method, options, pipeline.pool.ids, self.evidence, self._notes)
        if every_parser:
            self.parsers = {name: Trees(self.size) for name in pipeline.pool.ids}
        own: dict[str, Parser] = {}
        labels = {}
        for name, plan in plans.items():
            tuned, labels[name], _ = pipeline.tuned(plan.method, self._language)
            own |= tuned
            self.methods[name] = Trees(self.size, labels[name].names)

        def parse(batch: Batch, start: int, weights: Mapping[str, Floats]) -> None:
            shared = every_parser or len(plans) > 1
            panel = Panel(batch, pipeline.pool, self.evidence.portrait, own, shared=shared)
            at = start + batch.positions
            for name, trees in self.methods.items():
                decoded = plans[name].parse(panel, weights[name], labels[name])
                trees.heads[at], trees.labels[at] = decoded.heads, decoded.labels
            for name, trees in self.parsers.items():
                opinion = panel.ask(name)
                trees.heads[at], trees.labels[at] = opinion.heads, opinion.labels
            self._advance(at.size)

        for words, start in self.windows:
            weights = {name: plan.weights(words, self._check) for name, plan in plans.items()}
            workers.start(partial(parse, start=start, weights=weights), words)()
