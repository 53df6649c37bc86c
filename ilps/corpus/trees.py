"""The one check of a tree: whether a sentence's heads and labels are one, or can be part of one."""

from collections.abc import Iterator
from typing import NamedTuple

from ilps.corpus.columns import required
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError

# As spaCy and other tools write the label.
_ROOTS = ("ROOT", "Root")
_ONE_ROOT = "One word has both head 0 and the label root, and no other has either."
_MAX_NAMED = 10


class TreeFault(NamedTuple):
    """What is wrong with some words, which count from 0. `at` is the one to look at first."""

    words: list[int]
    cause: str
    remedy: str
    at: int = 0

    def error(self, sentence: Sentence) -> InputError:
        cause = self.cause
        if sentence.line is None and sentence.sent_id:
            cause = f"in sentence {sentence.sent_id}, {cause}"
        return sentence.fault(InputError(cause, self.remedy), self.words[self.at])


def with_ud_root(sentence: Sentence, warnings: Warnings) -> Sentence:
    """The sentence with its root as UD writes it. In spaCy, the root is its own head."""
    if set(_ROOTS).isdisjoint(sentence.deprels):
        return sentence
    heads, deprels = list(sentence.heads), list(sentence.deprels)
    for index, deprel in enumerate(deprels):
        if deprel in _ROOTS:
            deprels[index] = "root"
            heads[index] = "0" if heads[index] == str(index + 1) else heads[index]
    warnings.count("Read the label ROOT as root", "sentence", sentence.line)
    return sentence.with_columns({"HEAD": heads, "DEPREL": deprels})


def gold_heads(sentence: Sentence, *, partial: bool = False) -> list[int]:
    """Each word's head, with 0 for the root. With `partial`, a blank head is -1.

    Arcs with no cycle and at most one root can always be extended to a tree.
    """
    if sentence.problem is not None:
        raise sentence.problem
    heads = head_numbers(sentence)
    for fault in _head_faults(sentence, heads, partial):
        raise fault.error(sentence)
    return heads


def partial_heads(sentence: Sentence) -> list[int]:
    """The heads that a sentence gives, by HEAD or by the label `root`, if a tree can have them."""
    heads = gold_heads(sentence, partial=True)
    for fault in _root_faults(sentence, heads):
        raise fault.error(sentence)
    return heads


def arc_fault(sentence: Sentence) -> InputError | None:
    """Why no tree can have the sentence's heads and labels."""
    try:
        partial_heads(sentence)
    except InputError as fault:
        return fault
    return None


def arc_faults(sentence: Sentence) -> list[TreeFault]:
    """All that keeps the heads and labels which it has from being part of a tree."""
    heads = head_numbers(sentence)
    return [*_head_faults(sentence, heads, True), *_root_faults(sentence, heads)]


def tree_faults(sentence: Sentence) -> list[TreeFault]:
    """All that keeps the sentence from being a whole tree."""
    faults = []
    for column in required():
        if blank := [at for at, cell in enumerate(sentence.column(column.name)) if cell == BLANK]:
            cause = f"{'have' if blank[1:] else 'has'} no {column.noun}."
            faults.append(_fault(sentence, blank, cause, f"Give each word a {column.noun}."))
    return faults + arc_faults(sentence)


def head_numbers(sentence: Sentence) -> list[int]:
    """The heads as numbers, with -1 for a cell that names neither another word nor the root."""
    heads = [int(cell) if cell.isdecimal() and len(cell) < 10 else -1 for cell in sentence.heads]
    return [head if word != head <= len(heads) else -1 for word, head in enumerate(heads, 1)]


def _head_faults(sentence: Sentence, heads: list[int], partial: bool) -> Iterator[TreeFault]:
    for word, cell in enumerate(sentence.heads if -1 in heads else ()):
        if cell == BLANK and not partial:
            remedy = "Annotated trees need HEAD for every word."
            yield _fault(sentence, [word], "has no head.", remedy)
        elif cell.lstrip("0") == str(word + 1):
            remedy = "Attach it to another word, or to 0 for the root."
            yield _fault(sentence, [word], "is its own head.", remedy)
        elif heads[word] < 0 and cell != BLANK:
            remedy = f"A head is a number from 0 to {len(sentence)}."
            yield _fault(sentence, [word], f"has the head {quoted(cell)}.", remedy)
    if heads.count(0) > 1:
        roots = [word for word, head in enumerate(heads) if head == 0]
        yield _fault(sentence, roots, "are each a root.", "Give head 0 to one word only.", 1)
    for cycle in _cycles(heads):
        yield _fault(sentence, cycle, "form a cycle.", "Attach one to a word outside it.")


def _root_faults(sentence: Sentence, heads: list[int]) -> Iterator[TreeFault]:
    """Where head 0 and the label `root` disagree. A headless `root` gets 0 in `heads`."""
    for word, deprel in enumerate(sentence.deprels):
        rooted = universal(deprel) == "root"
        if rooted and heads[word] < 0:
            if 0 in heads:
                cause = f"and word {_named(sentence, [heads.index(0)])} are each a root."
                yield _fault(sentence, [word], cause, _ONE_ROOT)
            heads[word] = 0
        elif deprel != BLANK and heads[word] >= 0 and rooted != (heads[word] == 0):
            cause = f"has head {heads[word]} and the label {quoted(deprel)}."
            yield _fault(sentence, [word], cause, _ONE_ROOT)
    free = [] if 0 in heads else [word for word, head in enumerate(heads) if head < 0]
    if free and all(sentence.deprels[word] != BLANK for word in free):
        named = _named(sentence, free)
        cause = f"no word can be the root: those without a head ({named}) have other labels."
        yield TreeFault(free, cause, "Clear one of them, or make it root.")


def _cycles(heads: list[int]) -> Iterator[list[int]]:
    first_seen_from = [-1] * len(heads)
    for start in range(len(heads)):
        index = start
        while index >= 0 and first_seen_from[index] < 0:
            first_seen_from[index] = start
            index = heads[index] - 1
        if index >= 0 and first_seen_from[index] == start:
            cycle = [index]
            while (index := heads[index] - 1) != cycle[0]:
                cycle.append(index)
            yield sorted(cycle)


def _fault(sentence: Sentence, words: list[int], cause: str, remedy: str, at: int = 0) -> TreeFault:
    subject = f"word{'s' * (len(words) > 1)} {_named(sentence, words)}"
    return TreeFault(words, f"{subject} {cause}", remedy, at)


def _named(sentence: Sentence, words: list[int]) -> str:
    names = [f"{word + 1} {quoted(sentence.forms[word])}" for word in words[:_MAX_NAMED]]
    return ", ".join(names + ["…"] * (len(words) > _MAX_NAMED))
