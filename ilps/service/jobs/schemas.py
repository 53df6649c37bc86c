"""Shapes of jobs, evaluations and profiles. Only the options are built: the rest describe."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from ilps.service.schemas import Format

Figure = TypeVar("Figure")
Interval = Annotated[list[float], Field(min_length=2, max_length=2, description="95%, bootstrap.")]


class _FileOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lang: str | None = Field(None, description="An ISO 639 code, BCP 47 tag or name, for L2V.")
    encoding: str | None = Field(None, description="Of files. By default their charset, or UTF-8.")
    tag_map: dict[str, str] | None = Field(
        None, description="Your tags as UPOS. In a query or a form: `n=NOUN,v=VERB`, or JSON."
    )


class EvaluationOptions(_FileOptions):
    methods: str = Field(
        "auto", description="Methods and oracles, as `kl,or-sbps`; `all`; `paper`."
    )
    top_k: int | None = Field(None, ge=1, description="Ensembles merge this many parsers.")
    threshold: float | None = Field(
        None, ge=0, le=1, description="Ensembles merge parsers with this share of the best score."
    )
    profile: str | None = Field(None, description="A stored profile to parse with.")
    rules: bool | None = Field(None, description="Decode under UD's rules. Default: each method's.")
    punct: bool = Field(True, description="Score words that are tagged PUNCT. Default: true.")
    feats: bool = Field(True, description="Let the parsers see FEATS. Default: true.")
    by: str = Field("", description="Break scores down by `relation`, `length` or both.")
    name: str = Field("input", max_length=300, description="The file name of a plain body.")


class ProfileOptions(_FileOptions):
    format: Format | None = Field(None, description="By default, detected from the content.")
    tune: bool = Field(True, description="With false, trees only weigh the source parsers.")


class ProfileRequest(ProfileOptions):
    sentences: list[dict[str, Any] | str] | None = Field(None, description="As /v1/parse takes.")
    text: str | None = Field(None, description="Instead of `sentences`: any format of text.")
    word_list: dict[str, list[str] | str] | None = Field(None, description="Each word's tags.")


class ProfileSummary(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    format: int
    created: str
    lang: str | None
    tuned: bool = Field(description="Whether it holds a parser tuned on trees.")
    tags: bool = Field(description="Whether it holds a tagger.")
    sentences: int = 0
    trees: int = 0
    listed_words: int = 0
    uas_before: float | None = Field(None, description="In percent, on held-out trees.")
    uas_after: float | None = None
    held_out_words: int | None = None
    warnings: list[str] = []


class DamagedProfile(BaseModel):
    name: str
    error: str


class ProfileList(BaseModel):
    profiles: list[ProfileSummary | DamagedProfile]


class Scores(BaseModel):
    """In percent."""

    uas: float
    las: float


class Intervals(BaseModel):
    uas: Interval
    las: Interval


class Averaged(BaseModel, Generic[Figure]):
    macro: Figure
    micro: Figure
    treebanks: dict[str, Figure]


class Breakdown(BaseModel):
    words: int
    uas: float | None
    las: float | None
    precision: float | None = None
    f1: float | None = None


class MethodResult(Averaged[Scores]):
    method: str
    oracle: bool
    intervals: Averaged[Intervals]
    relations: dict[str, Breakdown] | None = None
    lengths: dict[str, Breakdown] | None = None


class Difference(BaseModel):
    wins: int = Field(description="Treebanks on which `method` is above `against`.")
    ties: int
    losses: int
    difference: float = Field(description="Of the macro averages.")
    interval: Interval
    p: float


class Comparison(BaseModel):
    method: str
    against: str
    uas: Difference
    las: Difference


class Quality(BaseModel):
    spearman: float | None
    uas_lost: float = Field(description="By the ranker's first parser, against the truly best.")
    parser: str | None = None


class RankerResult(BaseModel):
    ranker: str
    macro: Quality
    treebanks: dict[str, Quality]


class TreebankFacts(BaseModel):
    lang: str | None
    sentences: int
    words: int = Field(description="Those that are scored.")
    digest: str


class EvaluationResult(BaseModel):
    """What `ilps evaluate --json` prints."""

    format: int
    signature: str
    treebanks: dict[str, TreebankFacts]
    results: list[MethodResult]
    comparisons: list[Comparison]
    rankers: list[RankerResult] = Field(description="Empty unless an oracle is among the methods.")
    parsers: dict[str, dict[str, float]] = Field(description="Each parser's UAS, by treebank.")
    warnings: list[str]


class Job(BaseModel):
    id: str
    kind: Literal["evaluation", "profile"]
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: float = Field(ge=0, le=1)
    names: list[str] = Field(description="Its treebanks', or its profile's.")
    created: str = Field(json_schema_extra={"format": "date-time"})
    finished: str | None
    error: str | None = Field(description="Why it failed.")
    result: EvaluationResult | ProfileSummary | None = Field(description="Null in a list.")


class EvaluationList(BaseModel):
    evaluations: list[Job] = Field(description="Newest first.")
