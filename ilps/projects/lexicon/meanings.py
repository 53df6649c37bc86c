"""The own labels and gloss abbreviations that a project's text has, and what they mean now."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from ilps.corpus.inventory import BLANK
from ilps.features.gloss_feats import abbreviations, usual_feats
from ilps.features.glosses import in_capitals
from ilps.projects.editing.settings import settings
from ilps.projects.lexicon.listing import use_counts
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import Use
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import mapped_upos
from ilps.reading.tagsets.usual_labels import is_label, usual_upos

_EXAMPLES = 3


@dataclass(frozen=True)
class Meaning:
    """What a label or abbreviation stands for. `count` words have it, such as the `examples`.

    The `value` is from the project's `map`, the `usual` meaning, or the commonest tag of its
    `words`.
    """

    name: str
    count: int
    examples: list[str]
    value: str
    source: Literal["map", "usual", "words"]


@dataclass(frozen=True)
class Meanings:
    """A project's labels and abbreviations, commonest first. Those only in the maps come last."""

    labels: list[Meaning]
    abbreviations: list[Meaning]


def meanings(project: Project) -> Meanings:
    maps = settings(project)
    tagset = Tagset(maps.tag_map)
    gloss_map = {in_capitals(name).upper(): name for name in maps.gloss_map}
    labelled: defaultdict[str, Counter[Use]] = defaultdict(Counter)
    glossed: defaultdict[str, Counter[Use]] = defaultdict(Counter)
    for use, count in use_counts(project.uses().values()).items():
        if use.label != BLANK and (use.is_own_label or tagset.mapped(use.label)):
            labelled[use.label][use] = count
        for name in abbreviations(use.gloss) if use.gloss else ():
            glossed[gloss_map.get(name, name)][use] = count

    def label(name: str) -> Meaning:
        uses = labelled[name]
        if tagset.mapped(name) or tagset.mapped(name.replace("_", " ")):
            return _meaning(name, uses, mapped_upos(name, tagset) or BLANK, "map")
        if usual := usual_upos(name):
            return _meaning(name, uses, usual, "usual")
        tags = Counter(use.upos for use in uses.elements())
        return _meaning(name, uses, tags.most_common(1)[0][0], "words")

    def abbreviation(name: str) -> Meaning:
        if name in maps.gloss_map:
            return _meaning(name, glossed[name], maps.gloss_map[name], "map")
        return _meaning(name, glossed[name], usual_feats(name), "usual")

    found = (
        map(label, dict.fromkeys([*filter(is_label, labelled), *maps.tag_map])),
        map(abbreviation, dict.fromkeys([*glossed, *maps.gloss_map])),
    )
    return Meanings(*(sorted(each, key=lambda meaning: -meaning.count) for each in found))


def _meaning(
    name: str, uses: Counter[Use], value: str, source: Literal["map", "usual", "words"]
) -> Meaning:
    words = (
        f"{use.form} ‘{use.gloss}’" if use.gloss else use.form for use, _ in uses.most_common()
    )
    return Meaning(name, uses.total(), list(dict.fromkeys(words))[:_EXAMPLES], value, source)
