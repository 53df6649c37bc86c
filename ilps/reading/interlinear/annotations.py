"""Tiers of annotations, as ELAN has them, each annotation linked to those that depend on it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.tiers import check_count, is_filled

_TIME = re.compile(r"(?:(?:(\d{1,3}):)?(\d\d?):)?(\d{1,12}(?:[.,]\d{0,20})?)(?::(\d\d))?")
_MAX_TIERS = 1000
_MAX_DEPTH = 20


@dataclass(eq=False, slots=True)
class Annotation:
    """A value on a tier. `span` is its start and end in milliseconds, if it is time-aligned."""

    value: str
    line: int
    id: str = ""
    ref: str = ""
    previous: str = ""
    slots: tuple[str, str] = ("", "")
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
    """A tier of annotations. It `divides` if several may depend on one of its parent tier.

    It is `controlled` if its values come from a list, and `user_set` if an option gave its role.
    """

    id: str
    kind: str = ""
    participant: str = ""
    language: str = ""
    parent_id: str = ""
    divides: bool = False
    controlled: bool = False
    role: str = ""
    user_set: bool = False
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

    @cached_property
    def filled(self) -> list[Annotation]:
        return [each for each in self.annotations if is_filled(each.value)]

    @cached_property
    def _timed(self) -> list[Annotation]:
        return sorted((each for each in self.annotations if each.span), key=_span)

    def at(self, time: float) -> Annotation | None:
        """Its annotation at a time in milliseconds."""
        at = bisect_right(self._timed, time, key=lambda each: _span(each)[0]) - 1
        return self._timed[at] if at >= 0 and time <= _span(self._timed[at])[1] else None

    def subtree(self, without: "Tier | None" = None) -> "list[Tier]":
        """Itself and the tiers below it, except `without` and those below that."""
        below = [tier for tier in self.children if tier is not without]
        return [self, *(each for tier in below for each in tier.subtree(without))]


def seconds(time: str) -> float | None:
    """The number of a time such as `1500`, `1.5`, `00:00:01.500` or, with frames, `00:00:01:12`."""
    if not (found := _TIME.fullmatch(time.strip())):
        return None
    hours, minutes, rest, frames = (float(each.replace(",", ".")) for each in found.groups("0"))
    return 3600 * hours + 60 * minutes + rest + frames / 25


def tier_named(name: str, tiers: dict[str, Tier], line: int) -> Tier:
    """The tier with this id, which is added if it is new."""
    if name not in tiers:
        check_count(len(tiers) + 1, line, _MAX_TIERS)
        tiers[name] = Tier(name)
    return tiers[name]


def link(tiers: dict[str, Tier], warnings: Warnings) -> list[Tier]:
    """The tiers, each attached to the parent that it names."""
    for tier in tiers.values():
        if tier.parent_id in tiers:
            attach(tier, tiers[tier.parent_id], warnings)
    return list(tiers.values())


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
    by_slot = {each.slots[0]: each for each in parent.annotations if each.slots[0]}
    for each in _in_order(tier.annotations):
        each.parent = by_id.get(each.ref) if each.ref else by_slot.get(each.slots[0])
        if each.parent is None and each.span:
            each.parent = parent.at(sum(each.span) / 2)
        if each.parent is None:
            what = f"Left out annotations of {quoted(tier.id)} that belong to none above them"
            warnings.count(what, "annotation", each.line)
            continue
        siblings = each.parent.children.setdefault(tier, [])
        siblings.append(each)
        tier.divides |= len(siblings) > 1
        if each.slots[1] and each.slots[1] != each.parent.slots[1]:
            by_slot.setdefault(each.slots[1], each.parent)


def _height(tier: Tier) -> int:
    return 1 + max(map(_height, tier.children), default=0)


def _span(annotation: Annotation) -> tuple[int, int]:
    return annotation.span or (0, 0)


def _in_order(annotations: list[Annotation]) -> list[Annotation]:
    """By time, with each one right after the annotation that it follows."""
    by_end = {each.slots[1]: each.id for each in annotations if each.slots[1]}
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
