"""Splitting, merging, respelling, adding and dropping words."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import reduce
from itertools import accumulate, count, pairwise, takewhile

from ilps.corpus.cells import (
    GIVEN,
    GUESSED,
    NO_SPACE,
    Cells,
    cell_of,
    items_of,
    misc_value,
    with_item,
)
from ilps.corpus.columns import COLUMNS, optional
from ilps.corpus.editing.numbering import inside_token, renumber, token_of
from ilps.corpus.inventory import BLANK
from ilps.corpus.morphemes import WORD_LABEL, clitic_words, divide, share_feats
from ilps.corpus.sentence import OWN_LABELS, Row, Sentence, is_punctuation
from ilps.errors import InputError

_SPACING = ("SpaceAfter=", "SpacesAfter=")
# What holds for a whole written word goes on its multiword token.
_OF_TOKEN = (f"{WORD_LABEL}=", "WordGloss", "Translit=")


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


def host_of(sentence: Sentence, at: int, forms: Cells) -> int:
    """Which of these parts of the word at the index `at` would keep its tag and arcs."""
    form, misc, label = (sentence.column(name)[at] for name in ("FORM", "MISC", "XPOS"))
    return divide(form, misc, label, forms).host


def add_word(sentence: Sentence, word: int, form: str) -> Sentence:
    """The sentence with a new word of this number. Inside a multiword token, it joins that."""
    if not 1 <= word <= len(sentence) + 1:
        remedy = f"Give a number from 1 to {len(sentence) + 1}."
        raise InputError(f"A new word cannot be word {word}.", remedy, field="word")
    editor = _WordEditor(sentence, multiword=False)
    editor.replace(word - 1, word - 1, [form])
    rows = editor.rows()
    if not token_of(rows, word):
        _space_added(*_tokens_around(rows, word), has_spaces=" " in sentence.surface())
    return with_renewed_text(sentence.with_rows(rows), sentence)


def remove_word(sentence: Sentence, word: int) -> Sentence:
    """The sentence without a word, its dependents' arcs, or a token that is left with one word."""
    if len(sentence) == 1:
        raise InputError("This is the sentence's only word.", "Remove the sentence instead.")
    rows = sentence.rows()
    removed = next(row for row in rows if row["ID"] == str(word))
    if token := token_of(rows, word):
        first, last = token.span
        kept = [number for number in range(first, last + 1) if number != word]
        token["ID"] = f"{kept[0]}-{kept[-1]}"
        if not kept[1:]:
            receiver = next(row for row in rows if row["ID"] == str(kept[0]))
            receiver["MISC"] = reduce(with_item, _pop_items(token, _SPACING), receiver["MISC"])
            rows.remove(token)
    else:
        _space_removed(*_tokens_around(rows, word))
    rows.remove(removed)
    renumber(rows)
    return with_renewed_text(sentence.with_rows(rows), sentence)


def _tokens_around(rows: Sequence[Row], word: int) -> tuple[Row, Row, Row]:
    """The written tokens before it, at it and after it. Beyond the sentence they are blank rows."""
    words = {row["ID"]: row for row in rows}
    before, own, after = (
        token_of(rows, number) or words.get(str(number), Row(FORM="x"))
        for number in range(word - 1, word + 2)
    )
    return before, own, after


def _is_unspaced(token: Row) -> bool:
    return NO_SPACE in items_of(token["MISC"])


def _set_spacing(token: Row, is_unspaced: bool) -> None:
    if is_unspaced != _is_unspaced(token):
        _pop_items(token, _SPACING)
        token["MISC"] = with_item(token["MISC"], NO_SPACE * is_unspaced)


def _space_added(before: Row, new: Row, after: Row, *, has_spaces: bool) -> None:
    """Set the spaces around a new token. Punctuation attaches to the word before it."""
    was_unspaced = _is_unspaced(before)
    opens = is_punctuation(before["FORM"]) and not is_punctuation(after["FORM"])
    _set_spacing(new, was_unspaced and not (opens and has_spaces))
    if is_punctuation(new["FORM"]):
        _set_spacing(before, True)
    elif has_spaces and is_punctuation(after["FORM"]):
        _set_spacing(before, False)


def _space_removed(before: Row, removed: Row, after: Row) -> None:
    """Leave no space for a token that touched both sides, or a word that punctuation touched."""
    touched = [_is_unspaced(before), _is_unspaced(removed)]
    marks = (is_punctuation(each["FORM"]) for each in (before, after))
    had_mark = any(map(bool.__and__, touched, marks)) and not is_punctuation(removed["FORM"])
    _set_spacing(before, all(touched) or had_mark)


def split_clitics(sentence: Sentence) -> Sentence:
    """The sentence with a multiword token for each word that has a boundary of =."""
    words = enumerate(zip(sentence.forms, sentence.column("MISC"), strict=True))
    split = {at: parts for at, word in words if (parts := clitic_words(*word))[1:]}
    if not split:
        return sentence
    editor = _WordEditor(sentence, multiword=True)
    for at in reversed(split):
        editor.replace(at, at + 1, split[at])
    lines = [sentence.word_line(at) or 0 for at in range(len(sentence)) for _ in split.get(at, " ")]
    new = sentence.with_rows(editor.rows())
    return replace(new, line=sentence.line, word_lines=lines, known_origins={}, tokenlist=None)


def with_renewed_text(sentence: Sentence, old: Sentence) -> Sentence:
    """Renew `# text` if the words no longer spell that of `old`, which is kept as `text_orig`."""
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
    return [
        (same + i + start, same + i + end, forms)
        for kind, i, j, k, m in steps
        if kind != "equal"
        for start, end, forms in _separate_changes(old[i:j], new[k:m])
    ]


def _separate_changes(old: list[str], new: list[str]) -> list[tuple[int, int, list[str]]]:
    """A stretch of changed words as separate changes, where each was split or merged alone."""
    if "".join(old) != "".join(new):
        return [(0, len(old), new)]
    ends = {end: at for at, end in enumerate(accumulate(map(len, new), initial=0))}
    own = enumerate(accumulate(map(len, old), initial=0))
    shared = [(at, ends[end]) for at, end in own if end in ends]
    return [(i, j, new[k:m]) for (i, k), (j, m) in pairwise(shared)]


def _common_start(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


class _WordEditor:
    """Changes words from the last to the first. They keep their old IDs until all is done."""

    def __init__(self, sentence: Sentence, multiword: bool) -> None:
        self._multiword, self._new_ids = multiword, map("new{}".format, count())
        self._words = [row for row in sentence.rows() if row.is_word]
        self._own_labels = OWN_LABELS in sentence.comments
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
            else:
                self._words[start]["FORM"] = forms[0]

    def _merge(self, start: int, end: int) -> None:
        words, token = self._words[start:end], self._tokens.get(start)
        for at in range(start + 1, end):
            if (other := self._tokens.get(at)) is not token:
                raise inside_token(token or other or words[0])
            self._places[at] = []
        whole = [_pop_items(word, _SPACING) for word in words][-1]
        ids = {word["ID"] for word in words}
        top = next((word for word in words if word["HEAD"] not in ids), words[0])
        cells = {name: [word[name] for word in words] for name in COLUMNS}
        origins = dict(top.origins)
        for name in (column.name for column in optional()):
            # Guesses are not joined, since they would then pass for a person's.
            known = [word for word in words if not word.origins[name].is_guess]
            cells[name] = [word[name] for word in known]
            origins[name] = known[0].origins[name] if known else GUESSED
        if token and token.span == (start + 1, end):
            whole += items_of(token["MISC"])
            for at in range(start, end):
                del self._tokens[at]
        merged = words[0]
        merged.update(
            {name: c.merge(cells[name]) if c.merge else top[name] for name, c in COLUMNS.items()}
        )
        merged["MISC"], merged.origins = reduce(with_item, whole, merged["MISC"]), origins
        if label := misc_value(cell_of(_pop_items(merged, _OF_TOKEN[:1])), WORD_LABEL):
            merged["XPOS"] = label
        self._aliases |= dict.fromkeys(ids, words[0]["ID"])

    def _split(self, at: int, forms: list[str]) -> None:
        word = self._words[at]
        whole, label, spacing = word["FORM"], word["XPOS"], _pop_items(word, _SPACING)
        misc, labels, host = division = divide(whole, word["MISC"], label, forms)
        feats = share_feats(word["FEATS"], division)
        parts = [word if n == host else Row(ID=next(self._new_ids)) for n in range(len(forms))]
        self._places[at][:1] = parts
        for n, part in enumerate(parts):
            part.update(FORM=forms[n], MISC=misc[n], FEATS=feats[n])
            if feats[n] != BLANK:
                part.origins["FEATS"] = word.origins["FEATS"]
            part["XPOS"] = labels[n] if labels else part["XPOS"]
        is_divided = misc.count(BLANK) < len(misc) - 1 or word["XPOS"] != label
        if word.origins["UPOS"].is_guess and is_divided:
            word["UPOS"] = BLANK  # it was guessed from the glosses or the label of all parts
        if self._own_labels and word["XPOS"] != label and word.origins["UPOS"] == GIVEN:
            # The tag was mapped from the label, and so goes to the part that has that.
            receiver = next((part for part in parts if part["XPOS"] == label), word)
            word["UPOS"], receiver["UPOS"] = BLANK, word["UPOS"]
            word.origins["UPOS"], receiver.origins["UPOS"] = GUESSED, GIVEN
        if at in self._tokens:
            return
        if self._multiword or whole not in ("".join(forms), " ".join(forms)):
            items = [*_pop_items(word, _OF_TOKEN), *spacing]
            self._tokens[at] = Row(ID=f"{at + 1}-{at + 1}", FORM=whole, MISC=cell_of(items))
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


def _pop_items(word: Row, starts: tuple[str, ...]) -> list[str]:
    """Remove and give the items of its MISC that have one of these starts."""
    items = items_of(word["MISC"])
    word["MISC"] = cell_of(item for item in items if not item.startswith(starts))
    return [item for item in items if item.startswith(starts)]
