"""Tuning the generalist on a user's own trees, with their words and label subtypes."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import safetensors.torch
import torch

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAG_INDEX
from ilps.parsers.decoding import Annotation, Labels
from ilps.parsers.lexicon import Lexicon, word_keys
from ilps.parsers.portrait import Portrait
from ilps.parsers.words import Words
from ilps.training.examples import shuffled_batches
from ilps.training.export import export_parser
from ilps.training.loop import Example, fit
from ilps.training.parser_network import LexicalNetwork, ParserNetwork
from ilps.training.recipe import GeneralistSettings, Schedule

H = dict(rate=1e-3, epochs=12, floor=8000, dropout=0.2, mask=0.05, hide=0.25, batch=60, scale=10.0)


@dataclass(frozen=True)
class Tuned:
    model: bytes
    labels: list[str]
    lexicon: list[str]


def tune_generalist(
    weights: bytes,
    sentences: Sequence[Sentence],
    words: Words,
    portrait: Portrait,
    report: Callable[[float], None],
) -> Tuned:
    """`words` are the sentences', with tags. Blank heads and labels teach nothing."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    gold, labels = Annotation.read(sentences, Labels())
    uses = Counter(key for form in words.forms if form != BLANK for key in word_keys(form))
    lexicon = Lexicon([key for key, _ in uses.most_common(30_000)])
    hidden = H["hide"] + 0.5 / np.array([1, *(1 + uses[key] for key in lexicon.keys)])
    network = LexicalNetwork(load_generalist(weights), len(lexicon.keys), labels.relations.tolist())
    network.scale = H["scale"]

    def rounds(random: np.random.Generator) -> list[Example]:
        masked = random.random(len(words)) < H["mask"]
        shown = replace(words, tags=np.where(masked, TAG_INDEX[BLANK], words.tags))
        examples: list[Example] = []
        for batch in shuffled_batches(shown, schedule.batch_words, random):
            keys, at = lexicon.encode(batch), batch.positions
            keys[random.random((*at.shape, 1)) < hidden[keys]] = 0
            examples.append(
                (
                    portrait.features(batch),
                    portrait.statistics[None],
                    keys,
                    gold.heads[at],
                    gold.labels[at],
                )
            )
        return examples

    schedule = Schedule(
        words=min(H["floor"] + H["epochs"] * len(words), 400_000),
        batch_words=max(H["batch"], min(len(words) // 30, 1000)),
        learning_rate=H["rate"],
        weight_decay=0,
    )
    fit(network, network.loss, rounds, schedule, seed=0, report=report)
    return Tuned(export_parser(network), list(labels.names), list(lexicon.keys))


def load_generalist(weights: bytes) -> ParserNetwork:
    header = json.loads(weights[8 : 8 + int.from_bytes(weights[:8], "little")])
    settings = json.loads(header["__metadata__"]["settings"]) | {"dropout": H["dropout"]}
    network = ParserNetwork(GeneralistSettings(**settings))
    network.load_state_dict(safetensors.torch.load(weights))
    return network
