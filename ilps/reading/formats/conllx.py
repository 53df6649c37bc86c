"""CoNLL-X (2006 and 2007) and CoNLL 2009, the forerunners of CoNLL-U."""

import re
from collections.abc import Iterator

from ilps.corpus.cells import misc_item
from ilps.corpus.columns import CONLLU
from ilps.corpus.inventory import BLANK, UPOS
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import counted
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.tables.cells import Header, Row, is_blank, is_comment
from ilps.reading.tables.rows import TableReader

_HEAD, _DEPREL, _PHEAD = 6, 7, 8
# ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL, then FILLPRED PRED APREDs.
_WIDTH_2009 = 12
_HEADER = Header(0, [], {name: at for at, name in enumerate(CONLLU)})


def _cells(line: str) -> list[str]:
    cells = line.strip().split("\t" if "\t" in line.strip() else None)
    return [cell.strip() or BLANK for cell in cells]


def _are_heads(rows: list[list[str]], *columns: int) -> bool:
    return all(cells[at] == BLANK or cells[at].isdigit() for cells in rows for at in columns)


def _rows(text: TextInput) -> list[list[str]]:
    """The first rows, if all have the number of a word and enough cells."""
    rows = [_cells(line) for line in text.data]
    fitting = [cells for cells in rows if len(cells) > _DEPREL and cells[0].isdigit()]
    has_range = any(re.fullmatch(r"\d+[-.]\d+", cells[0]) for cells in rows)
    has_header = not fitting or fitting[0] is not rows[0] or rows[0][0] != "1"
    return [] if has_range or has_header or len(fitting) < 0.9 * len(rows) else fitting


def _is_2009(rows: list[list[str]]) -> bool:
    wide = [cells for cells in rows if len(cells) >= _WIDTH_2009]
    return len(wide) > len(rows) / 2 and _are_heads(wide, 8, 9)


def _detect(text: TextInput) -> bool:
    if not (rows := _rows(text)) or any("global.columns" in line for line in text.head):
        return False
    if _is_2009(rows):
        return True
    if max(map(len, rows)) > len(CONLLU) or not _are_heads(rows, _HEAD):
        return False
    if sum(cell.isdigit() for cells in rows for cell in cells[_PHEAD:][:1]) > len(rows) / 2:
        return True  # DEPS is never a bare number.
    if any(line.startswith("#") for line in text.head):
        return False
    if all(len(cells) == _PHEAD for cells in rows):
        return any(BLANK in cells or cells[_HEAD] == "0" for cells in rows)
    roots = {cells[_DEPREL] for cells in rows if cells[_HEAD] == "0"} - {BLANK}
    is_bare = all(cells[_PHEAD:] == [BLANK, BLANK] for cells in rows)
    has_upos = sum(cells[3] in (*UPOS, BLANK) for cells in rows) > len(rows) / 2
    return is_bare and bool(roots) and "root" not in roots and not has_upos


def _read(text: TextInput) -> Iterator[Sentence]:
    return TableReader(text.warnings).read(_converted(text, _is_2009(_rows(text))), _HEADER)


def _converted(text: TextInput, is_2009: bool) -> Iterator[Row]:
    """Rows of CoNLL-U."""
    name, least = ("CoNLL 2009", _WIDTH_2009) if is_2009 else ("CoNLL-X", _PHEAD)
    text.warnings.add(f"Read the input as {name}.")
    for line, content in enumerate(text.lines(), 1):
        if is_blank(content) or is_comment([content]):
            yield line, [content.strip().strip("\x1a")]
            continue
        if len(cells := _cells(content)) < least or (not is_2009 and len(cells) > len(CONLLU)):
            cause = f"{counted(len(cells), 'field')} where {name} has {max(least, len(CONLLU))}."
            raise InputError(cause, "Separate them with tabs, and write _ for none.", line=line)
        if is_2009:
            pairs = list(zip(cells[2:_WIDTH_2009:2], cells[3:_WIDTH_2009:2], strict=True))
            lemma, tag, feats, head, deprel = (gold if gold != BLANK else p for gold, p in pairs)
            row = [*cells[:2], lemma, tag, BLANK, feats, head, deprel, BLANK, _roles(cells[13:])]
            is_lost = any(BLANK != gold != predicted != BLANK for gold, predicted in pairs)
        else:
            row = [*cells[:_PHEAD], BLANK, BLANK]
            is_lost = cells[_PHEAD:] not in ([], [BLANK, BLANK], cells[_HEAD:_PHEAD])
        if is_lost:
            what = "predicted values beside gold ones" if is_2009 else "PHEAD and PDEPREL"
            text.warnings.count(f"Left out {what}", "word", line)
        if row[_HEAD] == "0" and row[_DEPREL] != BLANK:
            row[_DEPREL] = "root"
        yield line, row


def _roles(cells: list[str]) -> str:
    """A predicate's sense, and the word's role for each predicate, as items of MISC."""
    keys = ["Pred", *(f"APred{number}" for number in range(1, len(cells)))]
    items = zip(keys, cells, strict=False)
    return "|".join(misc_item(key, value) for key, value in items if value != BLANK)


FORMAT = InputFormat("CoNLL-X or CoNLL 2009", _read, _detect)
