"""Parts that the parsers' and the taggers' networks share."""

from torch import Tensor, nn
from torch.nn import functional


class ResidualBiLSTM(nn.Module):
    """Takes and gives `[word, sentence, width]`."""

    def __init__(self, width: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, hidden_width, bidirectional=True)
        self.project = nn.Linear(2 * hidden_width, width)
        self.norm = nn.LayerNorm(width)
        self.dropout = dropout

    def forward(self, states: Tensor) -> Tensor:
        update = self.project(self.lstm(states)[0])
        output: Tensor = self.norm(states + functional.dropout(update, self.dropout, self.training))
        return output


def summed_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy over all words. A target of -1 is unknown, and is left out."""
    return functional.cross_entropy(
        logits.flatten(0, 1), targets.flatten(), ignore_index=-1, reduction="sum"
    )
