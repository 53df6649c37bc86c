"""The biaffine parser (Dozat and Manning 2017) behind the pool, `msp`, `fast` and `auto`."""

import torch
from torch import Tensor, nn

from ilps.corpus.inventory import RELATIONS, TAGS
from ilps.features.columns import FEATURES
from ilps.features.contexts import CONTEXT_WIDTH
from ilps.features.language import STATISTICS_WIDTH
from ilps.training.layers import Layer, summed_loss
from ilps.training.recipe import GeneralistSettings, ParserSettings

_BUCKET_ENDS = (0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 21)
_FAR = _BUCKET_ENDS[-1]
_LANGUAGE_WIDTH = 64


class Scorer(nn.Module):
    """Scores arcs, and leaves the factors from which any arc's label follows."""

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

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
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

    def loss(self, scores: tuple[Tensor, Tensor, Tensor], heads: Tensor, labels: Tensor) -> Tensor:
        """Summed over words. A head or label of -1 is unknown, and teaches nothing."""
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
            Layer(width, settings.hidden_width, settings.dropout) for _ in range(settings.layers)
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
    ) -> tuple[Tensor, Tensor, Tensor]:
        scores: tuple[Tensor, Tensor, Tensor] = self.scorer(
            self.encode(features, statistics, lexical)
        )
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


class LexicalNetwork(nn.Module):
    """A trained generalist that is about to learn one language's words and labels."""

    def __init__(self, parser: ParserNetwork, keys: int, relations: list[int]) -> None:
        super().__init__()
        self.parser, self.scorer = parser, parser.scorer
        self.words = nn.Embedding(keys + 1, parser.embed.out_features, padding_idx=0)
        nn.init.zeros_(self.words.weight)
        # A subtype starts as a copy of its universal relation.
        self.scorer.label_weights = nn.Parameter(self.scorer.label_weights[:, relations])

    def forward(
        self, features: Tensor, statistics: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        # Scaling up lets the new embeddings learn faster than the trained weights.
        lexical = 3.5 * self.words(keys).sum(2)
        scores: tuple[Tensor, Tensor, Tensor] = self.parser(features, statistics, lexical)
        return scores

    def loss(self, *example: Tensor) -> Tensor:
        return self.scorer.loss(self(*example[:-2]), *example[-2:])


def distilled_loss(
    student: ParserNetwork,
    teacher: ParserNetwork,
    weight: float,
    features: Tensor,
    statistics: Tensor,
    heads: Tensor,
    labels: Tensor,
) -> Tensor:
    """`say` is the teacher's share. Usage comes last in `features`, and either may not read it."""

    def scores_of(network: ParserNetwork) -> tuple[Tensor, Tensor, Tensor]:
        return network.forward(features[..., : network.embed.in_features], statistics)

    with torch.no_grad():
        arcs, *factors = scores_of(teacher.to(features.device).eval())
        wanted_arcs = arcs.softmax(2)
        wanted_labels = teacher.scorer.labels(factors[0], factors[1], heads).softmax(2)
    scores = arcs, dependents, governors = scores_of(student)
    arc_fit = (wanted_arcs * arcs.log_softmax(2)).sum()
    label_fit = wanted_labels * student.scorer.labels(dependents, governors, heads).log_softmax(2)
    imitation = -arc_fit - label_fit.sum(2)[heads > 0].sum()
    return weight * imitation + (1 - weight) * student.scorer.loss(scores, heads, labels)
