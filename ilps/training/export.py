"""From torch to ONNX."""

import io
import warnings
from collections.abc import Mapping, Sequence
from copy import deepcopy

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from ilps.features.language import STATISTICS_WIDTH
from ilps.features.spelling import word_keys
from ilps.training.parser_network import LexicalNetwork, ParserNetwork


class _Probabilities(nn.Module):
    """The outputs that `NeuralParser` reads."""

    def __init__(self, network: nn.Module, scorer: nn.Module) -> None:
        super().__init__()
        self.network = network
        self.scorer = scorer

    def forward(self, *inputs: Tensor) -> tuple[object, ...]:
        arcs, dependents, governors = self.network(*inputs)
        side, weights = self.scorer.label_side, self.scorer.label_weights
        return arcs.softmax(2), dependents, governors, side, weights


def export_parser(network: ParserNetwork | LexicalNetwork) -> bytes:
    parser = network.parser if isinstance(network, LexicalNetwork) else network
    inputs = {"features": torch.zeros(2, 3, parser.embed.in_features)}
    if parser.language is not None:
        inputs["statistics"] = torch.zeros(1, STATISTICS_WIDTH)
    if parser is not network:
        inputs["lexical"] = torch.zeros(2, 3, len(word_keys("")), dtype=torch.int64)
    outputs = ["arcs", "dependents", "governors", "side", "weights"]
    return export(_Probabilities(network, network.scorer), inputs, outputs)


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


def export_trunk(network: ParserNetwork) -> dict[str, bytes]:
    """The two halves of a generalist, as `Specialists` runs them."""
    inputs = {
        "features": torch.zeros(2, 3, network.embed.in_features),
        "statistics": torch.zeros(1, STATISTICS_WIDTH),
    }
    weights = {name: tensor.clone() for name, tensor in network.scorer.state_dict().items()}
    scored = {"states": torch.zeros(2, 3, network.embed.out_features), **weights}
    return {
        "trunk.onnx": export(_Trunk(network), inputs, ["states"]),
        "scorer.onnx": export(
            _AnyScorer(network.scorer), scored, ["arcs", "dependents", "governors"]
        ),
    }


def export(
    network: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    metadata: dict[str, str] | None = None,
) -> bytes:
    """Inputs with three axes take any number of sentences and words."""
    axes = {name: {0: "sentences", 1: "words"} for name in inputs if inputs[name].ndim == 3}
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but its successor takes many seconds a network.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _drop_zero_states(model.graph)
    _halve(model.graph)
    helper.set_model_props(model, metadata or {})
    return bytes(model.SerializeToString())


def _drop_zero_states(graph: onnx.GraphProto) -> None:
    """An LSTM starts from zeros anyway, and the nodes that make them slow every load."""
    needed = {output.name for output in graph.output}
    for index in reversed(range(len(graph.node))):
        node = graph.node[index]
        if node.op_type == "LSTM":
            del node.input[4:]
        if needed.intersection(node.output):
            needed.update(node.input)
        else:
            del graph.node[index]


def _halve(graph: onnx.GraphProto) -> None:
    """Store weights as float16. The runtime widens them once, when it loads the network."""
    for tensor in graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 256:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
