"""Methods as data, and the options with which a caller chooses and adjusts one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ilps.bundle import Bundle
from ilps.corpus import Notes
from ilps.errors import OptionError, unknown
from ilps.models.selection import Selection

ORACLES = ("or-sbps", "or-ilps", "ens-or-sbps", "ens-or-all")


@dataclass(frozen=True)
class Method:
    """Source parsers chosen by `ranker`, a multi-source `network`, or both."""

    name: str
    description: str
    ranker: str | None = None
    level: Literal["sentence", "treebank"] = "treebank"
    selection: Selection = Selection(top_k=1)  # noqa: RUF009 (frozen)
    power: int = 1  # a parser's vote is its merit to this power
    adjustable: bool = False  # by top_k and threshold
    network: str | None = None
    network_weight: float = 1.0
    merge: Literal["votes", "probabilities"] = "votes"
    rules: bool = False

    @property
    def needs_lang(self) -> bool:
        return self.ranker == "l2v"


def _ensemble(single: Method, description: str) -> Method:
    name = f"ens-{single.name}"
    return replace(
        single, name=name, description=description, selection=Selection(8), adjustable=True
    )


_ILPS = Method("ilps", "Each sentence's best predicted parser.", "ilps", "sentence")
# Predicted accuracies and cosines lie close together. Unless a power spreads their votes, many
# alike and mediocre parsers outvote the few that fit.
_SBPS = Method(
    "sbps-ilps", "The parser predicted to be best for the whole input.", "ilps", power=24
)
_KL = Method("kl", "The parser whose treebank has the most similar tag trigrams.", "kl", power=4)
_L2V = Method(
    "l2v", "The parser whose language has the most similar syntax in URIEL.", "l2v", power=16
)
_METHODS = (
    Method(
        "auto",
        "The most accurate: the generalist and the top parsers, under UD's rules.",
        "ilps+kl",
        selection=Selection(top_k=2),
        adjustable=True,
        network="generalist",
        network_weight=0.7,
        merge="probabilities",
        rules=True,
    ),
    Method(
        "fast",
        "The quickest: one small generalist, under UD's rules.",
        network="fast",
        merge="probabilities",
        rules=True,
    ),
    _ILPS,
    _SBPS,
    _KL,
    _L2V,
    _ensemble(_ILPS, "Each sentence's best predicted parsers, merged by reparsing."),
    _ensemble(_SBPS, "The parsers predicted to be best for the whole input, merged by reparsing."),
    _ensemble(_KL, "The top parsers by KL, merged by reparsing."),
    _ensemble(_L2V, "The top parsers by L2V, merged by reparsing."),
    Method("ens-all", "All parsers, with equal votes.", "equal", selection=Selection()),
    Method("msp", "One parser trained on all sources.", network="msp"),
)
NAMED = Method("named", "The parsers that the caller names, with equal votes.")


def methods_of(bundle: Bundle) -> dict[str, Method]:
    """With the bundle's tuned selections. `msp` stands in for a network that it lacks."""
    methods = {}
    for method in _METHODS:
        if method.name in bundle.selection:
            method = replace(method, selection=Selection(**bundle.selection[method.name]))
        if method.network and f"{method.network}.onnx" not in bundle:
            description = f"{method.description} In this bundle, msp stands in for the generalist."
            method = replace(method, network="msp", description=description)
        methods[method.name] = method
    return methods


@dataclass(frozen=True)
class Options:
    """How to parse. `rules=None` leaves UD's rules to the method."""

    method: str = "auto"
    lang: str | None = None
    top_k: int | None = None
    threshold: float | None = None
    parsers: Sequence[str] | None = None
    profile: str | None = None
    rules: bool | None = None
    keep: bool = False  # heads and labels in the input constrain the trees
    confidence: bool = True
    votes: bool = False  # also give each parser's own heads
    skip_bad: bool = False  # with `keep`, pass over annotation that allows no tree

    def __post_init__(self) -> None:
        if self.top_k is not None and self.top_k < 1:
            raise OptionError(f"top_k is {self.top_k}. Give a whole number from 1 up.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise OptionError(f"threshold is {self.threshold}. Give a number from 0 to 1.")
        if self.parsers is not None and (isinstance(self.parsers, str) or not self.parsers):
            raise OptionError('parsers must be a list of one or more ids, such as ["en_ewt"].')

    @property
    def plain(self) -> bool:
        """Whether only heads and labels are wanted, and the input's own are not read."""
        return not (self.keep or self.confidence or self.votes)

    def resolve(self, methods: dict[str, Method], notes: Notes) -> Method:
        """The method, as these options adjust it."""
        name = self.method.strip().lower()
        if name in ORACLES:
            raise OptionError(
                f'"{name}" is an oracle: it reads gold trees, so only evaluations can use it. '
                f"Choose from: {', '.join(methods)}."
            )
        if name not in methods:
            raise unknown("method", self.method, methods)
        method = NAMED if self.parsers else methods[name]
        if self.parsers and name != "auto":
            notes.add(f'The named parsers are used, not those that "{name}" would choose.')
        if self.top_k is not None or self.threshold is not None:
            if method.adjustable:
                method = replace(method, selection=Selection(self.top_k, self.threshold))
            else:
                notes.add(f'top_k and threshold have no effect on the method "{method.name}".')
        return method if self.rules is None else replace(method, rules=self.rules)
