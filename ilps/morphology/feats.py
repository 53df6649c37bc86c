"""FEATS, with the user's own features and values: a regression for each feature."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from ilps.corpus.cells import items_of
from ilps.corpus.inventory import BLANK
from ilps.features import Floats, Ints
from ilps.features.arrays import Hashes
from ilps.features.gloss_feats import GlossMap
from ilps.features.regression import Schedule, fit
from ilps.features.spelling import look_up, word_types
from ilps.morphology.cells import Strings, TagCells, pairs_by_feature, sorted_cell
from ilps.morphology.examples import Example, Word
from ilps.morphology.templates import Inputs

_SCHEDULE = Schedule(rate=0.3, damping=30, l2=0.3, momentum=0.5)
# The steps times the examples' scores come to about `_WORK`, which bounds the time.
_FEWEST_STEPS, _MOST_STEPS, _WORK = 12, 60, 2_000_000
_MOST_USES, _MOST_EXAMPLES = 5, 4_000  # of one word, and in all, that train the regressions
_SMALLEST_WEIGHT = 0.08
# These add to the score of a value that the gloss states, and of a cell that the word has had.
_STATED, _SEEN_WITH_WORD = 3.0, 6.0
# A stated value gains this much more for each unit of the log-odds that the user takes one.
_TAKEN = 3.0
_AT_ONCE = 4_000  # words, which bounds the memory


@dataclass(frozen=True)
class FeatsModel:
    """`keys` name the rows of the sparse `weights`, and `pairs` its columns, as in `TagCells`."""

    keys: Hashes
    weights: Any
    pairs: list[str]
    cells: dict[str, dict[str, int]]  # how often each was seen, by the key of a word
    features: dict[str, list[str]]  # by tag: those that its words have, or that their glosses state
    follows_glosses: bool  # whether the user has taken most values that glosses state
    stated_scores: dict[str, float]  # by feature: what a value gains from being stated

    @classmethod
    def learn(cls, examples: Sequence[Example], gloss_map: GlossMap) -> Self | None:
        from scipy.sparse import csr_array

        if not (examples := [each for each in examples if each.feats]):
            return None
        cells: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (word, cell), uses in Counter((each.word, each.feats) for each in examples).items():
            cells[word.key][cell or BLANK] += uses
        examples = _sample(examples)
        inputs = Inputs(examples, gloss_map)
        hashes = np.hstack([inputs.own[inputs.types], inputs.context])
        keys = np.unique(np.append(hashes, np.uint32(0)))
        matrix = _matrix(keys, hashes)
        by_feature = _FeatureValues(examples, [inputs.stated[at] for at in inputs.types.tolist()])
        tasks = list(map(by_feature.of, sorted(set().union(*by_feature.features.values()))))
        scores = sum(targets.size for *_, targets in tasks)
        steps = min(_MOST_STEPS, max(_FEWEST_STEPS, _WORK // max(1, scores)))
        stated_scores = {values[0]: _stated_score(*answer) for values, _, *answer in tasks}
        pairs: list[str] = []
        parts = [(np.zeros(0, np.float32), np.zeros(0, int), np.zeros(0, int))]
        for values, rows, stated, targets in tasks:
            part = matrix[rows]
            used = np.flatnonzero(np.bincount(part.indices))
            prior = stated_scores[values[0]] * stated
            weights = fit(part[:, used], prior, targets, _SCHEDULE, steps)
            row, column = (abs(weights) > _SMALLEST_WEIGHT).nonzero()
            parts.append((weights[row, column], used[row], column + len(pairs)))
            pairs += values
        data, row, column = map(np.concatenate, zip(*parts, strict=True))
        weights = csr_array((data, (row, column)), (len(keys), len(pairs)))
        features = {tag: sorted(names) for tag, names in by_feature.features.items()}
        return cls(
            keys, weights, pairs, dict(cells), features, by_feature.follow_glosses, stated_scores
        )

    def likeliest(
        self, examples: Sequence[Example], gloss_map: GlossMap, count: int
    ) -> tuple[Strings, Floats]:
        """Cells `[example, count]` in no order, and their probabilities, which may be 0."""
        cells = np.full((len(examples), count), BLANK, object)
        probabilities = np.zeros(cells.shape, np.float32)
        inputs = Inputs(examples, gloss_map)
        own, context = _matrix(self.keys, inputs.own), _matrix(self.keys, inputs.context)
        tags, tag_numbers = word_types([word.tag for word in inputs.words])
        for number, tag in enumerate(tags):
            choices, weights = self._by_tag.get(tag) or (TagCells([], []), self.weights[:, :0])
            places = np.flatnonzero(tag_numbers[inputs.types] == number)
            for at in np.array_split(places, len(places) // _AT_ONCE + 1):
                types, rows = np.unique(inputs.types[at], return_inverse=True)
                scores, bonus, unseen = self._priors(inputs, types.tolist(), choices)
                scores += (own[types] @ weights).toarray()
                scores = scores[rows] + (context[at] @ weights).toarray()
                found, chances = choices.likeliest(scores, bonus[rows], count)
                for row in np.flatnonzero(np.isin(rows, list(unseen))).tolist():
                    added = unseen[rows[row]]
                    found[row] = [
                        sorted_cell((pairs_by_feature(cell) | added).values())
                        for cell in found[row]
                    ]
                cells[at, : found.shape[1]], probabilities[at, : found.shape[1]] = found, chances
        return cells, probabilities

    def _priors(
        self, inputs: Inputs, types: list[int], choices: TagCells
    ) -> tuple[Floats, Floats, dict[int, dict[str, str]]]:
        """For each word: what its gloss adds to pairs, and what its earlier uses add to cells.

        Last come the pairs that a gloss states, and of which nothing has been learnt.
        """
        stated = np.zeros((len(types), len(choices.pairs)), np.float32)
        bonus = np.zeros((len(types), len(choices.cells)), np.float32)
        unseen: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for row, at in enumerate(types):
            seen = self.cells.get(inputs.words[at].key, {})
            for cell, uses in seen.items():
                bonus[row, choices.cells[cell]] = _SEEN_WITH_WORD + np.log(uses)
            for pair in items_of(inputs.stated[at]):
                if pair in choices.pairs:
                    stated[row, choices.pairs[pair]] = self.stated_scores[pair.partition("=")[0]]
                elif self.follows_glosses and not seen:
                    unseen[row] |= pairs_by_feature(pair)
        return stated, bonus, unseen

    @cached_property
    def size(self) -> int:
        """The words that it learnt from."""
        return sum(sum(counts.values()) for counts in self.cells.values())

    @cached_property
    def _by_tag(self) -> dict[str, tuple[TagCells, Any]]:
        """Each tag's choices, and the weights of its pairs."""
        cells: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for key, counts in self.cells.items():
            cells[key.rpartition("\t")[2]] |= counts
        found = {}
        for tag, features in self.features.items():
            own = [at for at, pair in enumerate(self.pairs) if pair.partition("=")[0] in features]
            found[tag] = TagCells([self.pairs[at] for at in own], cells[tag]), self.weights[:, own]
        return found

    def arrays(self) -> dict[str, Any]:
        described = json.dumps(
            [self.pairs, self.cells, self.features, self.follows_glosses, self.stated_scores]
        )
        return {
            "feats_described": np.frombuffer(described.encode(), np.uint8),
            "feats_keys": self.keys,
            "feats_weights": self.weights.data.astype(np.float16),
            "feats_columns": self.weights.indices.astype(np.int32),
            "feats_starts": self.weights.indptr.astype(np.int32),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self | None:
        if "feats_keys" not in arrays:
            return None
        from scipy.sparse import csr_array

        pairs, *rest = json.loads(arrays["feats_described"].tobytes())
        keys, data = arrays["feats_keys"], arrays["feats_weights"].astype(np.float32)
        weights = data, arrays["feats_columns"], arrays["feats_starts"]
        return cls(keys, csr_array(weights, (len(keys), len(pairs))), pairs, *rest)


class _FeatureValues:
    """The examples' own FEATS, and those that their glosses state, feature by feature."""

    def __init__(self, examples: Sequence[Example], stated: Sequence[str]) -> None:
        cells = zip(examples, stated, strict=True)
        kinds, self._kinds = word_types([(e.word.tag, e.feats or BLANK, s) for e, s in cells])
        self._tags = [tag for tag, _, _ in kinds]
        self._true = [pairs_by_feature(cell) for _, cell, _ in kinds]
        self._stated = [pairs_by_feature(cell) for _, _, cell in kinds]
        self.features: defaultdict[str, set[str]] = defaultdict(set)  # by tag
        outcomes = set()
        for tag, true, glossed in zip(self._tags, self._true, self._stated, strict=True):
            self.features[tag].update(true, glossed)
            outcomes |= {(pair, true.get(name) == pair) for name, pair in glossed.items()}
        self.follow_glosses = 2 * sum(is_taken for _, is_taken in outcomes) >= len(outcomes)

    def of(self, feature: str) -> tuple[list[str], Ints, Floats, Floats]:
        """Its pairs, the examples whose tags allow it, and their stated and true pairs, one-hot."""
        stated, true = (
            [pairs.get(feature, feature) for pairs in cells] for cells in (self._stated, self._true)
        )
        pairs = sorted({feature, *stated, *true})
        allowed = np.array([feature in self.features[tag] for tag in self._tags])
        rows = np.flatnonzero(allowed[self._kinds])
        one_hot, kinds = np.eye(len(pairs), dtype=np.float32), self._kinds[rows]
        prior, targets = (one_hot[list(map(pairs.index, each))][kinds] for each in (stated, true))
        prior[:, 0] = 0  # a gloss leaves much unsaid
        return pairs, rows, prior, targets


def _stated_score(stated: Floats, targets: Floats) -> float:
    """A user who takes what glosses state of a feature will take it on new words too."""
    taken = float((stated * targets).sum())
    return _STATED + _TAKEN * max(0, math.log((taken + 1) / (float(stated.sum()) - taken + 1)))


def _matrix(keys: Hashes, hashes: Hashes) -> Any:
    """Sparse, with a column for each of the `keys`."""
    from scipy.sparse import csr_array

    columns = look_up(keys, hashes).astype(np.int32)
    known = columns > 0
    starts = np.append(0, known.sum(1).cumsum()).astype(np.int32)
    cells = np.ones(starts[-1], np.float32), columns[known], starts
    return csr_array(cells, (len(hashes), len(keys)))


def _sample(examples: Sequence[Example]) -> list[Example]:
    """Every cell of every tag, and then the first uses of each word, which say most of new ones."""
    uses: Counter[Word] = Counter()
    seen, ranks = set(), []
    for each in examples:
        uses[each.word] += 1
        ranks.append(uses[each.word] * ((each.word.tag, each.feats) in seen))
        seen.add((each.word.tag, each.feats))
    order = np.argsort(ranks, kind="stable")[: max(_MOST_EXAMPLES, len(seen))].tolist()
    return [examples[at] for at in order if ranks[at] <= _MOST_USES]
