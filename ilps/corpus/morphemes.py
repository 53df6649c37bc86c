"""A word's analysis in MISC: shared among its parts where it is split, and joined again."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from ilps.corpus.abbreviations import MEANINGS
from ilps.corpus.cells import Cells, cell_of, gloss_of, items_of, misc_item, misc_value
from ilps.corpus.derivations import derived_label
from ilps.corpus.inventory import BLANK

# The whole word's own label, kept while its parts have theirs.
WORD_LABEL = "WordPos"
# These record a boundary of = for when the words are merged again.
CLITIC_MARKS = _PROCLITIC, _ENCLITIC = "Clitic=Proclitic", "Clitic=Enclitic"
_BY_MORPHEME = re.compile(r"(M[A-Z]\w*|Gloss)(_.*)?")
_BOUNDARY = re.compile(r"(?<=[^-=~])([-=~])(?=[^-=~])")
_ZERO = ("0", "∅", "Ø")


class Division(NamedTuple):
    """Each part's MISC, and its own label if the morphemes have labels. `host` is the main part."""

    misc: list[str]
    labels: list[str] | None = None
    host: int = 0


def morpheme_count(value: str) -> int:
    """The number of morphemes on a tier such as `MSeg`, where - = and ~ divide them."""
    return len(_BOUNDARY.findall(value)) + 1


def divide(form: str, misc: str, label: str, forms: Cells) -> Division:
    """Share a word's MISC among its parts. If they part between morphemes, each gets its values."""
    # Here and below, `pieces` alternates morphemes and the boundaries between them.
    pieces = _BOUNDARY.split(misc_value(misc, "MSeg") or form)
    if not pieces[1:] and not misc_value(misc, "MSeg"):
        pieces = _BOUNDARY.split(gloss_of(misc))
    if not (cuts := _cuts(pieces, forms)):
        host = _unglossed_host(form, forms)
        return Division([misc if at == host else BLANK for at in range(len(forms))], None, host)
    parts: list[list[str]] = [[] for _ in forms]
    undivided = []
    for item in items_of(misc):
        key, _, value = item.partition("=")
        if shares := _shares(key, value, pieces, cuts):
            for part, share in zip(parts, shares, strict=True):
                part += [f"{key}={share}"] * bool(share.strip("_-=~"))
        else:
            undivided.append(item)
    cells = list(map(cell_of, parts))
    host = max(range(len(forms)), key=lambda at: _host_rank(cells[at], forms[at]))
    for item in undivided:
        parts[{_ENCLITIC: 0, _PROCLITIC: -1}.get(item, host)].append(item)
    for at in (at for at, cut in enumerate(cuts) if pieces[cut] == "="):
        parts[at + (at >= host)].append(_ENCLITIC if at >= host else _PROCLITIC)
    if not any(labels := [_own_label(cell) for cell in cells]):
        return Division(list(map(cell_of, parts)), None, host)
    if label != BLANK:
        parts[host].append(misc_item(WORD_LABEL, label))
        # The host takes the word's label over a stem's, unless some part has it already.
        if label not in labels and (not labels[host] or "-" in misc_value(cells[host], "MPos")):
            labels[host] = label
    return Division(list(map(cell_of, parts)), [each or BLANK for each in labels], host)


def _unglossed_host(form: str, forms: Cells) -> int:
    """The longest part with no mark at its edge, if the parts spell the word, or else the first."""
    if "".join(forms) != form:
        return 0
    weights = [(part == part.strip("-=~'’"), sum(map(str.isalpha, part))) for part in forms]
    return weights.index(max(weights))


def share_feats(feats: str, division: Division) -> list[str]:
    """Each part's FEATS. A feature stays with the host, unless only another's gloss states it."""
    stated = [
        {
            "=".join(feature)
            for abbreviation in re.findall(r"\d|[A-Z]+", gloss_of(misc))
            for feature in MEANINGS.get(abbreviation, {}).items()
        }
        for misc in division.misc
    ]
    shares: list[list[str]] = [[] for _ in stated]
    for feature in items_of(feats):
        owners = (at for at in (division.host, *range(len(stated))) if feature in stated[at])
        shares[next(owners, division.host)].append(feature)
    return list(map(cell_of, shares))


def _cuts(pieces: list[str], forms: Cells) -> list[int]:
    """The places of the boundaries at which the forms part, if they part at boundaries."""
    morphemes, parts = (list(map(_letters, each)) for each in (pieces[::2], forms))
    clitics = _clitic_boundaries(pieces)
    if "".join(morphemes) == "".join(parts):
        ends = list(accumulate(map(len, morphemes)))[:-1]
        places = {end: 2 * at + 1 for at, end in enumerate(ends)}
        cuts = [places.get(end, 0) for end in accumulate(map(len, parts[:-1]))]
        return cuts if all(map(int.__lt__, [0, *cuts], cuts)) else []
    choices = (clitics, list(range(1, len(pieces), 2)))
    return next((cuts for cuts in choices if len(cuts) == len(forms) - 1), [])


def _letters(morpheme: str) -> str:
    return "" if morpheme in _ZERO else re.sub("[-=~]", "", morpheme).casefold()


def _clitic_boundaries(pieces: list[str]) -> list[int]:
    """The places of the boundaries of = that have something spoken on both sides."""
    marks = [at for at in range(1, len(pieces), 2) if pieces[at] == "="]
    spoken = [any(map(_letters, part)) for part in _between(pieces, marks)]
    return [cut for at, cut in enumerate(marks) if spoken[at + 1] and any(spoken[: at + 1])]


def _between(pieces: list[str], cuts: list[int]) -> list[list[str]]:
    return [pieces[start + 1 : end] for start, end in pairwise([-1, *cuts, len(pieces)])]


def _shares(key: str, value: str, pieces: list[str], cuts: list[int]) -> list[str]:
    """Each part's share of a value, cut at its signs of = or else between its morphemes.

    The signs come first, since a gloss may have hyphens of its own.
    """
    own = _BOUNDARY.split(value)
    ours, theirs = ([at for at, p in enumerate(each) if p == "="] for each in (own, pieces))
    if len(ours) == len(theirs) and set(cuts) <= set(theirs):
        cuts = [ours[theirs.index(cut)] for cut in cuts]
    elif len(own) != len(pieces) or not _BY_MORPHEME.fullmatch(key):
        return []
    return list(map("".join, _between(own, cuts)))


def _is_lexical(gloss: str) -> bool:
    """Whether a gloss has a lexical part. Grammatical ones are capitals, or begin with a digit."""
    return any(part[:1].isalpha() and not part.isupper() for part in re.split(r"[-=~.:]", gloss))


def _host_rank(misc: str, form: str) -> tuple[bool, bool, int]:
    """A key by which the host is greatest: a lexical gloss, no mark, and the most letters."""
    return _is_lexical(gloss_of(misc)), form == form.strip("-=~"), len(form)


def _own_label(misc: str) -> str:
    """A part's own label: what its last derivation gives, as in `v>n`, or else its stem's."""
    labels = _BOUNDARY.split(misc_value(misc, "MPos"))[::2]
    glosses = _BOUNDARY.split(gloss_of(misc))[::2]
    stems = [label for label, gloss in zip(labels, glosses, strict=False) if _is_lexical(gloss)]
    label = derived_label(labels, labels) or [*stems, *labels][0].strip("-=~ ")
    return "" if re.fullmatch(r"[_*?]*|<.*>", label) else "_".join(label.split())


def clitic_words(form: str, misc: str) -> list[str]:
    """The forms of a word's host and clitics, as far as possible in the word's own spelling."""
    own = _BOUNDARY.split(form)
    pieces = _BOUNDARY.split(misc_value(misc, "MSeg") or form)
    if "=" not in pieces or "://" in form or not (cuts := _clitic_boundaries(pieces)):
        return [form]
    if len(written := _clitic_boundaries(own)) == len(cuts):
        parts = list(map("".join, _between(own, written)))
        are_words = gloss_of(misc) or all(any(map(str.isalpha, part)) for part in parts)
        return parts if are_words else [form]
    parts = [
        "".join(each for each in part[::2] if _letters(each)) for part in _between(pieces, cuts)
    ]
    return _as_spelt(form, [part.strip("-=~") for part in parts])


def _as_spelt(form: str, parts: list[str]) -> list[str]:
    """The parts in the word's own spelling, if all but one of them stand in it unchanged."""
    if not parts[1:]:
        return [form]
    for at, part in ((-1, form[-len(parts[-1]) :]), (0, form[: len(parts[0])])):
        rest = (form[: -len(part)] if at else form[len(part) :]).strip("-=~")
        if rest and part.casefold() == parts[at].casefold():
            others = _as_spelt(rest, parts[:-1] if at else parts[1:])
            return [*others, part] if at else [part, *others]
    return parts


def join(cells: Cells) -> str:
    """The MISC of words that are merged. Their morphemes get the boundary that parted them."""
    items = list(map(items_of, cells))
    words = [dict(item.partition("=")[::2] for item in each) for each in items]
    marks = list(map(_boundary, cells, cells[1:]))
    joined = [_ENCLITIC] * (_ENCLITIC in items[0]) + [_PROCLITIC] * (_PROCLITIC in items[-1])
    values: dict[str, dict[str, None]] = {}
    for item in (item for each in items for item in each if item not in (_ENCLITIC, _PROCLITIC)):
        key, _, value = item.partition("=")
        values.setdefault(key, {})[value] = None
    for key, distinct in values.items():
        is_divided = set(marks) == {"="} and len(distinct) > 1 and all(key in w for w in words)
        if _BY_MORPHEME.fullmatch(key) or is_divided:
            value, *others = (word.get(key) or _unknown(word) for word in words)
            for mark, other in zip(marks, others, strict=True):
                value = f"{value.rstrip('-=~')}{mark}{other.lstrip('-=~')}"
        else:
            value = "+".join(distinct)
        joined.append(f"{key}={value}" if any(distinct) else key)
    return cell_of(joined)


def _boundary(left: str, right: str) -> str:
    if _PROCLITIC in items_of(left) or _ENCLITIC in items_of(right):
        return "="
    edges = "".join(misc_value(left, k)[-1:] + misc_value(right, k)[:1] for k in ("MSeg", "Gloss"))
    return next((mark for mark in "=~" if mark in edges), "-")


def _unknown(word: dict[str, str]) -> str:
    """A blank for each of its morphemes."""
    return re.sub(r"[^-=~]+", BLANK, word.get("MSeg") or BLANK)
