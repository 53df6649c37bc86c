"""Parallel text: a table with a sentence in each row, and its translation beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ilps.corpus.build import as_comments, comment, with_closing_comments, with_comments
from ilps.corpus.sentence import Sentence, bad_sentence, is_punctuation, join_comments
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.formats.cldf import column_role, meta_language
from ilps.reading.formats.text import PlainText
from ilps.reading.interlinear.phrases import translation_key
from ilps.reading.interlinear.tier_languages import CONTACT_LANGUAGES
from ilps.reading.interlinear.word_tables import column_language
from ilps.reading.objects.values import from_pairs
from ilps.reading.options import ReadOptions
from ilps.reading.tables.cells import (
    NEWDOC,
    Row,
    cell_at,
    filled_rows,
    find_header,
    is_comment,
    sample_rows,
    split_rows,
)
from ilps.reading.tagsets.mapping import Tagset, split_pair
from ilps.reading.tiers import check_named, is_filled, named_roles
from ilps.reading.tokenization.orthography import Orthography

_ANALYSIS = ("word", "morph", "gloss", "pos", "lemma")
_REMEDY = 'Name the columns Text and Translation, or with $tiers, as in "text=A,translation=B".'


class Columns(NamedTuple):
    """Each column's name and role. `line` is the header's, or 0. The text is perhaps word/TAG."""

    line: int
    names: list[str]
    roles: list[str]
    is_tagged: bool = False


def find_columns(rows: Sequence[Row], options: ReadOptions, *, tabbed: bool) -> Columns | None:
    """From a table's first rows. Only a workbook or a `tabbed` file may go without a header."""
    rows = filled_rows(rows)
    start = next((at for at, (_, cells) in enumerate(rows[:20]) if any(cells[1:])), None)
    if start is None:
        return None
    columns = _from_header(rows[start], rows[start + 1 :], options, tabbed)
    if columns is None and tabbed and _is_two_texts([cells for _, cells in rows]):
        columns = Columns(0, ["text", "translation"], ["text", "translation"])
    if columns is None:
        return None
    tagset, at = Tagset(options.tag_map), columns.roles.index("text")
    tokens = [token for _, cells in rows[start:] for token in cell_at(cells, at)[:500].split()]
    tags = [tag for token in tokens if (tag := split_pair(token, tagset)[1]) != "_"]
    return columns._replace(is_tagged=2 * sum(map(tagset.knows, tags)) > len(tokens))


def _from_header(
    header: Row, body: Sequence[Row], options: ReadOptions, tabbed: bool
) -> Columns | None:
    line, names = header[0], [cell.strip()[:100] for cell in header[1][:100]]
    if any(len(name.split()) > 4 or name.endswith((".", "?", "!")) for name in names):
        return None
    named = named_roles(options.tiers)
    roles = [named.get(name.casefold()) or column_role(name) for name in names]
    # Prose with commas may mention a language too.
    is_clear = {"text", "translation"} & {*roles} or not any(" " in name for name in names)
    is_split = tabbed or 2 * sum(len(cells) > 1 for _, cells in body) >= len(body)
    if not (is_clear and is_split) or {*_ANALYSIS} & {*roles}:
        return None
    for at, name in enumerate(names):
        # Its translations may begin below these rows.
        if not roles[at] and column_language(name) and not any(cell_at(c, at) for _, c in body):
            roles[at] = "translation"
    languages = {
        at: column_language(name)
        for at, name in enumerate(names)
        if roles[at] in ("", "text")
        and (name.casefold() in named or _is_running([cell_at(cells, at) for _, cells in body]))
    }

    def rank(at: int) -> tuple[bool, ...]:
        is_contact, is_named = languages[at] in CONTACT_LANGUAGES, names[at].casefold() in named
        return not is_named, is_contact, not roles[at], bool(languages[at]) == bool(roles[at])

    if not languages:
        return None
    first, *others = sorted(languages, key=rank)
    is_translated = "translation" in roles or any(languages[at] for at in others)
    if not is_translated or find_header([header]):
        return None
    if others and rank(first) == rank(others[0]):
        cause = f"{quoted(names[first])} and {quoted(names[others[0]])} could each be the text."
        raise InputError(f"the header is ambiguous: {cause}", _REMEDY, line=line)
    if named.keys() & {name.casefold() for name in names}:
        check_named(named, names, "column")
    roles = ["" if role == "text" else role for role in roles]
    for at, language in languages.items():
        roles[at] = "text" if at == first else "translation" if language else ""
    return Columns(line, names, roles)


def _is_running(cells: Sequence[str], share: float = 1 / 3) -> bool:
    """Whether the cells are sentences, and not single words, numbers or speakers' names."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    worded = [cell for cell in filled if any(map(str.isalpha, cell)) and cell[-1] != ":"]
    return sum(" " in cell or is_punctuation(cell[-1]) for cell in worded) > share * len(filled)


def _is_two_texts(rows: Sequence[list[str]]) -> bool:
    """Two columns of sentences of like length, under a first row that cannot be a header."""
    pairs = [cells[:2] for cells in rows if cell_at(cells, 0) and cell_at(cells, 1)]
    if 2 * len(pairs) <= len(rows) or any("".join(cells[2:]).strip() for cells in rows):
        return False
    texts, translations = zip(*pairs, strict=True)
    shorter, longer = sorted(len("".join(column)) for column in (texts, translations))
    return (
        all(_is_running(cells, 2 / 3) for cells in (texts, translations, pairs[0]))
        and longer < 3 * shorter
        and 2 * len(set(texts)) > len(texts)
    )


class ParallelReader:
    """Reads the tables of one input."""

    def __init__(self, options: ReadOptions, warnings: Warnings, orthography: Orthography) -> None:
        self.options, self.warnings, self.orthography = options, warnings, orthography
        self.tagset, self.title = Tagset(options.tag_map), ""

    def read(self, rows: Iterable[Row], columns: Columns) -> Iterator[Sentence]:
        if not columns.line:
            self.warnings.add(
                "The table has no header. Read column 1 as the text, and 2 as its translation.",
                "If that is wrong, add a header row, such as English and Text.",
            )
        plain = PlainText(self.options, self.warnings, self.orthography)
        comments: list[str] = []
        last = None  # Held back, in case the table ends with comments.
        for line, padded in rows:
            cells = [re.sub("[\n\u2029]", " ", cell).strip() for cell in padded]
            if not any(cells) or (columns.line and cells[:100] == columns.names):
                continue
            if is_comment(cells) or line < columns.line:
                comments.append(cells[0] if is_comment(cells) else comment("title", cells[0]))
                continue
            if last is not None:
                yield last
            last = self._sentence(plain, (line, cells), columns, comments)
            last.raw, comments = as_comments([*comments, "\t".join(cells)]), []
        if last is not None:
            yield with_closing_comments(last, comments, self.warnings)

    def _sentence(
        self, plain: PlainText, row: Row, columns: Columns, comments: list[str]
    ) -> Sentence:
        line, cells = row
        if any(cells[len(columns.names) :]):
            cause = f"the row has {len(cells)} cells, and the table {len(columns.names)} columns."
            remedy = "Put a cell that holds the separator in quotation marks."
            return bad_sentence(InputError(cause, remedy, line=line), "")
        values = dict(reversed([*zip(columns.roles, cells, strict=False)]))
        if (text := values.get("text", "")) and columns.is_tagged:
            sentence = from_pairs(text, self.options, self.tagset, self.warnings, line)
        elif found := [*plain.sentences([text], by_line=True, line=line)]:
            sentence = found[0]
        else:
            cause, remedy = "the row has no sentence.", "Fill it in or remove the row."
            return bad_sentence(InputError(cause, remedy, line=line), "")
        if sentence.problem:
            return sentence
        if (title := values.get("title") or self.title) != self.title:
            comments, self.title = [f"# {NEWDOC} = {title}", *comments], title
        notes: dict[str, str] = {}
        for name, role, cell in zip(columns.names, columns.roles, cells, strict=False):
            key = role if role == "speaker" else name
            if role == "translation":
                key = translation_key(
                    column_language(name) or meta_language(values.get("meta", ""))
                )
            if is_filled(cell) and not (role in ("text", "ref", "title") and cell == values[role]):
                notes[f"{key} {len(notes) + 1}" if key in notes else key] = cell
        # An empty sent_id is numbered when the sentence is made valid.
        with_comments(sentence, values.get("ref", "").replace("/", "-"), comments)
        sentence.comments += join_comments(comment(key, note) for key, note in notes.items())
        return sentence


def _table(text: TextInput) -> tuple[str, Columns] | None:
    for delimiter in text.separator or "\t;,|":
        rows = sample_rows(text.head[:200], delimiter)
        if columns := find_columns(rows, text.options, tabbed=delimiter == "\t"):
            return delimiter, columns
    return None


def _read(text: TextInput) -> Iterator[Sentence]:
    if not (table := _table(text)):
        cause = "no header says which columns hold the sentences and their translations."
        raise InputError(cause, _REMEDY, line=text.line)
    reader = ParallelReader(text.options, text.warnings, text.orthography)
    return reader.read(split_rows(text.lines(), table[0]), table[1])


FORMAT = InputFormat(
    "a table, a sentence and its translation a row", _read, lambda text: bool(_table(text))
)
