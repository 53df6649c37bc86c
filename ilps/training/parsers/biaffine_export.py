"""Biaffine parsers as the ONNX graphs that `ilps.parsers` runs."""

from copy import deepcopy

import torch
from torch import Tensor, nn

from ilps.features.language import STATISTICS_WIDTH
from ilps.training.export import Files, export, word_input
from ilps.training.parsers.biaffine import LexicalizedNetwork, ParserNetwork


class _Probabilities(nn.Module):
    """The outputs that `BiaffineParser` reads."""

    def __init__(self, network: ParserNetwork | LexicalizedNetwork) -> None:
        super().__init__()
        self.network, self.scorer = network, network.scorer

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        arcs, *factors = self.network(*inputs)
        return arcs.softmax(2), *factors, self.scorer.label_side, self.scorer.label_weights


def export_parser(network: ParserNetwork | LexicalizedNetwork, **word_inputs: Tensor) -> bytes:
    """A lexicalized network also needs the name and an example of its third input."""
    parser = network.parser if isinstance(network, LexicalizedNetwork) else network
    outputs = ["arcs", "dependents", "governors", "side", "weights"]
    return export(_Probabilities(network), _inputs(parser) | word_inputs, outputs)


def _inputs(network: ParserNetwork) -> dict[str, Tensor]:
    inputs = {"features": word_input(network.embed.in_features)}
    if network.language is not None:
        inputs["statistics"] = torch.zeros(1, STATISTICS_WIDTH)
    return inputs


class _Trunk(nn.Module):
    def __init__(self, network: ParserNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, features: Tensor, statistics: Tensor) -> Tensor:
        return self.network.encode(features, statistics)


class _AnyScorer(nn.Module):
    """A scorer whose weights are inputs, so that one graph runs every specialist."""

    def __init__(self, scorer: nn.Module) -> None:
        super().__init__()
        self.scorer, self._places = deepcopy(scorer), []
        for name in scorer.state_dict():
            path, _, attribute = name.rpartition(".")
            self._places.append((part := self.scorer.get_submodule(path), attribute))
            delattr(part, attribute)

    def forward(self, states: Tensor, *weights: Tensor) -> tuple[Tensor, ...]:
        for (part, attribute), tensor in zip(self._places, weights, strict=True):
            setattr(part, attribute, tensor)
        arcs, dependents, governors = self.scorer(states)
        return arcs.softmax(2), dependents, governors


def export_trunk(network: ParserNetwork) -> Files:
    """The two halves of a generalist, as `Specialists` runs them."""
    weights = {name: tensor.clone() for name, tensor in network.scorer.state_dict().items()}
    scored = {"states": word_input(network.embed.out_features), **weights}
    return {
        "trunk.onnx": export(_Trunk(network), _inputs(network), ["states"]),
        "scorer.onnx": export(
            _AnyScorer(network.scorer), scored, ["arcs", "dependents", "governors"]
        ),
    }
