"""The gloss tagger's network, and the real and made-up glosses that it learns from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import safetensors.numpy
import torch
from numpy.random import Generator
from torch import Tensor, nn

from ilps.features import Words
from ilps.features.glosses import NO_GLOSS, Gloss, split_gloss
from ilps.features.spelling import look_up
from ilps.features.words import concatenate
from ilps.tagging.gloss import GlossTagger, encode_glosses
from ilps.tagging.multilingual import MultilingualTagger
from ilps.training.data.batches import shuffled_batches, tag_targets
from ilps.training.data.synthetic_glosses import Glosser, GlossLanguage
from ilps.training.data.treebank import TaggedText, sample_sentences
from ilps.training.export import Files, export, word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import GlossTaggerSettings
from ilps.training.taggers.network import ByteEmbedding, TaggerNetwork
from ilps.training.taggers.ngram import load_tagger

# A treebank counts as glossed if this share of its words are.
_LEAST_GLOSSED = 0.1
# A language with more glosses than this is drawn less often.
_MANY_GLOSSES = 3_000
# A large language gives this many made-up texts, of this size. A round has a share of them.
_MADE_UP_TEXTS, _MADE_UP_WORDS, _MADE_UP_SHARE = 8, 1_200, 0.3


class GlossNetwork(TaggerNetwork):
    """Sums the embeddings of each gloss's keys, and reads them beside its features."""

    def __init__(self, settings: GlossTaggerSettings, keys: int, features: int) -> None:
        super().__init__()
        width, dropout = settings.width, settings.dropout
        self.keys: nn.Module = nn.Embedding(keys, settings.key_width, padding_idx=0, sparse=True)
        nn.init.normal_(next(self.keys.parameters()).data[1:], std=0.01)
        self.embed = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(settings.key_width + features, width),
            nn.GELU(),
            nn.Linear(width, width),
            nn.LayerNorm(width),
        )
        self.add_layers(settings.layers, width, settings.hidden_width, dropout)

    def word_vectors(self, *inputs: Tensor) -> Tensor:
        keys, features = inputs
        # Scaling up lets the embeddings keep pace with the features, which are of use at once.
        return torch.cat([3 * self.keys(keys).sum(2), features], 2)


class GlossExamples:
    """Glossed sentences as arrays, and a vocabulary of their commonest keys."""

    def __init__(
        self,
        sources: Sequence[TaggedText],
        ngram: MultilingualTagger,
        settings: GlossTaggerSettings,
        random: Generator,
    ) -> None:
        texts = list(_glossed_texts(sources, settings, random))
        encoded = [encode_glosses(words, glosses, ngram) for words, glosses, _ in texts]
        hashes, self.features = map(np.concatenate, zip(*encoded, strict=True))
        self._words = concatenate(replace(w, feat_table=w.feat_table[:0]) for w, _, _ in texts)
        self._shares = np.concatenate([np.full(len(w.lengths), share) for w, _, share in texts])
        self._batch_words = settings.batch_words

        keys, uses = np.unique(hashes, return_counts=True)
        self.vocabulary = np.union1d(
            keys[np.argsort(-uses, kind="stable")[: settings.keys]], np.uint32(0)
        )
        self.rows = look_up(self.vocabulary, hashes).astype(np.int32)
        # Rare keys are often hidden, as they will be missing from new glosses.
        self._hidden = (0.05 + 0.8 / uses**0.7).astype(np.float32)[keys.searchsorted(hashes)]
        self._hidden[:, 0] = 0  # the gloss's shape

    def round(self, random: Generator) -> Iterator[Example]:
        chosen = np.flatnonzero(random.random(len(self._shares)) < self._shares)
        for batch in shuffled_batches(self._words, self._batch_words, random, chosen):
            at = batch.positions
            rows = np.where(random.random((*at.shape, 1)) < self._hidden[at], 0, self.rows[at])
            yield rows, self.features[at], tag_targets(batch.tags)


def _glossed_texts(
    sources: Sequence[TaggedText], settings: GlossTaggerSettings, random: Generator
) -> Iterator[tuple[Words, list[Gloss], float]]:
    """Words, their glosses, and the share of their sentences that a round takes."""
    languages = [
        GlossLanguage([source for source in sources if source.language == code])
        for code in settings.languages
    ]
    # Python's generator is far quicker than numpy's at one number a call.
    python_random = Random(int(random.integers(2**32)))
    treebanks = Counter(source.language for source in sources)
    for source in sources:
        words, of_language = source.words, treebanks[source.language]
        glosses = [split_gloss(gloss) for gloss in source.glosses]
        if (glossed := len(words) - glosses.count(NO_GLOSS)) >= _LEAST_GLOSSED * len(words):
            yield words, glosses, min(1, _MANY_GLOSSES / glossed / of_language) ** 0.5
        size_factor = min(1, len(words) / (_MADE_UP_TEXTS * _MADE_UP_WORDS)) ** 0.5
        for _ in range(max(1, round(_MADE_UP_TEXTS * size_factor / of_language))):
            sample = words.take(sample_sentences(words, _MADE_UP_WORDS, random))
            (language,) = python_random.choices(languages, list(settings.languages.values()))
            yield sample, Glosser(language, python_random)(sample), _MADE_UP_SHARE


def train_gloss_tagger(
    run: Run, texts: Sequence[TaggedText], settings: GlossTaggerSettings, ngram: Files
) -> Files:
    texts, random = [text.training_part() for text in texts], np.random.default_rng(run.seed)
    examples = GlossExamples(texts, load_tagger(ngram), settings, random)
    slots, width = examples.rows.shape[1], examples.features.shape[1]
    network = GlossNetwork(settings, len(examples.vocabulary), width)
    fit(network, examples.round, settings, run)
    network.keys = ByteEmbedding(network.keys)
    inputs = {"keys": word_input(slots, torch.int64), "cues": word_input(width)}
    model = export(network, inputs, ["tags"])
    vocabulary = safetensors.numpy.save({"keys": examples.vocabulary})
    return dict(zip(GlossTagger.FILES, [model, vocabulary], strict=True))
