"""Make valid CoNLL-U sentences of words that came in another format."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ilps.corpus.ids import from_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import Notes
from ilps.corpus.sentence import COLUMNS, Sentence, with_item, word_ids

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


def with_closing_comments(last: Sentence, comments: Sequence[str], notes: Notes) -> Sentence:
    """CoNLL-U has no place for comments below the last sentence, so they join those above it."""
    if comments:
        notes.count("Moved closing comments above the last sentence", "line", None, len(comments))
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


def tidy(word: dict[str, str], notes: Notes, line: int | None) -> list[str]:
    """A word's ten cells, from values that a person or a script filled in freely."""
    for name, value in word.items():
        if not value.isalnum() and re.search(r"^\s|\s\s|\s$", value):
            word[name] = " ".join(value.split())
            notes.count("Removed extra spaces", "cell", line)
    cells = {name: word.get(name) or BLANK for name in COLUMNS}
    if cells["FEATS"] != BLANK:
        features = [feature.strip() for feature in cells["FEATS"].split("|")]
        names = {feature.partition("=")[0] for feature in features}
        if len(names) == len(features) and all(re.fullmatch(_FEATURE, f) for f in features):
            cells["FEATS"] = "|".join(sorted(map(_sorted_values, features), key=str.lower))
        else:
            notes.count("Moved features that are not Name=Value pairs to MISC", "word", line)
            cells["MISC"] = with_item(cells["MISC"], misc_item("Features", cells["FEATS"]))
            cells["FEATS"] = BLANK
    if len(cells["XPOS"].split()) > 1:
        notes.count("Wrote spaces in XPOS as _", "word", line)
        cells["XPOS"] = "_".join(cells["XPOS"].split())
    return list(cells.values())


def _sorted_values(feature: str) -> str:
    name, _, values = feature.partition("=")
    return f"{name}={','.join(sorted(dict.fromkeys(values.split(',')), key=str.lower))}"
