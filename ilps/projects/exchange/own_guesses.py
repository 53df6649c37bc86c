"""Noticing that the trees of a file with no marks are ilps's own guesses."""

from collections.abc import Sequence
from itertools import product

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.annotation import without_guesses
from ilps.corpus.cells import GUESSED, Origin
from ilps.corpus.columns import optional
from ilps.corpus.inventory import BLANK
from ilps.morphology.first_drafts import first_drafts
from ilps.pipeline.engine import Engine
from ilps.pipeline.samples import bare
from ilps.profiles.estimate import parse
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.own_output import perhaps_guessed
from ilps.projects.exchange.incoming import Incoming

# The share of heads and labels that must repeat our guesses: for sentences that the project has
# drafted, and for a new text, where a parser may simply be right about a few easy sentences.
_OF_DRAFTS, _OF_NEW_TEXT, _FEWEST_NEW_WORDS = 0.92, 0.98, 200
_ARCS = ("HEAD", "DEPREL")


def discard_own_guesses(
    engine: Engine,
    incoming: Sequence[Incoming],
    warnings: Warnings,
    profile: LoadedProfile | None,
    current: Sequence[Sentence | None] | None = None,
) -> None:
    """Blank the cells that repeat a parse, or the project's `current` sentences."""
    at = [i for i, each in enumerate(incoming) if _is_unmarked_tree(each)]
    trees = [incoming[i].record.sentence for i in at]
    if sum(map(len, trees)) < (1 if current else _FEWEST_NEW_WORDS):
        return
    parses: list[Sequence[Sentence | None]] = [[current[i] for i in at]] if current else []
    for hidden, learnt in product(perhaps_guessed(trees), dict.fromkeys([None, profile])):
        parsed = parse(engine, [bare(s, *hidden, *_ARCS) for s in trees], learnt)
        parses.append([tree.annotated for tree in parsed])
    # A tie goes to the last parse, which has guessed the tags too.
    share, best = max((_share(trees, rival), at) for at, rival in enumerate(parses))
    if share < (_OF_DRAFTS if current else _OF_NEW_TEXT):
        return
    warnings.add(
        "The input's trees have no marks, but are what ilps guesses, so they remain guesses.",
        "If you have checked them, use $checked.",
    )
    repeated = {} if current else _repeated_columns(trees, parses[best])
    for place, (index, tree, guess) in enumerate(zip(at, trees, parses[best], strict=True)):
        if guess and len(guess) == len(tree):
            origins = {name: origins_beside(tree, guess, name) for name in ("UPOS", *_ARCS)}
            for name, own in repeated.items():
                origins[name] = origins_beside(tree, own[place] or guess, name)
            if current and (ours := current[index]) and len(ours) == len(tree):
                origins |= {c.name: origins_beside(tree, ours, c.name) for c in optional()}
            incoming[index].record.sentence = without_guesses(tree.with_columns({}, origins))


def _is_unmarked_tree(each: Incoming) -> bool:
    return not (drafts.is_marked(each.source) or each.record.checked or BLANK in each.source.heads)


def _repeated_columns(
    trees: Sequence[Sentence], parsed: Sequence[Sentence | None]
) -> dict[str, Sequence[Sentence | None]]:
    """The guesses of lemmas and of FEATS, for a column that repeats them nearly throughout.

    A person's cells would often agree with a guess too, so single ones show nothing.
    """
    origins = [{c.name: [GUESSED] * len(tree) for c in optional()} for tree in trees]
    drafted = [t.with_columns(first_drafts(t, {}), o) for t, o in zip(trees, origins, strict=True)]
    return {
        column.name: guesses
        for column, guesses in product(optional(), (parsed, drafted))
        if _share(trees, guesses, [column.name]) >= _OF_NEW_TEXT
    }


def _share(
    trees: Sequence[Sentence], guesses: Sequence[Sentence | None], names: Sequence[str] = _ARCS
) -> float:
    same = sum(
        sum(map(str.__eq__, tree.column(name), guess.column(name)))
        for tree, guess in zip(trees, guesses, strict=True)
        for name in names
        if guess
    )
    return same / len(names) / sum(map(len, trees))


def origins_beside(tree: Sentence, guess: Sentence, name: str) -> list[Origin]:
    """The tree's origins, with GUESSED for each cell that repeats a guess of the other."""
    cells = zip(
        tree.column(name), tree.origins(name), guess.column(name), guess.origins(name), strict=True
    )
    return [
        GUESSED if cell == other and its.is_guess else origin for cell, origin, other, its in cells
    ]
