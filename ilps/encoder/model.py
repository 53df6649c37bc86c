"""The pretrained encoder, which gives each word a state."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ilps.encoder.pieces import Splitter, packs, stretches
from ilps.features import CancelCheck, Floats
from ilps.features.network import Network, has_gpu

# Positions are counted from here, after the one for padding.
_FIRST_POSITION = 2
# Short sentences share a pass, in which fetching the weights would otherwise take most of the time.
_PACKED_PIECES = 96


class PretrainedEncoder:
    """An XLM-RoBERTa model's first two thirds: the last layers say less of syntax.

    A processor runs it in 8 bits, unless it is to be `exact`, and a GPU in 32.
    """

    def __init__(self, folder: Path, *, exact: bool = False) -> None:
        from ilps.encoder.graph import build_graph  # which needs the extra

        config = json.loads((folder / "config.json").read_bytes())
        self.split = Splitter(folder / "tokenizer.json")
        self._file = folder / "model.safetensors"
        layers = [config["num_hidden_layers"] * third // 3 for third in (1, 2)]
        positions = self._weight("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        self._positions = positions + self._weight("embeddings.token_type_embeddings.weight")
        graph = partial(build_graph, config, self._weight, layers)
        network = Network(graph(int8=False), gpu=has_gpu()) if exact or has_gpu() else None
        # A runtime that was built for a GPU may still find none.
        self._network = (
            network if network and (exact or network.on_gpu) else Network(graph(int8=True))
        )

    def _weight(self, name: str) -> Floats:
        with safe_open(self._file, "np") as file:
            weight: Floats = file.get_tensor(f"roberta.{name}")
        return weight

    def _embed(self, runs: Sequence[Sequence[int]]) -> Floats:
        """Most of the file is this table. Left open, more and more of it would stay in memory."""
        with safe_open(self._file, "np") as file:
            table = file.get_slice("roberta.embeddings.word_embeddings.weight")
            rows: Floats = np.stack([table[piece] for run in runs for piece in run])
        return rows + self._positions[[at for run in runs for at in range(len(run))]]

    def _run(self, runs: Sequence[Sequence[int]]) -> list[Floats]:
        """Each run's states. A piece attends to its own run alone."""
        marked = [[self.split.start, *run, self.split.end] for run in runs]
        sizes = np.array(list(map(len, marked)))
        owners = np.repeat(np.arange(len(runs)), sizes)
        mask = np.where(owners[:, None] == owners, 0, -np.inf).astype(np.float32)
        (states,) = self._network(embeddings=self._embed(marked), mask=mask)
        return [run[1:-1] for run in np.split(states, sizes.cumsum()[:-1])]

    def __call__(
        self, sentences: Sequence[Sequence[str]], check: CancelCheck = lambda: None
    ) -> NDArray[np.float16]:
        """The states `[word, width]` of all their words, each the mean of its pieces."""
        words = [list(map(self.split, forms)) for forms in sentences]
        longest = len(self._positions) - 2
        runs = [each for sentence in words for each in stretches([*chain(*sentence)], longest)]
        states: list[Floats] = []
        for pack in packs([run for run, _ in runs], _PACKED_PIECES):
            check()
            states += self._run(pack)
        pieces = np.concatenate([run[kept] for run, (_, kept) in zip(states, runs, strict=True)])
        sizes = np.array(list(map(len, chain(*words))))
        sums = np.add.reduceat(pieces, sizes.cumsum() - sizes)
        means: NDArray[np.float16] = (sums / sizes[:, None]).astype(np.float16)
        return means
