"""The recurrent neural network grammar's network (Dyer et al. 2016), and its step."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import safetensors.numpy
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from ilps.corpus.inventory import TAGS
from ilps.decoding.lifting import lifted
from ilps.features import Ints
from ilps.parsers.rnng.strategies import (
    ACTION,
    BELOW,
    DEPTH,
    DONE,
    END,
    SENTENCE,
    STRATEGIES,
    WORD,
    list_dependents,
    oracle,
    replay,
)
from ilps.parsers.rnng.symbols import OUTPUTS, SYMBOLS, outputs, symbols
from ilps.training.data.batches import plain_round
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files, export, word_input
from ilps.training.layers import summed_loss
from ilps.training.loop import Example, Run, fit
from ilps.training.parsers.labeller import LABEL_OUTPUTS, Labeller
from ilps.training.recipe import GrammarSettings, ParserSettings


class History(nn.Module):
    """An LSTM over the words so far. It is the same for all hypotheses, and so runs once."""

    def __init__(self, settings: GrammarSettings) -> None:
        super().__init__()
        width = settings.width
        self.embed = nn.Embedding(len(TAGS) + 1, width)
        lstm = nn.LSTM(width, width, batch_first=True)
        self.layers = nn.ModuleList([lstm, nn.Linear(width, settings.hidden_width)])

    def forward(self, tags: Tensor) -> Tensor:
        """From `[sentence, word, 1]` to `[sentence, words so far, unit]`."""
        lstm, project = self.layers
        started = torch.cat([torch.zeros_like(tags[:, :1, 0]), tags[..., 0] + 1], 1)
        states: Tensor = project(lstm(self.embed(started))[0])
        return states


class Stack(nn.Module):
    """A stack LSTM. A constituent's vector is composed from those of its head and dependents."""

    def __init__(self, settings: GrammarSettings) -> None:
        super().__init__()
        width, hidden = settings.width, settings.hidden_width
        self.embed = nn.Embedding(SYMBOLS, width)
        self.layers = nn.ModuleDict(
            {
                "compose": nn.Linear(2 * width, width, bias=False),
                "item": nn.Linear(width, 4 * hidden),
                "below": nn.Linear(hidden, 4 * hidden, bias=False),
                "top": nn.Linear(hidden, hidden),
            }
        )
        self.output = nn.Linear(hidden, OUTPUTS)

    def compose(self, embedded: Tensor, dependents: Tensor) -> Tensor:
        """`dependents` holds the sum of those on the left, and then of those on the right."""
        return torch.tanh(embedded + self.layers["compose"](dependents))

    def push(self, gates: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        gates = gates + self.layers["below"](state)
        input_gate, forget_gate, output_gate, candidate = gates.chunk(4, -1)
        memory = forget_gate.sigmoid() * memory + input_gate.sigmoid() * candidate.tanh()
        return output_gate.sigmoid() * memory.tanh(), memory

    def predict(self, state: Tensor, history: Tensor) -> Tensor:
        logits: Tensor = self.output((self.layers["top"](state) + history).relu())
        return logits

    def forward(
        self, symbols: Tensor, dependents: Tensor, below: Tensor, history: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One step of the search: items' vectors, their states, and the next log-probabilities."""
        vectors = self.compose(self.embed(symbols[..., 0]), dependents)
        state, memory = self.push(self.layers["item"](vectors), *below.chunk(2, -1))
        return vectors, torch.cat([state, memory], -1), self.predict(state, history).log_softmax(-1)


class GrammarNetwork(nn.Module):
    def __init__(self, settings: GrammarSettings) -> None:
        super().__init__()
        self.history, self.stack = History(settings), Stack(settings)
        self.dropout = settings.dropout

    def loss(self, items: Tensor, arcs: Tensor, tags: Tensor) -> Tensor:
        """The trees are known, so all items of one height, and then of one depth, go together."""
        symbols, targets, histories, below, depths = items
        parents, children, sides, heights = arcs
        embedded = self.stack.embed(symbols)
        # Composing each item with nothing gives every weight a gradient, even without an arc.
        vectors = self.stack.compose(embedded, embedded.new_zeros(2 * embedded.shape[1]))
        for level in heights.unique():
            at_level = heights == level
            composed, places = parents[at_level].unique(return_inverse=True)
            parts = vectors.index_select(0, children[at_level])
            sums = vectors.new_zeros(2 * len(composed), vectors.shape[1])
            sums = sums.index_add(0, 2 * places + sides[at_level], parts).view(len(composed), -1)
            made = self.stack.compose(embedded.index_select(0, composed), sums)
            vectors = vectors.index_copy(0, composed, made)

        sizes, states = depths.bincount().tolist(), []
        state = memory = vectors.new_zeros(len(tags), self.stack.output.in_features)
        levels = self.stack.layers["item"](vectors).split(sizes)
        for gates, places in zip(levels, below.split(sizes), strict=True):
            state, memory = self.stack.push(
                gates, state.index_select(0, places), memory.index_select(0, places)
            )
            states.append(state)
        history = self.history(tags[..., None]).flatten(0, 1).index_select(0, histories)
        tops = functional.dropout(torch.cat(states), self.dropout, self.training)
        return summed_loss(self.stack.predict(tops, history)[None], targets)


def derivations(tags: Ints, heads: Ints, strategy: int) -> Example:
    """What `GrammarNetwork.loss` takes for projective trees. Items are in the order of depth."""
    table = replay([oracle(tree, strategy) for tree in heads.tolist()], strategy)
    order = np.flatnonzero(table[:, ACTION] != END)
    order = order[np.argsort(table[order, DEPTH], kind="stable")]
    rows, items, following = np.zeros(len(table), np.int64), table[order], table[order + 1]
    rows[order] = np.arange(len(order))
    targets = outputs(following[:, ACTION], tags[following[:, SENTENCE], following[:, WORD]])
    histories = items[:, SENTENCE] * (tags.shape[1] + 1) + items[:, DONE]
    below = rows[items[:, BELOW]] - np.searchsorted(items[:, DEPTH], items[:, DEPTH] - 1)

    parents, children, sides = list_dependents(table, order, tags.shape[1])
    children, heights = rows[children], np.zeros(len(order), np.int64)
    while (heights[parents] <= heights[children]).any():
        np.maximum.at(heights, parents, heights[children] + 1)
    return (
        np.stack([symbols(items, tags), targets, histories, below, items[:, DEPTH]]),
        np.stack([parents, children, sides, heights[parents]]),
        tags,
    )


def grammar_round(
    treebanks: Sequence[Treebank], settings: GrammarSettings, strategy: int, random: Generator
) -> Iterator[Example]:
    batches = ParserSettings(batch_words=settings.batch_words, masked_tags=settings.masked_tags)
    for features, heads, _ in plain_round(treebanks, batches, random):
        yield derivations(features.argmax(2), lifted(heads), strategy)


def export_grammar(network: GrammarNetwork, name: str) -> Files:
    width, hidden = network.stack.embed.embedding_dim, network.stack.output.in_features
    numbers = word_input(1, torch.int64)
    inputs = {
        "symbols": numbers,
        "dependents": word_input(2 * width),
        "below": word_input(2 * hidden),
        "history": word_input(hidden),
    }
    return {
        f"{name}/history": export(network.history, {"tags": numbers}, ["states"]),
        f"{name}/stack": export(network.stack, inputs, ["vectors", "states", "predicted"]),
    }


def train_rnng(run: Run, treebanks: Sequence[Treebank], settings: GrammarSettings) -> Files:
    """A grammar for each strategy, and a labeller, as the ONNX graphs of one file."""
    graphs: Files = {}
    share = 1 / (len(STRATEGIES) + 1)
    for strategy, name in enumerate(STRATEGIES):
        torch.manual_seed(run.seed)
        rounds = partial(grammar_round, treebanks, settings, strategy)
        part = run.part(strategy * share, (strategy + 1) * share)
        graphs |= export_grammar(fit(GrammarNetwork(settings), rounds, settings, part), name)
    torch.manual_seed(run.seed)
    labeller = Labeller(labelling := settings.labeller)
    fit(labeller, partial(plain_round, treebanks, labelling), labelling, run.part(1 - share, 1))
    graphs["labeller"] = labeller.to_onnx(LABEL_OUTPUTS)
    arrays = {name: np.frombuffer(graph, np.uint8) for name, graph in graphs.items()}
    return {f"{run.name}.safetensors": safetensors.numpy.save(arrays)}
