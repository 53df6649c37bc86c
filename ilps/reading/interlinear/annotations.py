"""An ELAN file as tiers of annotations, each annotation linked to those that depend on it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.markup import Element, elements
from ilps.reading.tiers import check_count

_TAGS = ("TIME_SLOT", "ANNOTATION", "LINGUISTIC_TYPE")
_MAX_TIERS = 1000
_MAX_DEPTH = 20


@dataclass(eq=False, slots=True)
class Annotation:
    """A value on a tier. `span` is its start and end in milliseconds, if it is time-aligned."""

    value: str
    line: int
    id: str
    ref: str
    previous: str
    slots: tuple[str, str]
    span: tuple[int, int] | None = None
    parent: "Annotation | None" = None
    children: "dict[Tier, list[Annotation]]" = field(default_factory=dict)

    def lineage(self) -> "Iterator[Annotation]":
        yield self
        yield from self.parent.lineage() if self.parent else ()

    def on(self, tier: "Tier", origin: "Tier") -> "list[Annotation]":
        """Its descendants on `tier`, given the tier `origin` that it is on itself."""
        if tier is origin or tier.parent is None:
            return [self]
        return [
            each for above in self.on(tier.parent, origin) for each in above.children.get(tier, [])
        ]


@dataclass(eq=False)
class Tier:
    """A tier of annotations. It `divides` if several may depend on one of its parent tier."""

    id: str
    kind: str
    participant: str
    language: str
    parent_id: str
    divides: bool = False
    role: str = ""
    parent: "Tier | None" = None
    children: "list[Tier]" = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Without the speaker of `word@A`."""
        return self.id.partition("@")[0] or self.id

    @property
    def speaker(self) -> str:
        named = self.participant or self.id.partition("@")[2]
        return named or (self.parent.speaker if self.parent else "")

    def subtree(self, without: "Tier | None" = None) -> "list[Tier]":
        """Itself and the tiers below it, except `without` and those below that."""
        below = [tier for tier in self.children if tier is not without]
        return [self, *(each for tier in below for each in tier.subtree(without))]


def read_tiers(pieces: Iterable[str], warnings: Warnings) -> list[Tier]:
    """The tiers that have annotations. ELAN writes one after the other, so all are held."""
    tiers: dict[str, Tier] = {}
    times: dict[str, int] = {}
    constraints: dict[str, str] = {}
    time = 0
    for element in elements(pieces, _TAGS):
        if element.tag == "TIME_SLOT":
            value = element.get("TIME_VALUE")[:15]
            # Slots are in order, so one with no time comes no earlier than the one before it.
            time = times[element.get("TIME_SLOT_ID")] = int(value) if value.isdecimal() else time
        elif element.tag == "LINGUISTIC_TYPE":
            constraints[element.get("LINGUISTIC_TYPE_ID")] = element.get("CONSTRAINTS")
        elif element.parent:
            _tier(element.parent, tiers).annotations += _annotations(element, times)
    for tier in tiers.values():
        tier.divides = constraints.get(tier.kind, "") not in ("", "Symbolic_Association")
        if tier.parent_id in tiers:
            attach(tier, tiers[tier.parent_id], warnings)
    return list(tiers.values())


def _tier(element: Element, tiers: dict[str, Tier]) -> Tier:
    if (name := element.get("TIER_ID")) not in tiers:
        check_count(len(tiers) + 1, element.line, _MAX_TIERS)
        keys = ("LINGUISTIC_TYPE_REF", "PARTICIPANT", "LANG_REF", "PARENT_REF")
        kind, participant, language, parent = map(element.get, keys)
        tiers[name] = Tier(name, kind, participant, language, parent)
    return tiers[name]


def _annotations(element: Element, times: dict[str, int]) -> Iterator[Annotation]:
    for each in [*element.find("ALIGNABLE_ANNOTATION"), *element.find("REF_ANNOTATION")]:
        slots = each.get("TIME_SLOT_REF1"), each.get("TIME_SLOT_REF2")
        yield Annotation(
            each.text.strip(),
            each.line,
            each.get("ANNOTATION_ID"),
            each.get("ANNOTATION_REF"),
            each.get("PREVIOUS_ANNOTATION"),
            slots,
            (times[slots[0]], times[slots[1]]) if all(slot in times for slot in slots) else None,
        )


def attach(tier: Tier, parent: Tier, warnings: Warnings) -> None:
    """Put a tier below another, and each annotation below the one that it refers to or lies in."""
    above: Tier | None = parent
    for _ in range(_MAX_DEPTH):
        above = above and (tier if above is tier else above.parent)
    if above or _height(tier) > _MAX_DEPTH:
        cause = f"the tier {quoted(tier.id)} depends on itself, or on too many others."
        raise InputError(cause, "Save the file again in ELAN.", line=tier.annotations[0].line)
    tier.parent = parent
    parent.children.append(tier)
    by_id = {each.id: each for each in parent.annotations}
    by_slot = {each.slots[0]: each for each in parent.annotations if each.span}
    timed = sorted((each for each in parent.annotations if each.span), key=_span)
    for each in _in_order(tier.annotations):
        each.parent = by_id.get(each.ref) if each.ref else by_slot.get(each.slots[0])
        if each.parent is None and each.span:
            middle = sum(each.span) / 2
            at = bisect_right(timed, middle, key=lambda other: _span(other)[0]) - 1
            each.parent = timed[at] if at >= 0 and middle <= _span(timed[at])[1] else None
        if each.parent is None:
            what = f"Left out annotations of {quoted(tier.id)} that belong to none above them"
            warnings.count(what, "annotation", each.line)
            continue
        siblings = each.parent.children.setdefault(tier, [])
        siblings.append(each)
        tier.divides |= len(siblings) > 1
        if each.span and each.slots[1] != each.parent.slots[1]:
            by_slot.setdefault(each.slots[1], each.parent)


def _height(tier: Tier) -> int:
    return 1 + max(map(_height, tier.children), default=0)


def _span(annotation: Annotation) -> tuple[int, int]:
    return annotation.span or (0, 0)


def _in_order(annotations: list[Annotation]) -> list[Annotation]:
    """By time, with each one right after the annotation that it follows."""
    by_end = {each.slots[1]: each.id for each in annotations if each.span}
    following = {each.previous or by_end.get(each.slots[0]): each for each in annotations}
    following.pop(None, None)
    later = set(following.values())
    ordered: dict[Annotation, None] = {}
    for first in sorted(annotations, key=lambda each: (each in later, _span(each))):
        step: Annotation | None = first
        while step and step not in ordered:
            ordered[step] = None
            step = following.get(step.id)
    return list(ordered)
