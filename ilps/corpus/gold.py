"""Check the heads of an annotated sentence."""

from ilps.corpus.checks import at_line
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import quoted
from ilps.corpus.sentence import Sentence
from ilps.errors import InputError


def gold_heads(sentence: Sentence, *, partial: bool = False) -> list[int]:
    """Each word's head, with 0 for the root. With `partial`, a blank head is -1.

    Arcs with no cycle and at most one root can always be extended to a tree.
    """
    if sentence.problem is not None:
        raise sentence.problem
    heads = [_head(sentence, index, partial) for index in range(len(sentence))]
    if heads.count(0) > 1:
        roots = [index for index, head in enumerate(heads) if head == 0]
        raise _fault(sentence, roots, "are each a root. Give head 0 to one word only.", roots[1])
    if cycle := _cycle(heads):
        raise _fault(sentence, cycle, "form a cycle. Attach one to a word outside it.", cycle[0])
    return heads


def _head(sentence: Sentence, index: int, partial: bool) -> int:
    cell = sentence.heads[index]
    if cell == BLANK:
        if partial:
            return -1
        cause = "has no head. Annotated trees need HEAD for every word."
    elif not (cell.isdecimal() and len(cell) < 10 and int(cell) <= len(sentence.heads)):
        cause = f"has the head {quoted(cell)}. A head is a number from 0 to {len(sentence)}."
    elif int(cell) == index + 1:
        cause = "is its own head. Attach it to another word, or to 0 for the root."
    else:
        return int(cell)
    raise _fault(sentence, [index], cause, index)


def _cycle(heads: list[int]) -> list[int]:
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
            return sorted(cycle)
    return []


def _fault(sentence: Sentence, words: list[int], cause: str, index: int) -> InputError:
    named = ", ".join(f"{word + 1} {quoted(sentence.forms[word])}" for word in words[:10])
    subject = f"word{'s' if len(words) > 1 else ''} {named}{', …' if len(words) > 10 else ''}"
    if sentence.line is None and sentence.sent_id:
        subject = f"in sentence {sentence.sent_id}, {subject}"
    return at_line(f"{subject} {cause}", sentence, index)
