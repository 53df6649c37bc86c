"""What makes a sentence from another format valid CoNLL-U, at the validator's level 2."""

import re
from collections.abc import Iterator

from ilps.corpus.annotation import has_graph
from ilps.corpus.cells import NO_SPACE, Cells, cell_of, items_of, misc_item, with_item
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, CONLLU
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Row, Sentence, join_comments
from ilps.corpus.warnings import Warnings

_GRAPH = r"\d[\d.]*:[a-z]\S*"
_REMEMBERED_IDS = 100_000
# UD allows each of these keys once, and in this spelling.
_KEYS = {
    key.lower(): key
    for key in ("SpaceAfter", "Lang", "Translit", "LTranslit", "Gloss", "LId", "LDeriv", "Ref")
}
_NO = ("no", "n", "false", "0", "none")


class Conformer:
    """Makes each sentence of one input valid CoNLL-U, with a `sent_id` that is unique."""

    def __init__(self, warnings: Warnings) -> None:
        self.warnings, self.count = warnings, 0
        self.ids: set[str] = set()
        self.has_graphs: bool | None = None  # as the first sentence shows

    def __call__(self, sentence: Sentence) -> Sentence:
        self.count += 1
        if sentence.problem is not None:
            return sentence
        cells = {name: sentence.column(name) for name in COLUMNS}
        sentence.extras = [(above, Row(row)) for above, row in sentence.extras]
        if self.has_graphs is None:
            self.has_graphs = all(re.fullmatch(_GRAPH, deps) for deps in cells["DEPS"])
        if not self.has_graphs and (has_graph(sentence) or sentence.empty_nodes):
            self._move_graph(sentence, cells)
        cells["MISC"] = misc = list(map(_misc, cells["MISC"]))
        for _, row in sentence.extras:
            _mend_extra(row, misc)
        # Only in delexicalized text, which has tags and no forms, is _ a missing word.
        if BLANK in sentence.forms and not set(sentence.forms) == {BLANK} != set(sentence.tags):
            pairs = zip(sentence.forms, sentence.tags, strict=True)
            cells["UPOS"] = ["SYM" if form == tag == BLANK else tag for form, tag in pairs]
        sentence = sentence.with_columns(self._composed(cells, sentence))
        sentence.comments = join_comments(self._comments(sentence))
        return sentence

    def _move_graph(self, sentence: Sentence, cells: dict[str, Cells]) -> None:
        """Move DEPS and empty nodes aside, since a file must have DEPS for all words or none."""
        what = "Moved DEPS to MISC and empty nodes to comments, since not all words have DEPS"
        self.warnings.count(what, "sentence", sentence.line)
        pairs = zip(cells["MISC"], cells["DEPS"], strict=True)
        cells["MISC"] = [with_original(misc, "DEPS", deps) for misc, deps in pairs]
        cells["DEPS"] = [BLANK] * len(sentence)
        nodes = (map(row.__getitem__, CONLLU) for _, row in sentence.extras if not row.is_token)
        sentence.comments += join_comments(f"# empty_node = {' '.join(node)}" for node in nodes)
        sentence.extras = [(above, row) for above, row in sentence.extras if row.is_token]

    def _composed(self, cells: dict[str, Cells], sentence: Sentence) -> dict[str, Cells]:
        rows = [row for _, row in sentence.extras]
        text = "\t".join(map("\t".join, [*cells.values(), *(row.values() for row in rows)]))
        if nfc(text) == text:
            return cells
        self.warnings.count("Composed letters and their accents (NFC)", "sentence", sentence.line)
        for row in rows:
            row.update({name: nfc(cell) for name, cell in row.items()})
        return {name: list(map(nfc, column)) for name, column in cells.items()}

    def _comments(self, sentence: Sentence) -> Iterator[str]:
        """One `sent_id`, one `text` that the words spell, and `orig_` before any further one."""
        text, seen = sentence.surface(), set()
        for line in nfc(sentence.comments).split("\n")[:-1]:
            found = re.match(r"#\s*+(sent_id|text(?=\s*+=)|newdoc\b|newpar\b|parallel_id)", line)
            key, (name, _, value) = found and found[1], line[1:].partition("=")
            if not key:
                yield line
            elif key in seen or key == "parallel_id" or (key == "sent_id" != name.strip()):
                yield f"# orig_{line[1:].strip()}"
            else:
                seen.add(key)
                if key == "sent_id":
                    yield f"# sent_id = {self._unique(value, sentence.line)}"
                elif key == "text":
                    yield f"# text = {text}"
                    if value.split() != text.split():
                        yield f"# text_orig = {value.strip()}"
                else:
                    yield line
        if "sent_id" not in seen:
            yield f"# sent_id = {self._unique('', sentence.line)}"
        if "text" not in seen:
            yield f"# text = {text}"

    def _unique(self, name: str, line: int | None) -> str:
        sent_id = "_".join(name.split()) or str(self.count)
        # The validator reads a slash as the start of a language code, and allows only one.
        sent_id = sent_id.replace("/", "-") if sent_id.count("/") > 1 else sent_id
        if sent_id in self.ids:
            self.warnings.count("Read a sentence label that recurs as a new one", "sentence", line)
        while sent_id in self.ids:
            sent_id += f"-{self.count}"
        if len(self.ids) >= _REMEMBERED_IDS:
            self.ids.clear()
        self.ids.add(sent_id)
        return sent_id


def _misc(cell: str) -> str:
    if cell in (BLANK, NO_SPACE):
        return cell
    items, seen = [], set()
    for item in cell.split("|"):
        key, equals, value = (part.strip() for part in item.partition("="))
        if key.lower().replace("_", "") in ("spaceafter", "nospaceafter"):
            is_no = (value.lower() in _NO) != key.lower().startswith("no")
            key, equals, value = ("SpaceAfter", "=", "No") if is_no else ("", "", "")
        key = _KEYS.get(key.lower(), key)
        if key in seen:
            key = "" if key == "SpaceAfter" else f"Other{key}"
        elif key.lower() in _KEYS:
            seen.add(key)
        elif value and not key:
            key = "Note"
        if key:
            items.append(key + equals + value)
    return cell_of(items)


def _mend_extra(row: Row, words_misc: list[str]) -> None:
    """Leave a multiword token only FORM and MISC, and move its words' SpaceAfter to it."""
    row["MISC"] = _misc(row["MISC"])
    if not row.is_token:
        return
    for name in CONLLU[2:-1]:
        if (name, row[name]) != ("FEATS", "Typo=Yes"):
            row["MISC"], row[name] = with_original(row["MISC"], name, row[name]), BLANK
    first, last = row.span
    for word in range(first - 1, last):
        if NO_SPACE in (items := items_of(words_misc[word])):
            words_misc[word] = cell_of(item for item in items if item != NO_SPACE)
            if word == last - 1:
                row["MISC"] = with_item(row["MISC"], NO_SPACE)


def with_original(misc: str, column: str, cell: str) -> str:
    """MISC with a cell that cannot stay in its column, as in `OrigHead=3`."""
    return misc if cell == BLANK else with_item(misc, misc_item(f"Orig{column.title()}", cell))
