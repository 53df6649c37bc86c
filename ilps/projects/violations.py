"""What is wrong with a tree: that it is none, or that it breaks one of UD's rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ilps.corpus.inventory import BLANK, RELATION_INDEX, universal
from ilps.corpus.warnings import quoted
from ilps.decoding.rules import DEPENDENTS_OF, TAGS_OF
from ilps.projects.sentence import Row

_HEAD_FIRST = ("conj", "fixed", "flat", "appos", "goeswith")
_CLAUSAL = ("cop", "nsubj", "csubj")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_NOMINAL_ROLES = ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod")
_ORPHAN_HEADS = ("conj", "parataxis", "root", "csubj", "ccomp", "advcl", "acl", "reparandum")


@dataclass(frozen=True)
class Violation:
    """A fault, and the words that it concerns. A `blocking` one makes the sentence no tree."""

    message: str
    words: list[int]
    blocking: bool = False


def violations(words: Sequence[Row]) -> list[Violation]:
    """Those that block come first. Crossing arcs are looked for only in a tree."""
    found = tree_faults(words)
    is_tree = not found
    if all(word.head != BLANK for word in words):
        found += [*_of_arcs(words), *_of_sisters(words), *_of_obliques(words)]
        found += _crossing(words) if is_tree else ()
    return found


def tree_faults(words: Sequence[Row]) -> list[Violation]:
    faults = [
        (f"No {name} for {_named(blank)}.", blank)
        for cell, name in {"upos": "tag", "head": "head", "deprel": "label"}.items()
        if (blank := [word for word in words if getattr(word, cell) == BLANK])
    ]
    if len(roots := [word for word in words if word.head == "0"]) > 1:
        faults.append((f"{_named(roots)} are each a root, and a tree has one.", roots))
    faults += [(f"The heads of {_named(cycle)} form a cycle.", cycle) for cycle in _cycles(words)]
    for word in words:
        is_root = word.head == "0"
        if BLANK not in (word.head, word.deprel) and is_root != (universal(word.deprel) == "root"):
            said = "is the root, and needs" if is_root else "has a head, and cannot have"
            faults.append((f"{_named([word])} {said} the label root.", [word]))
    return [_violation(message, concerned, blocking=True) for message, concerned in faults]


def fits(deprel: str, tag: str) -> bool:
    """Whether UD lets a word with this tag have the relation."""
    relation = universal(deprel)
    if tag == "PUNCT":
        return relation in ("punct", "root")
    return tag == BLANK or tag in (TAGS_OF.get(relation) or tag).split()


def _cycles(words: Sequence[Row]) -> Iterator[list[Row]]:
    by_id, first_seen_from = {word.id: word for word in words}, dict[str, str]()
    for start in by_id:
        at, path = start, []
        while at in by_id and at not in first_seen_from:
            first_seen_from[at] = start
            path.append(at)
            at = by_id[at].head
        if at in path:
            yield [by_id[each] for each in sorted(path[path.index(at) :], key=int)]


def _of_arcs(words: Sequence[Row]) -> Iterator[Violation]:
    for word in words:
        if word.head == "0" or word.deprel == BLANK:
            continue
        head, relation, name = words[int(word.head) - 1], universal(word.deprel), _named([word])
        above = universal(head.deprel)
        external = re.search(r"(?:^|\|)ExtPos=(\w+)", word.feats)
        tag = external[1] if external else word.upos
        if relation not in RELATION_INDEX or not re.fullmatch("[a-z]+(:[a-z]+)?", word.deprel):
            yield _violation(f"{quoted(word.deprel)} on {name} is not a label of UD.", [word])
        elif not fits(relation, tag):
            yield _violation(f"{name} is {tag}, which cannot be {relation}.", [word])
        if relation in _HEAD_FIRST and int(word.head) > int(word.id):
            yield _violation(f"{name} is {relation}, and so must follow its head.", [word])
        if above in DEPENDENTS_OF and relation not in DEPENDENTS_OF[above].split():
            yield _violation(
                f"{name} cannot be {relation} of the {above} {_named([head])}.", [word]
            )
        if relation == "orphan" and above not in _ORPHAN_HEADS:
            yield _violation(f"{name} is an orphan, whose head is usually a conj.", [word])


def _of_sisters(words: Sequence[Row]) -> Iterator[Violation]:
    sisters: dict[tuple[str, str], list[Row]] = {}
    for word in words:
        role = {"nsubj": "subject", "csubj": "subject", "obj": "object"}.get(universal(word.deprel))
        if role and word.head != "0" and not word.deprel.endswith(":outer"):
            sisters.setdefault((word.head, role), []).append(word)
    for (head, role), found in sisters.items():
        if len(found) > 1:
            message = f"{_named([words[int(head) - 1]])} has more than one {role}: {_named(found)}."
            yield _violation(message, found)


def _of_obliques(words: Sequence[Row]) -> Iterator[Violation]:
    clauses = {word.head for word in words if universal(word.deprel) in _CLAUSAL}
    for word in words:
        if universal(word.deprel) == "obl" and word.head not in ("0", *clauses):
            head = words[int(word.head) - 1]
            if head.upos in _NOMINALS and universal(head.deprel) in _NOMINAL_ROLES:
                message = f"{_named([word])} modifies a nominal, and so is nmod rather than obl."
                yield _violation(message, [word])


def _crossing(words: Sequence[Row]) -> Iterator[Violation]:
    """Punctuation may neither be attached across a gap, nor open one in another arc."""
    heads = [0, *(int(word.head) for word in words)]
    spans = [sorted(arc) for arc in enumerate(heads) if arc[1]]
    for word in words:
        id, head = int(word.id), int(word.head)
        if universal(word.deprel) != "punct" or not head:
            continue
        first, last = sorted((id, head))
        # The words between descend from the head, unless one's own head lies outside.
        leaves = any(not first <= heads[other] <= last for other in range(first + 1, last))
        leaves = leaves and not all(_is_below(at, head, heads) for at in range(first + 1, last))
        if leaves or any(left < id < right and not left <= head <= right for left, right in spans):
            yield _violation(
                f"The arc of the punctuation {_named([word])} crosses another.", [word]
            )


def _is_below(word: int, head: int, heads: Sequence[int]) -> bool:
    while word not in (0, head):
        word = heads[word]
    return word == head


def _violation(message: str, words: Sequence[Row], *, blocking: bool = False) -> Violation:
    return Violation(message, [int(word.id) for word in words], blocking)


def _named(words: Sequence[Row]) -> str:
    names = [f"{quoted(word.form)} ({word.id})" for word in words[:6]]
    names += [f"{len(words) - 6} more"] if len(words) > 6 else []
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
