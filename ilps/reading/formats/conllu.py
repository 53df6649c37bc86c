"""CoNLL-U and CoNLL-U Plus."""

import re
from collections.abc import Iterator

from ilps.corpus.conllu.block import Part
from ilps.corpus.conllu.reader import read_conllu
from ilps.corpus.sentence import COLUMNS_HEADER
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.tables.cells import find_header, sample_rows

_ID = r'\s*+"?\d++(?:[-.]\d++)?+"?'
# A row of CoNLL-U, even a broken one: an ID and many fields, with tabs or with a blank field.
ROW = _ID + r"(?:(?:\t[^\t]*){6}|(?=.*\s_(?:\s|$))(?:\s+\S+){4})"


def _detect(text: TextInput) -> bool:
    if not text.data or any(re.match(COLUMNS_HEADER, line) for line in text.head):
        return True
    if any(re.match(ROW, line) for line in text.data):
        return not find_header(sample_rows(text.head, "\t"))
    named = any(re.match(r"#\s*(sent_id|text)\s*=", line) for line in text.head)
    return named and bool(re.match(_ID + r"\s", text.data[0]))


def _read(text: TextInput) -> Iterator[Part]:
    yield from read_conllu(text.pieces, text.warnings)
    # Encodings and line ends are worth a word only where the file itself is given back.
    for message in text.recoding.messages():
        text.warnings.add(message)


FORMAT = InputFormat("CoNLL-U", _read, _detect, verbatim=True)
