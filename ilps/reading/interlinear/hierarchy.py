"""What each tier of an ELAN file holds: as it is named, or as the hierarchy and its values show."""

from collections.abc import Callable
from typing import NamedTuple

from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.interlinear.abbreviations import grammatical
from ilps.reading.interlinear.alignment import resembles
from ilps.reading.interlinear.annotations import Tier, attach
from ilps.reading.tagsets.usual_labels import usual_upos
from ilps.reading.tiers import check_count, check_named, listing, named_roles, usual_role

REMEDY = 'Name the tiers with $tiers, as in "word=words,morph=mb,gloss=ge,translation=ft".'
# The roles of the tiers that an independent tier may belong to, nearest first.
_PARENT_ROLES = {"morph": ["word"], "gloss": ["morph", "word"], "pos": ["morph", "word"]}


class Layout(NamedTuple):
    """One speaker's tiers. `phrases` is the top one of those with an annotation for each phrase."""

    phrases: Tier
    words: Tier | None


def layouts(tiers: list[Tier], option: str | None, warnings: Warnings) -> list[Layout]:
    """Give the tiers their roles, and find the phrases and words of each speaker."""
    named = named_roles(option)
    check_named(named, [name for tier in tiers for name in (tier.name, tier.id)], "tier")
    for tier in tiers:
        # A linguistic type tells the role only of tiers that have it to themselves.
        shared = any(other.kind == tier.kind and other.name != tier.name for other in tiers)
        usual = usual_role(tier.name) or ("" if shared else usual_role(tier.kind))
        user_set = named.get(tier.id.casefold()) or named.get(tier.name.casefold())
        tier.role = user_set or ("other" if usual in {*named.values()} - {"translation"} else usual)
    unnamed = [tier for tier in tiers if not tier.role]
    found = [_layout(root) for root in _main_tiers(tiers, warnings)]
    if not found:
        cause = f"no tier is known to hold the text. There are {listing(t.id for t in tiers)}."
        raise InputError(cause, REMEDY)
    if guessed := {f"{quoted(tier.name)} as {tier.role}": None for tier in unnamed if tier.role}:
        warnings.add(f"Read the tiers {', '.join(guessed)}.", REMEDY)
    return found


def _main_tiers(tiers: list[Tier], warnings: Warnings) -> list[Tier]:
    """The independent tiers of utterances. Any other is put below one of them, by its times."""
    roots = [tier for tier in tiers if tier.parent is None]
    spoken = [
        root
        for root in roots
        if (root.role in ("", "ref", "text") and any(tier.divides for tier in root.subtree()))
        or any(tier.role in ("text", "word") and tier is not root for tier in root.subtree())
        or root.role == "text"
    ]
    kinds = {root.name for root in spoken}
    speakers = {root.speaker for root in spoken}
    for root in roots:
        is_new = root.speaker and root.speaker not in speakers and not root.role
        if root not in spoken and (root.name in kinds or is_new or not (kinds or root.role)):
            spoken.append(root)
    spoken = spoken or [root for root in roots if root.role in ("ref", "word", "morph")]
    others = [root for root in roots if spoken and root not in spoken]
    for root in sorted(others, key=lambda t: (t.role != "word", t.role != "morph")):
        main = next((each for each in spoken if each.speaker == root.speaker), spoken[0])
        timed = [tier for tier in main.subtree() if tier.annotations[0].span]
        parents = [
            tier for role in _PARENT_ROLES.get(root.role, []) for tier in timed if tier.role == role
        ]
        attach(root, [*parents, main][0], warnings)
        root.role = root.role or "other"
    return spoken


def _layout(root: Tier) -> Layout:
    check_count(len(root.subtree()), root.annotations[0].line)
    words = _word_tier(root)
    top = words.parent if words and words.parent else root
    while top.parent and not top.divides:
        top = top.parent
    if words:
        words.role = words.role if words.role == "morph" else "word"
        _name_word_tiers(words)
    _name_phrase_tiers(top, words)
    return Layout(top, words)


def _word_tier(root: Tier) -> Tier | None:
    """The first tier that divides the phrases into cells without spaces."""
    dividing = [
        tier
        for tier in root.subtree()[1:]
        if tier.divides and tier.role in ("word", "morph", "text", "")
        and (tier.role == "word" or _share(tier, lambda value: " " in value) < 0.3)
    ]  # fmt: skip
    dividing = [tier for tier in dividing if tier.role == "word"] or dividing
    choices = [t for t in dividing if not any(t in other.subtree()[1:] for other in dividing)]
    choices = [tier for tier in choices if tier.children] or choices
    if len(choices) > 1:
        cause = f"the tiers {listing(tier.id for tier in choices)} could each hold the words."
        raise InputError(cause, REMEDY, line=choices[0].annotations[0].line)
    return choices[0] if choices else None


def _name_word_tiers(words: Tier) -> None:
    below = words.subtree()[1:]
    for tier in below:
        # A tier such as `word-cf` or `mb2` is named after its level.
        if tier.role in ("word", "text") or (tier.role == "morph" and words.role == "morph"):
            tier.role = "other"
        elif tier.role == "translation":
            tier.role = "gloss"
    if words.role != "morph":
        _name("morph", below, lambda tier: tier.divides and not _share(tier, grammatical))
    _name("pos", below, lambda tier: _share(tier, usual_upos) > 0.6)
    _name("gloss", below, lambda tier: 1 + _share(tier, grammatical))


def _name_phrase_tiers(top: Tier, words: Tier | None) -> None:
    level = [tier for tier in top.subtree(words) if tier is top or not tier.divides]
    if len(level) > 1 or words:
        _name("ref", level, lambda t: _share(t, lambda v: " " not in v and v[-1].isdigit()) > 0.9)
    if words:
        _name("text", level, lambda tier: _spells(tier, top, words) > 0.3)
    elif not any(tier.role in ("word", "morph") for tier in level):
        _name("text", level, lambda tier: True)
    if not words:
        _name("gloss", level, lambda t: _share(t, lambda v: 2 in map(grammatical, v.split())) > 0.3)
    if len([tier for tier in level if not tier.role]) == 1:
        _name("translation", level, lambda tier: tier is not top)


def _name(role: str, tiers: list[Tier], fit: Callable[[Tier], float]) -> None:
    """Unless a tier has the role, give it to the unnamed one that fits it best."""
    if not any(tier.role == role for tier in tiers):
        fits = {tier: fit(tier) for tier in tiers if not tier.role}
        if any(fits.values()):
            max(fits, key=fits.__getitem__).role = role


def _share(tier: Tier, test: Callable[[str], object]) -> float:
    """The share of the tier's first values that pass the test."""
    values = [each.value[:200] for each in tier.annotations[:200] if each.value]
    return sum(bool(test(value)) for value in values) / max(1, len(values))


def _spells(tier: Tier, top: Tier, words: Tier) -> float:
    """The share of phrases in which the tier spells the words."""
    pairs = [
        [" ".join(each.value for each in phrase.on(one, top)) for one in (tier, words)]
        for phrase in top.annotations[:50]
    ]
    pairs = [pair for pair in pairs if all(pair)]
    return sum(resembles(*pair) for pair in pairs) / max(1, len(pairs))
