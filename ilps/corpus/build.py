"""Making valid sentences of rows, and of words that came in another format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ilps.corpus.cells import NO_SPACE, Cells, cell_of, misc_item, with_item
from ilps.corpus.characters import nfc
from ilps.corpus.columns import CONLLU
from ilps.corpus.feats import FEATURE, sorted_feats
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import MAIN_COLUMNS, Row, Sentence, bad_sentence, join_comments, word_ids
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError

SKIPPED = "# skipped = "


def build(columns: Mapping[str, Cells], lines: list[int] | None = None) -> Sentence:
    """A sentence of the named columns. The others are blank, and IDs count from 1."""
    count = len(columns["FORM"])
    cells = [BLANK] * (count * len(CONLLU))
    for name, values in {"ID": word_ids(count), **columns}.items():
        cells[CONLLU.index(name) :: len(CONLLU)] = values
    sentence = from_cells(cells, CONLLU, lines)
    sentence.line = lines[0] if lines else None
    return sentence


def with_comments(
    sentence: Sentence, sent_id: str | None, comments: Iterable[str] = ()
) -> Sentence:
    """Give the sentence its comments, with `sent_id` and `text` unless they are among them."""
    # A header of CoNLL-U Plus would misdescribe the ten columns that follow.
    sentence.comments = join_comments(line for line in comments if "global.columns" not in line)
    if sent_id is not None and sentence.sent_id is None:
        sentence.comments += f"# sent_id = {'_'.join(sent_id.split())}\n"
    if sentence.comment("text") is None:
        sentence.comments += f"# text = {sentence.surface()}\n"
    return sentence


def comment(key: str, value: str) -> str:
    """The comment `# key = value`, under a key that has no other meaning in CoNLL-U."""
    key = "_".join(key.replace("=", " ").split()) or "note"
    if re.match(r"(text|newdoc|newpar|confidence)$|sent_id|parallel_id|global\.", key):
        key = f"orig_{key}"
    return nfc(f"# {key} = {' '.join(value.split())}")


def record_spacing(sentence: Sentence, text: str) -> list[str]:
    """Record in MISC where `text` has no spaces. If the words do not spell it, give a comment."""
    misc, end = list(sentence.column("MISC")), 0
    for index, form in enumerate(sentence.forms):
        if not text.startswith(form, end):
            end = -1
            break
        end += len(form)
        if text.startswith(" ", end):
            end += 1
        elif end < len(text):
            misc[index] = with_item(misc[index], NO_SPACE)
    if end < len(text) or sentence.extras:
        return [f"# text_orig = {text}"] if text not in ("", sentence.surface()) else []
    sentence.other_columns = {**sentence.other_columns, "MISC": misc}
    return []


def overlong_sentence(text: str, limit: int, line: int | None) -> Sentence:
    """The bad sentence for a line of too many words, whose cells would take too much memory."""
    count = sum(1 for _ in re.finditer(r"\S+", text))
    return bad_sentence(too_many_words(count, limit, line), as_comments([text]))


def with_closing_comments(last: Sentence, comments: Sequence[str], warnings: Warnings) -> Sentence:
    """Put the comments that end a file above its last sentence: CoNLL-U allows none below it."""
    if comments:
        warnings.count(
            "Moved closing comments above the last sentence", "line", None, len(comments)
        )
        last.word_lines = [last.word_line(index) or 0 for index in range(len(last))]
        last.comments += join_comments(comments)
        prefix = SKIPPED * last.raw.startswith(SKIPPED)
        last.raw += "".join(f"\n{prefix}{comment}" for comment in comments)
    return last


def as_comments(lines: Iterable[str]) -> str:
    """A bad sentence of another format, in the only shape that CoNLL-U output can carry."""
    return "\n".join(SKIPPED + part for line in lines for part in line.split("\n"))


def word_cells(word: dict[str, str], warnings: Warnings, line: int | None) -> list[str]:
    """A word's ten cells, from values that a person or a script filled in freely."""
    for name, value in word.items():
        if not value.isalnum() and re.search(r"^\s|\s\s|\s$", value):
            word[name] = " ".join(value.split())
            warnings.count("Removed extra spaces", "cell", line)
    cells = {name: word.get(name) or BLANK for name in CONLLU}
    if cells["FEATS"] != BLANK:
        features = [feature.strip() for feature in cells["FEATS"].split("|")]
        names = {feature.partition("=")[0] for feature in features}
        if len(names) == len(features) and all(FEATURE.fullmatch(f) for f in features):
            cells["FEATS"] = sorted_feats(cell_of(features))
        else:
            warnings.count("Moved features that are not Name=Value pairs to MISC", "word", line)
            cells["MISC"] = with_item(cells["MISC"], misc_item("Features", cells["FEATS"]))
            cells["FEATS"] = BLANK
    if len(cells["XPOS"].split()) > 1:
        warnings.count("Wrote spaces in XPOS as _", "word", line)
        cells["XPOS"] = "_".join(cells["XPOS"].split())
    return list(cells.values())


_OTHER = re.compile(r"(\d{1,18})([-.])(\d{1,18})", re.ASCII)
# 04-May, May-04, 4. Mai, 4/5/2024, 04.05.2024, 2024-05-04, or days since 1900.
_DATE = r"\d+[-./ ]+[^\W\d]{3,}.*|[^\W\d]{3,}\.?[-/ ]\d+|\d+/\d+|\d+([-./])\d+\1\d+.*|[345]\d{4}"


def from_cells(
    cells: list[str], columns: tuple[str, ...] = CONLLU, row_lines: list[int] | None = None
) -> Sentence:
    """Make a sentence of rows that follow each other in `cells`, and check their IDs."""
    width = len(columns)
    extras = []
    if "ID" in columns and (ids := cells[columns.index("ID") :: width]) != word_ids(len(ids)):
        rows = _check_ids(ids, row_lines)
        extras = [
            (row - count, Row(zip(columns, cells[row * width : (row + 1) * width], strict=True)))
            for count, row in enumerate(rows)
        ]
        words = sorted({*range(len(ids))} - {*rows})
        cells = list(chain.from_iterable(cells[row * width : (row + 1) * width] for row in words))
        row_lines = row_lines and [row_lines[row] for row in words]
    named = {name: cells[at::width] for at, name in enumerate(columns) if name != "ID"}
    forms, tags, feats, heads, deprels = [
        named.pop(name, []) or [BLANK] * (len(cells) // width) for name in MAIN_COLUMNS
    ]
    return Sentence(
        forms, tags, feats, heads, deprels,
        other_columns=named, extras=extras, columns=columns, word_lines=row_lines,
    )  # fmt: skip


def _check_ids(ids: list[str], lines: Sequence[int] | None) -> list[int]:
    """Check the numbering, and give the rows of multiword tokens and empty nodes."""
    rows: list[int] = []
    count, covered, words = 0, 0, sum(map(str.isdigit, ids))
    for row, cell in enumerate(ids):
        line, other = lines[row] if lines else None, _OTHER.fullmatch(cell)
        if cell == str(count + 1):
            count += 1
            continue
        if not other:
            raise _wrong_id(cell, count, line)
        first, last = int(other[1]), int(other[3])
        if other[2] == "." and first != count:
            cause = f"the empty node {cell} follows word {count}."
            raise InputError(cause, f"Number it {count}.1.", line=line)
        if other[2] == "-" and not covered < first == count + 1 < last <= words:
            raise InputError(
                f"the range {cell} does not match the words below it.",
                "Put a multiword token right above its two or more words, overlapping no other.",
                line=line,
            )
        covered = last if other[2] == "-" else covered
        rows.append(row)
    if not words:
        raise InputError("the sentence has no words.", line=lines[0] if lines else None)
    return rows


def _wrong_id(cell: str, count: int, line: int | None) -> InputError:
    if re.fullmatch(_DATE, cell[:100]):
        cause = f"ID {quoted(cell)}: a spreadsheet turned a range such as 4-5 into a date."
        remedy = "Type the range again, and format the ID column as text."
    elif cell.isdigit():
        cause = f"ID {cell[:20]} {f'follows {count}' if count else 'starts the sentence'}."
        remedy = "Number the words of each sentence 1, 2, 3, with no gap."
    else:
        cause = f"{quoted(cell)} is not an ID."
        remedy = "Start a row with 4, 4-5 (a range) or 4.1 (an empty node), and a comment with #."
    return InputError(cause, remedy, line=line)
