"""Word-synchronous beam search (after Stern, Fried and Klein 2017), for many sentences at once.

Brackets are far likelier than words, so only hypotheses that have just generated the same word
compete for the beam.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ilps.features import CancelCheck, Floats, Ints, Kernel
from ilps.features.network import Network
from ilps.parsers.rnng import strategies
from ilps.parsers.rnng.strategies import BELOW, COLUMNS, DONE, END, SENTENCE, START
from ilps.parsers.rnng.symbols import outputs, symbols


@dataclass(frozen=True)
class Grammar:
    """One strategy's networks: `history` reads the words so far, and `stack` pushes an item."""

    strategy: int
    history: Network
    stack: Network


class Beams(NamedTuple):
    """Each sentence's last beam, best first. Places that it does not fill score minus infinity."""

    heads: Ints  # [sentence, place, word]
    scores: Floats  # [sentence, place]: log-probabilities of the tags with the tree
    prefixes: Floats  # [sentence, word + 1]: the log of the beam's sum after each word, and the end


class _Moves(NamedTuple):
    """Actions that hypotheses may take, and the scores that they would then have."""

    items: Ints
    actions: Ints
    sentences: Ints
    scores: Floats

    def joined(self, other: "_Moves") -> "_Moves":
        return _Moves._make(map(np.concatenate, zip(self, other, strict=True)))

    def only(self, chosen: Any) -> "_Moves":
        return _Moves._make(column[chosen] for column in self)

    def best(self, width: int) -> tuple["_Moves", Ints]:
        """Up to `width` for each sentence, and their places among those."""
        order = np.lexsort((-self.scores, self.sentences))
        ordered = self.sentences[order]
        places = np.arange(len(order)) - np.searchsorted(ordered, ordered)
        return self.only(order[places < width]), places[places < width]


def search(grammar: Grammar, tags: Ints, width: int, check: CancelCheck = lambda: None) -> Beams:
    """`tags` is `[sentence, word]`."""
    count, length = tags.shape
    stacks, every = _Stacks(grammar, tags, width), np.arange(count)
    beam = _Moves(every, np.full(count, START), every, np.zeros(count))
    prefixes = np.empty((count, length + 1))
    for position in range(length + 1):
        check()
        moves, beam = beam, beam.only(slice(0))
        scores = np.full((count, width), -np.inf)
        while len(moves.items):
            words, brackets = stacks.take(moves)
            beam, places = beam.joined(words).best(width)
            scores[beam.sentences, places] = beam.scores
            # Scores only fall, so a bracket that is below a full beam can lead nowhere.
            hopeful = brackets.scores > scores[brackets.sentences, -1]
            moves, _ = brackets.only(hopeful).best(width)
        prefixes[:, position] = np.logaddexp.reduce(scores, 1)
    heads = np.zeros((count, width, length), np.int64)
    heads[beam.sentences, places] = strategies.trees(stacks.items, beam.items, length)
    return Beams(heads, scores, prefixes)


class _Stacks:
    """All the items of a search, each with its vector and the state of the stack's LSTM."""

    def __init__(self, grammar: Grammar, tags: Ints, width: int) -> None:
        self._grammar, self._tags, self._size = grammar, tags, 0
        self._next_tags = np.pad(tags, ((0, 0), (0, 1)))
        (self._history,) = grammar.history(tags=tags[..., None])
        rows, widths = 4 * width * self._next_tags.size, grammar.stack.inputs
        self.items = np.zeros((rows, COLUMNS), np.int64)
        self._vectors = np.zeros((rows, widths["dependents"] // 2), np.float32)
        self._states = np.zeros((rows, widths["below"]), np.float32)

    def take(self, moves: _Moves) -> tuple[_Moves, _Moves]:
        """Make the moves. Then list those that reach the next word or the end, and the others."""
        strategy, length = self._grammar.strategy, self._tags.shape[1]
        new = self._new_rows(len(moves.items))
        self.items[new, :BELOW] = np.stack([moves.actions, moves.items, moves.sentences], 1)
        strategies.push(self.items, new[0], new[-1] + 1, strategy)
        items = self.items[new]
        at = items[:, SENTENCE], items[:, DONE]
        sums = np.zeros((len(new), 2, self._vectors.shape[1]), np.float32)
        listed = strategies.list_dependents(self.items, new, length)
        _SUM.for_work(sums.size)(*listed, self._vectors, sums)
        self._vectors[new], self._states[new], (predicted,) = self._grammar.stack(
            symbols=symbols(items, self._tags)[None, :, None],
            dependents=sums.reshape(1, len(new), -1),
            below=self._states[items[:, BELOW]][None],
            history=self._history[at][None],
        )
        rows, actions = strategies.allowed(self.items, new, length, strategy).nonzero()
        scores = moves.scores[rows] + predicted[rows, outputs(actions, self._next_tags[at][rows])]
        following = _Moves(new[rows], actions, moves.sentences[rows], scores)
        return following.only(actions <= END), following.only(actions > END)

    def _new_rows(self, count: int) -> Ints:
        self._size += count
        if self._size + 2 > len(self.items):
            more = (0, self._size), (0, 0)
            self.items = np.pad(self.items, more)
            self._vectors, self._states = np.pad(self._vectors, more), np.pad(self._states, more)
        return np.arange(self._size - count, self._size)


def _sum_by_side(owners: Ints, children: Ints, sides: Ints, vectors: Floats, sums: Floats) -> None:
    for each in range(len(owners)):
        for unit in range(vectors.shape[1]):
            sums[owners[each], sides[each], unit] += vectors[children[each], unit]


_SUM = Kernel(_sum_by_side)
