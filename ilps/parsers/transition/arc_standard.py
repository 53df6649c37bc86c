"""The arc-standard transition system (Nivre 2004): its states, its oracle and beam search.

A state is a row of a table. It holds the top word of the stack, and points to the state whose top
is the word below, so the states of a beam share their stacks. Row 0 is the empty stack. Words count
from 1, and 0 is no word. The word that is left at the end is the root, so a sentence of n words
takes 2n - 1 transitions.
"""

import math
from typing import NamedTuple

import numpy as np

from ilps.features import Floats, Ints, Kernel

# LEFT makes the second word of the stack a dependent of the top one, and RIGHT the reverse.
# ERROR is never taken: it draws probability away from the states that follow a mistake.
SHIFT, LEFT, RIGHT, ERROR = range(4)
# What the classifier sees: the top three words, the next word, and the top two's outer dependents.
SLOTS = 8

_WORD, _LEFTMOST, _RIGHTMOST, _BELOW, _SHIFTED, _PREVIOUS, _TRANSITION = range(7)
_COLUMNS = 7


class Weights(NamedTuple):
    """What the network makes of a batch. The first three begin with `[sentence, word]`."""

    slots: Floats  # what a word adds to the hidden layer from each slot
    dependents: Floats
    governors: Floats
    side: Floats
    labels: Floats  # [unit, label]
    transitions: Floats  # [unit, transition]


class Beams(NamedTuple):
    """Each sentence's last beam, best first. Places that it does not fill score minus infinity."""

    heads: Ints  # [sentence, place, word]
    scores: Floats  # [sentence, place]: log-probabilities
    certainty: Floats  # [sentence, place, word]: the probability of the transition to its head


def oracle(heads: Ints, choices: Ints) -> tuple[Ints, Ints]:
    """For projective trees, the slots of each state on the way, and the transition to take there.

    Both begin with `[sentence, step, 2]`. The second of each pair is the error state that a wrong
    transition leads to (Vaswani and Sagae 2016). `choices` picks that one, by 0 or 1 for each step.
    Where it is -1, or no mistake is possible, the transition is -1.
    """
    slots = np.zeros((*choices.shape, 2, SLOTS), np.int64)
    transitions = np.full((*choices.shape, 2), -1)
    _ORACLE.for_work(30 * choices.size)(heads, choices, slots, transitions)
    return slots, transitions


def search(weights: Weights, width: int) -> Beams:
    """A labelled transition scores as its kind and then its label. Only the best label is tried."""
    count, length, _, units = weights.slots.shape
    shape = count, width, length
    beams = Beams(np.zeros(shape, np.int64), np.full(shape[:2], -np.inf), np.ones(shape))
    # In float64, compiled and interpreted arithmetic agree.
    exact = (np.ascontiguousarray(array, np.float64) for array in weights)
    _SEARCH.for_work(40 * count * length * width * units)(*exact, *beams)
    return beams


def _is_legal(states: Ints, state: int, transition: int, length: int) -> bool:
    if transition == SHIFT:
        return bool(states[state, _SHIFTED] < length)
    return bool(states[state, _BELOW] > 0)


def _advance(states: Ints, state: int, transition: int, new: int) -> None:
    second = states[state, _BELOW]
    for column in range(_COLUMNS):
        states[new, column] = states[second if transition == RIGHT else state, column]
    states[new, _PREVIOUS], states[new, _TRANSITION] = state, transition
    states[new, _SHIFTED] = states[state, _SHIFTED] + (transition == SHIFT)
    if transition == SHIFT:
        states[new, _WORD], states[new, _BELOW] = states[new, _SHIFTED], state
        states[new, _LEFTMOST] = states[new, _RIGHTMOST] = 0
    elif transition == LEFT:
        states[new, _LEFTMOST], states[new, _BELOW] = states[second, _WORD], states[second, _BELOW]
    else:
        states[new, _RIGHTMOST] = states[state, _WORD]


def _fill_slots(states: Ints, state: int, length: int, slots: Ints) -> None:
    second, shifted = states[state, _BELOW], states[state, _SHIFTED]
    slots[0], slots[1] = states[state, _WORD], states[second, _WORD]
    slots[2] = states[states[second, _BELOW], _WORD]
    slots[3] = shifted + 1 if shifted < length else 0
    slots[4], slots[5] = states[state, _LEFTMOST], states[state, _RIGHTMOST]
    slots[6], slots[7] = states[second, _LEFTMOST], states[second, _RIGHTMOST]


def _follow_trees(heads: Ints, choices: Ints, slots: Ints, transitions: Ints) -> None:
    length, steps = heads.shape[1], choices.shape[1]
    states, error_state = np.zeros((steps + 2, _COLUMNS), np.int64), steps + 1
    last = np.zeros(length + 1, np.int64)  # each word's last dependent
    for sentence in range(len(heads)):
        head = heads[sentence]
        last[:] = 0
        for word in range(length):
            last[head[word]] = word + 1
        for step in range(steps):
            _fill_slots(states, step, length, slots[sentence, step, 0])
            top, second = slots[sentence, step, 0, 0], slots[sentence, step, 0, 1]
            right = SHIFT
            if second and head[second - 1] == top:
                right = LEFT
            elif second and head[top - 1] == second and last[top] <= states[step, _SHIFTED]:
                right = RIGHT
            transitions[sentence, step, 0] = right
            _advance(states, step, right, step + 1)
            wrong = (right + 1 + choices[sentence, step]) % 3
            if wrong != right and _is_legal(states, step, wrong, length):
                _advance(states, step, wrong, error_state)
                _fill_slots(states, error_state, length, slots[sentence, step, 1])
                transitions[sentence, step, 1] = ERROR


def _search_batch(
    slots: Floats,
    dependents: Floats,
    governors: Floats,
    side: Floats,
    labels: Floats,
    transitions: Floats,
    heads: Ints,
    scores: Floats,
    certainty: Floats,
) -> None:
    """The beam after `step` transitions lies in the rows from `step * width` on."""
    count, width, length = heads.shape
    states = np.zeros((2 * length * width, _COLUMNS), np.int64)
    totals, latest = np.zeros(len(states)), np.zeros(len(states))  # log-probabilities
    seen, hidden, logits = np.zeros(SLOTS, np.int64), np.zeros(len(transitions)), np.zeros(4)
    label_hidden, label_logits = np.zeros(len(labels)), np.zeros(labels.shape[1])
    labelled = np.empty((length + 1, length + 1))  # each arc's best label's score, once known
    for sentence in range(count):
        labelled[:], size = np.inf, 1
        for step in range(2 * length - 1):
            first, filled = (step + 1) * width, 0
            for state in range(step * width, step * width + size):
                _fill_slots(states, state, length, seen)
                hidden[:] = 0
                for slot in range(SLOTS):
                    if seen[slot]:
                        _add(hidden, slots[sentence, seen[slot] - 1, slot], 1.0)
                _classify(hidden, transitions, logits)
                for transition in range(ERROR):
                    if not _is_legal(states, state, transition, length):
                        logits[transition] = -np.inf
                _normalise(logits)
                for transition in range(ERROR):
                    total = totals[state] + logits[transition]
                    floor = totals[first + width - 1] if filled == width else -np.inf
                    if total > floor and transition != SHIFT:
                        word, head = seen[2 - transition], seen[transition - 1]
                        if labelled[word, head] == np.inf:
                            label_hidden[:] = 0
                            _add(label_hidden, dependents[sentence, word - 1], 1.0)
                            _add(label_hidden, governors[sentence, head - 1], 1.0)
                            _add(label_hidden, side, 1.0 if head < word else 0.0)
                            _classify(label_hidden, labels, label_logits)
                            labelled[word, head] = _normalise(label_logits)
                        total += labelled[word, head]
                    if total > floor:
                        filled = min(filled + 1, width)
                        new = _make_room(states, totals, latest, first, first + filled - 1, total)
                        _advance(states, state, transition, new)
                        totals[new], latest[new] = total, logits[transition]
            size = filled
        for place in range(size):
            state = (2 * length - 1) * width + place
            scores[sentence, place] = totals[state]
            _read_arcs(states, latest, state, heads[sentence, place], certainty[sentence, place])


def _add(total: Floats, vector: Floats, factor: float) -> None:
    for unit in range(len(total)):
        total[unit] += factor * vector[unit]


def _classify(hidden: Floats, weights: Floats, logits: Floats) -> None:
    logits[:] = 0
    for unit in range(len(hidden)):
        active = max(hidden[unit], 0.0)
        for output in range(len(logits)):
            logits[output] += active * weights[unit, output]


def _normalise(logits: Floats) -> float:
    """Turn them into log-probabilities, and give the highest."""
    most, total = -np.inf, 0.0
    for logit in logits:
        most = max(most, logit)
    for logit in logits:
        total += math.exp(logit - most)
    best = -math.log(total)
    for output in range(len(logits)):
        logits[output] += best - most
    return best


def _make_room(
    states: Ints, totals: Floats, latest: Floats, first: int, row: int, new: float
) -> int:
    """Move the states that score less than `new` one row down, as far as `row`."""
    while row > first and totals[row - 1] < new:
        totals[row], latest[row] = totals[row - 1], latest[row - 1]
        for column in range(_COLUMNS):
            states[row, column] = states[row - 1, column]
        row -= 1
    return row


def _read_arcs(states: Ints, latest: Floats, state: int, heads: Ints, certainty: Floats) -> None:
    while state:
        transition = states[state, _TRANSITION]
        if transition != SHIFT:
            word = states[state, _LEFTMOST if transition == LEFT else _RIGHTMOST] - 1
            heads[word], certainty[word] = states[state, _WORD], math.exp(latest[state])
        state = states[state, _PREVIOUS]


_ORACLE = Kernel(_follow_trees)
_SEARCH = Kernel(_search_batch)
