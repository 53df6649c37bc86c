"""/v1/projects/{name}/sentences: reading, correcting, dividing and removing them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Header, Query, Response

from ilps.corpus.limits import too_many_words
from ilps.projects import editing
from ilps.projects.database import NotFoundError, Numbered, Project
from ilps.projects.drafting import current_drafter
from ilps.projects.exchange.merge.reconciling import save_over_stale
from ilps.projects.history import first_number
from ilps.projects.suggestions import Suggestions, suggest
from ilps.service.http.answers import unchecked
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import Problem, documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import (
    Count,
    EditedSentence,
    Key,
    Limit,
    Number,
    SentenceAnswer,
    SentenceChange,
    SentencePage,
    SentenceSplit,
    Status,
    described,
    etag,
    sentence_key,
)

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

IfMatch = Annotated[
    str | None, Header(description="The sentence's ETag. If it has another by now, this is 412.")
]
EDITS = documented(400, 409, 412)
_MERGE = (
    "If the ETag is stale, merge the change with what was saved since, in place of a 412. "
    "What cannot be merged is stored as a conflict."
)
_TREE = [
    {"form": "Hundurin", "upos": "NOUN", "head": 2, "deprel": "nsubj"},
    {"form": "svevur", "upos": "VERB", "head": 0, "deprel": "root"},
    {"form": "í", "upos": "ADP", "head": 4, "deprel": "case"},
    {"form": "garðinum", "upos": "NOUN", "head": 2, "deprel": "obl"},
    {"form": ".", "upos": "PUNCT", "head": 2, "deprel": "punct"},
]
_CORRECTED = {"words": _TREE, "status": "checked"}
_CHANGES = named_examples({"A corrected tree": _CORRECTED, "Back to a draft": {"status": "draft"}})
_SPLITS = named_examples({"Before the third word": {"word": 3}})
_Change = Annotated[SentenceChange, Body(openapi_examples=_CHANGES)]
_Split = Annotated[SentenceSplit, Body(openapi_examples=_SPLITS)]


@router.get("/sentences", response_model=SentencePage)
def list_sentences(
    call: ProjectCall,
    order: Literal["text", "review"] = "text",
    status: Status | None = None,
    offset: Count = 0,
    limit: Limit = 100,
    after: Annotated[Count, Query(description="Only sentences with a higher number.")] = 0,
    sent_id: Annotated[str | None, Query(description="Only this one, wherever it is.")] = None,
) -> Response:
    """A page of sentences. In review order, the drafts most worth correcting come first."""
    with call.open() as project, project.transaction():
        if sent_id is None:
            page = project.page(order=order, status=status, after=after, offset=offset, limit=limit)
        else:
            page = project.select("sent_id = ?", sent_id)
        total, sentences = project.count(status), described(project, page)
    return unchecked(SentencePage(total=total, sentences=sentences), headers=call.response.headers)


@router.get("/sentences/{n}")
def get_sentence(call: ProjectCall, n: Key) -> SentenceAnswer:
    """One sentence, with its ETag."""
    with call.open() as project, project.transaction():
        return _answer(call, project, _found(project, n))


@router.put("/sentences/{n}", responses=EDITS)
def put_sentence(
    call: ProjectCall,
    n: Key,
    change: _Change,
    if_match: IfMatch = None,
    merge: Annotated[bool, Query(description=_MERGE)] = False,
) -> EditedSentence:
    """Correct a sentence, or check it. Its other columns, comments and rows stay.

    A draft may have a cycle or a second root, and a checked sentence may not. The answer comes
    once the change is on disk.
    """
    if change.words is None and change.status is None:
        raise Problem(422, 'Give "words", "status" or both.', field="words")
    _check_length(call, len(change.words or ()))
    with call.editing() as project:
        try:
            number, record = _unchanged(project, change.sentence_id or n, if_match, change.etag)
        except (Problem, NotFoundError):
            if not (merge and (tags := _tags(change.etag or if_match))):
                raise
            id, _, version = tags[0].partition(".")
            edit = save_over_stale(project, id, version, change.as_edit(), call.filler(project))
            return edited(call, project, edit)
        edit = editing.save(project, record, change.as_edit(), call.filler(project))
        return edited(call, project, edit, number)


@router.post("/sentences/{n}/split", responses=EDITS)
def split_sentence(
    call: ProjectCall, n: Key, split: _Split, if_match: IfMatch = None
) -> EditedSentence:
    """Make two drafts of a sentence, and give the first. Later sentences move up by one."""
    with call.editing() as project:
        record = _unchanged(project, n, if_match).record
        return edited(
            call, project, editing.split(project, record, split.word, call.filler(project))
        )


@router.post("/sentences/{n}/merge", responses=EDITS)
def merge_sentences(call: ProjectCall, n: Key, if_match: IfMatch = None) -> EditedSentence:
    """Make one draft of a sentence and the next."""
    with call.editing() as project:
        number = _unchanged(project, n, if_match).number
        both = project.page(after=number - 1, limit=2)
        _check_length(call, sum(len(record.sentence) for _, record in both))
        return edited(call, project, editing.merge(project, number, call.filler(project)))


@router.delete("/sentences/{n}", responses=EDITS)
def remove_sentence(
    call: ProjectCall, n: Annotated[str, sentence_key("2")], if_match: IfMatch = None
) -> EditedSentence:
    """Remove a sentence, and give the one that takes its place. This can be undone."""
    with call.editing() as project:
        record = _unchanged(project, n, if_match).record
        return edited(call, project, editing.remove(project, [record]))


@router.get("/sentences/{n}/words/{word}/suggestions")
def get_suggestions(
    call: ProjectCall, n: Key, word: Number, if_match: IfMatch = None
) -> Suggestions:
    """The likeliest tags and heads for a word, and for each head the likeliest labels."""
    with call.open() as project:
        with project.transaction():
            sentence = _unchanged(project, n, if_match).record.sentence
        if not 1 <= word <= len(sentence):
            raise NotFoundError(f"Sentence {n} has no word {word}.")
        drafter = current_drafter(call.pipeline, project)
    return suggest(drafter, sentence, word - 1)


def edited(
    call: ProjectCall, project: Project, edit: int, number: int | None = None
) -> EditedSentence:
    """The answer to a change: by default, the first sentence that it touched."""
    found = project.get(number or min(first_number(project, edit), project.count()))
    return {**_answer(call, project, found), "edit": edit}


def _answer(call: ProjectCall, project: Project, found: Numbered) -> SentenceAnswer:
    call.response.headers["ETag"] = etag(found.record)
    return described(project, [found])[0]


def _found(project: Project, key: str) -> Numbered:
    return project.get(int(key) if key.isascii() and key.isdecimal() and len(key) < 12 else key)


def _unchanged(project: Project, key: str, *conditions: str | None) -> Numbered:
    """The sentence, if it still has one of the ETags of each condition."""
    wanted, stale = list(filter(None, map(_tags, conditions))), None
    try:
        found = _found(project, key)
        if all(etag(found.record).strip('"') in tags for tags in wanted):
            return found
        stale = f"Sentence {found.number} was changed elsewhere, after you read it."
    except NotFoundError:
        if not wanted:
            raise
    cause = stale or "The sentence was removed or merged elsewhere, after you read it."
    raise Problem(
        412, cause, "Read it again and repeat your change, or send it with $merge.", field="etag"
    )


def _tags(header: str | None) -> list[str]:
    # A proxy that compresses an answer weakens its ETag.
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in (header or "*").split(",")]
    return [] if "*" in tags else tags


def _check_length(call: ProjectCall, words: int) -> None:
    if words > (limit := call.request.app.state.settings.max_words):
        raise too_many_words(words, limit)
