"""The first layers of an XLM-RoBERTa model, as an ONNX graph made from its published weights."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ilps.features import Floats

# Processors without VNNI add two products in 16 bits, which weights of 8 bits could overflow.
_LARGEST_WEIGHT = 63
# In xlm-roberta-base these dimensions are up to 50 times the others, which they would round away.
_OUTLIERS = (180, 239, 306, 588, 720, 741)


def build_graph(
    config: Mapping[str, Any], weight: Callable[[str], Floats], layers: Sequence[int], int8: bool
) -> bytes:
    """From embeddings `[piece, width]` to the states of `layers`, side by side.

    The input `mask` `[piece, piece]` is added to the scores of attention.
    """
    graph = _Graph(config, weight, int8)
    states = [graph.norm("embeddings", "embeddings.LayerNorm")]
    for layer in range(max(layers)):
        states.append(graph.layer(states[-1], f"encoder.layer.{layer}"))
    return graph.finish(graph.node("Concat", *(states[layer] for layer in layers), axis=1))


class _Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(
        self, config: Mapping[str, Any], weight: Callable[[str], Floats], int8: bool
    ) -> None:
        self._config, self._weight, self._int8 = config, weight, int8
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, ["pieces", width])
            for name, width in {"embeddings": config["hidden_size"], "mask": "pieces"}.items()
        ]
        self._model = helper.make_model(
            helper.make_graph([], "encoder", inputs, []),
            opset_imports=[helper.make_opsetid("", 20)],
            ir_version=9,
        )

    def finish(self, result: str) -> bytes:
        output = helper.make_tensor_value_info(result, TensorProto.FLOAT, None)
        self._model.graph.output.append(output)
        return bytes(self._model.SerializeToString())

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is not the name of a result is a constant."""
        graph, names = self._model.graph, []
        for each in inputs:
            names.append(each if isinstance(each, str) else f"constant{len(graph.initializer)}")
            if not isinstance(each, str):
                graph.initializer.append(numpy_helper.from_array(np.asarray(each), names[-1]))
        result = f"result{len(graph.node)}"
        # ONNX Runtime 1.20 names a fused node after its parts, and refuses two of one name.
        graph.node.append(helper.make_node(operator, names, [result], name=result, **attributes))
        return result

    def layer(self, states: str, name: str) -> str:
        heads, width = self._config["num_attention_heads"], self._config["hidden_size"]
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        split = self.node("Reshape", self.linear(states, *parts), np.array([0, 3, heads, -1], "q"))
        split = self.node("Transpose", split, perm=[1, 2, 0, 3])
        query, key, value = (self.node("Gather", split, np.int64(part)) for part in range(3))
        scores = self.node("MatMul", query, self.node("Transpose", key, perm=[0, 2, 1]))
        scores = self.node("Mul", scores, np.float32((heads / width) ** 0.5))
        attended = self.node(
            "MatMul", self.node("Softmax", self.node("Add", scores, "mask")), value
        )
        attended = self.node("Transpose", attended, perm=[1, 0, 2])
        attended = self.node("Reshape", attended, np.array([0, -1], "q"))
        states = self.residual(states, attended, f"{name}.attention.output")
        hidden = self.node("Gelu", self.linear(states, f"{name}.intermediate.dense"))
        return self.residual(states, hidden, f"{name}.output")

    def residual(self, states: str, update: str, name: str) -> str:
        added = self.node("Add", states, self.linear(update, f"{name}.dense"))
        return self.norm(added, f"{name}.LayerNorm")

    def norm(self, states: str, name: str) -> str:
        scale, shift = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        epsilon = self._config["layer_norm_eps"]
        return self.node("LayerNormalization", states, scale, shift, epsilon=epsilon)

    def linear(self, states: str, *names: str) -> str:
        matrix, bias = (
            np.concatenate([self._weight(f"{name}.{part}") for name in names])
            for part in ("weight", "bias")
        )
        product = self.integer_product if self._int8 else partial(self.node, "MatMul")
        return self.node("Add", product(states, matrix.T), bias)

    def integer_product(self, states: str, matrix: Floats) -> str:
        """Each piece is rounded within its own range. Outliers stay in floating point."""
        ordinary = ~np.isin(np.arange(len(matrix)), _OUTLIERS)
        outliers = self.node("Gather", states, np.flatnonzero(~ordinary), axis=1)
        states = self.node("Mul", states, ordinary.astype(np.float32))
        scales = np.abs(matrix[ordinary]).max(0) / _LARGEST_WEIGHT + np.float32(1e-12)
        integers = np.rint(matrix * ordinary[:, None] / scales).astype(np.int8)
        axis = np.array([1], "q")
        low, high = (self.node(reduce, states, axis) for reduce in ("ReduceMin", "ReduceMax"))
        span = self.node("Max", self.node("Sub", high, low), np.float32(1e-6))
        shares = self.node("Div", self.node("Sub", states, low), span)
        levels = self.node("QuantizeLinear", shares, np.float32(1 / 255), np.uint8(0))
        product = self.node("MatMulInteger", levels, integers)
        product = self.node("Mul", self.node("Cast", product, to=TensorProto.FLOAT), scales / 255)
        rows = np.vstack([integers.sum(0) * scales, matrix[~ordinary]]).astype(np.float32)
        rest = self.node("MatMul", self.node("Concat", low, outliers, axis=1), rows)
        return self.node("Add", self.node("Mul", product, span), rest)
