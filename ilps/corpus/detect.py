"""Tell the format from the first lines, and refuse to guess where they allow two readings."""

import re
from collections import Counter
from collections.abc import Sequence

from ilps.corpus.header import HEADER_REMEDY, find_header, is_comment
from ilps.corpus.inventory import BLANK, UPOS
from ilps.corpus.layouts import table_delimiter
from ilps.corpus.notes import quoted
from ilps.corpus.options import FORMAT_OPTION, TAG_MAP_OPTION
from ilps.corpus.rows import sample_rows
from ilps.corpus.splitting import is_unspaced
from ilps.corpus.tagged import split_pair
from ilps.corpus.tags import Tagset, unknown_tags
from ilps.corpus.treebank import HEADER
from ilps.errors import InputError

_ID = r'\s*"?\d+(?:[-.]\d+)?"?'
# A row of CoNLL-U, even a broken one: an ID and many fields, with tabs or with a blank field.
_ROW = _ID + r"(?:(?:\t[^\t]*){6}|(?=.*\s_(?:\s|$))(?:\s+\S+){4})"
_MARKUP = r'\s*(<\?xml|<!DOCTYPE|<html|\[?\s*\{\s*"[^"]*"\s*:|\[\s*\[\s*")'


def detect(head: Sequence[str], tagset: Tagset) -> str:
    """One of `FORMATS`. Plain text is the answer only when nothing hints at a structure."""
    numbered = [
        (number, line[:2000])
        for number, line in enumerate(head, 1)
        if line.strip() and not is_comment([line.rstrip("\t")])
    ][:200]
    data = [line for _, line in numbered]
    if not data or any(re.match(HEADER, line) for line in head):
        return "conllu"
    if any(re.match(_ROW, line) for line in data):
        return "table" if find_header(sample_rows(head, "\t")) else "conllu"
    first = numbered[0][0]
    if re.match(_MARKUP, "".join(data[:3])):
        raise InputError(
            "this looks like JSON or XML. Export it as CoNLL-U, a table or text, or send JSON "
            "sentences to the service as application/json.",
            line=first,
        )
    if re.match(_ID + r"\s", data[0]) and any(re.match(r"#\s*(sent_id|text)\s*=", x) for x in head):
        return "conllu"
    if table_delimiter(head, tagset):
        return "table"
    return (
        _tagged(data, tagset, first)
        or _tabbed(data, first)
        or _short_lines(data, tagset, first)
        or _plain(head, data, first)
    )


def _tagged(data: list[str], tagset: Tagset, line: int) -> str | None:
    tokens = [token for text in data for token in text.split()]
    tags = [tag for token in tokens if (tag := split_pair(token, tagset)[1]) != BLANK]
    known = sum(map(tagset.knows, tags))
    if known >= len(tokens) / 3 and (known > len(tags) / 2 or len(tags) > len(tokens) / 2):
        return "vertical" if len(tokens) == len(data) > 2 else "slash"
    if known and (own := [tag for tag in tags if tag in UPOS]):
        raise _ambiguous(
            f"a few words have tags, such as {quoted(own[0])}, and most have none",
            '"slash" for word/TAG text, or "text" for plain text',
            line,
        )
    wordlike = [tag for tag in tags if not tag.strip(".,").isdigit()]
    if len(wordlike) > len(tokens) / 2 and not any("://" in token for token in tokens):
        raise _ambiguous(
            "it is plain text with slashes, or word/TAG text with "
            + unknown_tags(Counter(tag for tag in tags if not tagset.knows(tag))).rstrip("."),
            '"text" if it is plain text',
            line,
        )
    if sum(bool(re.fullmatch(r".+[_|\\][A-Z$.,]+", token)) for token in tokens) > len(tokens) / 2:
        raise _ambiguous(
            f"tokens such as {quoted(tokens[0])} seem to have tags. Write them as word/TAG, and "
            f"map tags that are not UPOS with {TAG_MAP_OPTION}",
            '"text" if it is plain text',
            line,
        )
    return None


def _tabbed(data: list[str], line: int) -> str | None:
    rows = [re.split(r"\t+", text.strip()) for text in data]
    split = [cells for cells in rows if len(cells) > 1]
    if len(split) < len(rows) / 3:
        return None
    if sum(len(cells) == 2 and not cells[0].isdigit() for cells in split) > len(split) / 2 and (
        sum(len(cells[0].split()) < 3 for cells in split) > len(split) / 2
    ):
        return "vertical"
    if sum(cells[0].isdigit() and len(cells) > 3 for cells in split) > len(split) / 2:
        return "conllu"
    raise _no_header(line)


def _short_lines(data: list[str], tagset: Tagset, line: int) -> str | None:
    rows = [text.split() for text in data]
    pairs = [cells[1] for cells in rows if len(cells) == 2]
    if sum(tagset.knows(tag) and (tag.isupper() or len(rows) > 2) for tag in pairs) > len(rows) / 2:
        return "vertical"
    if len(rows) > 2 and sum(any(word in UPOS for word in cells) for cells in rows) > len(rows) / 2:
        raise _no_header(line)
    if len(pairs) == len(rows) > 3 and len(set(pairs)) <= 0.8 * len(pairs):
        raise _ambiguous(
            "each line is a word and a tag that is not UPOS, or two words of plain text",
            f'"vertical" together with {TAG_MAP_OPTION}, or "text"',
            line,
        )
    return None


def _plain(head: Sequence[str], data: list[str], line: int) -> str:
    # In a script without spaces, a line with none may be a whole sentence.
    prose = [text for text in data[:9] if len(text) > 12 or text.rstrip()[-1] in "。！？"]
    if sum(map(is_unspaced, prose)) > len(data[:9]) / 3 and "," not in data[0]:
        return "text"
    for delimiter in ",;|":
        rows = [cells for _, cells in sample_rows(head, delimiter) if "".join(cells).strip()]
        # In prose a space follows the comma, and lines differ in how many commas they have.
        widths = Counter(
            len(cells)
            for cells in rows
            if len(cells) > 1 and not any(cell.startswith(" ") for cell in cells)
        )
        verse = all(text.rstrip().endswith(delimiter) and " " in text for text in data[:-1])
        if max(widths.values(), default=0) > max(1, 0.6 * len(rows)) and not verse:
            raise _no_header(line)
    single = sum(len(text.split()) == 1 for text in data)
    return "vertical" if single > max(1, 0.8 * len(data)) else "text"


def _no_header(line: int) -> InputError:
    return _ambiguous(
        "it looks like a table, but no header says which column holds the words. "
        + HEADER_REMEDY.rstrip("."),
        '"text" if it is plain text',
        line,
    )


def _ambiguous(cause: str, choices: str, line: int) -> InputError:
    return InputError(
        f"the format is ambiguous: {cause}. Name the format with {FORMAT_OPTION}: {choices}.",
        line=line,
    )
