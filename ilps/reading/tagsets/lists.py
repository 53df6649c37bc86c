"""Read the lists that users supply: tag maps, gloss maps and word lists."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from ilps.corpus.inventory import BLANK, TAGS, UPOS
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError, unknown
from ilps.reading.options import DEFAULTS, ReadOptions
from ilps.reading.streams import Source, checking, lines, open_source
from ilps.reading.tables.cells import (
    Header,
    Row,
    cell_at,
    find_header,
    names_tags,
    sample_rows,
    split_rows,
    without_separator,
)
from ilps.reading.tables.workbook import sheets
from ilps.reading.tagsets.entry_tables import HEADINGS, ListedWord, is_own_table, unescaped
from ilps.reading.tagsets.gloss_maps import gloss_map_of, gloss_rows
from ilps.reading.tagsets.lift import is_lift, read_lift
from ilps.reading.tagsets.mapping import Tagset, unknown_tags

# A mapping, a workbook, or pieces of text.
_Content = Mapping[str, Sequence[str]] | bytes | list[str]

_DELIMITERS = "\t;,|=:/ "
_JSON = r'\s*+\{\s*+["}]'
_ONLY_UPOS = r"(?i)(ud|universal)[ _]?(u?pos)?[ _]?(tags?)?|upos[ _]?(tags?)?"
_UPOS_HEADING = r"(?i)(ud|universal)?[ _]?(u?pos|ud|to|target|new)?[ _]?(tag)?"


def read_tag_map(source: Source) -> dict[str, str]:
    """Pairs of a user's tag and its UPOS, or a JSON object. A string is never a path."""
    with _naming(source, "the tag map"):
        content = _content(source, DEFAULTS)
        listed = _listed_pairs(content) if isinstance(content, list) else None
        tag_map: dict[str, str] = {}
        for line, filled in _below_heading(listed or _rows(content, DEFAULTS, Tagset({}))):
            if len(filled) < 2:
                raise InputError('expected a tag and its UPOS, such as "n NOUN".', line=line)
            label, tag = filled[0], filled[1].upper()
            if tag not in TAGS:
                error = unknown("UPOS tag", filled[1], UPOS)
                raise InputError(error.cause, error.remedy, line=line)
            if tag_map.setdefault(label, tag) != tag:
                cause = f"{quoted(label)} is mapped to both {tag_map[label]} and {tag}."
                raise InputError(cause, "Keep one.", line=line)
        if not tag_map:
            raise InputError("it is empty.", 'Write one pair a line, such as "n NOUN".')
        return tag_map


def read_gloss_map(source: Source) -> dict[str, str]:
    """Pairs of an abbreviation and its FEATS, or a JSON object. A string is never a path."""
    with _naming(source, "the gloss map"):
        content = _content(source, DEFAULTS)
        if isinstance(content, list) and not re.match(_JSON, "".join(content[:1])):
            rows = gloss_rows(lines([without_separator("".join(content))[1]]))
        else:
            rows = _rows(content, DEFAULTS, Tagset({}))
        return gloss_map_of(rows)


# By the names of their options.
MAP_READERS = {"tag_map": read_tag_map, "gloss_map": read_gloss_map}


class MapFile(dict[str, str]):
    """The map of an option, which remembers its file."""

    def __init__(self, option: str, path: Path) -> None:
        super().__init__(MAP_READERS[option](path))
        self.path = path


def read_word_list(
    source: Source | Mapping[str, Sequence[str]],
    options: ReadOptions,
    warnings: Warnings,
    check: Callable[[], None] = lambda: None,
) -> dict[str, list[str]]:
    """Each word's UPOS tags, in the order given: from lines of words and tags, or from LIFT."""
    words: dict[str, list[str]] = {}
    for word in read_listed_words(source, options, warnings, check):
        if word.tags:
            words[word.form] = list(dict.fromkeys([*words.get(word.form, ()), *word.tags]))
    if not words:
        with _naming(source, "the word list"):
            raise _no_tagged_word()
    return words


def read_listed_words(
    source: Source | Mapping[str, Sequence[str]],
    options: ReadOptions,
    warnings: Warnings,
    check: Callable[[], None] = lambda: None,
) -> list[ListedWord]:
    """The same, row by row, and with any lemmas, FEATS and glosses that a table has."""
    tagset = Tagset(options.tag_map)
    words: list[ListedWord] = []
    unmapped: Counter[str] = Counter()
    first = None
    with _naming(source, "the word list"):
        content = _content(source, options)
        if isinstance(content, list) and is_lift("".join(content[:2])):
            found = read_lift(checking(content, check), tagset, warnings)
            return [ListedWord(form, tags) for form, tags in found.items()]
        rows = _rows(content, options, tagset, check)
        if (header := _header(rows, tagset)) and is_own_table(header.names):
            # Its ADJ is UPOS, even where the map says that a text's own label ADJ is a VERB.
            tagset = Tagset({k: v for k, v in (options.tag_map or {}).items() if k not in UPOS})
        for word in _entries(rows, header, warnings):
            check()
            labels = [tag for cell in word.tags if cell for tag in _tags(cell, tagset)]
            if not (word.form and (labels or word.lemma or word.feats)):
                warnings.count("Left out entries that lack a word or a tag", "line", word.line)
                continue
            unmapped.update(label for label in labels if tagset.upos(label) is None)
            first = first or (word.line if unmapped else None)
            tags = [tag for tag in map(tagset.upos, labels) if tag and tag != BLANK]
            if tags or word.lemma or word.feats:
                words.append(word._replace(tags=tags))
        if unmapped:
            raise unknown_tags(unmapped, options.tag_map).at(None, first)
        # The table of an empty lexicon has its headings alone.
        if not words and [tuple(cells) for _, cells in rows] != [HEADINGS]:
            raise _no_tagged_word()
    return words


def _no_tagged_word() -> InputError:
    return InputError("it has no tagged word.", 'Write one a line, such as "dog NOUN".')


@contextmanager
def _naming(source: object, kind: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(str(source) if isinstance(source, Path) else kind) from None


def _content(source: Source | Mapping[str, Sequence[str]], options: ReadOptions) -> _Content:
    content = source if isinstance(source, Mapping) else open_source(source, options, Warnings())
    return list(content) if isinstance(content, Iterator) else content


def _rows(
    content: _Content,
    options: ReadOptions,
    tagset: Tagset,
    check: Callable[[], None] = lambda: None,
) -> list[Row]:
    """The rows that are neither blank nor comments, with their cells trimmed."""
    if isinstance(content, Mapping):
        return _pairs(content)
    if isinstance(content, bytes):
        rows: Iterable[Row] = next(
            filter(None, (list(rows) for _, rows in sheets(content, options, check))), []
        )
    else:
        rows = _split(checking(content, check), tagset)
    trimmed = ((line, [cell.strip() for cell in cells]) for line, cells in rows)
    return [
        (line, cells)
        for line, cells in trimmed
        if any(cells) and not (cells[0].startswith("#") and not any(map(tagset.knows, cells[1:2])))
    ]


def _split(pieces: Iterator[str], tagset: Tagset) -> Iterable[Row]:
    declared, start = without_separator(next(pieces, ""))
    if re.match(_JSON, start):
        return _json_rows("".join([start, *pieces]))
    arrowless = (
        re.sub(r"(?<=\S) ?(->|=>|→) ?(?=\S)", "\t", line) if "\t" not in line else line
        for line in lines(chain([start], pieces))
    )
    text = list(islice(arrowless, 1000))

    def fit(delimiter: str) -> tuple[bool, int, int]:
        rows = [[*filter(None, cells)] for _, cells in sample_rows(text, delimiter)]
        split = [cells for cells in rows if len(cells) > 1]
        tagged = sum(
            any(tagset.knows(tag) for cell in cells[1:] for tag in _tags(cell, tagset))
            for cells in split
            # In "run NOUN,VERB" the comma parts the tags, and not the columns.
            if cells[0].partition(" ")[2] not in UPOS
        )
        # An export's headings outweigh its cells, in which glosses may look like tags.
        headings = ({cell.casefold() for cell in cells} & set(HEADINGS) for cells in split)
        return any(found > {"upos"} for found in headings), tagged, len(split)

    delimiter, whole = declared or max(_DELIMITERS, key=fit), chain(text, arrowless)
    if delimiter != " ":
        return split_rows(whole, delimiter)
    return ((number, _at_spaces(line, tagset)) for number, line in enumerate(whole, 1))


def _listed_pairs(pieces: list[str]) -> list[Row] | None:
    """The rows of a tag map that has several pairs on a line, as in `n NOUN, v VERB`."""
    numbered = [
        (number, _pairs_on(line))
        for number, line in enumerate(lines(pieces), 1)
        if line.strip() and not re.match(r"#\s+(?![A-Z]+\b)", line)
    ]
    if not all(pairs for _, pairs in numbered) or all(len(pairs) < 2 for _, pairs in numbered):
        return None
    return [(number, pair) for number, pairs in numbered for pair in pairs]


def _pairs_on(line: str) -> list[list[str]]:
    line = " ".join(re.sub(r"(?<=\S) ?(->|=>|→)", "=", line).split())
    parts = filter(None, re.split(r"(?<=[A-Za-z]) ?[,;] ?", line))
    found = [re.fullmatch(r"(.{1,100}?) ?[ =:/] ?([A-Za-z]+)", part) for part in parts]
    pairs = [list(pair.groups()) for pair in found if pair]
    cells = re.split(r"[ =:,;]+", line.rstrip(",;"))
    alternate = len(cells) % 2 == 0 and all(cell in UPOS for cell in cells[1::2])
    if alternate and len(pairs) != len(cells) // 2:
        return [cells[at : at + 2] for at in range(0, len(cells), 2)]
    return pairs if all(found) and any(tag.upper() in UPOS for _, tag in pairs) else []


def _at_spaces(line: str, tagset: Tagset) -> list[str]:
    """Split before the first tag, so that `New York PROPN` keeps its two parts together."""
    parts = line.split()
    is_tag = [all(map(tagset.knows, _tags(part, tagset))) for part in parts]
    end = len(parts) - 1
    while end > 1 and is_tag[end] and is_tag[end - 1] and parts[end - 1].isupper():
        end -= 1
    if len(parts) < 2 or (line.startswith("#") and len(parts) > 2):
        return [line]
    return [" ".join(parts[:end]), *parts[end:]]


def _json_rows(text: str) -> list[Row]:
    try:
        return _pairs(json.loads(text))
    except (ValueError, RecursionError):
        remedy = 'Write an object such as {"n": "NOUN"}.'
        raise InputError("the JSON is not valid.", remedy) from None


def _pairs(listed: Mapping[str, Any]) -> list[Row]:
    rows = [
        [key, *(tags if isinstance(tags, Iterable) and not isinstance(tags, str) else [tags])]
        for key, tags in listed.items()
    ]
    return [(0, [str(cell).strip() for cell in cells]) for cells in rows]


def _below_heading(rows: list[Row]) -> list[Row]:
    """The filled cells of the rows of pairs. A heading may put UPOS first."""
    rows = [(line, [cell for cell in cells if cell]) for line, cells in rows]
    for position, (_, cells) in enumerate(rows[:20]):
        first, second, below = cells[0] if cells else "", cell_at(cells, 1), rows[position + 1 :]
        if second.upper() in TAGS:
            break
        is_upos = [all(cell_at(row, at).upper() in TAGS for _, row in below) for at in (0, 1)]
        may_be_upos = is_upos == [True, False] and re.fullmatch(_UPOS_HEADING, first)
        if second and (may_be_upos or re.fullmatch(_ONLY_UPOS, first)):
            return [(line, row[1::-1]) for line, row in below]
        if second and re.fullmatch(_UPOS_HEADING, second):
            return below
    return rows


def _header(rows: list[Row], tagset: Tagset) -> Header | None:
    """A word list needs none, but one that it has must name the words and the tags."""
    if header := find_header(rows):
        if "UPOS" not in header.roles:
            cause = "the header names no column of tags."
            raise InputError(cause, "Name it POS.", line=header.line)
        return header
    for line, cells in takewhile(lambda row: not any(map(tagset.knows, row[1])), rows[:5]):
        if cells[1:] and any(map(names_tags, cells)):
            raise InputError("the header names no column of words.", "Name it Form.", line=line)
    return None


def _entries(rows: list[Row], header: Header | None, warnings: Warnings) -> Iterator[ListedWord]:
    """Their tags are still whole cells."""
    if header is None:
        for line, cells in rows:
            yield ListedWord(cells[0], cells[1:], line=line)
        return
    columns = [header.roles.get(role) for role in ("FORM", "UPOS", "LEMMA", "FEATS")]
    names, is_own = [name.casefold() for name in header.names], is_own_table(header.names)
    # A dictionary's glosses are not those of a text, so they count only in an exported lexicon.
    is_exported = set(HEADINGS) <= set(names)
    columns.append(names.index("gloss") if is_exported else None)
    if is_own and "gloss" in names and not is_exported:
        remedy = f"For entries by gloss, give the table all these headings: {', '.join(HEADINGS)}."
        warnings.add("The glosses were not read.", remedy)
    for line, cells in rows:
        if line > header.line and cells != header.names:
            found = (cell_at(cells, column) for column in columns)
            form, tags, lemma, feats, gloss = map(unescaped, found) if is_own else found
            if is_exported and any(cells[len(names) :]):
                cause = "the row has more cells than the header."
                raise InputError(cause, "Remove the last, or give its column a name.", line=line)
            yield ListedWord(form, [tags, *cells[len(names) :]], gloss, lemma, feats, line)


def _tags(cell: str, tagset: Tagset) -> list[str]:
    return [cell] if tagset.knows(cell) else re.findall(r"[^\s,;/|]+", cell) or [cell]
