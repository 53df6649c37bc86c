"""Making valid sentences of rows, and of words that came in another format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import COLUMNS, MAIN_COLUMNS, Sentence, bad_sentence, with_item, word_ids
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError

_FEATURE = r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*"


def build(columns: Mapping[str, Sequence[str]], lines: list[int] | None = None) -> Sentence:
    """A sentence of the named columns. The others are blank, and IDs count from 1."""
    count = len(columns["FORM"])
    cells = [BLANK] * (count * len(COLUMNS))
    for name, values in {"ID": word_ids(count), **columns}.items():
        cells[COLUMNS.index(name) :: len(COLUMNS)] = values
    first = lines[0] if lines else None
    sentence = from_cells(cells, COLUMNS, lines)
    sentence.line = first
    return sentence


def label(sentence: Sentence, sent_id: str | None, comments: Iterable[str] = ()) -> Sentence:
    """Give the sentence its comments, with `sent_id` and `text` unless they are among them."""
    # A header of CoNLL-U Plus would misdescribe the ten columns that follow.
    sentence.comments = "".join(f"{line}\n" for line in comments if "global.columns" not in line)
    if sent_id is not None and sentence.sent_id is None:
        sentence.comments += f"# sent_id = {'_'.join(sent_id.split())}\n"
    if sentence.comment("text") is None:
        sentence.comments += f"# text = {sentence.surface()}\n"
    return sentence


def too_many_words(count: int, limit: int, line: int | None = None) -> InputError:
    cause = f"the sentence has {count:,} words, and the limit is {limit:,}."
    remedy = "Check that the ends of sentences are marked, or raise the limit with $max_words."
    return InputError(cause, remedy, line=line)


def overlong(text: str, limit: int, line: int | None) -> Sentence:
    """A line of too many words, refused before its cells take many times its memory."""
    count = sum(1 for _ in re.finditer(r"\S+", text))
    return bad_sentence(too_many_words(count, limit, line), as_comments([text]))


def with_closing_comments(last: Sentence, comments: Sequence[str], warnings: Warnings) -> Sentence:
    """CoNLL-U has no place for comments below the last sentence, so they join those above it."""
    if comments:
        warnings.count(
            "Moved closing comments above the last sentence", "line", None, len(comments)
        )
        last.word_lines = [last.word_line(index) or 0 for index in range(len(last))]
        last.comments += "".join(f"{comment}\n" for comment in comments)
        last.raw += "".join(f"\n{comment}" for comment in comments)
    return last


def as_comments(lines: Iterable[str]) -> str:
    """A bad sentence of another format, in the only shape that CoNLL-U output can carry."""
    return "\n".join(f"# skipped = {part}" for line in lines for part in line.split("\n"))


def misc_item(key: str, value: str) -> str:
    """`Key=value`, with what MISC cannot hold escaped as UD's `SpacesAfter` escapes it."""
    escaped = value.replace("|", r"\p").replace("\t", r"\t").replace("\n", r"\n")
    escaped = re.sub(r"(?<=\s)\s", r"\\s", escaped.replace("\r", r"\r"))
    return f"{re.sub(r'[ =|]+', '_', ' '.join(key.split()))}={escaped}"


def tidy(word: dict[str, str], warnings: Warnings, line: int | None) -> list[str]:
    """A word's ten cells, from values that a person or a script filled in freely."""
    for name, value in word.items():
        if not value.isalnum() and re.search(r"^\s|\s\s|\s$", value):
            word[name] = " ".join(value.split())
            warnings.count("Removed extra spaces", "cell", line)
    cells = {name: word.get(name) or BLANK for name in COLUMNS}
    if cells["FEATS"] != BLANK:
        features = [feature.strip() for feature in cells["FEATS"].split("|")]
        names = {feature.partition("=")[0] for feature in features}
        if len(names) == len(features) and all(re.fullmatch(_FEATURE, f) for f in features):
            cells["FEATS"] = "|".join(sorted(map(_sorted_values, features), key=str.lower))
        else:
            warnings.count("Moved features that are not Name=Value pairs to MISC", "word", line)
            cells["MISC"] = with_item(cells["MISC"], misc_item("Features", cells["FEATS"]))
            cells["FEATS"] = BLANK
    if len(cells["XPOS"].split()) > 1:
        warnings.count("Wrote spaces in XPOS as _", "word", line)
        cells["XPOS"] = "_".join(cells["XPOS"].split())
    return list(cells.values())


def _sorted_values(feature: str) -> str:
    name, _, values = feature.partition("=")
    return f"{name}={','.join(sorted(dict.fromkeys(values.split(',')), key=str.lower))}"


_OTHER = re.compile(r"(\d{1,18})([-.])(\d{1,18})", re.ASCII)
# 04-May, May-04, 4. Mai, 4/5/2024, 04.05.2024, 2024-05-04, or days since 1900.
_DATE = r"\d+[-./ ]+[^\W\d]{3,}.*|[^\W\d]{3,}\.?[-/ ]\d+|\d+/\d+|\d+([-./])\d+\1\d+.*|[345]\d{4}"


def from_cells(
    cells: list[str], columns: tuple[str, ...] = COLUMNS, row_lines: list[int] | None = None
) -> Sentence:
    """Make a sentence of rows that follow each other in `cells`, and check their IDs."""
    width = len(columns)
    extras = []
    if "ID" in columns and (ids := cells[columns.index("ID") :: width]) != word_ids(len(ids)):
        rows = _check_ids(ids, row_lines)
        extras = [(row - n, cells[row * width : (row + 1) * width]) for n, row in enumerate(rows)]
        for row in reversed(rows):
            del cells[row * width : (row + 1) * width]
            if row_lines:
                del row_lines[row]
    forms, tags, feats, heads, deprels = [
        cells[columns.index(name) :: width] if name in columns else [BLANK] * (len(cells) // width)
        for name in MAIN_COLUMNS
    ]
    return Sentence(
        forms, tags, feats, heads, deprels, None, None, "", cells, extras, columns, row_lines
    )


def _check_ids(ids: list[str], lines: Sequence[int] | None) -> list[int]:
    """The rows that are not words."""
    is_word = list(map(str.isdigit, ids))
    words = list(compress(ids, is_word))
    if words != word_ids(len(words)):
        raise _out_of_order(ids, lines)
    rows: list[int] = []
    row, covered = -1, 0
    for _ in range(len(ids) - len(words)):
        row = is_word.index(False, row + 1)
        above = row - len(rows)
        rows.append(row)
        line = lines[row] if lines else None
        covered = _check_other_id(ids[row], above, len(words), covered, line)
    if not words:
        raise InputError("the sentence has no words.", line=lines[0] if lines else None)
    return rows


def _check_other_id(cell: str, above: int, words: int, covered: int, line: int | None) -> int:
    """Check a row below `above` of the `words`. Gives the last word that a range has `covered`."""
    if not (found := _OTHER.fullmatch(cell)):
        raise _not_an_id(cell, line)
    first, last = int(found[1]), int(found[3])
    if found[2] == ".":
        if first != above:
            raise InputError(
                f"the empty node {cell} follows word {above}.", f"Number it {above}.1.", line=line
            )
        return covered
    if first != above + 1 or first <= covered or not first < last <= words:
        raise InputError(
            f"the range {cell} does not match the words below it.",
            "A multiword token stands right above its two or more words, and overlaps no other.",
            line=line,
        )
    return last


def _out_of_order(ids: list[str], lines: Sequence[int] | None) -> InputError:
    row = count = 0
    while ids[row] == str(count + 1) or _OTHER.fullmatch(ids[row]):
        count += ids[row].isdigit()
        row += 1
    cell, line = ids[row], lines[row] if lines else None
    if not cell.isdigit() or re.fullmatch(_DATE, cell):
        return _not_an_id(cell, line)
    place = f"follows {count}" if count else "starts the sentence"
    remedy = "Number the words of each sentence 1, 2, 3, with no gap."
    return InputError(f"ID {cell[:20]} {place}.", remedy, line=line)


def _not_an_id(cell: str, line: int | None) -> InputError:
    if re.fullmatch(_DATE, cell):
        return InputError(
            f"the ID {quoted(cell)} is a date: a spreadsheet turned a range such as 4-5 into a "
            "date.",
            "Type the range again, and format the ID column as text.",
            line=line,
        )
    return InputError(
        f"{quoted(cell)} is not an ID.",
        "A row starts with a number such as 4, a range such as 4-5 or an empty node such as "
        "4.1, and a comment starts with #.",
        line=line,
    )
