"""Merging any systems' trees into those whose arcs have the most votes (Sagae and Lavie 2006)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.earlier_parse import without_earlier_parse
from ilps.corpus.inventory import BLANK, RELATION_INDEX, TAG_INDEX, universal
from ilps.decoding.merging import Votes
from ilps.decoding.trees import Labels, decode
from ilps.errors import OptionError
from ilps.features import Batch, CancelCheck, Ints, Words
from ilps.merging.outside import OutsideTrees, SystemOutput, as_output, is_path
from ilps.options import takes
from ilps.pipeline.options import MergeOptions
from ilps.pipeline.results import ParseResult, Tree, Vote
from ilps.pipeline.weights import shares

METHOD = "merged"
_HELD_SENTENCES = 1000
# What the first system's weight gains on the last's, so that the earlier one wins a tie.
_PRECEDENCE = 1e-4

# One system's heads and labels for a sentence.
_Proposal = tuple[list[int], Sequence[str]]


@takes(MergeOptions)
def merge(systems: Iterable[Any] | Mapping[str, Any], *, options: MergeOptions) -> ParseResult:
    """Merge the trees that several systems gave the same words. The first supplies all else.

    A system is a path, CoNLL-U text, sentences or a `ParseResult`. A mapping gives them names.
    """
    if isinstance(systems, Mapping):
        outputs = [replace(as_output(s, str(n)), name=str(n)) for n, s in systems.items()]
    else:
        listed = [systems] if is_path(systems) or isinstance(systems, str | bytes) else systems
        outputs = [as_output(system, f"systems[{at}]") for at, system in enumerate(listed)]
    warnings = Warnings()
    return ParseResult(METHOD, list(merged_trees(outputs, options, warnings)), warnings)


def merged_trees(
    outputs: Sequence[SystemOutput],
    options: MergeOptions,
    warnings: Warnings,
    check: CancelCheck = lambda: None,
) -> Iterator[Tree]:
    """An arc's confidence is its share of the votes."""
    voters = _voters(outputs, options, warnings)
    first, *others = systems = [OutsideTrees(o, options, warnings, check) for o in outputs]
    while sentences := list(islice(first, _HELD_SENTENCES)):
        proposals = []
        for sentence in sentences:
            rivals = [each.matching(sentence.forms, first.name, sentence.line) for each in others]
            pairs = zip(systems, [sentence, *rivals], strict=True)
            proposals.append([(system.heads(own), own.deprels) for system, own in pairs])
        for system in systems:
            system.require_heads()
        trees = [Tree(without_earlier_parse(each), each.tags, parsers=voters) for each in sentences]
        for batch in Words.encode(map(_with_known_tags, sentences)).batches():
            check()
            at = batch.sentences.tolist()
            _vote([trees[i] for i in at], [proposals[i] for i in at], batch, options.rules)
        yield from trees
    for system in others:
        system.require_end(first.name)
    for message in first.repairs.messages():
        warnings.add(f"{first.name}: {message}")


def _voters(
    outputs: Sequence[SystemOutput], options: MergeOptions, warnings: Warnings
) -> list[Vote]:
    if len(outputs) < 2:
        remedy = "Give the trees of two systems or more."
        raise OptionError("There is nothing to merge.", remedy, field="systems")
    weights = shares([1] * len(outputs) if options.weights is None else options.weights, "weights")
    if len(weights) != len(outputs):
        cause = f"There are {len(outputs)} systems, and the weights number {len(weights)}."
        raise OptionError(cause, "Give $weights one for each, in their order, as in 2,1,0.5.")
    if max(weights) > 0.5 or weights[0] == 0.5:
        name = outputs[weights.index(max(weights))].name
        warnings.add(
            f"{name} has half of the votes or more, so the others cannot outvote it.",
            "Merge three systems or more, with $weights that leave each less than half.",
        )
    return [Vote(output.name, weight) for output, weight in zip(outputs, weights, strict=True)]


def _with_known_tags(sentence: Sentence) -> Sentence:
    return replace(sentence, tags=[tag if tag in TAG_INDEX else BLANK for tag in sentence.tags])


def _vote(
    trees: Sequence[Tree], proposals: Sequence[Sequence[_Proposal]], batch: Batch, rules: bool
) -> None:
    """Fill in a batch's trees. A label's relation is voted on first, and then its subtype."""
    weights = np.array([voter.weight for voter in trees[0].parsers])
    ordered = weights * (1 + np.linspace(_PRECEDENCE, 0, len(weights)))
    numbers = dict(RELATION_INDEX)

    def number(deprel: str) -> int:
        """A blank votes for root, which only the root's arc can be: so it is no vote."""
        return 0 if deprel == BLANK else numbers.setdefault(universal(deprel), len(numbers))

    heads = np.array([[own for own, _ in each] for each in proposals]).swapaxes(0, 1)
    relations: Ints = np.array(
        [[list(map(number, deprels)) for _, deprels in each] for each in proposals]
    ).swapaxes(0, 1)
    names, words = list(numbers), np.arange(batch.length)
    votes = Votes(heads, relations, np.tile(ordered, (len(batch), 1)), len(names))
    votes.arcs[:, words, words + 1] = 0
    best, chosen, _ = decode(votes, batch, Labels(names), rules=rules)

    agree = heads == best
    support = ordered[:, None, None] * (relations == chosen) * np.where(agree, 1, 1e-6)
    confidences = np.einsum("p,psw->sw", weights, agree).clip(max=1)
    for row, (tree, own) in enumerate(zip(trees, proposals, strict=True)):
        tree.heads, tree.confidences = best[row].tolist(), confidences[row].tolist()
        proposed = zip(*(deprels for _, deprels in own), strict=True)
        columns = zip(chosen[row].tolist(), proposed, support[:, row].T.tolist(), strict=True)
        tree.deprels = [_subtype(names[relation], *rest) for relation, *rest in columns]


def _subtype(relation: str, deprels: Sequence[str], support: Sequence[float]) -> str:
    votes: dict[str, float] = {relation: 0.0}
    for deprel, weight in zip(deprels, support, strict=True):
        if deprel != BLANK:
            votes[deprel] = votes.get(deprel, 0.0) + weight
    return max(votes, key=votes.__getitem__)
