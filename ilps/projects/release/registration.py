"""What a language must register with UD, before the validator's levels 4 and 5 can pass."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ilps.corpus.cells import items_of
from ilps.corpus.feats import FEATURE
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.sentence import Row
from ilps.projects.storage.record import Record


@dataclass(frozen=True)
class Use:
    """A value to register. `count` words have it, and for `guessed` of them it is only a guess.

    `tag` is that of a feature's words. A search for the `pattern` finds the words.
    """

    value: str
    tag: str | None
    count: int
    guessed: int
    pattern: str


@dataclass(frozen=True)
class Lists:
    """The values to register. Auxiliaries and copulas are listed by lemma, with `_` for none."""

    auxiliaries: list[Use]
    copulas: list[Use]
    features: list[Use]
    subtypes: list[Use]


def lists_to_register(records: Iterable[Record]) -> Lists:
    counts, guessed = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    # The whole values in which each one occurs, such as Acc,Nom for Acc.
    written: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for record in records:
        for word in (row for row in record.sentence.rows() if row.is_word):
            for key, whole, columns in _uses(word):
                counts[key] += 1
                guessed[key] += any(word.origins[name].is_guess for name in columns)
                written[key].add(whole)
    lists: dict[str, list[Use]] = {name: [] for name in Lists.__annotations__}
    for key in sorted(
        counts, key=lambda key: (key[2], key[1] if key[2] else "", -counts[key], key)
    ):
        kind, value, tag = key
        pattern = f"pattern {{ {_clauses(kind, value, tag, written[key])} }}"
        lists[kind].append(Use(value, tag or None, counts[key], guessed[key], pattern))
    return Lists(**lists)


def _uses(word: Row) -> Iterator[tuple[tuple[str, str, str], str, tuple[str, ...]]]:
    """Each value of a word: its list, value and tag; its written form; and its columns."""
    lemma, tag, label = word["LEMMA"], word["UPOS"], word["DEPREL"]
    by_lemma = () if lemma == BLANK else ("LEMMA",)
    if tag == "AUX":
        yield ("auxiliaries", lemma, ""), lemma, ("UPOS", *by_lemma)
    if universal(label) == "cop":
        yield ("copulas", lemma, ""), lemma, ("DEPREL", *by_lemma)
    if ":" in label:
        yield ("subtypes", label, ""), label, ("DEPREL",)
    for feature in filter(FEATURE.fullmatch, items_of(word["FEATS"])):
        name, _, values = feature.partition("=")
        for value in values.split(","):
            yield ("features", f"{name}={value}", tag), values, ("UPOS", "FEATS")


def _clauses(kind: str, value: str, tag: str, written: set[str]) -> str:
    values = "|".join(map(_string, sorted(written)))
    if kind == "features":
        name = value.partition("=")[0].replace("[", "__").removesuffix("]")
        return f"X [upos={tag}, {name}={values}]"
    if kind == "subtypes":
        return f"* -[{values}]-> X"
    lemma = "!lemma" if value == BLANK else f"lemma={values}"
    return f"X [upos=AUX, {lemma}]" if kind == "auxiliaries" else f"X [{lemma}]; * -[1=cop]-> X"


def _string(value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
