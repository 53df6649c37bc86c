"""The FEATS that a word's gloss states, given its tag. What is ambiguous states nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.abbreviations import ARGUMENT_ROLES, MEANINGS, TAGS_WITH
from ilps.corpus.cells import gloss_of
from ilps.corpus.inventory import BLANK
from ilps.features.glosses import in_capitals, is_glossed, split_gloss

Features = dict[str, str]
GlossMap = Mapping[str, str]
_Statement = tuple[str, str, int]

_VERBS, _NOUNS, _PRONOUNS = ("VERB", "AUX"), ("NOUN", "PROPN"), ("PRON", "DET")
_AGREEMENT = ("Person", "Number", "Gender", "Clusivity")
_CASE_ROLES = {"Nom": "subj", "Acc": "obj", "Erg": "erg", "Abs": "abs", "Dat": "dat", "Gen": "gen"}
_SUBJECTS = {"subj", "erg", "A", "E"}
_UNCLEAR = "?"
_NOUN_CLASS = re.compile(r"[SO]M\d*|CL|NC|([5-9]|1\d)([SO]M)?|\d[SO]M")
_LETTERS = {"S": "SG", "P": "PL", "D": "DU", "NS": "NSG", "I": "INCL", "E": "EXCL"}
# A person with what is written close to it: 3SG, 3sm, 1pe, 1sPOSS, 2/3SG, SG1, A1S.
_INDEX = re.compile(
    r"(?:(?P<set>[ABE]|[SOP](?=\d.))|(?P<early>SG|PL|DU))?(?P<person>[123](?:[/+][123])*)"
    r"(?P<gender>[MF](?=[SPD]))?(?P<number>N?SG|PL|DU|NS|[SPD](?=[MFIEASPO]?$|POSS|OBJ|SU?BJ))?"
    r"(?P<rest>[A-Z]*)"
)
# Of rival values, the one with the highest priority counts.
_IMPLIED, _STATED, _MAPPED = range(3)


class _Unit(NamedTuple):
    """An abbreviation, or a person with those that touch it, such as `1sPOSS`."""

    features: Features
    role: str = ""  # the layer that it names, a set such as Mayan's A, or _UNCLEAR
    name: str = ""
    priority: int = _STATED


class _Group:
    """The abbreviations of a morpheme that describe one argument, or the word itself."""

    def __init__(self, units: list[_Unit]) -> None:
        self.units = units
        self.features = {name: value for unit in units for name, value in unit.features.items()}
        self.role = next((unit.role for unit in units if unit.role), "")
        if not self.role and self.features.keys() >= {"Person", "Case"}:
            self.role = _CASE_ROLES.get(self.features["Case"], "case")


def glossed_feats(
    feats: Sequence[str],
    tags: Sequence[str],
    misc: Sequence[str],
    gloss_map: GlossMap,
    *,
    hints: bool = False,
) -> list[str]:
    """The FEATS column, in which blank cells hold what the glosses state.

    `hints` adds what helps the parsers, but is too often false to be written out: features that
    are odd for the tag, which may be a wrong guess, and what suggests that a verb is finite or not.
    """
    entries = frozenset(gloss_map.items())
    return [
        _feats(gloss_of(notes), tag, entries, hints)
        if cell == BLANK and "Gloss=" in notes
        else cell
        for cell, tag, notes in zip(feats, tags, misc, strict=True)
    ]


def stated_feats(words: Iterable[tuple[str, str]], gloss_map: GlossMap) -> list[str]:
    """For each pair of a gloss and a tag, the FEATS that the gloss states."""
    entries = frozenset(gloss_map.items())
    return [_feats(gloss, tag, entries, False) if gloss else BLANK for gloss, tag in words]


def with_gloss_feats(sentence: Sentence, gloss_map: GlossMap) -> Sentence:
    """The sentence, or a copy with its `glossed_feats`."""
    if not is_glossed(sentence):
        return sentence
    misc = sentence.column("MISC")
    return replace(sentence, feats=glossed_feats(sentence.feats, sentence.tags, misc, gloss_map))


def abbreviations(gloss: str) -> list[str]:
    """As a gloss map names them, less those such as OBJ, which only say whose a person is."""
    units = (unit for morpheme in _morphemes(gloss, {}) for unit in morpheme)
    names = (unit.name for unit in units if unit.features or unit.role in ("", _UNCLEAR))
    return [name for name in names if name not in (">", "I")]


def usual_feats(abbreviation: str) -> str:
    """What it states where the tag and the rest of the gloss allow it."""
    return _cell(_unit(abbreviation).features)


@lru_cache(maxsize=20_000)
def _feats(gloss: str, tag: str, entries: frozenset[tuple[str, str]], hints: bool) -> str:
    morphemes = _morphemes(gloss, _changes(entries))
    groups = [_Group(units) for morpheme in morphemes for units in _arguments(morpheme)]
    found: dict[str, list[tuple[int, str]]] = {}
    for name, value, priority in _statements(groups, tag, gloss, hints):
        if name == "Case":  # the outermost case gives the word's role
            found.pop(name, None)
        found.setdefault(name, []).append((priority, value))
    features, mapped = {}, set()
    for name, rivals in found.items():
        best = max(rivals)[0]
        if len(values := {value for priority, value in rivals if priority == best}) == 1:
            features[name] = values.pop()
        if best == _MAPPED:
            mapped.add(name)
    doubtful = set(_doubtful(features, set(found))) - mapped
    features = {name: value for name, value in features.items() if name not in doubtful}
    signs = features.keys() & (("Mood", "Person", "Tense") if hints else ("Mood",))
    if signs and tag in (_VERBS if hints else ("VERB",)) and "VerbForm" not in found:
        features["VerbForm"] = "Fin"
    if tag == "PRON" and "Person" in features and not found.keys() & {"PronType", "Poss"}:
        features["PronType"] = "Prs"
    return _cell(features)


def _statements(groups: list[_Group], tag: str, gloss: str, hints: bool) -> Iterator[_Statement]:
    """Each feature that an abbreviation states of the word, with its value and priority."""
    has_stem = bool(stems := split_gloss(gloss).stems)
    # In many languages, a case alone makes a converb.
    may_be_converb = hints and not any(
        each.features.keys() & {"Person", "Mood"} or each.features.get("Case") in ("Nom", "Com")
        for each in groups
    )
    is_finite = tag in _VERBS and not may_be_converb
    for at, group in enumerate(groups):
        layer = _layer(group, groups, tag, has_stem)
        if hints and layer == "psor" and not group.role and gloss.startswith(stems):
            layer = ""  # a bare suffix may also mark a predicate, or a verb that is mistagged
        is_finite = is_finite and group.features.get("VerbForm", "Fin") == "Fin"
        # The case of a bound person is that of the argument which it stands for.
        is_bound = has_stem and tag not in _PRONOUNS and group.role in ("erg", "gen")
        unstated = {"Case": is_finite or is_bound, "Poss": layer == "psor"}
        unstated["Case"] |= tag in _NOUNS and _may_be_nominalizer(group, groups[at + 1 :])
        unstated |= dict.fromkeys(_AGREEMENT, layer == _UNCLEAR)
        unstated["Number"] |= (group.role, layer) == ("P", "obj")
        for unit in group.units:
            for name, value in unit.features.items():
                fits = hints or tag in TAGS_WITH.get(name, ())
                if unit.priority == _MAPPED or (fits and not unstated.get(name)):
                    is_layered = name in _AGREEMENT and layer not in ("", _UNCLEAR)
                    yield f"{name}[{layer}]" if is_layered else name, value, unit.priority


def _may_be_nominalizer(group: _Group, later: list[_Group]) -> bool:
    """Whether it is a NOM that names a role (NOM.AGT), or that a noun's inflection follows."""
    if group.features.get("Case") != "Nom" or "Person" in group.features:
        return False
    return bool(group.role) or any(
        "Person" not in each.features and each.features.keys() & {"Number", "Definite"}
        for each in later
    )


def _layer(group: _Group, groups: list[_Group], tag: str, has_stem: bool) -> str:
    """Whose person, number and gender these are. The word's own and a subject's have no layer."""
    role, roles = group.role, {each.role for each in groups}
    has_person = "Person" in group.features
    if tag in _VERBS or {"subj", "obj"} <= roles:
        if (role, True) in (("B", "A" in roles), ("A", "E" in roles), ("P", "subj" in roles)):
            return "obj"
        if role in ("gen", "case") or (has_person and not role and roles & _SUBJECTS):
            return _UNCLEAR
        return "" if role in ("subj", "A", "B", "E", "P") else role
    if tag == "NUM" and not has_stem:
        return _UNCLEAR
    if role == "psor" and (has_stem or tag not in TAGS_WITH["Poss"]):
        return role if has_person else _UNCLEAR
    if not (has_stem and has_person) or tag in (*_PRONOUNS, "ADP"):
        return ""
    # A person on a noun is its possessor's, unless the noun is a predicate or made from a verb.
    is_verbal = any(
        unit.name == "COP" or unit.features.keys() & {"Tense", "Mood", "Aspect", "VerbForm"}
        for each in groups
        for unit in each.units
    )
    may_possess = role in ("", "A", "E", "P", "erg", "gen", "dat", "obj", "case")
    is_object = role == "obj" and "Case" not in group.features
    return "psor" if tag in _NOUNS and may_possess and not (is_verbal or is_object) else _UNCLEAR


def _doubtful(features: Features, stated: set[str]) -> Iterator[str]:
    """The features that the word's others put in doubt."""
    for name in features:
        feature, _, layer = name.partition("[")
        person = f"Person[{layer}" if layer else "Person"
        has_rival_persons = person in stated and person not in features
        if feature in _AGREEMENT and has_rival_persons:
            yield name
        if feature == "Clusivity" and features.get(person) != "1":
            yield name
    # IMP is also the imperfect and the imperfective.
    if features.get("Mood") == "Imp" and ("Tense" in stated or features.get("Person", "2") != "2"):
        yield "Mood"


def _arguments(morpheme: list[_Unit]) -> list[list[_Unit]]:
    """Its abbreviations, in a group for each argument that they describe."""
    groups: list[list[_Unit]] = [[]]
    for unit in morpheme:
        taken = {name for other in groups[-1] for name in _slots(other)}
        if unit.name == ">":
            groups[-1].append(_Unit({}, "subj"))
            groups.append([_Unit({}, "obj")])
        elif taken & _slots(unit):
            groups.append([unit])
        else:
            groups[-1].append(unit)
    return groups


def _slots(unit: _Unit) -> set[str]:
    return {"Person", "Number"}.intersection(unit.features) | ({"role"} if unit.role else set())


def _morphemes(gloss: str, changes: Mapping[str, Features]) -> list[list[_Unit]]:
    stems = split_gloss(gloss).stems
    text = re.sub(r"(?i)\bnon[-._ ](?=\w)|\bN\.(?=PA?ST|FUT)", "NON", in_capitals(gloss))
    morphemes = []
    for morpheme in re.split("[-=~]", re.sub("<([^<>]*)>", r"-\1-", text)):
        whole = morpheme.upper() in changes
        words = [morpheme] if whole else re.findall(r"\w+(?:/\w+|\+\d\w*)*|>", _spaced(morpheme))
        units = []
        for word in words:
            name = word.upper()
            if word in stems and not (word in changes or _INDEX.fullmatch(name)):
                continue
            features = changes.get(name, changes.get(name.rstrip("0123456789") or name))
            units.append(_unit(word) if features is None else _Unit(features, "", name, _MAPPED))
        morphemes.append(units)
    # A bare number is a noun class, in a word that shows any.
    if any(_NOUN_CLASS.fullmatch(unit.name) for units in morphemes for unit in units):
        return [[u for u in m if not u.name.isdigit() or u.priority == _MAPPED] for m in morphemes]
    return morphemes


def _spaced(morpheme: str) -> str:
    return re.sub(r"_|(?<=[^\W\d])\+", " ", morpheme).replace("→", ">")


def _unit(word: str) -> _Unit:
    name = word.upper()
    if not (index := _INDEX.fullmatch(name)):
        plain = name.rstrip("0123456789")
        priority = _IMPLIED if plain == "NSG" else _STATED  # a dual is non-singular too
        return _Unit(MEANINGS.get(plain, {}), ARGUMENT_ROLES.get(plain, ""), name, priority)
    number, rest = index["early"] or index["number"] or "", index["rest"]
    rest = _LETTERS[rest] if number and rest in ("I", "E") else rest
    if word[1:] == "SM" or (rest and rest not in MEANINGS and rest not in ARGUMENT_ROLES):
        return _Unit({}, _UNCLEAR, name)  # as in Bantu's 2SM, where the number is a noun class
    features: Features = {}
    for part in (index["person"], _LETTERS.get(number, number), index["gender"], rest):
        features |= MEANINGS.get(part, {})
    role = ARGUMENT_ROLES.get(rest) or {"S": "subj", "O": "obj", "P": _UNCLEAR}.get(index["set"])
    if name[1:] == "P":  # a plural, or beside an agent perhaps a patient
        role = "P"
    return _Unit(features, role or index["set"] or "", name)


@lru_cache(maxsize=16)
def _changes(entries: frozenset[tuple[str, str]]) -> dict[str, Features]:
    """A gloss map, less the entries that repeat the usual meaning."""
    changes = {}
    for abbreviation, cell in sorted(entries):
        features = dict(pair.split("=") for pair in cell.split("|") if pair != BLANK)
        if features != _unit(abbreviation := in_capitals(abbreviation)).features:
            changes[abbreviation] = changes[abbreviation.upper()] = features
    return changes


def _cell(features: Features) -> str:
    return "|".join(sorted(map("=".join, features.items()), key=str.lower)) or BLANK
