"""What is wrong with a tree: that it is none, or that it breaks a rule of UD's level 3."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ilps.corpus.cells import NO_SPACE, items_of, misc_value
from ilps.corpus.inventory import BLANK, RELATION_INDEX, universal
from ilps.corpus.sentence import Row, Sentence
from ilps.corpus.trees import tree_faults
from ilps.corpus.warnings import enumerated, quoted
from ilps.decoding.rules import DEPENDENTS_OF, TAGS_OF

_HEAD_FIRST = ("conj", "fixed", "flat", "appos", "goeswith")
_CLAUSAL = ("cop", "nsubj", "csubj")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_NOMINAL_ROLES = ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod")
_POSSESSIVE_DEPENDENTS = ("appos", "acl", "nmod")
_ORPHAN_HEADS = ("conj", "parataxis", "root", "csubj", "ccomp", "advcl", "acl", "reparandum")


@dataclass(frozen=True)
class Violation:
    """A fault, and the words that it concerns. A `blocking` one makes the sentence no tree.

    UD's validator only warns of an `advisory` one.
    """

    message: str
    words: list[int]
    blocking: bool = False
    advisory: bool = False


def violations(sentence: Sentence) -> list[Violation]:
    """The sentence's violations, blocking ones first. Some rules are tested only in a tree."""
    faults = tree_faults(sentence)
    found = []
    for fault in faults:
        message = fault.cause[0].upper() + fault.cause[1:]
        found.append(Violation(message, sorted(at + 1 for at in fault.words), blocking=True))
    if BLANK not in sentence.heads:
        words = [row for row in sentence.rows() if row.is_word]
        found += [*_of_arcs(words), *_of_siblings(words), *_of_obliques(words), *_of_typos(words)]
        if not faults:
            heads = [0, *(int(word["HEAD"]) for word in words)]
            found += [*_of_function_words(words, heads), *_crossing(words, heads)]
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
        head, relation, name = words[int(word["HEAD"]) - 1], _relation(word), _named([word])
        tag = _external_tag(word)
        # The first part of a mistyped adverb may have any tag.
        is_excused = relation == "advmod" and tag != "PUNCT" and _further_parts(word, words)
        if relation not in RELATION_INDEX or not re.fullmatch("[a-z]+(:[a-z]+)?", word["DEPREL"]):
            yield _violation(f"{quoted(word['DEPREL'])} on {name} is not a label of UD.", [word])
        elif not (fits(relation, tag) or is_excused):
            yield _violation(f"{name} is {tag}, which cannot be {relation}.", [word])
        if relation in _HEAD_FIRST and int(word["HEAD"]) > int(word["ID"]):
            yield _violation(f"{name} is {relation}, and so must follow its head.", [word])
        if relation == "fixed" and _external_tag(head) == "PROPN":
            yield _violation(f"{name} cannot be fixed, since its head is a PROPN.", [word])
        if relation == "orphan" and _relation(head) not in _ORPHAN_HEADS:
            message = f"{name} is an orphan, whose head is usually a conj."
            yield Violation(message, [int(word["ID"])], advisory=True)


def _of_function_words(words: Sequence[Row], heads: Sequence[int]) -> Iterator[Violation]:
    for word in (word for word in words if word["HEAD"] != "0" and word["DEPREL"] != BLANK):
        head, relation = words[int(word["HEAD"]) - 1], _relation(word)
        above = _relation(head)
        allowed = "" if above == "goeswith" else DEPENDENTS_OF.get(above, relation)
        if relation in allowed.split():
            continue
        is_negation = word["UPOS"] in ("PART", "ADV") and _feature(word, "Polarity") == "Neg"
        is_possessive = above == "det" and _feature(head, "Poss") == "Yes"
        if not (
            (relation == "advmod" and is_negation and above != "punct")
            or (is_possessive and relation in _POSSESSIVE_DEPENDENTS)
            or (relation == "punct" and _spans_gap(int(head["ID"]), heads))
        ):
            message = f"{_named([word])} cannot be {relation} of the {above} {_named([head])}."
            yield _violation(message, [word])


def _of_typos(words: Sequence[Row]) -> Iterator[Violation]:
    """A word that was written in several parts has its annotation on the first."""
    for head in dict.fromkeys(word["HEAD"] for word in words if _relation(word) == "goeswith"):
        if head == "0":
            continue
        first = words[int(head) - 1]
        parts = [first, *_further_parts(first, words)]
        if parts != list(words[int(head) - 1 :][: len(parts)]):
            yield _violation(f"{_named(parts)} are one word, and so must stand in a row.", parts)
        if any(NO_SPACE in items_of(part["MISC"]) for part in parts[:-1]):
            yield _violation(f"No space parts {_named(parts)}, so goeswith cannot.", parts)
        if _feature(first, "Typo") != "Yes" and any(word["FEATS"] != BLANK for word in words):
            yield _violation(f"{_named([first])} has a goeswith, and so needs Typo=Yes.", [first])
        for part in parts[1:]:
            if (part["LEMMA"], part["UPOS"], part["FEATS"]) != (BLANK, "X", BLANK):
                message = f"{_named([part])} is goeswith, and so is X with no lemma or features."
                yield _violation(message, [part])


def _of_siblings(words: Sequence[Row]) -> Iterator[Violation]:
    siblings: dict[tuple[str, str], list[Row]] = {}
    for word in words:
        role = {"nsubj": "subject", "csubj": "subject", "obj": "object"}.get(_relation(word))
        is_outer = (
            word["DEPREL"].endswith(":outer") or misc_value(word["MISC"], "Subject") == "Outer"
        )
        if role and word["HEAD"] != "0" and not (role == "subject" and is_outer):
            siblings.setdefault((word["HEAD"], role), []).append(word)
    for (head, role), found in siblings.items():
        if len(found) > 1:
            message = f"{_named([words[int(head) - 1]])} has more than one {role}: {_named(found)}."
            yield _violation(message, found)


def _of_obliques(words: Sequence[Row]) -> Iterator[Violation]:
    clauses = {word["HEAD"] for word in words if _relation(word) in _CLAUSAL}
    for word in words:
        if _relation(word) == "obl" and word["HEAD"] not in ("0", *clauses):
            head = words[int(word["HEAD"]) - 1]
            if head["UPOS"] in _NOMINALS and _relation(head) in _NOMINAL_ROLES:
                message = f"{_named([word])} modifies a nominal, and so is nmod rather than obl."
                yield _violation(message, [word])


def _crossing(words: Sequence[Row], heads: Sequence[int]) -> Iterator[Violation]:
    """Punctuation may neither be attached across a gap, nor open one in another arc."""
    for id, word in enumerate(words, 1):
        if _relation(word) == "punct" and (_spans_gap(id, heads) or _opens_gap(id, heads)):
            message = f"The arc of the punctuation {_named([word])} crosses another."
            yield _violation(message, [word])


def _spans_gap(word: int, heads: Sequence[int]) -> bool:
    """Whether a word between it and its head does not descend from that head."""
    first, last = sorted((word, heads[word]))
    return not all(_is_below(other, heads[word], heads) for other in range(first + 1, last))


def _opens_gap(word: int, heads: Sequence[int]) -> bool:
    """Whether an arc passes over it, but not over its head, from a word that it is not below."""
    for dependent, head in enumerate(heads):
        first, last = sorted((dependent, head))
        is_crossed = first < word < last and not first <= heads[word] <= last
        if is_crossed and not _is_below(word, head, heads):
            return True
    return False


def _is_below(word: int, head: int, heads: Sequence[int]) -> bool:
    while word not in (0, head):
        word = heads[word]
    return word == head


def _relation(word: Row) -> str:
    return universal(word["DEPREL"])


def _feature(word: Row, name: str) -> str:
    return misc_value(word["FEATS"], name)


def _external_tag(word: Row) -> str:
    return _feature(word, "ExtPos") or word["UPOS"]


def _further_parts(first: Row, words: Sequence[Row]) -> list[Row]:
    return [word for word in words if word["HEAD"] == first["ID"] and _relation(word) == "goeswith"]


def _violation(message: str, words: Sequence[Row]) -> Violation:
    return Violation(message, [int(word["ID"]) for word in words])


def _named(words: Sequence[Row]) -> str:
    names = [f"{quoted(word['FORM'])} ({word['ID']})" for word in words[:6]]
    names += [f"{len(words) - 6} more"] if len(words) > 6 else []
    return enumerated(names)
