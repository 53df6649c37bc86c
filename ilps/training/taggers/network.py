"""What the taggers' networks share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ilps.corpus.inventory import UPOS
from ilps.training.layers import ResidualBiLSTM, summed_loss


class TaggerNetwork(nn.Module):
    """An embedding, which each tagger makes for itself, then BiLSTM layers and a softmax."""

    embed: nn.Module

    def add_layers(self, count: int, width: int, hidden_width: int, dropout: float) -> None:
        layers = (ResidualBiLSTM(width, hidden_width, dropout) for _ in range(count))
        self.layers = nn.Sequential(*layers)
        self.output = nn.Linear(width, len(UPOS))

    def word_vectors(self, *inputs: Tensor) -> Tensor:
        """What `embed` reads, `[sentence, word, unit]`. By default it is the one input."""
        return inputs[0]

    def encode(self, *inputs: Tensor) -> Tensor:
        states: Tensor = self.layers(self.embed(self.word_vectors(*inputs)).transpose(0, 1))
        return states.transpose(0, 1)

    def logits(self, *inputs: Tensor) -> Tensor:
        logits: Tensor = self.output(self.encode(*inputs))
        return logits

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.logits(*inputs).softmax(2)

    def loss(self, *example: Tensor) -> Tensor:
        """An example is the network's inputs, then the right tags."""
        return summed_loss(self.logits(*example[:-1]), example[-1])


class ByteEmbedding(nn.Module):
    """An embedding at one byte a weight, for export."""

    table: Tensor

    def __init__(self, embedding: nn.Module) -> None:
        super().__init__()
        weights = next(embedding.parameters()).detach()
        self.scale = float(weights.abs().max()) / 127
        self.register_buffer("table", (weights / self.scale).round().to(torch.int8))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.table).float() * self.scale
