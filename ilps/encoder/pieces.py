"""Words as the encoder's pieces, and long sentences as overlapping stretches of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import regex

from ilps.features import Ints
from ilps.features.spelling import word_types

# A longer word keeps its first and last pieces, so that words bound the encoder's work.
_MOST_PIECES = 12
# In running text these follow no space, so the piece that marks one would mislead the encoder.
_UNSPACED = regex.compile(
    r"[\p{P}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
)


class Splitter:
    """The encoder's tokenizer. Every word gets at least one piece, if only the unknown one."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer  # of the extra

        self._tokenizer = Tokenizer.from_file(str(file))
        pieces = "<s>", "</s>", "<unk>", "▁"
        found: list[Any] = list(map(self._tokenizer.token_to_id, pieces))
        self.start, self.end, self.unknown, self._space = found
        self._reserved = set(self._tokenizer.get_added_tokens_decoder())

    def __call__(self, form: str) -> list[int]:
        shortened = form if len(form) <= 200 else form[:100] + form[-100:]
        found = self._tokenizer.encode(shortened, add_special_tokens=False).ids
        pieces = [self.unknown if piece in self._reserved else piece for piece in found]
        if pieces[:1] == [self._space] and _UNSPACED.match(form):
            del pieces[0]
        del pieces[_MOST_PIECES // 2 : -_MOST_PIECES // 2]
        return pieces or [self.unknown]

    def counts(self, forms: Sequence[str]) -> Ints:
        """How many pieces each word has, or 0 if one of them is unknown."""
        distinct, types = word_types(forms)
        return np.array([len(ids) * (self.unknown not in ids) for ids in map(self, distinct)])[
            types
        ]


def stretches(pieces: Sequence[int], size: int) -> Iterator[tuple[Sequence[int], slice]]:
    """Runs of at most `size` pieces, each with the part of it that has context on both sides."""
    margin, done = size // 8, 0
    while done < len(pieces):
        start = max(0, done - margin)
        stop = len(pieces) if start + size >= len(pieces) else start + size - margin
        yield pieces[start : start + size], slice(done - start, stop - start)
        done = stop


def packs(runs: Sequence[Sequence[int]], size: int) -> Iterator[list[Sequence[int]]]:
    """Neighbouring runs, together while they have at most `size` pieces."""
    pack: list[Sequence[int]] = []
    for run in runs:
        if pack and len(run) + sum(map(len, pack)) > size:
            yield pack
            pack = []
        pack.append(run)
    yield pack
