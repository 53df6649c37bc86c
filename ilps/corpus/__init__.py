"""The sentence, its columns, editing, validity and CoNLL-U. Knows no other format and no model.

There is one `Sentence`, which stores each cell once, by column. Edits that add, drop or move rows
go through its `rows`. A predicted column's cell has an origin: guessed, given, set or accepted.
"""

from ilps.corpus.sentence import Sentence
from ilps.corpus.trees import gold_heads, partial_heads
from ilps.corpus.warnings import Warnings

__all__ = ["Sentence", "Warnings", "gold_heads", "partial_heads"]
