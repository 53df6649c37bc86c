"""The transition-based parser's network (after Kiperwasser and Goldberg 2016), and its step."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ilps.decoding.lifting import lifted
from ilps.parsers.transition.arc_standard import ERROR, SLOTS, oracle
from ilps.training.data.batches import plain_round
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.layers import summed_loss
from ilps.training.loop import Example, Run, fit
from ilps.training.parsers.labeller import LABEL_OUTPUTS, Labeller
from ilps.training.recipe import TransitionParserSettings


class TransitionNetwork(Labeller):
    """One hidden layer over the BiLSTM states of the words in a parser state's slots."""

    def __init__(self, settings: TransitionParserSettings) -> None:
        super().__init__(settings)
        self.slots = nn.Linear(settings.width, SLOTS * settings.arc_width)
        self.transitions = nn.Parameter(torch.randn(settings.arc_width, ERROR + 1) / 10)

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        """The fields of `Weights`."""
        states = self.parser.encode(features)
        slots = self.slots(states).reshape(states.shape[0], states.shape[1], SLOTS, -1)
        return slots, *self.factors(states), self.transitions

    def loss(self, *example: Tensor) -> Tensor:
        features, slots, transitions, heads, labels = example
        states = self.parser.encode(features)
        table = functional.pad(self.slots(states), (0, 0, 1, 0))  # word 0 adds nothing
        known = (transitions >= 0).nonzero(as_tuple=True)
        words = slots[known]
        rows = (known[0][:, None] * table.shape[1] + words) * SLOTS + torch.arange(SLOTS).to(words)
        hidden = functional.embedding_bag(rows, table.view(-1, len(self.transitions)), mode="sum")
        # A shift needs a next word, and an arc a second word on the stack.
        illegal = functional.pad(words[:, [3, 1, 1]] == 0, (0, 1))
        logits = (hidden.relu() @ self.transitions).masked_fill(illegal, -1e4)
        moves = summed_loss(logits[None], transitions[known])
        return moves + 0.5 * self.label_loss(states, heads, labels)


def transition_round(
    treebanks: Sequence[Treebank], settings: TransitionParserSettings, random: np.random.Generator
) -> Iterator[Example]:
    """Arcs that cross are lifted, as the system cannot make them."""
    for features, heads, labels in plain_round(treebanks, settings, random):
        shape = len(heads), 2 * heads.shape[1] - 1
        mistakes = random.random(shape) < settings.error_states
        choices = np.where(mistakes, random.integers(2, size=shape), -1)
        yield features, *oracle(projective := lifted(heads), choices), projective, labels


def train_transition(
    run: Run, treebanks: Sequence[Treebank], settings: TransitionParserSettings
) -> Files:
    rounds = partial(transition_round, treebanks, settings)
    network = fit(TransitionNetwork(settings), rounds, settings, run)
    return {f"{run.name}.onnx": network.to_onnx(["slots", *LABEL_OUTPUTS, "transitions"])}
