"""The members of an evaluation's result. The service's OpenAPI description derives from these."""

from typing import Any, Generic, NotRequired, TypeVar

from typing_extensions import TypedDict  # before Python 3.12, pydantic reads no other

from ilps.models.languages import Language

Figure = TypeVar("Figure")


class Scores(TypedDict):
    """In percent. ELAS and EULAS are only of the treebanks that have DEPS.

    `lemmas` and `blex` are there where lemmas were guessed and the gold has some, and likewise
    `feats`, `ufeats` and `mlas` for FEATS. `ufeats` compares only the universal features.
    """

    uas: float
    las: float
    elas: NotRequired[float | None]
    eulas: NotRequired[float | None]
    lemmas: NotRequired[float | None]
    feats: NotRequired[float | None]
    ufeats: NotRequired[float | None]
    mlas: NotRequired[float | None]
    blex: NotRequired[float | None]


class Intervals(TypedDict):
    """The two ends of each 95% bootstrap interval."""

    uas: list[float]
    las: list[float]


class Averaged(TypedDict, Generic[Figure]):
    macro: Figure
    micro: Figure
    treebanks: dict[str, Figure]


class Breakdown(TypedDict):
    words: int
    uas: float | None
    las: float | None
    precision: NotRequired[float | None]
    f1: NotRequired[float | None]


class MethodResult(TypedDict):
    """An `outside` one is of uploaded predictions. Only lexical has `upos`, for its own tags."""

    method: str
    oracle: bool
    outside: NotRequired[bool]
    macro: Scores
    micro: Scores
    treebanks: dict[str, Scores]
    intervals: Averaged[Intervals]
    relations: NotRequired[dict[str, Breakdown]]
    lengths: NotRequired[dict[str, Breakdown]]
    upos: NotRequired[Averaged[float | None]]


class Difference(TypedDict):
    """Of the macro averages, with its 95% interval. `wins` counts treebanks won by `method`."""

    wins: int
    ties: int
    losses: int
    difference: float
    interval: list[float]
    p: float


class Comparison(TypedDict):
    method: str
    against: str
    uas: Difference
    las: Difference


class Quality(TypedDict):
    """`uas_lost` is by the ranker's first `parser`, against the truly best."""

    spearman: float | None
    uas_lost: float
    parser: NotRequired[str]


class RankerResult(TypedDict):
    ranker: str
    macro: Quality
    treebanks: dict[str, Quality]


class TreebankFacts(TypedDict):
    """`words` are those that are scored, and `excluded` the parsers that were left out.

    `translations_used` counts the sentences whose translation auto or lexical used.
    """

    lang: str | None
    language: NotRequired[Language | None]
    sentences: int
    words: int
    digest: str
    translations_used: NotRequired[int]
    excluded: NotRequired[list[str]]


class SentenceScores(TypedDict):
    """One parser's, by sentence. `attached` counts right heads, and `labelled` right arcs."""

    predicted_uas: list[float]
    attached: list[int]
    labelled: list[int]


class TreebankSentences(TypedDict):
    sent_ids: list[str | None]
    words: list[int]
    parsers: dict[str, SentenceScores]


class Tables(TypedDict, total=False):
    sources: list[dict[str, Any]]
    sentences: dict[str, TreebankSentences]


class EvaluationResult(Tables):
    """What `ilps evaluate --json` prints.

    `upos` is the accuracy of the tags that were parsed, and `parsers` each parser's UAS by
    treebank. `rankers` is empty without an oracle or `tables`; `sources` and `sentences` come
    with `tables`.
    """

    format: int
    signature: str
    profile: NotRequired[str | None]
    treebanks: dict[str, TreebankFacts]
    upos: NotRequired[Averaged[float | None]]
    results: list[MethodResult]
    comparisons: list[Comparison]
    rankers: list[RankerResult]
    parsers: dict[str, dict[str, float]]
    warnings: list[str]
