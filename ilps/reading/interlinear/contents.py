"""What a tier's values look like, whatever it is named. Each measure takes a sample of them."""

import re
from collections.abc import Callable

from ilps.reading.interlinear.abbreviations import grammatical
from ilps.reading.interlinear.alignment import resembles
from ilps.reading.interlinear.annotations import Tier
from ilps.reading.interlinear.words import letters
from ilps.reading.tagsets.usual_labels import usual_upos

_SAMPLE = 200


def values(tier: Tier) -> list[str]:
    return [each.value[:200] for each in tier.filled[:_SAMPLE]]


def share(tier: Tier, test: Callable[[str], object]) -> float:
    """The share of the tier's values that pass the test."""
    sample = values(tier)
    return sum(bool(test(value)) for value in sample) / max(1, len(sample))


def spaced_share(tier: Tier) -> float:
    return share(tier, lambda value: " " in value)


def vocabulary(tier: Tier) -> set[str]:
    return {letters(word) for value in values(tier) for word in value.split()} - {""}


def is_numbering(tier: Tier) -> bool:
    """Whether its values differ only in their numbers, as `1`, `2b` or `story 003` do."""
    sample = values(tier)
    rests = {letters(re.sub(r"\d+[a-z]?", "", value)) for value in sample}
    has_numbers = share(tier, re.compile(r"\d").search) > 0.9
    return has_numbers and (rests == {""} or len(rests) <= len(set(sample)) / 2)


def is_labelling(tier: Tier) -> bool:
    """Whether its values come from a short list, as an analyst's labels do."""
    sample = values(tier)
    return tier.controlled or (len(sample) > 3 and len(set(sample)) <= len(sample) / 2)


def is_tag(value: str) -> bool:
    """Whether it has only grammatical tags, as `Pl+Nom` and `Case=Gen` do, and no meaning."""
    parts = re.findall(r"[^\W_]+", value)
    return all(
        part[0].isupper() or part[0].isdigit() or grammatical(part.upper()) or usual_upos(part)
        for part in parts
    )


def spells(
    tier: Tier, other: Tier, above: Tier, test: Callable[[str, str], bool] = resembles
) -> float:
    """The share of the annotations of `above` under which the two tiers spell much the same."""
    pairs = [
        [" ".join(cell.value for cell in each.on(one, above)) for one in (tier, other)]
        for each in above.annotations[:_SAMPLE]
    ]
    pairs = [pair for pair in pairs if all(letters(text[:200]) for text in pair)]
    return sum(test(*pair) for pair in pairs) / max(1, len(pairs))


def same_letters(one: str, other: str) -> bool:
    return letters(one) == letters(other)


def same_stem(one: str, other: str) -> bool:
    """Whether they may be forms of one word."""
    return letters(one)[:3] == letters(other)[:3] or resembles(one, other)
