"""A stream is parsed a window at a time, so that memory does not grow with its length."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import Self, TypeVar

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAGS
from ilps.decoding.confidence import ARC_CUES, confidence
from ilps.decoding.trees import Annotation
from ilps.features import Batch, Check, Floats, Words
from ilps.features.compiled import always_compile
from ilps.features.words import BATCH_WORDS
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.plan import Plan
from ilps.pipeline.results import Tree, Vote

WINDOW_WORDS = 60_000

Wait = Callable[[], None]
Item = TypeVar("Item")


def windows(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """Runs of sentences with about `WINDOW_WORDS` words."""
    window: list[Sentence] = []
    words = 0
    for sentence in sentences:
        window.append(sentence)
        words += len(sentence.tags) or 20  # skipped sentences take memory too
        if words >= WINDOW_WORDS:
            yield window
            window, words = [], 0
    if window:
        yield window


def checking(items: Iterable[Item], check: Check) -> Iterator[Item]:
    """The items, with a chance to stop before each."""
    for item in items:
        check()
        yield item


class Workers:
    """Threads that share batches. These are the same for any number, and so are the results."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def start(self, work: Callable[[Batch], None], words: Words) -> Wait:
        """The function that comes back waits until `work` is done with every batch."""
        batches, is_long = words.batches(), len(words) > BATCH_WORDS
        if is_long:
            always_compile()
        if not is_long or self._count == 1:
            for batch in batches:
                work(batch)
            return lambda: None

        # The first batch prepares what all of them share, which threads would each prepare.
        work(next(batches))
        self._executor = self._executor or ThreadPoolExecutor(self._count)
        futures = [self._executor.submit(work, batch) for batch in batches]

        def wait() -> None:
            for future in futures:
                future.result()

        return wait


class Window:
    """Sentences that are being parsed. `words` leaves out those that were skipped."""

    def __init__(self, sentences: Sequence[Sentence], words: Words) -> None:
        self._sentences, self._words = sentences, words

    def start(self, plan: Plan, workers: Workers, check: Check, with_confidence: bool) -> None:
        """Not for a window without words."""
        size, self._plan = len(self._words), plan
        self._weights = plan.weights(self._words, check)
        self._heads, self._labels = np.zeros((2, size), np.int64)
        self._cues = np.zeros((size * with_confidence, ARC_CUES), np.float32)
        self._votes = {
            name: np.zeros(size, np.int32) for name in plan.members if plan.options.votes
        }
        self._kept = None
        if plan.options.keep:
            self._kept = Annotation.read(list(filter(len, self._sentences)), plan.labels)

        def parse(batch: Batch) -> None:
            check()
            cache, at = ScoreCache(batch, plan.given.statistics), batch.positions
            decoded = plan.parse(cache, self._weights, self._kept, with_cues=with_confidence)
            self._heads[at], self._labels[at] = decoded.heads, decoded.labels
            if decoded.cues is not None:
                self._cues[at] = decoded.cues
            for member, heads in decoded.votes.items():
                self._votes[member][at] = heads

        self._wait = workers.start(parse, self._words)

    def _confidences(self) -> Floats:
        words, plan = self._words, self._plan
        probabilities = confidence(words, self._cues, plan.calibration, plan.confidence_shift)
        if words.tag_probabilities is not None:
            probabilities *= self._trust_in_tags(words.tag_probabilities)
        if self._kept is not None:
            probabilities[self._kept.heads >= 0] = 1
        return probabilities

    def _trust_in_tags(self, probabilities: Floats) -> Floats:
        """An arc needs its own two tags right most of all, and its neighbours' somewhat."""
        words, sure = self._words, probabilities[np.arange(len(probabilities)), self._words.tags]
        starts = np.repeat(words.starts, words.lengths)
        above = sure[starts + np.maximum(self._heads - 1, 0)]
        around = np.repeat(np.add.reduceat(sure, words.starts) / words.lengths, words.lengths)
        trust: Floats = (sure * above) ** 0.1 * around**0.3
        return trust

    def trees(self) -> Iterator[Tree]:
        """Waits until they are parsed."""
        if not self._words:
            yield from (Tree(sentence, sentence.tags) for sentence in self._sentences)
            return
        self._wait()
        confidences = self._confidences().tolist() if len(self._cues) else []
        names = (self._kept.names if self._kept else self._plan.labels).names
        heads, deprels = self._heads.tolist(), np.array(names, object)[self._labels].tolist()
        voters: Iterator[list[Vote]] = map(self._plan.describe, self._weights)
        voters = repeat(next(voters)) if len(self._weights) == 1 else voters
        guessed, end = self._words.tag_probabilities is not None, 0
        for sentence in self._sentences:
            if not (tags := sentence.tags):
                yield Tree(sentence, tags)
                continue
            span = slice(end, end := end + len(tags))
            if guessed and BLANK in tags:
                tags = [TAGS[tag] for tag in self._words.tags[span]]
            tree = Tree(sentence, tags, heads[span], deprels[span], next(voters), confidences[span])
            if self._votes:
                tree.votes = {name: self._votes[name][span].tolist() for name, _ in tree.parsers}
            yield tree
