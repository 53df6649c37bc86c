"""A word a line, in sentences that `<s>` bounds or a tag ends: CWB's and TreeTagger's files."""

import html
import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from ilps.corpus.build import comment
from ilps.corpus.cells import NO_SPACE
from ilps.corpus.sentence import Sentence
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.tables.cells import (
    Header,
    Row,
    cell_at,
    find_header,
    is_blank,
    is_comment,
    sample_rows,
)
from ilps.reading.tables.rows import END_TAGS, TableReader
from ilps.reading.tagsets.mapping import split_pair

_STRUCTURE = re.compile(r"\s*+<(?:(/?)([A-Za-z][\w:.-]*+)((?:\s[^<>]*+|/)?)|[?!][^<>]*+)>\s*")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]++)=(?:"([^"]*+)"|'([^']*+)')""")
_SENTENCES = ("s", "sentence", "sent")
_UNITS = (*_SENTENCES, "p", "paragraph", "text", "doc", "corpus")
_NO_LEMMA = ("<unknown>", "@card@", "@ord@")
_ENTITY = r"&(?:amp|lt|gt|quot|apos);"


def _is_bounded(text: TextInput) -> bool:
    found = (_STRUCTURE.fullmatch(line) for line in text.head if "<" in line)
    return any(each and (each[2] or "").lower() in _SENTENCES for each in found)


def _cells(line: str, text: TextInput) -> list[str]:
    if "\t" in line.strip():
        return [cell.strip() for cell in line.strip().split("\t")]
    parts = line.split(None, 3)
    parts = [*split_pair(parts[0], text.tagset)] if len(parts) == 1 else parts
    is_tagged = len(parts) in (2, 3) and (text.tagset.knows(parts[1]) or parts[1] in END_TAGS)
    return parts if is_tagged else [line.strip()]


def _sample(text: TextInput) -> list[list[str]]:
    lines = (line[:2000] for line in text.head if not _STRUCTURE.fullmatch(line))
    words = filterfalse(is_blank, lines)
    return [_cells(line, text) for line in islice(words, 200)]


def detect(text: TextInput) -> bool:
    if not (rows := _sample(text)):
        return False
    if _is_bounded(text):
        words = sum(not re.search(r"\s|</?\w+>.|.</\w", cells[0]) for cells in rows)
        return words > 0.8 * len(rows)
    is_tagged = all(len(cells) > 1 and '"' not in cells[1] for cells in rows)
    has_end = any(cells[1] in END_TAGS and not cells[0].isalnum() for cells in rows if cells[1:])
    return is_tagged and has_end and not find_header(sample_rows(text.head, "\t"))


def _roles(rows: list[list[str]], text: TextInput) -> dict[str, int]:
    """The lemma starts like the word. The tags are known, or else are the first other column."""
    rows = [cells for cells in rows if len(cells) > 1]

    def most(holds: list[bool]) -> bool:
        return sum(holds) > len(rows) / 2

    width = min(20, max(map(len, rows), default=1))
    columns = [[cell_at(cells, at) for cells in rows] for at in range(width)]
    free = [at for at in range(width) if not most([cell.isdigit() for cell in columns[at]])]
    form = free.pop(0) if free and len(free) > (free[0] > 0) else 0
    free = [at for at in free if at > form]
    known = [at for at in free if most([text.tagset.knows(cell) for cell in columns[at]])]
    lemmas = [
        at
        for at in free
        if at not in known[:1] and most([*map(_may_be_lemma, columns[at], columns[form])])
    ]
    tags = known or [at for at in free if at not in lemmas[:1]]
    found = {"FORM": [form], "UPOS": tags, "LEMMA": lemmas}
    return {role: choices[0] for role, choices in found.items() if choices}


def _may_be_lemma(lemma: str, form: str) -> bool:
    return lemma in _NO_LEMMA or (lemma[:1].lower() == form[:1].lower() and not lemma.isupper())


def read(text: TextInput) -> Iterator[Sentence]:
    roles = _roles(_sample(text), text)
    if len(roles) > 2:
        named = ", ".join(f"{column + 1} as {role}" for role, column in roles.items())
        text.warnings.add(f"Read the columns {named}.")
    # The first cell of each row is added, for what <g/> says.
    header = Header(0, [], {"MISC": 0} | {role: at + 1 for role, at in roles.items()})
    return TableReader(text.warnings, by_tag=not _is_bounded(text)).read(_rows(text, roles), header)


def _rows(text: TextInput, roles: dict[str, int]) -> Iterator[Row]:
    """Rows of words, with blank rows between sentences and the attributes as comments."""
    bounded, ended = _is_bounded(text), True
    held: list[Row] = []  # The last word, until it is known whether a space follows it.
    for line, content in enumerate(text.lines(), 1):
        if found := _STRUCTURE.fullmatch(content):
            if (name := (found[2] or "").lower()) in _UNITS:
                yield from [*held, *((line, [note]) for note in _notes(name, found[3]))]
                held, ended = [], True
            elif name == "g" and held:
                held[0][1][0] = NO_SPACE
            elif name and not found[1]:
                text.warnings.count("Left out further structure", "element", line)
        elif is_blank(content):
            ended |= not bounded
        elif ended and is_comment([content]) and "\t" not in content:
            yield from [*held, (line, [content])]
            held = []
        else:
            cells = _cells(content, text)
            if bounded:
                cells = [re.sub(_ENTITY, lambda code: html.unescape(code[0]), c) for c in cells]
            if cell_at(cells, roles.get("LEMMA")) in _NO_LEMMA:
                cells[roles["LEMMA"]] = ""
            yield from held
            if ended:
                yield line, []
            held, ended = [(line, ["", *cells])], False
    yield from held


def _notes(element: str, attributes: str) -> Iterator[str]:
    for key, double, single in _ATTRIBUTE.findall(attributes):
        value = " ".join(html.unescape(double or single).split())
        is_id = element in _SENTENCES and key == "id"
        yield f"# sent_id = {value}" if is_id else comment(f"{element}_{key}", value)


FORMAT = InputFormat("vertical text with <s>, or TreeTagger's", read, detect, markup=True)
