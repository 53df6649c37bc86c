"""Tuning the generalist on a user's own trees, with their words and label subtypes."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import safetensors.torch
import torch

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import LanguageStatistics, Words
from ilps.features.spelling import Lexicon, word_keys
from ilps.training.data.batches import shuffled_batches
from ilps.training.loop import Example, Run, fit
from ilps.training.parsers.biaffine import LexicalNetwork, ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.recipe import GeneralistSettings, Schedule

# The share of batches whose tags are guessed, as they will be in untagged text.
_GUESSED = 0.15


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
    """Blank heads and labels teach nothing.

    `views` are the sentences' words with their own tags first, and with guessed ones last.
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

    def rounds(random: np.random.Generator) -> list[Example]:
        examples: list[Example] = []
        for batch in shuffled_batches(words, schedule.batch_words, random):
            if others and random.random() < _GUESSED:
                batch = replace(batch, words=others[-1])
            keys, at = lexicon.encode(words.forms, batch.positions), batch.positions
            keys[random.random((*at.shape, 1)) < hidden[keys]] = 0
            inputs = (language.features(batch), language.vector[None], keys)
            examples.append((*inputs, gold.heads[at], gold.labels[at]))
        return examples

    # The caller's own use of torch keeps its threads and its random state.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            generalist = load_generalist(weights, dropout=0.2)
            network = LexicalNetwork(generalist, len(lexicon.keys), labels.relations.tolist())
            fit(network, network.loss, rounds, schedule, Run("tuning", 0, report=report))
    finally:
        torch.set_num_threads(threads)
    return Tuned(export_parser(network), list(labels.names), list(lexicon.keys))


def load_generalist(weights: bytes, dropout: float = 0.0) -> ParserNetwork:
    # safetensors reads metadata from files only. Its header is a length, then JSON.
    header = json.loads(weights[8 : 8 + int.from_bytes(weights[:8], "little")])
    settings = json.loads(header["__metadata__"]["settings"]) | {"dropout": dropout}
    network = ParserNetwork(GeneralistSettings(**settings))
    network.load_state_dict(safetensors.torch.load(weights))
    return network
