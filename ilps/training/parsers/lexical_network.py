"""The tagger and the parser that read the encoder's states.

Each begins with a linear projection, which is stored apart: words are projected as they are read,
so that a window never holds their whole states.
"""

import torch
from torch import Tensor, nn

from ilps.features.language import STATISTICS_WIDTH
from ilps.training.export import export
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.recipe import LexicalSettings

# The share of words whose states the parser does not see, as if the encoder did not know them.
_UNREAD = 0.1
_EXAMPLE = (2, 3)


class StateParser(nn.Module):
    """A trained generalist, to whose embeddings the projected states are added."""

    def __init__(self, settings: LexicalSettings, state_width: int, parser: ParserNetwork) -> None:
        super().__init__()
        self.parser = parser
        self.hide, self.unread = nn.Dropout1d(settings.state_dropout), nn.Dropout1d(_UNREAD)
        self.project = nn.Linear(state_width, parser.embed.out_features, bias=False)
        nn.init.zeros_(self.project.weight)

    def forward(
        self, features: Tensor, statistics: Tensor, projected: Tensor
    ) -> tuple[Tensor, ...]:
        arcs, dependents, governors = self.parser(features, statistics, projected)
        scorer = self.parser.scorer
        return arcs.softmax(2), dependents, governors, scorer.label_side, scorer.label_weights

    def loss(
        self, features: Tensor, statistics: Tensor, states: Tensor, heads: Tensor, labels: Tensor
    ) -> Tensor:
        projected = self.unread(self.project(self.hide(states.float().mT).mT))
        return self.parser.loss(features, statistics, projected, heads, labels)

    def to_onnx(self) -> bytes:
        inputs = {
            "features": torch.zeros(*_EXAMPLE, self.parser.embed.in_features),
            "statistics": torch.zeros(1, STATISTICS_WIDTH),
            "states": torch.zeros(*_EXAMPLE, self.project.out_features),
        }
        return export(self, inputs, ["arcs", "dependents", "governors", "side", "weights"])
