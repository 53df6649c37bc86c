"""Splitting and merging words and sentences, with all that their rows and comments hold."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile

from ilps.corpus.build import misc_item
from ilps.corpus.graphs import arcs_of, deps_cell
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import NO_SPACE, OWN_LABELS, misc_value, with_item
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.projects.sentence import TREE_CELLS, ProjectSentence, Row, split_comment

_SPACING = ("SpaceAfter=", "SpacesAfter=")
_MORPHEME_KEYS = ("MSeg", "Gloss")
# Comments that hold only for the start of a sentence.
_OPENING = r"sent_id|parallel_id|newdoc|newpar|global\."


def respell(
    sentence: ProjectSentence, forms: Sequence[str], at: int | None = None, multiword: bool = False
) -> None:
    """Give the sentence these words, by splitting, merging, changing, adding and dropping its own.

    `at` may name the word that is split, or the first that is merged. A split word stays one
    written token if its parts do not spell it, or with `multiword`.
    """
    old = [word.form for word in sentence.words]
    if old == list(forms):
        return
    before = sentence.to_sentence().surface()
    for start, end, new in reversed(_differences(old, list(forms), at)):
        if end - start == len(new):
            for word, form in zip(sentence.words[start:end], new, strict=True):
                word.form = form
        elif start == end:
            _insert(sentence, start, new)
        elif not new:
            _drop(sentence, start, end)
        else:
            if end - start > 1:
                _merge_words(sentence, start, end, new[0] if len(new) == 1 else None)
            if len(new) > 1:
                _split_word(sentence, start, new, multiword)
    if (after := sentence.to_sentence().surface()) != before:
        if sentence.comment("text_orig") is None:
            sentence.set_comment("text_orig", sentence.comment("text") or before)
        sentence.set_comment("text", after)


def _differences(
    old: list[str], new: list[str], at: int | None
) -> list[tuple[int, int, list[str]]]:
    """Spans of the old words, and what takes their place."""
    same, touched = _shared(old, new), 0
    if at is not None and at <= min(same + 1, len(old), len(new)):
        same, touched = at - 1, 1
    tail = _shared(old[same + touched :][::-1], new[same + touched :][::-1])
    old, new = old[same : len(old) - tail], new[same : len(new) - tail]
    if min(len(old), len(new)) == 1:
        return [(same, same + len(old), new)]
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(same + i, same + j, new[k:m]) for kind, i, j, k, m in steps if kind != "equal"]


def _shared(old: list[str], new: list[str]) -> int:
    """The length of their common start."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _split_word(sentence: ProjectSentence, index: int, forms: list[str], multiword: bool) -> None:
    """The first part keeps the word's cells, but for the glosses of the other parts."""
    word, token = sentence.words[index], sentence.token_of(index + 1)
    parts = [word, *_new_words(forms[1:])]
    spacing, at = _take_spacing(word), sentence.rows.index(word)
    _share_morphemes(parts, forms)
    sentence.rows[at : at + 1] = parts
    if token:
        if token.span[1] == index + 1:
            token.id = f"{token.span[0]}-{parts[-1].id}"
    elif multiword or word.form not in ("".join(forms), " ".join(forms)):
        sentence.rows.insert(at, Row(f"{word.id}-{parts[-1].id}", word.form, misc=_cell(spacing)))
    else:
        for part in parts[:-1] if word.form == "".join(forms) else ():
            part.misc = with_item(part.misc, NO_SPACE)
        parts[-1].misc = _cell([*_items(parts[-1].misc), *spacing])
    word.form = forms[0]
    _renumber(sentence)


def _share_morphemes(parts: list[Row], forms: list[str]) -> None:
    """Where a word is cut between morphemes, each part takes its own and their glosses."""
    morphemes, glosses = (
        re.split(r"([-=~])", misc_value(parts[0].misc, key)) for key in _MORPHEME_KEYS
    )
    ends = list(accumulate(map(len, morphemes[::2])))
    cuts = list(accumulate(map(len, forms)))
    if len(morphemes) != len(glosses) or cuts[-1] != ends[-1] or not set(cuts) <= set(ends):
        return
    bounds = [0, *(2 * ends.index(cut) + 2 for cut in cuts)]
    for part, (start, end) in zip(parts, pairwise(bounds), strict=True):
        for key, pieces in zip(_MORPHEME_KEYS, (morphemes, glosses), strict=True):
            part.misc = with_item(part.misc, misc_item(key, "".join(pieces[start : end - 1])))


def _merge_words(sentence: ProjectSentence, start: int, end: int, form: str | None) -> None:
    words, token = sentence.words[start:end], sentence.token_of(start + 1)
    for number in range(start + 2, end + 1):
        if (other := sentence.token_of(number)) is not token:
            raise _inside_token(token or other or words[0])
    spacing = [_take_spacing(word) for word in words][-1]
    merged, ids = words[0], {word.id for word in words}
    top = next((word for word in words if word.head not in ids), merged)
    for name in (*TREE_CELLS, "deps", "guessed", "confidence"):
        setattr(merged, name, getattr(top, name))
    merged.form = form or "".join(word.form for word in words)
    merged.lemma = _joined((word.lemma for word in words), "+")
    merged.xpos = _joined((word.xpos for word in words), "+")
    merged.feats = _merged_feats(word.feats for word in words)
    cells = [word.misc for word in words]
    if token and token.span == (start + 1, end):
        sentence.rows.remove(token)
        cells.append(token.misc)
    merged.misc = _merged_misc([*cells, *spacing])
    sentence.rows = [row for row in sentence.rows if row is merged or row.id not in ids]
    _renumber(sentence, dict.fromkeys(ids, merged.id))


def _merged_feats(cells: Iterable[str]) -> str:
    values = _by_key(cells)
    distinct = {name: set(",".join(listed).split(",")) for name, listed in values.items()}
    features = (f"{name}={','.join(sorted(own, key=str.lower))}" for name, own in distinct.items())
    return _cell(sorted((feature.removesuffix("=") for feature in features), key=str.lower))


def _merged_misc(cells: Iterable[str]) -> str:
    return _cell(
        f"{key}={'-'.join(values) if key in _MORPHEME_KEYS else '+'.join(dict.fromkeys(values))}"
        if any(values)
        else key
        for key, values in _by_key(cells).items()
    )


def _by_key(cells: Iterable[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key, _, value in (item.partition("=") for cell in cells for item in _items(cell)):
        values.setdefault(key, []).append(value)
    return values


def _insert(sentence: ProjectSentence, index: int, forms: list[str]) -> None:
    at = _row_before(sentence, index + 1) if index < len(sentence.words) else len(sentence.rows)
    sentence.rows[at:at] = _new_words(forms)
    _renumber(sentence)


def _drop(sentence: ProjectSentence, start: int, end: int) -> None:
    for number in range(start + 1, end + 1):
        if token := sentence.token_of(number):
            raise _inside_token(token)
    ids = {word.id for word in sentence.words[start:end]}
    sentence.rows = [row for row in sentence.rows if row.id not in ids]
    _renumber(sentence)


def split_sentence(sentence: ProjectSentence, word: int, sent_id: str) -> list[ProjectSentence]:
    """Two drafts, of which the second starts at `word`. The first keeps the comments."""
    if not 1 < word <= len(sentence.words):
        cause = f"The sentence cannot be split before word {word}."
        raise InputError(cause, "Choose one of its words, after the first.", field="word")
    if (token := sentence.token_of(word)) and token.span[0] < word:
        raise _inside_token(token)
    rows, at = deepcopy(sentence.rows), _row_before(sentence, word)
    inherited = [line for line in sentence.comments if re.match(f"{OWN_LABELS}|# gloss_lang", line)]
    parts = [
        ProjectSentence(list(sentence.comments), rows[:at], edits=sentence.edits),
        ProjectSentence([f"# sent_id = {sent_id}", *inherited], rows[at:]),
    ]
    for part in parts:
        _renumber(part)
        part.set_comment("text", part.to_sentence().surface())
    return parts


def merge_sentences(first: ProjectSentence, second: ProjectSentence) -> ProjectSentence:
    """One draft. Comments of one key, such as translations, are joined."""
    first, second = deepcopy(first), deepcopy(second)
    merged = ProjectSentence(first.comments, first.rows, edits=first.edits + second.edits)
    _renumber(second, offset=len(first.words))
    # Of two roots, one that a person chose outranks a guess.
    roots = [word for word in first.words + second.words if word.head == "0"]
    for root in sorted(roots, key=lambda word: "head" in word.guessed)[1:]:
        root.clear("head", "deprel")
    # Empty nodes that end the one and start the other must not share a number.
    shift = sum(row.id.startswith(f"{len(first.words)}.") for row in first.rows)
    _renumber(second, offset=len(first.words), nodes=shift)
    merged.rows += second.rows
    for line in second.comments:
        key, value = split_comment(line)
        if re.match(_OPENING, key):
            merged.comments.append(f"# merged_{line[1:].lstrip()}")
        elif line not in first.comments and value and (own := merged.comment(key)):
            merged.set_comment(key, f"{own} {value}")
        elif line not in first.comments:
            merged.comments.append(line)
    merged.set_comment("text", merged.to_sentence().surface())
    return merged


def complete_graph(sentence: ProjectSentence, sources: Iterable[ProjectSentence]) -> None:
    """Attach what an edit of `sources` has cut off from their enhanced graph, if they had one."""
    if all(row.deps == BLANK for source in sources for row in source.rows):
        return
    nodes = [row for row in sentence.rows if not row.is_token]
    root = next((word for word in sentence.words if word.head == "0"), sentence.words[0])
    reached = {"0"}
    while loose := [node for node in nodes if node.id not in reached]:
        if below := {n.id for n in loose if any(h in reached for h, _ in arcs_of(n.deps))}:
            reached |= below
            continue
        arcs = [(n, (n.head, n.deprel) if n.is_word else (root.id, "dep")) for n in loose]
        # An empty node first, since the words that are cut off may hang from it.
        usable = sorted((a for a in arcs if a[1][0] in reached), key=lambda a: a[0].is_word)
        node, arc = usable[0] if usable else (loose[0], ("0", "root"))
        node.deps = deps_cell([*arcs_of(node.deps), arc])


def _renumber(
    sentence: ProjectSentence, aliases: Mapping[str, str] = {}, *, offset: int = 0, nodes: int = 0
) -> None:
    """Number the rows in order. Arcs follow their heads, and are cleared where those are gone."""
    ids, count = {"0": "0"}, offset
    for row in sentence.rows:
        if not row.is_token:
            count, nodes = (count + 1, 0) if row.is_word else (count, nodes + 1)
            ids[row.id] = f"{count}.{nodes}" if nodes else str(count)
    ids |= {old: ids[new] for old, new in aliases.items()}
    for row in sentence.rows:
        row.id = "-".join(ids[end] for end in row.id.split("-"))
        if row.is_word and ids.get(row.head, row.id) != row.id:
            row.head = ids[row.head]
        elif row.is_word and row.head != BLANK:
            row.clear("head", "deprel")
        arcs = ((ids.get(head, row.id), label) for head, label in arcs_of(row.deps))
        row.deps = deps_cell(arc for arc in arcs if arc[0] != row.id)


def _new_words(forms: list[str]) -> list[Row]:
    """With IDs that no other row has, until they are numbered."""
    return [Row(f"new{at}", form, guessed=frozenset(TREE_CELLS)) for at, form in enumerate(forms)]


def _row_before(sentence: ProjectSentence, number: int) -> int:
    """Where a word's row is, or that of the multiword token which it opens."""
    return next(at for at, row in enumerate(sentence.rows) if row.id.split("-")[0] == str(number))


def _take_spacing(word: Row) -> list[str]:
    items = _items(word.misc)
    word.misc = _cell(item for item in items if not item.startswith(_SPACING))
    return [item for item in items if item.startswith(_SPACING)]


def _inside_token(token: Row) -> InputError:
    cause = f"That would cut through the multiword token {quoted(token.form)}."
    return InputError(cause, "Merge its words first.", field="words")


def _items(cell: str) -> list[str]:
    return [] if cell == BLANK else cell.split("|")


def _cell(items: Iterable[str]) -> str:
    return "|".join(items) or BLANK


def _joined(cells: Iterable[str], between: str) -> str:
    return between.join(cell for cell in cells if cell != BLANK) or BLANK
