"""Tuning the generalist on a user's own trees, with their words and label subtypes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import LanguageStatistics, Words
from ilps.features.spelling import Lexicon, word_keys
from ilps.training.data.batches import shuffled_batches
from ilps.training.export import word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.parsers.biaffine import LexicalizedNetwork, ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.parsers.generalist import load_generalist
from ilps.training.recipe import Schedule

# The share of batches whose tags are guessed, as they will be in untagged text.
_GUESSED = 0.15


class TunedNetwork(LexicalizedNetwork):
    """Learns an embedding of one language's words, and its label subtypes."""

    def __init__(self, parser: ParserNetwork, keys: int, relations: list[int]) -> None:
        super().__init__(parser)
        self.words = nn.Embedding(keys + 1, parser.embed.out_features, padding_idx=0)
        nn.init.zeros_(self.words.weight)
        # A subtype starts as a copy of its universal relation.
        self.scorer.label_weights = nn.Parameter(self.scorer.label_weights[:, relations])

    def word_vectors(self, words: Tensor) -> Tensor:
        # Scaling up lets the new embeddings learn faster than the trained weights.
        vectors: Tensor = 3.5 * self.words(words).sum(2)
        return vectors


@dataclass(frozen=True)
class Tuned:
    model: bytes
    labels: list[str]
    lexicon: list[str]


def tune_generalist(
    weights: bytes,
    sentences: Sequence[Sentence],
    views: Sequence[Words],
    language: LanguageStatistics,
    report: Callable[[float], None],
) -> Tuned:
    """Blank heads and labels are left out of the loss.

    `views` are the sentences' words with the user's tags first, and with guessed ones last.
    """
    words, *others = views
    gold = Annotation.read(sentences, UD_LABELS)
    labels = gold.names
    uses = Counter(key for form in words.forms if form != BLANK for key in word_keys(form))
    lexicon = Lexicon([key for key, _ in uses.most_common(30_000)])
    # Rare keys are often hidden, as they will be missing from new text.
    hidden = 0.2 + 0.5 / np.array([1, *(1 + uses[key] for key in lexicon.keys)])
    # A higher rate forgets more of the source languages than a few trees can teach.
    schedule = Schedule(
        words=min(max(1_500, 8 * len(words)), 500_000),
        batch_words=max(60, min(len(words) // 25, 500)),
        learning_rate=4e-4 * max(1, min(len(words) / 3_000, 9)) ** 0.5,
        weight_decay=0,
    )

    def rounds(random: np.random.Generator) -> Iterator[Example]:
        for batch in shuffled_batches(words, schedule.batch_words, random):
            if others and random.random() < _GUESSED:
                batch = replace(batch, words=others[-1])
            keys, at = lexicon.encode(words.forms, batch.positions), batch.positions
            keys[random.random((*at.shape, 1)) < hidden[keys]] = 0
            inputs = (language.features(batch), language.vector[None], keys)
            yield *inputs, gold.heads[at], gold.labels[at]

    # The caller's own use of torch keeps its threads and its random state.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            generalist = load_generalist(weights, dropout=0.2)
            network = TunedNetwork(generalist, len(lexicon.keys), labels.relations.tolist())
            fit(network, rounds, schedule, Run("tuning", 0, report=report))
    finally:
        torch.set_num_threads(threads)
    model = export_parser(network, lexical=word_input(len(word_keys("")), torch.int64))
    return Tuned(model, list(labels.names), list(lexicon.keys))
