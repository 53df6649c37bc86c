"""The features and values to offer for FEATS: the project's own, and UD's."""

from collections import Counter
from dataclasses import dataclass

from ilps.corpus.annotation import without_guesses
from ilps.corpus.feats import FEATURE, UD_FEATURES, feature_values
from ilps.projects.storage.database import Project


@dataclass(frozen=True)
class FeatureValue:
    """So many words have it, guesses aside. A `universal` one is in UD's own list."""

    value: str
    count: int
    universal: bool


@dataclass(frozen=True)
class Feature:
    """One with a layer, such as `Number[psor]`, is offered the values of the plain feature."""

    name: str
    count: int
    universal: bool
    values: list[FeatureValue]


@dataclass(frozen=True)
class Inventory:
    """Features and their values come commonest first, and then in alphabetical order."""

    features: list[Feature]


def inventory(project: Project) -> Inventory:
    """The features of the project's gloss map and lexicon are offered too."""
    annotated = project.select("json_extract(record, '$.origins.FEATS') GLOB '*[^g]*'")
    cells = Counter(cell for _, each in annotated for cell in without_guesses(each.sentence).feats)
    cells.update(dict.fromkeys((project.options.get("gloss_map") or {}).values(), 0))
    entries = project.lexicon().entries.values()
    cells.update(cell for entry in entries for cell in entry.values.get("feats", ()))
    counts: dict[str, Counter[str]] = {name: Counter() for name in UD_FEATURES}
    for cell, count in cells.items():
        for name, value in feature_values(cell):
            if FEATURE.fullmatch(f"{name}={value}"):  # an input may have brought others
                counts.setdefault(name, Counter())[value] += count
    features = [_feature(name, own) for name, own in counts.items()]
    return Inventory(sorted(features, key=lambda each: (-each.count, each.name.lower())))


def _feature(name: str, counts: Counter[str]) -> Feature:
    universal = UD_FEATURES.get(name.partition("[")[0], ())
    names = sorted({*counts, *universal}, key=lambda value: (-counts[value], value.lower()))
    values = [FeatureValue(value, counts[value], value in universal) for value in names]
    return Feature(name, counts.total(), bool(universal), values)
