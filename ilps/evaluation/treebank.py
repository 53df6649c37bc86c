"""A gold treebank, split into what methods may see and what only scoring may."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Notes, Sentence, gold_heads
from ilps.corpus.inventory import BLANK, RELATION_INDEX, universal
from ilps.errors import InputError
from ilps.evaluation.options import Setup
from ilps.parsers.arrays import Ints


@dataclass(frozen=True)
class Gold:
    """One entry for each word. `relations` index `names`, which have no subtypes."""

    lengths: Ints
    heads: Ints
    relations: Ints
    names: Sequence[str]
    scored: NDArray[np.bool_]

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    def by_sentence(self, right: NDArray[np.bool_]) -> Ints:
        """How many scored words of each sentence are `right`."""
        counts: Ints = np.add.reduceat(right & self.scored, self.starts, dtype=np.int64)
        return counts


@dataclass(frozen=True)
class Treebank:
    """`sentences` hold forms, tags and features, and nothing else."""

    name: str
    lang: str | None
    sentences: Sequence[Sentence]
    gold: Gold
    digest: str
    notes: Notes

    @classmethod
    def of(
        cls, annotated: Iterable[Sentence], name: str, lang: str | None, setup: Setup, notes: Notes
    ) -> Self:
        sentences, heads, relations = [], [], []
        numbers, digest = dict(RELATION_INDEX), hashlib.sha256()
        for position, sentence in enumerate(annotated):
            heads += _checked_heads(sentence, position)
            relations += [numbers.setdefault(universal(d), len(numbers)) for d in sentence.deprels]
            if unlabelled := sentence.deprels.count(BLANK):
                what = "Counted words that have no DEPREL as wrong in LAS"
                notes.count(what, "word", sentence.line, unlabelled)
            blank = [BLANK] * len(sentence)
            visible = (sentence.forms, sentence.tags, sentence.feats if setup.feats else blank)
            sentences.append(Sentence(*visible, blank, blank))
            columns = (*visible[:2], sentence.feats, sentence.heads, sentence.deprels)
            digest.update("\n".join(map("\t".join, columns)).encode() + b"\n\n")

        scored = [setup.punct or tag != "PUNCT" for s in sentences for tag in s.tags]
        if not any(scored):
            raise InputError("there are no words to score. Give gold trees.", source=name)
        if foreign := [label for label in numbers if label not in (*RELATION_INDEX, BLANK)]:
            notes.add(f"LAS suffers from labels that UD 2 lacks: {', '.join(foreign[:10])}.")
        lengths = np.array([len(sentence) for sentence in sentences])
        gold = Gold(lengths, np.array(heads), np.array(relations), list(numbers), np.array(scored))
        return cls(name, lang, sentences, gold, digest.hexdigest()[:12], notes)


def _checked_heads(sentence: Sentence, position: int) -> list[int]:
    try:
        return gold_heads(sentence)
    except InputError as error:
        if error.source or error.line:
            raise
        raise InputError(error.cause, source=f"sentences[{position}]") from None
