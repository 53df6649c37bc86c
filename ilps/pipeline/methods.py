"""Methods as data. Most of them derive from the registered rankers and parser families."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ilps.bundle import SHIPPED, Bundle
from ilps.models import RANKERS, Ranker
from ilps.models.ilps import with_kl
from ilps.models.selection import Selection
from ilps.parsers import FAMILIES
from ilps.parsers.specialists import ID_PREFIX

ORACLES = {
    "or-sbps": "The truly best parser for the whole treebank.",
    "or-ilps": "The truly best parser for each sentence.",
    "ens-or-sbps": "The truly best parsers, merged by reparsing.",
    "ens-or-all": "All parsers, weighted by their true accuracy.",
}
PAPER = (
    "ilps", "sbps-ilps", "kl", "l2v", "ens-ilps", "ens-sbps-ilps", "ens-kl", "ens-l2v", "ens-all",
    "msp", *ORACLES,
)  # fmt: skip
FAMILY_OPTIONS = ("beam", "strategy", "surprisal")
TUNED = "profile"  # the id of a profile's own parser
TRANSLATION = "translation"  # and that of the tree which is projected from a translation
TRANSLATION_METHODS = ("auto", "lexical")


@dataclass(frozen=True)
class Method:
    """A way to parse: the parsers that `ranker` chooses, a multi-source `network`, or both."""

    name: str
    description: str
    ranker: Ranker | None = None
    by_sentence: bool = False
    selection: Selection = Selection(top_k=1)  # noqa: RUF009 (frozen)
    adjustable: bool = False  # by top_k and threshold
    network: str | None = None
    network_weight: float = 1.0
    merge: Literal["votes", "probabilities", "scorers"] = "votes"
    rules: bool = False
    tunable: bool = False  # whether a profile's tuned parser takes its network's place
    options: tuple[str, ...] = ()  # of FAMILY_OPTIONS, those that its parsers take
    longest: int | None = None  # the longest sentence that it parses whole

    @property
    def needs_lang(self) -> bool:
        return bool(self.ranker and self.ranker.lacks)

    def parser_ids(self, bundle: Bundle) -> list[str]:
        """Those of the parsers that its ranker scores, in the order of the pool."""
        prefix = ID_PREFIX if self.merge == "scorers" else ""
        return [prefix + parser.id for parser in bundle.parsers]


_AUTO = Method(
    "auto",
    "The default: the generalist and the top parsers, under UD's rules.",
    with_kl(Selection.kl),
    selection=Selection(top_k=2),
    adjustable=True,
    network="generalist",
    network_weight=0.7,
    merge="probabilities",
    rules=True,
    tunable=True,
)
_FAST = Method(
    "fast",
    "The quickest: one small generalist, under UD's rules.",
    network="fast",
    merge="probabilities",
    rules=True,
    tunable=True,
)
LEXICAL = Method(
    "lexical",
    "Reads the words too: auto, merged with a parser on a pretrained encoder where that helps.",
)
_EQUAL = Ranker("", lambda sample, lang, warnings: np.ones(len(sample.bundle.parsers), np.float32))
_ALL = Method("ens-all", "All parsers, with equal votes.", _EQUAL, selection=Selection())
_MSP = Method("msp", "One parser trained on all sources.", network="msp")
NAMED = Method("named", "The parsers that the caller names, with the caller's weights.")


def _ranked(merged: bool) -> Iterator[Method]:
    prefix, parsers = ("ens-", "best parsers, merged,") if merged else ("", "best parser")
    for name, ranker in RANKERS.items():
        both = ranker.by_sentence and ranker.selects_by_sentence
        levels = {name: True, f"sbps-{name}": False} if both else {name: False}
        for stem, by_sentence in levels.items():
            scope = "each sentence" if by_sentence else "the whole input"
            yield Method(
                prefix + stem,
                f"The {parsers} for {scope} by the ranker {name}. {ranker.description}",
                ranker,
                by_sentence,
                Selection(top_k=8 if merged else 1),
                adjustable=merged,
            )


def all_methods(models: Container[str] | None = None) -> dict[str, Method]:
    """The methods of a bundle with `models` for some parser families, or of the shipped one."""
    models = {path.stem for path in SHIPPED.iterdir()} if models is None else models
    methods = [_AUTO, _FAST, LEXICAL, *_ranked(False), *_ranked(True), _ALL, _MSP]
    for name, family in FAMILIES.items():
        if name in models or not family.needs_model:
            method = Method(name, family.description, network=name, options=family.options)
            methods.append(replace(method, longest=family.longest))
    return {method.name: method for method in methods}


def strategies() -> list[str]:
    return [name for family in FAMILIES.values() for name in family.strategies]


def pool_options(bundle: Bundle) -> tuple[str, ...]:
    """Those that some parser of the pool takes. Surprisal needs a method of one parser."""
    families = [FAMILIES[name] for name in set(bundle.families.values())]
    return tuple({name for family in families for name in family.options} - {"surprisal"})


def methods_of(bundle: Bundle) -> dict[str, Method]:
    """With the bundle's tuned selections. `msp` stands in for a missing generalist."""
    methods = all_methods(bundle.models)
    methods = {n: m for n, m in methods.items() if not m.ranker or m.ranker.works_with(bundle)}
    for name in methods.keys() & bundle.selection.keys():
        methods[name] = replace(methods[name], selection=Selection(**bundle.selection[name]))
    chosen = methods["auto"].selection
    weight = _AUTO.network_weight if chosen.generalist is None else chosen.generalist
    methods["auto"] = replace(methods["auto"], ranker=with_kl(chosen.kl), network_weight=weight)
    if bundle.has_specialists:
        methods["auto"] = replace(methods["auto"], merge="scorers")
    for name, method in methods.items():
        if method.ranker and method.merge != "scorers":
            methods[name] = replace(method, options=pool_options(bundle))
    for method in (methods["auto"], _FAST):
        if method.network not in bundle.models and method.merge != "scorers":
            description = f"{method.description} In this bundle, msp stands in for the generalist."
            methods[method.name] = replace(
                methods[method.name], network="msp", description=description
            )
    methods[LEXICAL.name] = replace(
        methods["auto"], name=LEXICAL.name, description=LEXICAL.description
    )
    if not bundle.encoder:
        del methods[LEXICAL.name]
    return methods
