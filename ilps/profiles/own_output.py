"""Noticing trees that are our own guesses, in a file that does not mark them."""

from collections.abc import Sequence
from contextlib import suppress

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import BLANK
from ilps.corpus.window import windows
from ilps.errors import IlpsError
from ilps.pipeline.engine import Engine
from ilps.pipeline.samples import bare
from ilps.profiles.estimate import parse
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.store import ProfileStore

_FEWEST_WORDS = 200
# A new parse repeats this share of the arcs in our own output, even after some corrections.
_LEAST_REPEATED = 0.92


def warn_of_own_output(
    engine: Engine,
    store: ProfileStore,
    name: str,
    sentences: Sequence[Sentence],
    warnings: Warnings,
) -> None:
    """`sentences` are one file's. The profile of this `name` may have drafted them."""
    trees = [sentence for sentence in sentences if BLANK not in sentence.heads]
    found = _agreement(engine, trees, None)
    with suppress(IlpsError):  # there is no such profile, or it is damaged
        if trees and found < _LEAST_REPEATED:
            earlier = LoadedProfile(store.get(name), engine)
            # It repeats the trees that it learnt from, whoever made them.
            known = {tuple(s.forms) for s in earlier.read_sentences() if BLANK not in s.heads}
            found = _agreement(engine, [s for s in trees if tuple(s.forms) not in known], earlier)
    if found >= _LEAST_REPEATED:
        warnings.add(
            f"{trees[0].source or 'The input'} looks like unmarked output of ilps: {found:.0%} of "
            "its arcs are what ilps guesses. All were learnt as true, and uncorrected drafts "
            "drown the corrections. Give only the corrected sentences, or make your drafts with "
            "`ilps parse --mark-drafts`."
        )


def perhaps_guessed(trees: Sequence[Sentence]) -> list[tuple[str, ...]]:
    """The columns that a parse may have had to guess before these trees. The last has most."""
    has_feats = any(set(tree.feats) != {BLANK} for tree in trees)
    return [(), ("UPOS",), *[("FEATS",), ("UPOS", "FEATS")] * has_feats]


def _agreement(engine: Engine, trees: Sequence[Sentence], profile: LoadedProfile | None) -> float:
    """The share of heads and labels that a new parse repeats, from the tags or from the words."""
    if sum(map(len, trees)) < _FEWEST_WORDS:
        return 0
    # Guesses depend on the text around them, so a sample would not repeat them.
    first = list(next(windows(trees)))

    def repeated(*hidden: str) -> float:
        same = [
            (str(head), deprel) == (tree.sentence.heads[word], tree.sentence.deprels[word])
            for tree in parse(engine, [bare(each, *hidden) for each in first], profile)
            for word, (head, deprel) in enumerate(zip(tree.heads, tree.deprels, strict=True))
        ]
        return sum(same) / len(same)

    return max(repeated(*hidden) for hidden in perhaps_guessed(first))
