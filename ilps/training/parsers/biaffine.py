"""The biaffine parser (Dozat and Manning 2017) behind the pool, `msp`, `fast` and `auto`."""

import torch
from torch import Tensor, nn

from ilps.corpus.inventory import RELATIONS, TAGS
from ilps.features.columns import FEATURES
from ilps.features.contexts import CONTEXT_WIDTH
from ilps.features.language import STATISTICS_WIDTH
from ilps.training.layers import ResidualBiLSTM, summed_loss
from ilps.training.recipe import GeneralistSettings, ParserSettings

# Arc scores `[sentence, dependent, head]`, and each word's label factors as dependent and as head.
Scores = tuple[Tensor, Tensor, Tensor]

_BUCKET_ENDS = (0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 21)
_FAR = _BUCKET_ENDS[-1]
_LANGUAGE_WIDTH = 64


class Scorer(nn.Module):
    """Scores arcs, and gives the factors from which any arc's label follows."""

    buckets: Tensor

    def __init__(self, width: int, arc_width: int, label_width: int) -> None:
        super().__init__()
        distances = torch.arange(-_FAR, _FAR + 1)
        sizes = torch.bucketize(distances.abs(), torch.tensor(_BUCKET_ENDS))
        buckets = sizes * distances.sign() + len(_BUCKET_ENDS) - 1
        self.register_buffer("buckets", buckets, persistent=False)
        self.dependent = nn.Linear(width, arc_width)
        self.head = nn.Linear(width, arc_width)
        self.biaffine = nn.Linear(arc_width, arc_width)
        nn.init.zeros_(self.biaffine.weight)
        self.distance = nn.Linear(width, 2 * len(_BUCKET_ENDS) - 1)
        self.root = nn.Linear(width, 1)
        self.label_dependent = nn.Linear(width, label_width)
        self.label_head = nn.Linear(width, label_width)
        self.label_side = nn.Parameter(torch.randn(label_width) / 2)
        self.label_weights = nn.Parameter(torch.randn(label_width, len(RELATIONS)) / 10)

    def forward(self, states: Tensor) -> Scores:
        count, length = states.shape[0], states.shape[1]
        dependents = self.biaffine(self.dependent(states).relu())
        arcs = dependents @ self.head(states).relu().transpose(1, 2)
        offsets = torch.arange(length, device=states.device)
        offsets = offsets[None, :] - offsets[:, None]
        buckets = self.buckets[offsets.clamp(-_FAR, _FAR) + _FAR].expand(count, length, length)
        arcs = arcs + self.distance(states).gather(2, buckets) - 1e4 * (offsets == 0).float()
        arcs = torch.cat([self.root(states), arcs], 2)
        return arcs, self.label_dependent(states), self.label_head(states)

    def labels(self, dependents: Tensor, governors: Tensor, heads: Tensor) -> Tensor:
        chosen = (heads - 1).clamp(min=0)
        leftward = chosen < torch.arange(heads.shape[1], device=heads.device)
        governors = governors.gather(1, chosen[..., None].expand_as(governors))
        hidden = dependents + governors + leftward[..., None] * self.label_side
        return hidden.relu() @ self.label_weights

    def loss(self, scores: Scores, heads: Tensor, labels: Tensor) -> Tensor:
        """Summed over words. A head or label of -1 is unknown, and is left out."""
        arcs, dependents, governors = scores
        logits = self.labels(dependents, governors, heads)
        labels = labels.masked_fill(heads <= 0, -1)
        return summed_loss(arcs, heads) + 0.5 * summed_loss(logits, labels)


class ParserNetwork(nn.Module):
    """A generalist also reads FEATS, marks, word usage and the statistics of the language."""

    def __init__(self, settings: ParserSettings) -> None:
        super().__init__()
        width, inputs = settings.width, len(TAGS)
        if isinstance(settings, GeneralistSettings):
            inputs = len(FEATURES) + settings.usage * CONTEXT_WIDTH
        self.embed = nn.Linear(inputs, width, bias=False)
        nn.init.normal_(self.embed.weight[:, : len(TAGS)])
        self.layers = nn.ModuleList(
            ResidualBiLSTM(width, settings.hidden_width, settings.dropout)
            for _ in range(settings.layers)
        )
        self.scorer = Scorer(width, settings.arc_width, settings.label_width)
        self.language: nn.Module | None = None
        if isinstance(settings, GeneralistSettings):
            modulate = nn.Linear(_LANGUAGE_WIDTH, 2 * width * (settings.layers + 1))
            nn.init.zeros_(modulate.weight)
            self.language = nn.Sequential(
                nn.Dropout(0.15),
                nn.Linear(STATISTICS_WIDTH, _LANGUAGE_WIDTH),
                nn.Tanh(),
                nn.Dropout(0.1),
                modulate,
            )

    def forward(
        self, features: Tensor, statistics: Tensor | None = None, lexical: Tensor | None = None
    ) -> Scores:
        scores: Scores = self.scorer(self.encode(features, statistics, lexical))
        return scores

    def encode(
        self, features: Tensor, statistics: Tensor | None = None, lexical: Tensor | None = None
    ) -> Tensor:
        """The trunk. `features` is `[sentence, word, feature]`; `lexical` adds to its embedding."""
        states: Tensor = self.embed(features)
        if lexical is not None:
            states = states + lexical
        states = states.transpose(0, 1)
        if self.language is None:
            for layer in self.layers:
                states = layer(states)
        else:
            factors = self.language(statistics).split(self.embed.out_features, 1)
            states = states * (1 + factors[0]) + factors[1]
            for depth, layer in enumerate(self.layers, 1):
                states = layer(states) * (1 + factors[2 * depth]) + factors[2 * depth + 1]
        return states.transpose(0, 1).contiguous()

    def loss(self, *example: Tensor) -> Tensor:
        """An example is the network's inputs, then the right heads and labels."""
        return self.scorer.loss(self(*example[:-2]), *example[-2:])


class LexicalizedNetwork(nn.Module):
    """A trained generalist, to whose embeddings a vector for each word is added."""

    def __init__(self, parser: ParserNetwork) -> None:
        super().__init__()
        self.parser, self.scorer = parser, parser.scorer

    def word_vectors(self, words: Tensor) -> Tensor:
        """By default, the third input holds the vectors themselves."""
        return words

    def forward(self, features: Tensor, statistics: Tensor, words: Tensor) -> Scores:
        scores: Scores = self.parser(features, statistics, self.word_vectors(words))
        return scores

    def loss(self, *example: Tensor) -> Tensor:
        return self.scorer.loss(self(*example[:-2]), *example[-2:])
