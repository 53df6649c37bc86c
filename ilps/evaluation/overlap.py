"""Noticing gold sentences that a profile has learnt from, or that come twice."""

from collections.abc import Iterable

from ilps.corpus import Warnings
from ilps.corpus.inventory import BLANK
from ilps.evaluation.gold import GoldTreebank
from ilps.profiles.file import Profile, read_stored

# Any two texts may share a few sentences such as "Thank you."
_COMMON_WORDS, _COMMON_SHARE = 4, 0.05


def warn_of_same_words(treebanks: Iterable[GoldTreebank], warnings: Warnings) -> None:
    """A second file of the same words with other trees is likely to be a system's output."""
    seen: dict[int, GoldTreebank] = {}
    for treebank in treebanks:
        words = hash(tuple(tuple(sentence.forms) for sentence in treebank.sentences))
        if (first := seen.setdefault(words, treebank)).digest != treebank.digest:
            warnings.add(
                f"{first.name} and {treebank.name} have the same words. Both were taken as gold.",
                "To score one against the other, give it as $predictions.",
            )


def warn_if_learnt(profile: Profile, treebanks: Iterable[GoldTreebank], *, with_tags: bool) -> None:
    """`with_tags` also counts the sentences of which it has learnt only the tags."""
    learnt = {
        tuple(sentence.forms)
        for sentence in read_stored(profile.sentences)
        if set(sentence.heads) != {BLANK} or (with_tags and set(sentence.tags) != {BLANK})
    }
    for treebank in treebanks:
        seen = [len(each) for each in treebank.sentences if tuple(each.forms) in learnt]
        share = sum(seen) / len(treebank.gold.heads)
        if seen and (max(seen) > _COMMON_WORDS or share > _COMMON_SHARE):
            treebank.warnings.add(
                f'The profile "{profile.name}" has learnt from {len(seen):,} of these '
                f"{len(treebank.sentences):,} sentences, so the scores are too high.",
                "Score it on trees that it has not seen.",
            )
