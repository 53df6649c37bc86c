"""Shapes of jobs, evaluations and profiles."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model

from ilps.options import option
from ilps.pipeline.options import AdaptOptions, EvaluationOptions
from ilps.service.http.schemas import UsedLanguage, options_model

Figure = TypeVar("Figure")
Interval = Annotated[list[float], Field(min_length=2, max_length=2, description="95%, bootstrap.")]


@dataclass(frozen=True, kw_only=True)
class UploadedEvaluationOptions(EvaluationOptions):
    name: str = option("input", "The file name of a plain body.")


class _ProfileInput(BaseModel):
    sentences: list[dict[str, Any] | str] | None = Field(None, description="As /v1/parse takes.")
    text: str | None = Field(None, description="Instead of `sentences`: any format of text.")
    word_list: dict[str, list[str] | str] | None = Field(None, description="Each word's tags.")


ProfileRequest = create_model(
    "ProfileRequest", __base__=(options_model(AdaptOptions), _ProfileInput)
)


class ProfileSummary(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    format: int
    created: str
    lang: str | None
    tuned: bool = Field(description="Whether it holds a parser tuned on trees.")
    tags: bool = Field(description="Whether it holds a tagger.")
    project: bool = Field(False, description="Whether it is a project's, and so read-only.")
    sentences: int = 0
    trees: int = 0
    listed_words: int = 0
    drafts: int = Field(0, description="Untouched drafts, whose guesses were left out.")
    uas_before: float | None = Field(None, description="In percent, on held-out trees.")
    uas_after: float | None = None
    held_out_words: int | None = None
    measured_on: str | None = Field(None, description="What the estimate is, and is not, true of.")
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
    elas: float | None = Field(None, description="Only of the treebanks that have DEPS.")
    eulas: float | None = None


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
    outside: bool = Field(False, description="Whether these are uploaded predictions.")
    intervals: Averaged[Intervals]
    relations: dict[str, Breakdown] | None = None
    lengths: dict[str, Breakdown] | None = None
    upos: Averaged[float | None] | None = Field(None, description="Of lexical's own tags.")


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
    language: UsedLanguage | None = None
    sentences: int
    words: int = Field(description="Those that are scored.")
    digest: str
    excluded: list[str] | None = Field(None, description="The parsers that were left out.")


class SentenceScores(BaseModel):
    """One parser's, with an entry for each sentence."""

    predicted_uas: list[float]
    attached: list[int] = Field(description="The words with the right head.")
    labelled: list[int] = Field(description="Those that also have the right relation.")


class TreebankSentences(BaseModel):
    sent_ids: list[str | None]
    words: list[int]
    parsers: dict[str, SentenceScores]


class EvaluationResult(BaseModel):
    """What `ilps evaluate --json` prints."""

    format: int
    signature: str
    profile: str | None = None
    treebanks: dict[str, TreebankFacts]
    upos: Averaged[float | None] | None = Field(
        None, description="The accuracy of the tags that were parsed, in percent."
    )
    results: list[MethodResult]
    comparisons: list[Comparison]
    rankers: list[RankerResult] = Field(description="Empty without an oracle or `tables`.")
    parsers: dict[str, dict[str, float]] = Field(description="Each parser's UAS, by treebank.")
    sources: list[dict[str, Any]] | None = Field(None, description="With `tables`: its records.")
    sentences: dict[str, TreebankSentences] | None = Field(None, description="With `tables`.")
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
