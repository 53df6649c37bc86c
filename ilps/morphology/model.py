"""What a profile has learnt of lemmas and FEATS, and its guesses for the blank cells of a text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.features import Floats, Words
from ilps.features.gloss_feats import GlossMap
from ilps.features.layer import Layer
from ilps.morphology.examples import Example, examples_of
from ilps.morphology.feats import FeatsModel
from ilps.morphology.lemmas import Lemmatizer

_OFFERED = 8
# Once this many words are learnt, the parsers read the guessed FEATS that are more likely right
# than wrong. With fewer they read only surer ones, and with many more nearly all.
_HALF_TRUSTED = 350


@dataclass(frozen=True)
class FilledColumn(Layer):
    """The input's cells, and guesses in its blank ones. A cell that was given has confidence 1."""

    cells: NDArray[np.object_]
    confidences: Floats


class FilledLemmas(FilledColumn):
    pass


class FilledFeats(FilledColumn):
    pass


_LAYERS = {"LEMMA": FilledLemmas, "FEATS": FilledFeats}


def filled_columns(words: Words) -> dict[str, FilledColumn]:
    """Those that a profile has learnt, by their names."""
    return {name: words.layer(kind) for name, kind in _LAYERS.items() if words.has([kind])}


@dataclass(frozen=True)
class Morphology:
    """Either model is None where the examples had nothing in its column."""

    lemmas: Lemmatizer | None = None
    feats: FeatsModel | None = None

    @classmethod
    def learn(
        cls, examples: Sequence[Example], gloss_map: GlossMap, text: Iterable[str] = ()
    ) -> Self:
        """The forms of more `text` show which of a word's possible lemmas exist."""
        return cls(Lemmatizer.learn(examples, text), FeatsModel.learn(examples, gloss_map))

    def __bool__(self) -> bool:
        return bool(self.lemmas or self.feats)

    def pack(self) -> bytes:
        arrays = self.lemmas.arrays() if self.lemmas else {}
        arrays |= self.feats.arrays() if self.feats else {}
        return safetensors.numpy.save(arrays) if arrays else b""

    @classmethod
    def unpack(cls, content: bytes) -> Self:
        arrays = safetensors.numpy.load(content) if content else {}
        return cls(Lemmatizer.from_arrays(arrays), FeatsModel.from_arrays(arrays))

    def fill(self, words: Words, sentences: Iterable[Sentence], gloss_map: GlossMap) -> Words:
        """The tagged `words` of these sentences, with a layer for each column that is learnt."""
        if not (self and words):
            return words
        examples = examples_of(sentences, words.tag_names())
        if self.lemmas:
            examples, confidences = self._with_lemmas(examples)
            cells = np.array([each.lemma for each in examples], object)
            words = words.with_layer(FilledLemmas(cells, np.array(confidences, np.float32)))
        if self.feats:
            blank = [at for at, each in enumerate(examples) if each.feats is None]
            column = FilledFeats(
                np.array([each.feats for each in examples], object), np.ones(len(words), "f")
            )
            read = np.ones(len(words), bool)
            if blank:
                cells, chances = self.feats.likeliest([examples[at] for at in blank], gloss_map, 1)
                column.cells[blank], column.confidences[blank] = cells[:, 0], chances[:, 0]
                # Wrong features mislead the parsers more than missing ones do.
                right = chances[:, 0] * words.tag_distributions[blank].max(1)
                read[blank] = right > 1 / (1 + (self.feats.size / _HALF_TRUSTED) ** 2)
            cells = np.where(read, column.cells, BLANK)
            words = words.with_layer(column).with_feats(cells.tolist())
        return words

    def likeliest(
        self, sentence: Sentence, index: int, gloss_map: GlossMap
    ) -> dict[str, dict[str, float]]:
        """For each learnt column, the likeliest cells of one tagged word with their probabilities.

        The best comes first, and what the word has in that column makes no difference.
        """
        example, found = examples_of([sentence])[index], {}
        if self.lemmas:
            found["LEMMA"] = self.lemmas.likeliest(example.word)
            (example,), _ = self._with_lemmas([example])
        if self.feats:
            (cells,), (chances,) = self.feats.likeliest([example], gloss_map, _OFFERED)
            found["FEATS"] = {}
            for cell, chance in zip(cells[chances > 0], chances[chances > 0].tolist(), strict=True):
                found["FEATS"][cell] = found["FEATS"].get(cell, 0) + chance
        return {
            name: dict(sorted(cells.items(), key=lambda item: -item[1])[:_OFFERED])
            for name, cells in found.items()
        }

    def _with_lemmas(self, examples: Sequence[Example]) -> tuple[list[Example], list[float]]:
        assert self.lemmas
        guess = self.lemmas.best
        found = [(each.lemma, 1.0) if each.lemma else guess(each.word) for each in examples]
        filled = [
            Example(word, lemma, feats, before, after)
            for (word, _, feats, before, after), (lemma, _) in zip(examples, found, strict=True)
        ]
        return filled, [confidence for _, confidence in found]
