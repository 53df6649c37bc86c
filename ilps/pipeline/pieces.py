"""A very long sentence is parsed in pieces, as a network's work grows with its length squared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import RELATION_INDEX, TAG_INDEX
from ilps.decoding.confidence import ARC_FEATURES
from ilps.decoding.trees import Annotation, Decoded, Labels, decode
from ilps.features import Batch, Floats, Ints, Words
from ilps.features.columns import FEATURES
from ilps.pipeline.methods import Method

_SHORTEST, _LONGEST = 5, 80
_STOPS = [FEATURES.index("stop"), FEATURES.index("question")]
# The features of an arc that no parser proposed, by their columns in `arc_features`: its
# probability, log-odds, merged score, concentration, and that it is no root.
_DOUBTFUL = {0: 0.1, 1: -2.2, 2: 0.1, 3: 0.1, 7: 0}


def warn_of_pieces(method: Method, sentences: Iterable[Sentence], warnings: Warnings) -> None:
    """Where a method has a limit of its own, which ordinary sentences may pass."""
    if limit := method.longest:
        what = f"{method.name} has a limit of {limit} words, and parsed longer sentences in pieces"
        for sentence in sentences:
            if len(sentence) > limit:
                warnings.count(what, "sentence", sentence.line)


def parse_in_pieces(
    parse: Callable[[Batch], Decoded],
    batch: Batch,
    labels: Labels,
    *,
    rules: bool,
    kept: Annotation | None,
) -> Decoded:
    """For a batch of one sentence. The first piece's root heads those of the others."""
    whole = batch.words.take(batch.sentences)
    pieces = replace(whole, lengths=_piece_lengths(whole))
    heads, chosen = np.zeros((2, batch.length), np.int64)
    features = np.zeros((batch.length, ARC_FEATURES), np.float32)
    votes: dict[str, Ints] = {}
    surprisals = np.full((1, batch.length + 1), np.nan)  # pieces give no sentence's probability
    for some in pieces.batches():
        piece, at = parse(some), some.positions
        heads[at], chosen[at] = _shifted(piece.heads, at), piece.labels
        if piece.features is not None:
            features[at] = piece.features
        if piece.surprisals is not None:
            surprisals[0, at] = piece.surprisals[:, :-1]
        for member, voted in piece.votes.items():
            votes.setdefault(member, np.zeros_like(heads))[at] = _shifted(voted, at)

    # Decoding the whole once more applies the rules and the kept annotation across the pieces.
    chosen[heads == 0] = RELATION_INDEX["parataxis"]
    joined = _Proposal(_under_one_root(heads), chosen, len(labels.names))
    final, chosen, _ = decode(joined, batch, labels, rules=rules, kept=kept)
    for column, value in _DOUBTFUL.items():
        features[final[0] != heads, column] = value
    votes = {member: _under_one_root(voted)[None] for member, voted in votes.items()}
    return Decoded(
        final,
        chosen,
        None if piece.features is None else features[None],
        votes,
        None if piece.surprisals is None else surprisals,
    )


def _piece_lengths(words: Words) -> Ints:
    """A piece ends at a full stop, or else at its last punctuation, or else at its longest."""
    stops, marks = np.isin(words.marks, _STOPS), words.tags == TAG_INDEX["PUNCT"]
    ends = [0]
    while ends[-1] < len(words):
        span = slice(ends[-1] + _SHORTEST - 1, ends[-1] + _LONGEST)
        last = [len(words)] if span.stop >= len(words) else []
        first_stop = span.start + 1 + np.flatnonzero(stops[span])[:1]
        last_mark = span.start + 1 + np.flatnonzero(marks[span])[-1:]
        ends.append([*first_stop, *last, *last_mark, span.stop][0])
    return np.diff(ends)


def _shifted(heads: Ints, positions: Ints) -> Ints:
    return np.where(heads == 0, 0, heads + positions[:, :1])


def _under_one_root(heads: Ints) -> Ints:
    first, *others = np.flatnonzero(heads == 0)
    joined = heads.copy()
    joined[others] = first + 1
    return joined


@dataclass(frozen=True)
class _Proposal:
    """Scores that favour one labelled tree, and after that near heads and the label `dep`."""

    heads: Ints
    chosen: Ints
    label_count: int

    @property
    def arcs(self) -> Floats:
        columns = np.arange(len(self.heads) + 1, dtype=np.float32)
        arcs: Floats = abs(columns - columns[1:, None]) * np.float32(-1e-4)
        arcs[np.arange(len(self.heads)), self.heads] = 1
        return arcs[None]

    def labels(self, heads: Ints) -> Floats:
        probabilities = np.zeros((len(self.chosen), self.label_count), np.float32)
        probabilities[:, RELATION_INDEX["dep"]] = 0.1
        probabilities[np.arange(len(self.chosen)), self.chosen] = 1
        return probabilities[None]
