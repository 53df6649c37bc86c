"""Which independent tiers hold speech, and where the others belong by their times."""

from dataclasses import replace

from ilps.corpus.warnings import Warnings
from ilps.reading.interlinear.annotations import Annotation, Tier, attach
from ilps.reading.interlinear.contents import is_labelling, spells, vocabulary
from ilps.reading.interlinear.tier_languages import CONTACT_LANGUAGES
from ilps.reading.tiers import name_parts, usual_role

_SAMPLE = 200
# A tier is compared with this many others at most, which bounds the work.
_MAX_SPEAKERS, _MAX_LEVELS = 30, 10
# Points within an annotation, clear of its edges, which people do not set exactly.
_POINTS = (0.15, 0.5, 0.85)


def speech_tiers(tiers: list[Tier], warnings: Warnings) -> list[Tier]:
    """The independent tiers of utterances. Any other is put below one of them."""
    roots = [tier for tier in tiers if tier.parent is None]
    candidates = [root for root in roots if _may_be_speech(root)]
    spoken: list[Tier] = []
    heard: set[str] = set()
    for root in sorted(candidates, key=_promise, reverse=True):
        if not spoken or _is_speech(root, spoken[:_MAX_SPEAKERS], heard):
            spoken.append(root)
            heard |= _spoken_words(root)
    for role in ("ref", "word", "morph"):
        spoken = spoken or [root for root in roots if root.role == role]
    spoken.sort(key=roots.index)
    others = [root for root in roots if spoken and root not in spoken]
    levels = {main: _levels(main, main) for main in spoken} if others else {}
    for root in sorted(others, key=_coarsest_first):
        own = [main for main in spoken if main.speaker == root.speaker] or spoken
        for main, part in _by_speaker(root, own[:_MAX_SPEAKERS]).items():
            attach(part, _parent(part, levels[main][:_MAX_LEVELS]) or main, warnings)
            levels[main] += _levels(part, main)
    return spoken


def _is_transcribed(root: Tier) -> bool:
    return any(tier.role in ("text", "word") for tier in root.subtree()[1:])


def _may_be_speech(root: Tier) -> bool:
    is_reference = root.role == "ref" and bool(root.children)
    return root.role in ("", "text") or is_reference or _is_transcribed(root)


def _promise(root: Tier) -> tuple[float, ...]:
    """Higher for a tier that is more surely speech."""
    return (
        root.user_set,
        _is_transcribed(root) or any(tier.role == "gloss" for tier in root.subtree()),
        # A name such as "utterance function" only mentions the text.
        usual_role("".join(name_parts(root.name)[-1:])) == root.role == "text"
        and root.language not in CONTACT_LANGUAGES,
        not is_labelling(root),
        root.role == "text",
        bool(root.children),
        root.language not in CONTACT_LANGUAGES,
    )


def _is_speech(root: Tier, spoken: list[Tier], heard: set[str]) -> bool:
    """Whether it holds a further speaker's turns, and not something about those of `spoken`."""
    if (root.user_set and root.role == "text") or _is_transcribed(root):
        return True
    is_new = bool(root.speaker) and all(main.speaker != root.speaker for main in spoken)
    for main in spoken:
        is_alike = bool(root.role) and (root.role, root.kind) == (main.role, main.kind)
        if root.name == main.name or (is_new and is_alike):
            return True
    words = vocabulary(root)
    shares_words = len(words & heard) > 0.2 * len(words)
    points = [time for each in root.annotations[:_SAMPLE] for time in _times(each)]
    if sum(any(main.at(time) for main in spoken) for time in points) > 0.6 * len(points):
        return is_new and shares_words
    may_speak = is_new or bool(root.role or root.children) or not spoken[0].role
    return shares_words or (may_speak and not is_labelling(root))


def _spoken_words(main: Tier) -> set[str]:
    tiers = [tier for tier in main.subtree() if tier is main or tier.role in ("text", "word")]
    return {word for tier in tiers[:3] for word in vocabulary(tier)}


def _times(annotation: Annotation) -> list[float]:
    start, end = annotation.span or (0, 0)
    return [start + point * (end - start) for point in _POINTS]


def _coarsest_first(tier: Tier) -> tuple[float, ...]:
    """A tier can depend only on one that is already in its place."""
    spans = [each.span or (0, 0) for each in tier.annotations]
    duration = sum(end - start for start, end in spans) / len(spans)
    return tier.role != "word", tier.role not in ("morph", ""), -duration, not tier.role


def _by_speaker(tier: Tier, spoken: list[Tier]) -> dict[Tier, Tier]:
    """The tier for the speaker that it belongs to, or a part of it for each if they share it."""
    parts: dict[Tier, list[Annotation]] = {}
    for each in tier.annotations:
        parts.setdefault(max(spoken, key=lambda main: _overlap(each, main)), []).append(each)
    main = max(parts, key=lambda main: len(parts[main]))
    if tier.children or all(_overlap(each, main) for each in tier.annotations):
        return {main: tier}
    return {main: replace(tier, annotations=part, children=[]) for main, part in parts.items()}


def _overlap(annotation: Annotation, tier: Tier) -> float:
    """From 0 to 1, how closely it coincides with the tier's annotation at its time."""
    if not (other := tier.at(_times(annotation)[1])) or not (annotation.span and other.span):
        return 0
    first, start, end, last = sorted([*annotation.span, *other.span])
    return (end - start + 1) / (last - first + 1)


def _levels(top: Tier, main: Tier) -> list[Tier]:
    """The time-aligned tiers of words or morphemes, from `top` down, in the speech of `main`."""
    return [
        tier
        for tier in top.subtree()
        if tier is not main
        and tier.annotations[0].span
        and (tier.role in ("word", "morph") or (tier.divides and spells(tier, main, main) > 0.3))
    ]


def _parent(tier: Tier, levels: list[Tier]) -> Tier | None:
    """The finest of the levels within whose annotations its own lie."""
    if tier.role in ("word", "translation", "ref", "speaker"):
        return None
    sample = tier.annotations[:_SAMPLE]

    def fit(level: Tier) -> int:
        found = [{level.at(time) for time in _times(each)} for each in sample]
        return sum(len(each) == 1 and None not in each for each in found)

    fits = {level: fit(level) for level in levels}
    enough = max([0.7 * len(sample), *(0.98 * count for count in fits.values())])
    return next((level for level in reversed(levels) if fits[level] >= enough), None)
