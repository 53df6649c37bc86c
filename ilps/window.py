"""A stream is parsed a window at a time, so that memory does not grow with its length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAGS
from ilps.parsers.arrays import Floats
from ilps.parsers.confidence import ARC_CUES, confidence
from ilps.parsers.decoding import Annotation, Labels
from ilps.parsers.words import Batch, Words
from ilps.plan import Decoded, Plan
from ilps.results import Tree
from ilps.workers import Workers

WINDOW_WORDS = 60_000


def windows(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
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


@dataclass
class Window:
    """`words` leaves out the sentences that were skipped."""

    sentences: Sequence[Sentence]
    words: Words
    plan: Plan
    weights: Floats
    labels: Labels
    kept: Annotation | None
    workers: Workers

    def __post_init__(self) -> None:
        size, zeros = len(self.words), self.workers.zeros
        self.heads, self.chosen = zeros((2, size), np.int64)
        self.cues = zeros((size if self.plan.options.confidence else 0, ARC_CUES), np.float32)
        members = self.plan.members if self.plan.options.votes else ()
        self.votes = {member: zeros((size,), np.int32) for member in members}

    def store(self, batch: Batch, decoded: Decoded) -> None:
        self.heads[batch.positions] = decoded.heads
        self.chosen[batch.positions] = decoded.labels
        if decoded.cues is not None:
            self.cues[batch.positions] = decoded.cues
        for member, heads in decoded.votes.items():
            self.votes[member][batch.positions] = heads

    def _confidences(self, calibration: Sequence[float] | None, shift: float) -> Floats:
        chances = confidence(self.words, self.cues, calibration, shift)
        if self.words.tag_shares is not None:
            chances *= self._trust_in_tags(self.words.tag_shares)
        if self.kept is not None:
            chances[self.kept.heads >= 0] = 1
        return chances

    def _trust_in_tags(self, shares: Floats) -> Floats:
        """An arc needs its own two tags right most of all, and its neighbours' somewhat."""
        words, sure = self.words, shares[np.arange(len(shares)), self.words.tags]
        starts = np.repeat(words.starts, words.lengths)
        above = sure[starts + np.maximum(self.heads - 1, 0)]
        around = np.repeat(np.add.reduceat(sure, words.starts) / words.lengths, words.lengths)
        trust: Floats = (sure * above) ** 0.1 * around**0.3
        return trust

    def trees(self, calibration: Sequence[float] | None, shift: float) -> Iterator[Tree]:
        confidences = self._confidences(calibration, shift).tolist() if len(self.cues) else []
        heads = self.heads.tolist()
        deprels = np.array(self.labels.names, object)[self.chosen].tolist()
        described = map(self.plan.describe, self.weights)
        parsers = next(described) if len(self.weights) == 1 else []
        guessed = self.words.tag_shares is not None
        end = 0
        for sentence in self.sentences:
            tags = sentence.tags
            if not tags:
                yield Tree(sentence, tags)
                continue
            span = slice(end, end := end + len(tags))
            if guessed and BLANK in tags:
                tags = [TAGS[tag] for tag in self.words.tags[span]]
            parsers = next(described, parsers)
            tree = Tree(sentence, tags, heads[span], deprels[span], parsers, confidences[span])
            if self.votes:
                tree.votes = {name: self.votes[name][span].tolist() for name, _ in parsers}
            yield tree
