"""Many sentences as flat arrays, and the equal-length batches that networks take."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar, cast

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS
from ilps.corpus.window import Window
from ilps.features.arrays import Floats, Ints
from ilps.features.columns import FEATURES, feat_columns, mark_column
from ilps.features.gloss_feats import GlossMap, glossed_feats
from ilps.features.glosses import Glosses
from ilps.features.layer import Layer
from ilps.features.own_labels import OwnLabels
from ilps.features.spelling import spellings, word_types

# Memory grows with the square of the length, so a batch is bounded by its arcs too.
BATCH_WORDS = 1_400
BATCH_ARCS = 200_000

# Beside the tags, counts of neighbours have a symbol for a sentence's edges.
EDGE, SYMBOLS = len(TAGS), len(TAGS) + 1

_ONE_HOT = np.eye(len(TAGS), dtype=np.float32)

SomeLayer = TypeVar("SomeLayer", bound=Layer)


@dataclass(frozen=True)
class Words:
    """Sentences as flat arrays, with one entry for each word."""

    lengths: Ints
    tags: Ints
    marks: Ints  # a feature column, or -1
    feats: Ints  # a row of `feat_table`
    feat_table: Floats
    forms: Sequence[str] = ()
    feat_cells: Sequence[str] = ()  # the FEATS of each row of `feat_table`
    tag_probabilities: Floats | None = None  # [word, tag], where a tagger was in doubt
    layers: Mapping[type[Layer], Layer] = field(default_factory=dict)

    @classmethod
    def encode(cls, sentences: Iterable[Sentence], *, glosses: bool = False) -> Self:
        """Leaves out skipped sentences. With `glosses`, these and own labels become layers."""
        window = sentences if isinstance(sentences, Window) else Window(list(sentences))
        forms = window.forms
        layers: dict[type[Layer], Layer] = {}
        if glosses and (layer := Glosses.of(window.column("MISC"))):
            layers[Glosses] = layer
        if glosses and (labels := OwnLabels.of(window)):
            layers[OwnLabels] = labels
        distinct, feats, table = _encode_feats(window.column("FEATS"))
        tags = tag_numbers(window.tags)
        lengths = np.array([length for part in window.parts for length in part.lengths], int)
        return cls(lengths, tags, _marks(forms, tags), feats, table, forms, distinct, None, layers)

    @classmethod
    def untagged(cls, forms: Sequence[str], lengths: Ints) -> Self:
        """Forms alone, in sentences of these lengths."""
        distinct, feats, table = _encode_feats([BLANK] * len(forms))
        tags, marks = np.full(len(forms), TAG_INDEX[BLANK]), np.full(len(forms), -1)
        return cls(lengths, tags, marks, feats, table, forms, distinct)

    def with_gloss_feats(self, gloss_map: GlossMap) -> Self:
        """With what gloss and tag state, where FEATS are blank."""
        given = np.array(self.feat_cells, object)[self.feats].tolist()
        tags, misc = self.tag_names(), self.layer(Glosses).cells.tolist()
        return self.with_feats(glossed_feats(given, tags, misc, gloss_map, hints=True))

    def with_feats(self, cells: Sequence[str]) -> Self:
        distinct, feats, table = _encode_feats(cells)
        return replace(self, feats=feats, feat_table=table, feat_cells=distinct)

    def has(self, kinds: Iterable[type[Layer]]) -> bool:
        return all(kind in self.layers for kind in kinds)

    def layer(self, kind: type[SomeLayer]) -> SomeLayer:
        return cast(SomeLayer, self.layers[kind])

    def with_layer(self, layer: Layer) -> Self:
        return replace(self, layers={**self.layers, type(layer): layer})

    def without_layer(self, kind: type[Layer]) -> Self:
        return replace(self, layers={k: layer for k, layer in self.layers.items() if k is not kind})

    def sentences(self, chosen: Iterable[int]) -> list[Sentence]:
        """As outside rankers and parsers see them: with any guessed tags, and without trees."""

        def sentence(start: int, length: int) -> Sentence:
            span, blank = slice(start, start + length), [BLANK] * length
            tags = [TAGS[tag] for tag in self.tags[span]]
            feats = [self.feat_cells[row] for row in self.feats[span]]
            return Sentence(self.forms[span], tags, feats, blank, list(blank))

        return [sentence(self.starts[index], self.lengths[index]) for index in chosen]

    def __len__(self) -> int:
        return len(self.tags)

    @cached_property
    def starts(self) -> Ints:
        starts: Ints = self.lengths.cumsum() - self.lengths
        return starts

    def spans(self) -> Iterator[slice]:
        """Where each sentence lies in the flat arrays."""
        return map(slice, self.starts, self.lengths.cumsum())

    def tag_names(self) -> list[str]:
        return [TAGS[tag] for tag in self.tags.tolist()]

    @property
    def tag_distributions(self) -> Floats:
        """`[word, tag]`, also where no tagger was in doubt."""
        return _ONE_HOT[self.tags] if self.tag_probabilities is None else self.tag_probabilities

    @cached_property
    def external_tags(self) -> Ints:
        """The tags by which words attach: `ExtPos` where FEATS has it, as in UD's validator."""
        found = (re.search(r"(?:^|\|)ExtPos=(\w+)", cell) for cell in self.feat_cells)
        external = np.array([TAG_INDEX.get(match[1], -1) if match else -1 for match in found])
        return np.where(external[self.feats] < 0, self.tags, external[self.feats])

    @cached_property
    def types(self) -> tuple[list[str], Ints]:
        """The distinct forms, and which of them each word is."""
        return word_types(self.forms)

    @cached_property
    def spelt(self) -> Ints:
        return spellings(*self.types)

    def tag_trigrams(self) -> tuple[Ints, Ints, Ints]:
        """The tag before each word, its own, and the one after."""
        before, after = np.roll(self.tags, 1), np.roll(self.tags, -1)
        before[self.starts] = after[self.starts - 1] = EDGE
        return before, self.tags, after

    def retagged(self, tags: Ints, tag_probabilities: Floats) -> Self:
        return replace(
            self, tags=tags, marks=_marks(self.forms, tags), tag_probabilities=tag_probabilities
        )

    def positions(self, sentences: Ints) -> Ints:
        """Where the words of these sentences lie in the flat arrays."""
        lengths = self.lengths[sentences]
        shifts = self.starts[sentences] - (np.cumsum(lengths) - lengths)
        positions: Ints = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        return positions

    def take(self, sentences: Ints) -> Self:
        at, probabilities = self.positions(sentences), self.tag_probabilities
        return replace(
            self,
            lengths=self.lengths[sentences],
            tags=self.tags[at],
            marks=self.marks[at],
            feats=self.feats[at],
            forms=list(map(self.forms.__getitem__, at.tolist())) if self.forms else (),
            tag_probabilities=None if probabilities is None else probabilities[at],
            layers={kind: layer.take(at) for kind, layer in self.layers.items()},
        )

    def spread(self, size: int) -> Ints:
        """Evenly spaced sentences with about `size` words in all."""
        total = len(self.lengths)
        count = min(total, -(-total * size // len(self)))
        return np.arange(count) * total // count

    def sample(self, size: int) -> Self:
        return self.take(self.spread(size)) if len(self) > size else self

    def batches(self, among: Ints | None = None, size: int = BATCH_WORDS) -> Iterator["Batch"]:
        """Sentences of equal length need no padding, so no sentence affects another."""
        chosen = np.arange(len(self.lengths)) if among is None else among
        lengths = self.lengths[chosen]
        for length in sorted(set(lengths.tolist())):
            group = chosen[lengths == length]
            most = max(1, min(size // length, BATCH_ARCS // length**2))
            count = -(-len(group) // most)
            for part in range(count):
                yield Batch(self, group[part::count], length)


@dataclass(frozen=True)
class Batch:
    """Sentences of one length. Arrays start with the axes `[sentence, word]`."""

    words: Words
    sentences: Ints
    length: int
    # What a network has made of the batch, for the parsers that share that network.
    states: dict[object, Floats] = field(default_factory=dict, init=False, compare=False)

    def __len__(self) -> int:
        return len(self.sentences)

    def take(self, rows: Ints) -> "Batch":
        return self if len(rows) == len(self) else replace(self, sentences=self.sentences[rows])

    @cached_property
    def positions(self) -> Ints:
        return self.words.starts[self.sentences, None] + np.arange(self.length)

    @cached_property
    def tags(self) -> Ints:
        return self.words.tags[self.positions]

    @cached_property
    def tag_probabilities(self) -> Floats:
        if self.words.tag_probabilities is None:
            return _ONE_HOT.take(self.tags, 0)
        return self.words.tag_probabilities.take(self.positions, 0)

    @cached_property
    def features(self) -> Floats:
        features = self.words.feat_table.take(self.words.feats[self.positions], 0)
        features[..., : len(TAGS)] = self.tag_probabilities
        marks = self.words.marks[self.positions]
        sentence, word = (marks >= 0).nonzero()
        features[sentence, word, marks[sentence, word]] = 1
        return features


def concatenate(parts: Iterable[Words]) -> Words:
    """Join delexicalized words: forms and a tagger's doubt are left behind."""
    parts = list(parts)
    rows = np.cumsum([0, *(len(part.feat_table) for part in parts)])
    return Words(
        lengths=np.concatenate([part.lengths for part in parts]),
        tags=np.concatenate([part.tags for part in parts]),
        marks=np.concatenate([part.marks for part in parts]),
        feats=np.concatenate([part.feats + row for part, row in zip(parts, rows, strict=False)]),
        feat_table=np.concatenate([part.feat_table for part in parts]),
    )


def tag_numbers(tags: Sequence[str]) -> Ints:
    return np.fromiter(map(TAG_INDEX.__getitem__, tags), np.int64, len(tags))


def _encode_feats(cells: Sequence[str]) -> tuple[list[str], Ints, Floats]:
    """The distinct cells, each word's number among them, and their vectors."""
    distinct, feats = word_types(cells)
    table = np.zeros((len(distinct), len(FEATURES)), np.float32)
    for row, cell in enumerate(distinct):
        for column in feat_columns(cell):
            table[row, column] = 1
    return distinct, feats, table


def _marks(forms: Sequence[str], tags: Ints) -> Ints:
    marks = np.full(len(tags), -1)
    punctuation = (tags == TAG_INDEX["PUNCT"]).nonzero()[0]
    marks[punctuation] = [mark_column(forms[at][:1]) for at in punctuation.tolist()]
    return marks
