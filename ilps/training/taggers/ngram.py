"""The multilingual UPOS tagger: character n-grams, then a BiLSTM."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor, nn

from ilps.features.spelling import SLOT_GROUPS, SLOTS, look_up, ngram_hashes, word_types
from ilps.features.words import concatenate
from ilps.tagging.multilingual import MultilingualTagger
from ilps.training.data.batches import shuffled_batches, tag_targets
from ilps.training.data.treebank import TaggedText
from ilps.training.export import Files, export, word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import TaggerSettings
from ilps.training.taggers.network import ByteEmbedding, TaggerNetwork

# Smaller languages are not drawn more often still: they would be memorized.
_SMALL_LANGUAGE = 10_000


class NgramNetwork(TaggerNetwork):
    def __init__(self, settings: TaggerSettings, ngrams: int) -> None:
        super().__init__()
        self.ngrams: nn.Module = nn.Embedding(ngrams, settings.ngram_width, sparse=True)
        nn.init.normal_(next(self.ngrams.parameters()), std=0.01)
        self.embed = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(len(SLOT_GROUPS) * settings.ngram_width, settings.width),
            nn.LayerNorm(settings.width),
        )
        self.add_layers(settings.layers, settings.width, settings.hidden_width, 0)

    def word_vectors(self, *inputs: Tensor) -> Tensor:
        return torch.cat([group.sum(2) for group in self.ngrams(*inputs).split(SLOT_GROUPS, 2)], 2)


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
        usefulness = np.bincount(inverse.ravel(), minlength=len(keys)) - 1.0
        usefulness[inverse[:, 0]] = uses[inverse[:, 0]] - np.array([len(t) for t in types]) / 100
        usefulness[0] = np.inf
        self.vocabulary = np.sort(keys[np.argsort(-usefulness, kind="stable")[: settings.ngrams]])
        self.rows = look_up(self.vocabulary, hashes)
        # Rare n-grams are often hidden, as they will be missing from new text.
        self.hidden = 0.04 + 0.85 / uses[inverse] ** 0.8
        # A large language's sentences are drawn less often, however many treebanks hold them.
        of_language = language_sizes(tagged)
        sizes = np.array([of_language[text.language] for text in tagged]).clip(_SMALL_LANGUAGE)
        self.probabilities = np.repeat(
            (sizes.min() / sizes) ** 0.3, [len(text.lengths) for text in texts]
        )

    def round(self, random: np.random.Generator) -> Iterator[Example]:
        chosen = np.flatnonzero(random.random(len(self.probabilities)) < self.probabilities)
        for batch in shuffled_batches(self.words, self.batch_words, random, chosen):
            at = self.types[batch.positions]
            # One draw a word hides its rare n-grams together, as in a word never seen.
            rows = np.where(random.random((*at.shape, 1)) < self.hidden[at], 0, self.rows[at])
            yield rows, tag_targets(batch.tags)


def train_tagger(run: Run, texts: Sequence[TaggedText], settings: TaggerSettings) -> Files:
    examples = NgramExamples([text.training_part() for text in texts], settings)
    network = fit(NgramNetwork(settings, len(examples.vocabulary)), examples.round, settings, run)
    network.ngrams = ByteEmbedding(network.ngrams)
    model = export(network, {"ngrams": word_input(SLOTS, torch.int64)}, ["tags"])
    vocabulary = safetensors.numpy.save({"ngrams": examples.vocabulary})
    return dict(zip(MultilingualTagger.FILES, [model, vocabulary], strict=True))


def load_tagger(files: Files) -> MultilingualTagger:
    return MultilingualTagger(*(files[name] for name in MultilingualTagger.FILES))
