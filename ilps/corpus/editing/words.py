"""Splitting, merging, respelling, adding and dropping words."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import count, takewhile

from ilps.corpus.cells import NO_SPACE, Cells, cell_of, items_of, with_item
from ilps.corpus.columns import COLUMNS
from ilps.corpus.editing.numbering import inside_token, renumber
from ilps.corpus.sentence import Row, Sentence

_SPACING = ("SpaceAfter=", "SpacesAfter=")


def retokenize(
    sentence: Sentence, forms: Cells, at: int | None = None, multiword: bool = False
) -> Sentence:
    """The sentence with these words. New ones have blank cells, which are to be guessed.

    `at` may name the word that is split, or the first that is merged. A split word stays one
    written token if its parts do not spell it, or with `multiword`.
    """
    if list(sentence.forms) == list(forms):
        return sentence
    editor = _WordEditor(sentence, multiword)
    for start, end, new in reversed(_differences(list(sentence.forms), list(forms), at)):
        editor.replace(start, end, new)
    return with_renewed_text(sentence.with_rows(editor.rows()), sentence)


def with_renewed_text(sentence: Sentence, old: Sentence) -> Sentence:
    """If the words now spell another text than those of `old`, the first is kept as `text_orig`."""
    if (text := sentence.surface()) != old.surface():
        if sentence.comment("text_orig") is None:
            sentence.set_comment("text_orig", old.text)
        sentence.set_comment("text", text)
    return sentence


def _differences(
    old: list[str], new: list[str], at: int | None
) -> list[tuple[int, int, list[str]]]:
    """Spans of the old words, and what takes their place."""
    same, touched = _common_start(old, new), 0
    if at is not None and at <= min(same + 1, len(old), len(new)):
        same, touched = at - 1, 1
    tail = _common_start(old[same + touched :][::-1], new[same + touched :][::-1])
    old, new = old[same : len(old) - tail], new[same : len(new) - tail]
    if min(len(old), len(new)) == 1:
        return [(same, same + len(old), new)]
    # In a long stretch, very common words are no anchors: matching by them takes cubic time.
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [(same + i, same + j, new[k:m]) for kind, i, j, k, m in steps if kind != "equal"]


def _common_start(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


class _WordEditor:
    """Changes words from the last to the first. They keep their old IDs until all is done."""

    def __init__(self, sentence: Sentence, multiword: bool) -> None:
        self._multiword, self._new_ids = multiword, map("new{}".format, count())
        self._words = [row for row in sentence.rows() if row.is_word]
        self._aliases: dict[str, str] = {}
        # At each old word's place: the words that stand there now, and the rows above them.
        self._places = [[word] for word in self._words] + [[]]
        self._above: dict[int, list[Row]] = {}
        self._tokens: dict[int, Row] = {}
        for above, row in sentence.extras:
            if row.is_token:
                self._tokens |= dict.fromkeys(range(above, row.span[1]), Row(row))
            else:
                self._above.setdefault(above, []).append(Row(row))

    def replace(self, start: int, end: int, forms: list[str]) -> None:
        if end - start == len(forms):
            for word, form in zip(self._words[start:end], forms, strict=True):
                word["FORM"] = form
        elif start == end:
            added = [Row(ID=next(self._new_ids), FORM=form) for form in forms]
            self._above.setdefault(start, []).extend(added)
        elif not forms:
            for at in range(start, end):
                if at in self._tokens:
                    raise inside_token(self._tokens[at])
                self._places[at] = []
        else:
            if end - start > 1:
                self._merge(start, end)
            if len(forms) > 1:
                self._split(start, forms)
            self._words[start]["FORM"] = forms[0]

    def _merge(self, start: int, end: int) -> None:
        words, token = self._words[start:end], self._tokens.get(start)
        for at in range(start + 1, end):
            if (other := self._tokens.get(at)) is not token:
                raise inside_token(token or other or words[0])
            self._places[at] = []
        spacing = [_take_spacing(word) for word in words][-1]
        ids = {word["ID"] for word in words}
        top = next((word for word in words if word["HEAD"] not in ids), words[0])
        cells = {name: [word[name] for word in words] for name in COLUMNS}
        if token and token.span == (start + 1, end):
            cells["MISC"].append(token["MISC"])
            for at in range(start, end):
                del self._tokens[at]
        cells["MISC"] += spacing
        words[0].update(
            {name: c.merge(cells[name]) if c.merge else top[name] for name, c in COLUMNS.items()}
        )
        words[0].origins = top.origins
        self._aliases |= dict.fromkeys(ids, words[0]["ID"])

    def _split(self, at: int, forms: list[str]) -> None:
        word = self._words[at]
        whole, spacing = word["FORM"], _take_spacing(word)
        self._places[at][:1] = parts = [word, *(Row(ID=next(self._new_ids)) for _ in forms[1:])]
        for name, column in COLUMNS.items():
            for part, cell in zip(parts, column.split(word[name], forms), strict=True):
                part[name] = cell
        if at in self._tokens:
            return
        if self._multiword or whole not in ("".join(forms), " ".join(forms)):
            self._tokens[at] = Row(ID=f"{at + 1}-{at + 1}", FORM=whole, MISC=cell_of(spacing))
            return
        for part in parts[:-1] if whole == "".join(forms) else ():
            part["MISC"] = with_item(part["MISC"], NO_SPACE)
        parts[-1]["MISC"] = cell_of([*items_of(parts[-1]["MISC"]), *spacing])

    def rows(self) -> Sequence[Row]:
        rows: list[Row] = []
        for at, words in enumerate(self._places):
            rows += self._above.get(at, ())
            if (token := self._tokens.get(at)) and token is not self._tokens.get(at - 1):
                held = [word for place in self._places[at : token.span[1]] for word in place]
                token["ID"] = f"{held[0]['ID']}-{held[-1]['ID']}"
                rows.append(token)
            rows += words
        renumber(rows, self._aliases)
        return rows


def _take_spacing(word: Row) -> list[str]:
    items = items_of(word["MISC"])
    word["MISC"] = cell_of(item for item in items if not item.startswith(_SPACING))
    return [item for item in items if item.startswith(_SPACING)]
