"""/v1/projects/{name}/search and /rewrite: finding and changing the matches of a pattern."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from ilps.features import CancelCheck
from ilps.projects import rewriting, searching
from ilps.projects.searching import Found, Search
from ilps.search.grouping import largest_first
from ilps.search.pattern import Nodes
from ilps.search.rewriting import Rewriting, cell_changes
from ilps.service.http.answers import unchecked
from ilps.service.http.lanes import RUNS_ONCE, USES_DISK, in_lane
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.passages import Passage, passage
from ilps.service.routes.project_schemas import Count, Limit, Status

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_MOST_GROUPS = 1000
_PATTERN = "In Grew's syntax, or plain words or glosses."
_GROUP = "A key to count the matches by, such as X.lemma, e.label, or V#S#O for their order."
_VALUE = "Only the matches whose key has this value."
_IDS = "Each is a sentence's id, its version and the matched words, as in s12.34.2-5."
_NOUNS = "pattern { X [upos=NOUN] }"
_Pattern = Annotated[
    str, Query(description=_PATTERN, openapi_examples=named_examples({"Nouns": _NOUNS}))
]


class ProjectMatch(Passage):
    id: Annotated[str, Field(description="By which a rewrite takes it.")]
    nodes: Annotated[dict[str, int], Field(description="Each node's word. 0 is the anchor.")]


class MatchGroup(TypedDict):
    value: str
    total: int


class SearchAnswer(TypedDict):
    """There are `total` matches, in so many `sentences`. `matches` is one page of them."""

    total: int
    sentences: int
    pattern: Annotated[str, Field(description="In Grew's syntax, also for plain words.")]
    groups: Annotated[list[MatchGroup], Field(description=f"The {_MOST_GROUPS:,} largest.")]
    matches: list[ProjectMatch]
    ids: Annotated[list[str], Field(description=f"Those of all matches, if asked for. {_IDS}")]


class ChangedCell(TypedDict):
    word: int
    column: str
    old: str
    new: str


class RewrittenMatch(ProjectMatch):
    changes: list[ChangedCell]
    skipped: Annotated[str | None, Field(description="Why it is left as it is.")]


class SkippedMatch(TypedDict):
    id: str
    number: int
    reason: str


class RewriteAnswer(TypedDict):
    """`matches` is one page of the `total`. `ids` has all those taken, and `skipped` the rest."""

    total: int
    changed: Annotated[int, Field(description="The sentences that were stored anew.")]
    edit: Annotated[int | None, Field(description="The changeset's id, if there is one.")]
    matches: list[RewrittenMatch]
    ids: list[str]
    skipped: list[SkippedMatch]


def _match_id(match: Any) -> Any:
    return match.get("id") if isinstance(match, dict) else match


class RewriteRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt limit must not rewrite everything

    pattern: str = Field(description=_PATTERN)
    commands: str = Field(description="Such as X.upos = AUX; del_feat X.Case.")
    matches: list[Annotated[str, BeforeValidator(_match_id)]] | None = Field(
        None, description="The ids of those to take. Default: all. If any is stale, this is 409."
    )
    status: Status | None = None
    group: str | None = Field(None, description=_GROUP)
    value: str | None = Field(None, description=_VALUE)


_REWRITES = named_examples({"Lemmas": {"pattern": _NOUNS, "commands": "X.lemma = X.form"}})


@router.get("/search", response_model=SearchAnswer)
async def search_project(
    call: ProjectCall,
    pattern: _Pattern,
    status: Status | None = None,
    group: Annotated[str | None, Query(description=_GROUP)] = None,
    value: Annotated[str | None, Query(description=_VALUE)] = None,
    offset: Count = 0,
    limit: Limit = 100,
    ids: Annotated[bool, Query(description="Also give the ids of all matches.")] = False,
) -> Response:
    """A page of a pattern's matches, in the order of the text. Guessed cells are searched too."""

    def work(check: CancelCheck) -> Response:
        search = Search(searching.Query(pattern, status, group, value), check)
        total, sentences, page, listed = 0, 0, list[ProjectMatch](), list[str]()
        with call.open() as project:
            for found in search.sentences(project):
                shown = found.matches[max(0, offset - total) :][: limit - len(page)]
                page += [_described(search, found, words) for words in shown]
                listed += map(found.match_id, found.matches) if ids else ()
                total, sentences = total + len(found.matches), sentences + 1
        groups = largest_first(search.groups)[:_MOST_GROUPS]
        answer = SearchAnswer(
            total=total,
            sentences=sentences,
            pattern=search.pattern.text,
            groups=[{"value": each.value, "total": each.total} for each in groups],
            matches=page,
            ids=listed,
        )
        return unchecked(answer, headers=call.response.headers)

    await call.request.body()
    return await in_lane(call.request, work, USES_DISK)


@router.post("/rewrite", response_model=RewriteAnswer, responses=documented(400, 409))
async def rewrite_project(
    call: ProjectCall,
    body: Annotated[RewriteRequest, Body(openapi_examples=_REWRITES)],
    dry_run: Annotated[bool, Query(description="Only show what it would do.")] = False,
    offset: Count = 0,
    limit: Limit = 100,
) -> Response:
    """Apply commands to a pattern's matches, as one changeset that can be undone.

    The cells that it sets are a person's, and no sentence changes its status. A match whose
    result would be no tree is skipped.
    """

    def work(check: CancelCheck) -> Response:
        search = Search(searching.Query(body.pattern, body.status, body.group, body.value), check)
        run = rewriting.preview if dry_run else rewriting.rewrite
        with call.open() if dry_run else call.editing() as project:
            sentences, edit, changed = run(project, search, body.commands, body.matches)
        every = [(found, result, words) for found, result in sentences for words in found.matches]
        answer = RewriteAnswer(
            total=len(every),
            changed=changed,
            edit=edit,
            matches=[_rewritten(search, *each) for each in every[offset : offset + limit]],
            ids=[found.match_id(words) for found, result in sentences for words in result.taken],
            skipped=[
                {"id": found.match_id(words), "number": found.number, "reason": reason}
                for found, result in sentences
                for words, reason in sorted(result.skipped.items())
            ],
        )
        return unchecked(answer, headers=call.response.headers)

    return await in_lane(call.request, work, USES_DISK if dry_run else RUNS_ONCE)


def _described(search: Search, found: Found, words: Nodes) -> ProjectMatch:
    return {
        "id": found.match_id(words),
        "nodes": search.pattern.named(words),
        **passage(found.number, found.id, found.status, found.graph.sentence),
    }


def _rewritten(search: Search, found: Found, result: Rewriting, words: Nodes) -> RewrittenMatch:
    changes = cell_changes(found.graph.sentence, result.taken.get(words, {}))
    return {
        **_described(search, found, words),
        "changes": [{"word": w, "column": c, "old": old, "new": new} for w, c, old, new in changes],
        "skipped": result.skipped.get(words),
    }
