"""A word a line. A tag may follow it after a tab, or else a space or a slash."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ilps.corpus.inventory import UPOS
from ilps.corpus.sentence import Sentence
from ilps.reading.formats import InputFormat, TextInput, vrt
from ilps.reading.formats.slash import has_pairs
from ilps.reading.interlinear.word_tables import with_keys
from ilps.reading.tables.cells import (
    HEADER_REMEDY,
    Header,
    Row,
    find_header,
    is_comment,
    sample_rows,
    split_rows,
)
from ilps.reading.tables.rows import TableReader
from ilps.reading.tagsets.mapping import Tagset, split_pair
from ilps.reading.tokenization.scripts import is_unspaced

# A bar between cells follows a number or a line's first word, unless that is a click's letter.
_BAR = re.compile(r"^\s*+(?![gnGN]?\|\|?[^\W\d])[^\s|]*+\|")
_NO_HEADER = "it looks like a table, but no header clearly names its columns. "
_NO_HEADER += HEADER_REMEDY.rstrip(".")


def _detect(text: TextInput) -> bool:
    """Also refuses lines with more columns than a word and a tag, which no table has claimed."""
    return has_pairs(text) or _is_tabbed(text) or _is_spaced(text) or _is_bare(text)


def _is_tabbed(text: TextInput) -> bool:
    split = [cells for line in text.data if len(cells := re.split(r"\t+", line.strip())) > 1]
    if len(split) < len(text.data) / 3:
        return False
    pairs = sum(len(cells) == 2 and not cells[0].isdigit() for cells in split)
    if min(pairs, sum(len(cells[0].split()) < 3 for cells in split)) <= len(split) / 2:
        raise text.ambiguous(_NO_HEADER)
    return True


def _is_spaced(text: TextInput) -> bool:
    rows, knows = [line.split() for line in text.data], text.tagset.knows
    pairs = [cells[1] for cells in rows if len(cells) == 2]
    if sum(knows(tag) and (tag.isupper() or len(rows) > 2) for tag in pairs) > len(rows) / 2:
        return True
    if len(rows) > 2 and sum(any(word in UPOS for word in cells) for cells in rows) > len(rows) / 2:
        raise text.ambiguous(_NO_HEADER)
    if len(pairs) == len(rows) > 3 and len(set(pairs)) <= 0.8 * len(pairs):
        cause = "each line is a word and a tag that is not UPOS, or two words of plain text"
        raise text.ambiguous(cause, '"vertical" together with $tag_map, or "text"', pairs)
    return False


def _is_bare(text: TextInput) -> bool:
    data = text.data
    # In a script without spaces, a line with none may be a whole sentence.
    prose = [line for line in data[:9] if len(line) > 12 or line.rstrip()[-1] in "。！？"]
    if sum(map(is_unspaced, prose)) > len(data[:9]) / 3 and "," not in data[0]:
        return False
    for delimiter in ",;|":
        rows = [cells for _, cells in sample_rows(text.head, delimiter) if "".join(cells).strip()]
        # In prose a space follows the comma, and lines differ in how many commas they have.
        tight = [cells for cells in rows if not any(cell.startswith(" ") for cell in cells)]
        widths = Counter(len(cells) for cells in tight if len(cells) > 1)
        verse = all(line.rstrip().endswith(delimiter) and " " in line for line in data[:-1])
        if delimiter == "|":  # It may be a click or a danda.
            verse |= sum(" " in line and not _BAR.search(line) for line in data) > 0.8 * len(data)
        if max(widths.values(), default=0) > max(1, 0.6 * len(rows)) and not verse:
            raise text.ambiguous(_NO_HEADER)
    return sum(len(line.split()) == 1 for line in data) > max(1, 0.8 * len(data))


def _read(text: TextInput) -> Iterator[Sentence]:
    if vrt.detect(text):
        return vrt.read(text)
    lines, tagset = text.typed_lines(), text.tagset
    data = [line.strip() for line in text.head if line.strip() and not is_comment([line])]
    rows: Iterator[Row]
    if any("\t" in line for line in data):
        rows = split_rows(lines, "\t")
    elif sum(len(line.split()) == 2 for line in data) > len(data) / 2:
        rows = _pairs(lines, " ", tagset)
    elif sum(tagset.knows(split_pair(line, tagset)[1]) for line in data) > len(data) / 4:
        rows = _pairs(lines, "/", tagset)
    else:
        rows = ((line, [word]) for line, word in enumerate(lines, 1))
    first = list(islice(rows, 200))
    header = find_header(first) or Header(0, [], {"FORM": 0, "UPOS": 1})
    header = with_keys(header, first, text.options, text.warnings)
    return TableReader(text.warnings).read(chain(first, rows), header)


def _pairs(lines: Iterable[str], separator: str, tagset: Tagset) -> Iterator[Row]:
    for line, text in enumerate(lines, 1):
        if not text.strip() or (is_comment([text]) and not tagset.knows(text[1:].strip())):
            yield line, [text]
        elif separator == "/":
            yield line, list(split_pair(text.strip(), tagset))
        else:
            yield line, text.rsplit(None, 1)


FORMAT = InputFormat("a word a line", _read, _detect)
