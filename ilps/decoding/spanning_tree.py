"""The maximum spanning tree with a single root (Chu and Liu 1965, Edmonds 1967)."""

import numpy as np

from ilps.features import Floats, Ints, Kernel


def best_trees(scores: Floats) -> Ints:
    """Heads `[sentence, word]` for finite scores `[sentence, dependent, head]`."""
    heads: Ints = scores.argmax(2)
    _KERNEL.for_work(3 * scores.size)(scores, heads)
    return heads


def _mend_batch(scores: Floats, heads: Ints) -> None:
    visits = np.empty(scores.shape[2], np.int64)
    for sentence in range(len(heads)):
        if not _is_tree(heads[sentence], visits):
            _chu_liu_edmonds(scores[sentence], heads[sentence])


def _is_tree(heads: Ints, visits: Ints) -> bool:
    visits[:] = 0
    roots = 0
    for start in range(1, len(heads) + 1):
        roots += 1 if heads[start - 1] == 0 else 0
        word = start
        while word and not visits[word]:
            visits[word] = start
            word = heads[word - 1]
        if visits[word] == start:
            return False
    return roots == 1


def _chu_liu_edmonds(scores: Floats, heads: Ints) -> None:
    """Contract cycles until one node is left, and only then attach the root.

    Putting root arcs last is the same as giving them an infinite penalty, which leaves exactly
    one. Nodes 1 to n are words; each contracted cycle gets the next number. Time is O(n²).
    `gains` and `entries` have, in the row of one of a live node's words, the best arc from every
    word into that node.
    """
    size = len(heads) + 1
    gains, entries = np.empty((size, size)), np.empty((size, size), np.int64)
    lists = np.zeros((6, 2 * size), np.int64)
    row, path = lists[0], lists[1]
    group = lists[2]  # the live node that holds each word
    parent = lists[3]  # the cycle that swallowed each node
    source, target = lists[4], lists[5]  # each node's chosen arc
    for word in range(size):
        row[word] = group[word] = word
        for head in range(size):
            gains[word, head] = scores[word - 1, head]
            entries[word, head] = word

    node, last, depth = 1, size - 1, 0
    while True:
        best = _best_source(gains[row[node]], group, node)
        source[node], target[node] = best, entries[row[node], best]
        if best == 0:
            break
        path[depth] = node
        depth += 1
        node = group[best]
        if source[node]:  # already on the path, so the arcs close a cycle
            last += 1
            row[last] = row[path[depth - 1]]
            while not parent[node]:
                depth -= 1
                member = path[depth]
                parent[member] = last
                _absorb(gains, entries, row[last], row[member], source[member])
            for word in range(1, size):
                if parent[group[word]]:
                    group[word] = last
            node = last

    # An arc into a cycle replaces the arcs of all the nodes that it passes on its way in.
    for node in range(last, 0, -1):
        if target[node]:
            heads[target[node] - 1] = source[node]
            inner = target[node]
            while inner != node:
                target[inner] = 0
                inner = parent[inner]


def _best_source(gains: Floats, group: Ints, node: int) -> int:
    best = 0
    for head in range(1, len(gains)):
        if group[head] != node and (best == 0 or gains[head] > gains[best]):
            best = head
    return best


def _absorb(gains: Floats, entries: Ints, cycle: int, member: int, source: int) -> None:
    """Entering a cycle at a member gains the new arc and loses the member's own."""
    lost = gains[member, source]
    for head in range(gains.shape[1]):
        gain = gains[member, head] - lost
        if member == cycle or gain > gains[cycle, head]:
            gains[cycle, head] = gain
            entries[cycle, head] = entries[member, head]


_KERNEL = Kernel(_mend_batch)
