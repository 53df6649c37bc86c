"""A stream is parsed a window at a time, so that memory does not grow with its length."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat

import numpy as np

from ilps.corpus import Notes, Sentence
from ilps.corpus.checks import Checked
from ilps.corpus.inventory import BLANK, TAGS
from ilps.corpus.passage import Part, Passage
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.confidence import ARC_CUES, confidence
from ilps.parsers.decoding import Annotation, Labels
from ilps.parsers.pool import Panel, Pool
from ilps.parsers.protocol import Parser
from ilps.parsers.words import Batch, Words
from ilps.plan import Decoded, Plan
from ilps.results import Tree, Vote
from ilps.workers import Wait, Workers

WINDOW_WORDS = 60_000


def windows(parts: Iterable[Checked]) -> Iterator[list[Checked]]:
    """A window ends at the same sentence whether or not that lies in a passage."""
    window: list[Checked] = []
    words = 0
    for whole in parts:
        rest = [whole]
        while rest:
            part = rest.pop()
            if isinstance(part, Passage):
                part, *rest = part.split(WINDOW_WORDS - words)
            window.append(part)
            words += len(part) or 20  # skipped sentences take memory too
            if words >= WINDOW_WORDS:
                yield window
                window, words = [], 0
    if window:
        yield window


class Window:
    """`words` leaves out the sentences that were skipped. A window without any is not started."""

    def __init__(self, parts: Sequence[Part], words: Words, labels: Labels) -> None:
        self.parts, self.words, self.labels = parts, words, labels
        self.heads, self.chosen = np.zeros((2, len(words)), np.int64)
        self.cues = np.zeros((0, ARC_CUES), np.float32)
        self.votes: dict[str, Ints] = {}
        self.kept: Annotation | None = None
        self._parsers: Iterator[list[Vote]] = iter(())  # each sentence's, if no passage comes
        self._wait: Wait = lambda: None

    def start(
        self,
        plan: Plan,
        pool: Pool,
        own: Mapping[str, Parser],
        workers: Workers,
        check: Callable[[], None],
    ) -> None:
        size, weights = len(self.words), plan.weights(self.words, check)
        if plan.options.keep:
            sentences = [part for part in self.parts if isinstance(part, Sentence) and len(part)]
            self.kept, self.labels = Annotation.read(sentences, self.labels)
        if plan.options.confidence:
            self.cues = np.zeros((size, ARC_CUES), np.float32)
        if plan.options.votes:
            self.votes = {member: np.zeros(size, np.int32) for member in plan.members}
        described = map(plan.describe, weights)
        self._parsers = repeat(next(described)) if len(weights) == 1 else described

        def parse(batch: Batch) -> None:
            check()
            panel = Panel(batch, pool, plan.evidence.portrait, own)
            self._store(batch, plan.parse(panel, weights, self.labels, self.kept))

        self._wait = workers.start(parse, self.words)

    def _store(self, batch: Batch, decoded: Decoded) -> None:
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

    def results(
        self, calibration: Sequence[float] | None, shift: float, notes: Notes
    ) -> Iterator[Tree | bytes]:
        """Waits, then gives a tree for each sentence and finished CoNLL-U for each passage."""
        self._wait()
        confidences = self._confidences(calibration, shift).tolist() if len(self.cues) else []
        heads = self.heads.tolist()
        deprels = np.array(self.labels.names, object)[self.chosen].tolist()
        guessed = self.words.tag_shares is not None
        end = 0
        for part in self.parts:
            span = slice(end, end := end + len(part))
            if isinstance(part, Passage):
                yield part.write(self.heads[span], self.chosen[span], self.labels.names, notes)
                continue
            tags = part.tags
            if not tags:
                yield Tree(part, tags)
                continue
            if guessed and BLANK in tags:
                tags = [TAGS[tag] for tag in self.words.tags[span]]
            parsers = next(self._parsers)
            tree = Tree(part, tags, heads[span], deprels[span], parsers, confidences[span])
            if self.votes:
                tree.votes = {name: self.votes[name][span].tolist() for name, _ in parsers}
            yield tree
