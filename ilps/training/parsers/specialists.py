"""Tuning the specialists, and the regressor that predicts how well each will do."""

from collections.abc import Sequence
from copy import deepcopy

import numpy as np
import safetensors.torch
import torch
from torch import Tensor

from ilps.features import LanguageStatistics
from ilps.training.data.batches import shuffled_batches
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.loop import Example, Run, fit
from ilps.training.parsers.biaffine import ParserNetwork, Scorer
from ilps.training.parsers.generalist import load_generalist
from ilps.training.parsers.regressor import Regressor, foreign_parsers
from ilps.training.recipe import RegressorSettings, SpecialistSettings


def train_specialists(
    run: Run,
    treebanks: Sequence[Treebank],
    languages: Sequence[str],
    settings: SpecialistSettings,
    regressor: RegressorSettings,
    weights: bytes,
) -> Files:
    """A copy of the generalist's scorer for each treebank, tuned over its frozen trunk."""
    network, random = load_generalist(weights).eval(), np.random.default_rng(run.seed)
    scorers, probes = [network.scorer], []
    for treebank in treebanks:
        sample = treebank.sample(settings.words, random)
        scorers.append(_tuned(network, treebank, sample, settings, random))
        probes.append(treebank.sample(settings.probe_words, random))
        run.report(0.3 * len(probes) / len(treebanks))

    examples = _gains(network, scorers, treebanks, probes, languages, regressor.batch_words)

    def rounds(random: np.random.Generator) -> list[Example]:
        return [examples[index] for index in random.permutation(len(examples))]

    predictor = fit(Regressor(regressor, len(treebanks)), rounds, regressor, run.part(0.5, 1))
    states = [scorer.state_dict() for scorer in scorers]
    stacked = {name: torch.stack([state[name] for state in states]).half() for name in states[0]}
    return {
        "specialists.safetensors": safetensors.torch.save(stacked),
        "specialist_regressor.onnx": predictor.to_onnx(),
    }


@torch.no_grad()
def _encoded(network: ParserNetwork, whole: Treebank, sample: Treebank) -> Tensor:
    """The trunk's states `[word, width]` for a sample of a treebank."""
    statistics = LanguageStatistics(whole.words)
    states = torch.empty(len(sample.heads), network.embed.out_features)
    for batch in sample.words.batches():
        features = statistics.features(batch)[..., : network.embed.in_features]
        states[batch.positions] = network.encode(
            torch.from_numpy(features), torch.from_numpy(statistics.vector[None])
        )
    return states


def _tuned(
    network: ParserNetwork,
    whole: Treebank,
    sample: Treebank,
    settings: SpecialistSettings,
    random: np.random.Generator,
) -> Scorer:
    states, scorer = _encoded(network, whole, sample), deepcopy(network.scorer)
    heads, labels = torch.from_numpy(sample.heads), torch.from_numpy(sample.labels)
    batches = [
        batch
        for _ in range(settings.epochs)
        for batch in shuffled_batches(sample.words, settings.batch_words, random)
    ]
    optimizer = torch.optim.Adam(scorer.parameters(), settings.learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for at in (batch.positions for batch in batches):
        optimizer.zero_grad()
        scorer.loss(scorer(states[at]), heads[at], labels[at]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    return scorer


@torch.no_grad()
def _gains(
    network: ParserNetwork,
    scorers: Sequence[Scorer],
    treebanks: Sequence[Treebank],
    probes: Sequence[Treebank],
    languages: Sequence[str],
    batch_words: int,
) -> list[Example]:
    """What each specialist adds to the probability of a word's right head, on other languages.

    The gain runs from -1 to 1, and the regressor's target is (1 + gain) / 2.
    """
    states = torch.cat([_encoded(network, *pair) for pair in zip(treebanks, probes, strict=True)])
    joined, foreign = Treebank.join(probes), foreign_parsers(probes, languages)
    examples: list[Example] = []
    for batch in joined.words.batches(size=batch_words):
        at = batch.positions
        encoded, heads = states[at], torch.from_numpy(joined.heads[at, None])
        right = torch.cat([each(encoded)[0].softmax(2).gather(2, heads) for each in scorers], 2)
        targets = (1 + right[..., 1:] - right[..., :1]) / 2
        examples.append((batch.tag_probabilities, foreign[batch.sentences], targets.numpy()))
    return examples
