"""The multilingual UPOS tagger: character n-grams, then a BiLSTM."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ilps.corpus.inventory import UPOS
from ilps.features.spelling import SLOT_GROUPS, look_up, ngram_hashes, word_types
from ilps.features.words import concatenate
from ilps.training.data.batches import shuffled_batches, targets
from ilps.training.data.treebank import TaggedText
from ilps.training.layers import Layer, summed_loss
from ilps.training.loop import Example
from ilps.training.recipe import TaggerSettings

# Smaller languages are not drawn more often still: they would be learnt by heart.
_SMALL_LANGUAGE = 10_000


class TaggerNetwork(nn.Module):
    def __init__(self, settings: TaggerSettings, ngrams: int) -> None:
        super().__init__()
        self.ngrams: nn.Module = nn.Embedding(ngrams, settings.ngram_width, sparse=True)
        nn.init.normal_(next(self.ngrams.parameters()), std=0.01)
        self.embed = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(len(SLOT_GROUPS) * settings.ngram_width, settings.width),
            nn.LayerNorm(settings.width),
        )
        self.layers = nn.Sequential(
            *(Layer(settings.width, settings.hidden_width, 0) for _ in range(settings.layers))
        )
        self.output = nn.Linear(settings.width, len(UPOS))

    def logits(self, ngrams: Tensor) -> Tensor:
        groups = [group.sum(2) for group in self.ngrams(ngrams).split(SLOT_GROUPS, 2)]
        states = self.embed(torch.cat(groups, 2)).transpose(0, 1)
        logits: Tensor = self.output(self.layers(states).transpose(0, 1))
        return logits

    def forward(self, ngrams: Tensor) -> Tensor:
        return self.logits(ngrams).softmax(2)

    def loss(self, ngrams: Tensor, tags: Tensor) -> Tensor:
        return summed_loss(self.logits(ngrams), tags)


class ByteEmbedding(nn.Module):
    """An embedding at one byte a weight, for export."""

    table: Tensor

    def __init__(self, weights: Tensor) -> None:
        super().__init__()
        self.scale = float(weights.detach().abs().max()) / 127
        self.register_buffer("table", (weights.detach() / self.scale).round().to(torch.int8))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.table).float() * self.scale


def language_sizes(texts: Sequence[TaggedText]) -> Counter[str]:
    """The words of each language, over all of its treebanks."""
    sizes: Counter[str] = Counter()
    for text in texts:
        sizes[text.language] += len(text.words)
    return sizes


class NgramExamples:
    """The training words, and a vocabulary of their most useful n-grams."""

    def __init__(self, tagged: Sequence[TaggedText], settings: TaggerSettings) -> None:
        texts = [text.words for text in tagged]
        self.words = concatenate(texts)
        self.batch_words = settings.batch_words
        types, self.types = word_types([form for text in texts for form in text.forms])
        hashes = ngram_hashes(types)
        keys, inverse = np.unique(np.append(hashes, np.uint32(0)), return_inverse=True)
        inverse = inverse[:-1].reshape(hashes.shape)
        uses = np.bincount(inverse[self.types].ravel(), minlength=len(keys))
        # An n-gram found in one word says no more than that word does.
        worth = np.bincount(inverse.ravel(), minlength=len(keys)) - 1.0
        worth[inverse[:, 0]] = uses[inverse[:, 0]] - np.array([len(t) for t in types]) / 100
        worth[0] = np.inf
        self.vocabulary = np.sort(keys[np.argsort(-worth, kind="stable")[: settings.ngrams]])
        self.rows = look_up(self.vocabulary, hashes)
        # Rare n-grams are often hidden, as they will be missing from new text.
        self.hidden = 0.04 + 0.85 / uses[inverse] ** 0.8
        # A large language's sentences are drawn less often, however many treebanks hold them.
        of_language = language_sizes(tagged)
        sizes = np.array([of_language[text.language] for text in tagged]).clip(_SMALL_LANGUAGE)
        self.probabilities = np.repeat(
            (sizes.min() / sizes) ** 0.3, [len(text.lengths) for text in texts]
        )

    def round(self, random: np.random.Generator) -> list[Example]:
        chosen = np.flatnonzero(random.random(len(self.probabilities)) < self.probabilities)
        words, types = self.words.take(chosen), self.types[self.words.positions(chosen)]
        examples: list[Example] = []
        for batch in shuffled_batches(words, self.batch_words, random):
            at = types[batch.positions]
            # One draw a word hides its rare n-grams together, as in a word never seen.
            rows = np.where(random.random((*at.shape, 1)) < self.hidden[at], 0, self.rows[at])
            examples.append((rows, targets(batch.tags)))
        return examples
