"""Three orders in which to generate a tree's words and brackets.

A head and its dependents form a constituent, and a word without dependents stands alone:

    top-down     OPEN the dog REDUCE            the bracket opens before its first child,
    left-corner  the OPEN dog REDUCE            after it,
    bottom-up    the dog REDUCE                 or not at all.

A word is generated as a HEAD or as a LEAF. Bottom-up, REDUCE joins the last head with all that
follows it, or else with one child before it, and each EXTEND adds another child on the left.

Each action pushes one item, which is a row of a table. It points to the item below it, so it also
stands for a whole stack, and hypotheses share what they have in common. Words count from 0.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from ilps.features import Ints, Kernel

STRATEGIES = ("top-down", "left-corner", "bottom-up")
TOP_DOWN, LEFT_CORNER, BOTTOM_UP = range(3)
LEAF, HEAD, END, OPEN, REDUCE, EXTEND, START = range(7)
# WORD is the item's word or its constituent's head, and DONE is the number of words so far.
ACTION, PREVIOUS, SENTENCE, BELOW, WORD, DONE, DEPTH = range(7)
COLUMNS = 7

_IMPOSSIBLE = 1 << 30


def oracle(heads: Sequence[int], strategy: int) -> list[int]:
    """The actions of a projective tree, from START to END."""
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        dependents[head].append(word)

    def subtree(head: int) -> Iterator[int]:
        if not (below := dependents[head]):
            yield LEAF
            return
        children = sorted([head, *below])
        for place, child in enumerate(children):
            if strategy != BOTTOM_UP and place == (strategy == LEFT_CORNER):
                yield OPEN
            yield from [HEAD] if child == head else subtree(child)
        yield REDUCE
        if strategy == BOTTOM_UP:
            yield from [EXTEND] * (children.index(head) - (children[-1] == head))

    return [START, *subtree(dependents[0][0]), END]


def replay(derivations: Sequence[Sequence[int]], strategy: int) -> Ints:
    """The items of some sentences' actions, in their order."""
    items = np.zeros((sum(map(len, derivations)), COLUMNS), np.int64)
    items[:, ACTION] = list(chain.from_iterable(derivations))
    items[:, PREVIOUS] = np.arange(len(items)) - 1
    items[:, SENTENCE] = np.cumsum(items[:, ACTION] == START) - 1
    push(items, 0, len(items), strategy)
    return items


def push(items: Ints, first: int, stop: int, strategy: int) -> None:
    """Complete these rows, which have their ACTION, PREVIOUS and SENTENCE."""
    _PUSH.for_work(20 * (stop - first))(items, first, stop, strategy)


def allowed(items: Ints, chosen: Ints, length: int, strategy: int) -> Ints:
    """`[item, action]`: 1 where it can still lead to a tree of `length` words.

    The table's last two rows are overwritten.
    """
    mask = np.zeros((len(chosen), START), np.int64)
    _ALLOWED.for_work(200 * len(chosen))(items, chosen, length, strategy, mask)
    return mask


def list_dependents(items: Ints, chosen: Ints, length: int) -> tuple[Ints, Ints, Ints]:
    """For each dependent in the chosen constituents: its place in `chosen`, its item, its side."""
    found = np.empty((3, len(chosen) * length), np.int64)
    owners, children, sides = found[:, : _LIST.for_work(20 * len(chosen))(items, chosen, found)]
    return owners, children, sides


def trees(items: Ints, ends: Ints, length: int) -> Ints:
    """The heads of finished hypotheses, counted from 1."""
    heads = np.zeros((len(ends), length), np.int64)
    _READ.for_work(10 * heads.size)(items, ends, heads)
    return heads


def _push_all(items: Ints, first: int, stop: int, strategy: int) -> None:
    for item in range(first, stop):
        _push(items, item, items[item, PREVIOUS], items[item, ACTION], strategy)


def _push(items: Ints, item: int, previous: int, action: int, strategy: int) -> bool:
    """Whether the stack has what the action needs."""
    if action == START:
        items[item, BELOW], items[item, WORD], items[item, DONE], items[item, DEPTH] = item, 0, 0, 0
        return True
    top, below = items[previous, ACTION], previous
    word, done, is_possible = 0, items[previous, DONE], True
    if action <= HEAD:
        word, done = done, done + 1
    elif action == OPEN:
        is_possible = strategy == TOP_DOWN or (strategy == LEFT_CORNER and top not in (OPEN, START))
    elif action == EXTEND:
        child = items[previous, BELOW]
        is_possible = strategy == BOTTOM_UP and top in (REDUCE, EXTEND)
        is_possible = is_possible and items[child, ACTION] not in (HEAD, START)
        word, below = items[previous, WORD], items[child, BELOW]
    elif action == REDUCE:
        while items[below, ACTION] not in (HEAD if strategy == BOTTOM_UP else OPEN, START):
            below = items[below, BELOW]
        if strategy == LEFT_CORNER or (strategy == BOTTOM_UP and below == previous):
            below = items[below, BELOW]
        is_possible, below = items[below, ACTION] != START, items[below, BELOW]
        child, heads, children = previous, 0, 0
        while child != below:
            children += items[child, ACTION] != OPEN
            if items[child, ACTION] == HEAD:
                word, heads = items[child, WORD], heads + 1
            child = items[child, BELOW]
        is_possible = is_possible and heads == 1 and children > 1
    items[item, ACTION], items[item, BELOW], items[item, WORD] = action, below, word
    items[item, DONE], items[item, DEPTH] = done, items[below, DEPTH] + 1
    return is_possible


def _fill_mask(items: Ints, chosen: Ints, length: int, strategy: int, mask: Ints) -> None:
    trial = len(items) - 2
    for row in range(len(chosen)):
        item = chosen[row]
        for action in range(START):
            if action == END:
                mask[row, END] = items[item, DONE] == length and _is_whole(items, item)
            elif _push(items, trial, item, action, strategy):
                mask[row, action] = _can_finish(items, trial, length, strategy)


def _is_whole(items: Ints, item: int) -> bool:
    return bool(items[item, DEPTH] == 1 and items[item, ACTION] not in (HEAD, OPEN))


def _can_finish(items: Ints, item: int, length: int, strategy: int) -> bool:
    left = length - items[item, DONE]
    if strategy == BOTTOM_UP:
        return bool(_missing_bottom_up(items, item) <= left)
    if strategy == TOP_DOWN and _is_whole(items, item):
        return bool(left == 0)
    missing = _missing(items, item, strategy)
    # The top item may yet become the first child of a new constituent.
    if strategy == LEFT_CORNER and missing > left and _push(items, item + 1, item, OPEN, strategy):
        missing = _missing(items, item + 1, strategy)
    return bool(missing <= left)


def _missing(items: Ints, item: int, strategy: int) -> int:
    """The fewest words that give each open constituent a head and a dependent."""
    missing = heads = others = 0
    while items[item, ACTION] != START:
        opens = items[item, ACTION] == OPEN
        if opens and strategy == LEFT_CORNER:
            item = items[item, BELOW]
        if items[item, ACTION] == HEAD:
            heads += 1
        elif items[item, ACTION] != OPEN:
            others += 1
        if opens:
            missing += (heads == 0) + (others == 0) + _IMPOSSIBLE * (heads > 1)
            heads, others = 0, 1
        item = items[item, BELOW]
    return missing if heads == 0 and others == 1 else _IMPOSSIBLE


def _missing_bottom_up(items: Ints, item: int) -> int:
    """One word is enough: a dependent for a lone head, or a head for all the items."""
    if items[item, ACTION] == HEAD:
        return 1 if items[items[item, BELOW], ACTION] in (HEAD, START) else 0
    if items[item, ACTION] != LEAF or items[item, DEPTH] == 1:
        return 0
    while items[item, ACTION] not in (HEAD, START):
        item = items[item, BELOW]
    return 1 if items[item, ACTION] == START else 0


def _last_child(items: Ints, item: int) -> int:
    """A constituent's children lie on the stack from this one down to what is now below it."""
    while items[item, ACTION] == EXTEND:
        item = items[item, PREVIOUS]
    return int(items[item, PREVIOUS if items[item, ACTION] == REDUCE else BELOW])


def _fill_dependents(items: Ints, chosen: Ints, found: Ints) -> int:
    count = 0
    for place in range(len(chosen)):
        item = chosen[place]
        child = _last_child(items, item)
        while child != items[item, BELOW]:
            if items[child, ACTION] not in (HEAD, OPEN):
                found[0, count], found[1, count] = place, child
                found[2, count] = items[child, WORD] > items[item, WORD]
                count += 1
            child = items[child, BELOW]
    return count


def _read_trees(items: Ints, ends: Ints, heads: Ints) -> None:
    for place in range(len(ends)):
        item = ends[place]
        while items[item, ACTION] != START:
            child = _last_child(items, item)
            while child != items[item, BELOW]:
                if items[child, ACTION] not in (HEAD, OPEN):
                    heads[place, items[child, WORD]] = items[item, WORD] + 1
                child = items[child, BELOW]
            item = items[item, PREVIOUS]


_PUSH = Kernel(_push_all)
_ALLOWED = Kernel(_fill_mask)
_LIST = Kernel(_fill_dependents)
_READ = Kernel(_read_trees)
