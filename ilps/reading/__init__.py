"""From any file, text or Python object to sentences."""

from ilps.reading.options import ReadOptions
from ilps.reading.reader import Input, read
from ilps.reading.tagsets.lists import read_tag_map, read_word_list
from ilps.reading.tokenization.orthography import Orthography

__all__ = ["Input", "Orthography", "ReadOptions", "read", "read_tag_map", "read_word_list"]
