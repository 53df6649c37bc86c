"""The features and values to offer for FEATS: the project's own, and UD's."""

from collections import Counter
from dataclasses import dataclass

from ilps.corpus.annotation import without_guesses
from ilps.corpus.feats import FEATURE, UD_FEATURES, feature_values
from ilps.projects.storage.database import Project


@dataclass(frozen=True)
class FeatureValue:
    """A value of a feature. `count` leaves out guesses, and a `universal` one is in UD's list."""

    value: str
    count: int
    universal: bool


@dataclass(frozen=True)
class Feature:
    """A feature. One with a layer, such as `Number[psor]`, has the plain feature's values."""

    name: str
    count: int
    universal: bool
    values: list[FeatureValue]


@dataclass(frozen=True)
class Inventory:
    """Features and their values come commonest first, and then in alphabetical order."""

    features: list[Feature]


def inventory(project: Project) -> Inventory:
    """UD's features, and those of the project's sentences, gloss map and lexicon."""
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
