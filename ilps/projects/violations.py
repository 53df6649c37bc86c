"""What is wrong with a tree: that it is none, or that it breaks one of UD's rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ilps.corpus.inventory import BLANK, RELATION_INDEX, universal
from ilps.corpus.sentence import Row, Sentence
from ilps.corpus.trees import tree_faults
from ilps.corpus.warnings import quoted
from ilps.decoding.rules import DEPENDENTS_OF, TAGS_OF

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


def violations(sentence: Sentence) -> list[Violation]:
    """Those that block come first. Crossing arcs are looked for only in a tree."""
    faults = tree_faults(sentence)
    found = [
        Violation(
            fault.cause[0].upper() + fault.cause[1:], sorted(at + 1 for at in fault.words), True
        )
        for fault in faults
    ]
    if BLANK not in sentence.heads:
        words = [row for row in sentence.rows() if row.is_word]
        found += [*_of_arcs(words), *_of_sisters(words), *_of_obliques(words)]
        found += () if faults else _crossing(words)
    return found


def fits(deprel: str, tag: str) -> bool:
    """Whether UD lets a word with this tag have the relation."""
    relation = universal(deprel)
    if tag == "PUNCT":
        return relation in ("punct", "root")
    return tag == BLANK or tag in (TAGS_OF.get(relation) or tag).split()


def _of_arcs(words: Sequence[Row]) -> Iterator[Violation]:
    for word in words:
        if word["HEAD"] == "0" or word["DEPREL"] == BLANK:
            continue
        head, relation, name = (
            words[int(word["HEAD"]) - 1],
            universal(word["DEPREL"]),
            _named([word]),
        )
        above = universal(head["DEPREL"])
        external = re.search(r"(?:^|\|)ExtPos=(\w+)", word["FEATS"])
        tag = external[1] if external else word["UPOS"]
        if relation not in RELATION_INDEX or not re.fullmatch("[a-z]+(:[a-z]+)?", word["DEPREL"]):
            yield _violation(f"{quoted(word['DEPREL'])} on {name} is not a label of UD.", [word])
        elif not fits(relation, tag):
            yield _violation(f"{name} is {tag}, which cannot be {relation}.", [word])
        if relation in _HEAD_FIRST and int(word["HEAD"]) > int(word["ID"]):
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
        role = {"nsubj": "subject", "csubj": "subject", "obj": "object"}.get(
            universal(word["DEPREL"])
        )
        if role and word["HEAD"] != "0" and not word["DEPREL"].endswith(":outer"):
            sisters.setdefault((word["HEAD"], role), []).append(word)
    for (head, role), found in sisters.items():
        if len(found) > 1:
            message = f"{_named([words[int(head) - 1]])} has more than one {role}: {_named(found)}."
            yield _violation(message, found)


def _of_obliques(words: Sequence[Row]) -> Iterator[Violation]:
    clauses = {word["HEAD"] for word in words if universal(word["DEPREL"]) in _CLAUSAL}
    for word in words:
        if universal(word["DEPREL"]) == "obl" and word["HEAD"] not in ("0", *clauses):
            head = words[int(word["HEAD"]) - 1]
            if head["UPOS"] in _NOMINALS and universal(head["DEPREL"]) in _NOMINAL_ROLES:
                message = f"{_named([word])} modifies a nominal, and so is nmod rather than obl."
                yield _violation(message, [word])


def _crossing(words: Sequence[Row]) -> Iterator[Violation]:
    """Punctuation may neither be attached across a gap, nor open one in another arc."""
    heads = [0, *(int(word["HEAD"]) for word in words)]
    spans = [sorted(arc) for arc in enumerate(heads) if arc[1]]
    for word in words:
        id, head = int(word["ID"]), int(word["HEAD"])
        if universal(word["DEPREL"]) != "punct" or not head:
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


def _violation(message: str, words: Sequence[Row]) -> Violation:
    return Violation(message, [int(word["ID"]) for word in words])


def _named(words: Sequence[Row]) -> str:
    names = [f"{quoted(word['FORM'])} ({word['ID']})" for word in words[:6]]
    names += [f"{len(words) - 6} more"] if len(words) > 6 else []
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
