"""A small generalist learns from a large one's probabilities as well as from the trees."""

import torch
from torch import Tensor

from ilps.training.parser_network import ParserNetwork


def distilled_loss(
    student: ParserNetwork,
    teacher: ParserNetwork,
    say: float,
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
    imitation = -arc_fit - 0.5 * label_fit.sum(2)[heads > 0].sum()
    return say * imitation + (1 - say) * student.scorer.loss(scores, heads, labels)
