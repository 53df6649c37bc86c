"""The tagger and the parser that read the encoder's states.

Each begins with a linear projection, which is stored apart: words are projected as they are read,
so that a window never holds their whole states. So `loss` takes states, and `forward` projections.
"""

from torch import Tensor, nn

from ilps.training.export import export, word_input
from ilps.training.parsers.biaffine import LexicalizedNetwork, ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.recipe import LexicalSettings
from ilps.training.taggers.network import TaggerNetwork

# The share of words whose states the parser does not see, as if the encoder did not know them.
_UNREAD = 0.1


class StateTagger(TaggerNetwork):
    def __init__(self, settings: LexicalSettings, state_width: int) -> None:
        super().__init__()
        width, dropout = settings.tagger_width, settings.dropout
        self.hide = nn.Dropout1d(settings.state_dropout)
        self.project = nn.Linear(state_width, width, bias=False)
        self.embed = nn.Sequential(nn.GELU(), nn.LayerNorm(width), nn.Dropout(dropout))
        self.add_layers(1, width, settings.tagger_hidden_width, dropout)

    def loss(self, *example: Tensor) -> Tensor:
        states, tags = example
        return super().loss(self.project(self.hide(states.float().mT).mT), tags)

    def to_onnx(self) -> bytes:
        return export(self, {"states": word_input(self.project.out_features)}, ["tags"])


class StateParser(LexicalizedNetwork):
    def __init__(self, settings: LexicalSettings, state_width: int, parser: ParserNetwork) -> None:
        super().__init__(parser)
        self.hide, self.unread = nn.Dropout1d(settings.state_dropout), nn.Dropout1d(_UNREAD)
        self.project = nn.Linear(state_width, parser.embed.out_features, bias=False)
        nn.init.zeros_(self.project.weight)

    def loss(self, *example: Tensor) -> Tensor:
        features, statistics, states, heads, labels = example
        projected = self.unread(self.project(self.hide(states.float().mT).mT))
        return super().loss(features, statistics, projected, heads, labels)

    def to_onnx(self) -> bytes:
        return export_parser(self, states=word_input(self.project.out_features))
