"""A job: what it is to do, how far it has come, and its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from ilps.evaluation.result import EvaluationResult

Json = dict[str, Any]


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Task:
    """What a job is to do. `names` are its treebanks' or its profile's."""

    kind: str
    names: Sequence[str]
    options: Json
    files: Sequence[File]


class ProfileSummary(BaseModel, extra="allow"):
    name: str
    format: int
    created: str
    lang: str | None
    tuned: bool = Field(description="Whether it holds a parser tuned on trees.")
    tags: bool = Field(description="Whether it holds a tagger.")
    lemmas: bool = Field(False, description="Whether it has learnt lemmas.")
    feats: bool = Field(False, description="Whether it has learnt FEATS.")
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


@dataclass
class Job:
    id: str
    kind: Literal["evaluation", "profile"]
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: Annotated[float, Field(ge=0, le=1)]
    names: Annotated[list[str], Field(description="Its treebanks', or its profile's.")]
    methods: Annotated[list[str], Field(description="An evaluation's, unless it was cut short.")]
    created: Annotated[str, Field(json_schema_extra={"format": "date-time"})]
    finished: str | None
    error: Annotated[str | None, Field(description="Why it failed.")]
    result: Annotated[EvaluationResult | ProfileSummary | None, Field(description="Null in lists.")]
