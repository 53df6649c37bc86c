"""The network that labels the arcs which `transition` and `rnng` find by search."""

from torch import Tensor, nn

from ilps.corpus.inventory import TAGS
from ilps.training.export import export, word_input
from ilps.training.layers import summed_loss
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.recipe import ParserSettings

LABEL_OUTPUTS = ["dependents", "governors", "side", "labels"]


class Labeller(nn.Module):
    """A biaffine parser's BiLSTM layers and label scorer, without its arc scorer."""

    def __init__(self, settings: ParserSettings) -> None:
        super().__init__()
        self.parser = ParserNetwork(settings)

    def factors(self, states: Tensor) -> tuple[Tensor, ...]:
        """What `BiaffineScores` labels arcs with."""
        scorer = self.parser.scorer
        by_word = scorer.label_dependent(states), scorer.label_head(states)
        return *by_word, scorer.label_side, scorer.label_weights

    def label_loss(self, states: Tensor, heads: Tensor, labels: Tensor) -> Tensor:
        dependents, governors, *_ = self.factors(states)
        logits = self.parser.scorer.labels(dependents, governors, heads)
        return summed_loss(logits, labels.masked_fill(heads == 0, -1))

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        return self.factors(self.parser.encode(features))

    def loss(self, *example: Tensor) -> Tensor:
        features, heads, labels = example
        return self.label_loss(self.parser.encode(features), heads, labels)

    def to_onnx(self, outputs: list[str]) -> bytes:
        return export(self, {"features": word_input(len(TAGS))}, outputs)
