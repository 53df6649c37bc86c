"""The sentence, its columns, editing, validity and CoNLL-U. Knows no other format and no model."""

from ilps.corpus.sentence import Sentence
from ilps.corpus.trees import gold_heads, partial_heads
from ilps.corpus.warnings import Warnings

__all__ = ["Sentence", "Warnings", "gold_heads", "partial_heads"]
