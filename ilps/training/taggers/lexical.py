"""The tagger that reads the encoder's states.

It begins with a linear projection, which is stored apart: words are projected as they are read,
so that a window never holds their whole states.
"""

import torch
from torch import Tensor, nn

from ilps.corpus.inventory import UPOS
from ilps.training.export import export
from ilps.training.layers import Layer, summed_loss
from ilps.training.recipe import LexicalSettings

_EXAMPLE = (2, 3)


class StateTagger(nn.Module):
    """`forward` takes projected states."""

    def __init__(self, settings: LexicalSettings, state_width: int) -> None:
        super().__init__()
        width, dropout = settings.tagger_width, settings.dropout
        self.hide = nn.Dropout1d(settings.state_dropout)
        self.project = nn.Linear(state_width, width, bias=False)
        self.embed = nn.Sequential(nn.GELU(), nn.LayerNorm(width), nn.Dropout(dropout))
        self.layers = nn.Sequential(Layer(width, settings.tagger_hidden_width, dropout))
        self.output = nn.Linear(width, len(UPOS))

    def logits(self, projected: Tensor) -> Tensor:
        states = self.layers(self.embed(projected).transpose(0, 1))
        logits: Tensor = self.output(states.transpose(0, 1))
        return logits

    def forward(self, projected: Tensor) -> Tensor:
        return self.logits(projected).softmax(2)

    def loss(self, states: Tensor, tags: Tensor) -> Tensor:
        return summed_loss(self.logits(self.project(self.hide(states.float().mT).mT)), tags)

    def to_onnx(self) -> bytes:
        return export(self, {"states": torch.zeros(*_EXAMPLE, self.project.out_features)}, ["tags"])
