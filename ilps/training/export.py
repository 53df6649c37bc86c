"""From torch to ONNX."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

Files = dict[str, bytes]  # what a step of a build makes, by name


def word_input(width: int, dtype: torch.dtype = torch.float32) -> Tensor:
    """An example of an input `[sentence, word, width]`, with which to trace a network."""
    return torch.zeros(2, 3, width, dtype=dtype)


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
