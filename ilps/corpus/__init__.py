"""Sentences, and the readers and writer that every front end shares. Knows no model."""

from ilps.corpus.atomic import atomic_write
from ilps.corpus.gold import gold_heads
from ilps.corpus.lists import read_tag_map, read_word_list
from ilps.corpus.notes import Notes
from ilps.corpus.options import FORMATS, ReadOptions
from ilps.corpus.reader import read
from ilps.corpus.sentence import Sentence
from ilps.corpus.tokenlist import to_tokenlist
from ilps.corpus.values import from_values
from ilps.corpus.writer import write

__all__ = [
    "FORMATS",
    "Notes",
    "ReadOptions",
    "Sentence",
    "atomic_write",
    "from_values",
    "gold_heads",
    "read",
    "read_tag_map",
    "read_word_list",
    "to_tokenlist",
    "write",
]
