"""A chart search for the likeliest order of a tree's words.

Each subtree has a cell of hypotheses. A phrase's are built from left to right, and two that have
placed the same blocks and have equal states recombine. That loses nothing, since what a block costs
beside its trigrams depends only on which blocks are still to come.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ilps.features import Ints
from ilps.models.kneser_ney import Doubles
from ilps.reordering.phrases import Phrase
from ilps.reordering.states import STATES, Fragments, StateModel


class Search(NamedTuple):
    """How many hypotheses are kept: `beam` within a phrase, and `cell` for a whole one.

    `swap_cost` is what two blocks must gain in log probability to change places.
    """

    beam: int = 200
    cell: int = 20
    swap_cost: float = 1e-6


DEFAULT_SEARCH = Search()


class _Cell(NamedTuple):
    """Hypotheses, best first, and their numbers in the chart."""

    fragments: Fragments
    numbers: Ints


def best_order(
    model: StateModel,
    tags: Ints,
    side_costs: Doubles,
    phrases: Sequence[Phrase],
    search: Search = DEFAULT_SEARCH,
) -> list[int]:
    """The words, counted from 1, in their new order.

    `side_costs` is `[word, side]`: what it costs a word to stand before its head, and after it.
    """
    chart = _Chart(model, tags, search)
    cells: dict[int, _Cell] = {}
    for phrase in phrases:
        cells[phrase.head] = chart.word(phrase.head)
        blocks = [reduce(chart.concatenate, map(cells.pop, block)) for block in phrase.blocks]
        costs = _pair_costs(phrase, side_costs, search.swap_cost)
        cells[phrase.head] = chart.arrange(blocks, phrase.needs, costs)
    return chart.words_of(cells[phrases[-1].head].numbers.item(0))[1:-1]


def _pair_costs(phrase: Phrase, side_costs: Doubles, swap_cost: float) -> Doubles:
    """`[block, other]`: what it costs to put the block anywhere before the other."""
    costs = swap_cost * np.tri(len(phrase.blocks), k=-1)
    for word, block, heads_block in phrase.arcs:
        costs[block, heads_block] += side_costs[word - 1, 0]
        costs[heads_block, block] += side_costs[word - 1, 1]
    return costs


class _Chart:
    """A sentence's hypotheses. The first are its words, and each later one joins two others."""

    def __init__(self, model: StateModel, tags: Ints, search: Search) -> None:
        self._model, self._search, self._words = model, search, model.words(tags)
        self._count = len(self._words.scores)
        self._parts = [np.full((2, self._count), -1)]

    def word(self, word: int) -> _Cell:
        return _Cell(self._words.take(slice(word, word + 1)), np.array([word]))

    def concatenate(self, first: _Cell, second: _Cell) -> _Cell:
        return self.arrange([first, second], [0, 1], np.zeros((2, 2)))

    def arrange(self, blocks: Sequence[_Cell], needs: Sequence[int], costs: Doubles) -> _Cell:
        """The best orders of the blocks, each after those that it `needs`, with `_pair_costs`."""
        if len(blocks) == 1:
            return blocks[0]
        # Scores count from each block's best, so that hypotheses of different blocks compare.
        options = Fragments(
            np.concatenate([block.fragments.left for block in blocks]),
            np.concatenate([block.fragments.right for block in blocks]),
            np.concatenate([b.fragments.scores - b.fragments.scores[0] for b in blocks]),
        )
        option_numbers = np.concatenate([block.numbers for block in blocks])
        owners = np.arange(len(blocks)).repeat([len(block.numbers) for block in blocks])
        bits, needed = 1 << owners, np.array(needs)[owners]
        # `[placed, block]`: a block pays at once for all those that are still to come.
        steps = (~np.arange(1 << len(blocks))[:, None] >> np.arange(len(blocks)) & 1) @ costs.T
        (rows,) = (needed == 0).nonzero()
        fragments = options.take(rows).less(steps[0, owners[rows]])
        numbers, placed = option_numbers[rows], bits[rows]
        for remaining in reversed(range(len(blocks) - 1)):
            first, second = (placed[:, None] & (needed | bits) == needed).nonzero()
            joined = self._model.join(fragments.take(first), options.take(second))
            joined = joined.less(steps[placed[first], owners[second]])
            placed = placed[first] | bits[second]
            rows = _recombined(joined, placed)[
                : self._search.beam if remaining else self._search.cell
            ]
            self._parts.append(np.array([numbers[first[rows]], option_numbers[second[rows]]]))
            numbers = np.arange(self._count, self._count + len(rows))
            self._count += len(rows)
            fragments, placed = joined.take(rows), placed[rows]
        return _Cell(fragments, numbers)

    def words_of(self, hypothesis: int) -> list[int]:
        parts, words, waiting = np.concatenate(self._parts, 1), [], [hypothesis]
        while waiting:
            first, second = parts[:, number := waiting.pop()].tolist()
            if first < 0:
                words.append(number)
            else:
                waiting += second, first
        return words


def _recombined(fragments: Fragments, placed: Ints) -> Ints:
    """The rows that are the best of those with their blocks and states, best first."""
    order = (-fragments.scores).argsort(kind="stable")
    keys = (placed * STATES + fragments.left) * STATES + fragments.right
    best: Ints = order[np.sort(np.unique(keys[order], return_index=True)[1])]
    return best
