"""/v1/projects/{name}/sentences: reading, correcting, dividing and removing them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Header, Query, Response

from ilps.corpus.characters import nfc
from ilps.corpus.editing.words import add_word, remove_word
from ilps.corpus.limits import too_many_words
from ilps.projects.editing import actions
from ilps.projects.editing.suggestions import Suggestions, suggest
from ilps.projects.exchange.merge.reconciling import save_over_stale
from ilps.projects.history.changesets import first_number
from ilps.projects.learning.drafting import current_drafter
from ilps.projects.storage.columns import annotated_columns
from ilps.projects.storage.database import NotFoundError, Numbered, Project, partly_checked
from ilps.projects.storage.record import Record
from ilps.service.http.answers import unchecked
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import Problem, documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import (
    Count,
    EditedSentence,
    Key,
    Limit,
    NewWord,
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
_NewWord = Annotated[
    NewWord, Body(openapi_examples=named_examples({"The first": {"word": 1, "form": "Og"}}))
]
_EDITED = {"words", "status", "translation", "translations", "note", "flagged"}
_ONLY = "Only flagged sentences, or the checked ones that still have guessed lemmas or FEATS."
_SHARED = "Both sentences have the whole translation. Shorten each to its own part."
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
    only: Annotated[Literal["flagged", "partly_checked"] | None, Query(description=_ONLY)] = None,
) -> Response:
    """A page of sentences. In review order, the drafts most worth correcting come first."""
    with call.open() as project, project.transaction():
        partly = partly_checked(annotated_columns(project.options))
        among = {None: "1", "flagged": "flagged", "partly_checked": partly}[only]
        if sent_id is None:
            page = project.page(
                order=order, status=status, among=among, after=after, offset=offset, limit=limit
            )
        else:
            page = project.select("sent_id = ?", sent_id)
        total = project.count_among(among, status) if only else project.count(status)
        sentences = described(project, page)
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
    if not _EDITED & change.model_fields_set:
        remedy = 'Give "words", "status", "translation", "translations", "note" or "flagged".'
        raise Problem(422, "There is nothing to change.", remedy, field="words")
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
        edit = actions.save(project, record, change.as_edit(), call.filler(project))
        return edited(call, project, edit, number)


@router.post("/sentences/{n}/split", responses=EDITS)
def split_sentence(
    call: ProjectCall, n: Key, split: _Split, if_match: IfMatch = None
) -> EditedSentence:
    """Make two drafts of a sentence, and give the first. Later sentences move up by one."""
    with call.editing() as project:
        record = _unchanged(project, n, if_match).record
        edit = actions.split(project, record, split.word, call.filler(project))
        answer = edited(call, project, edit)
        answer["warnings"] += [_SHARED] * bool(record.sentence.translation)
        return answer


@router.post("/sentences/{n}/merge", responses=EDITS)
def merge_sentences(call: ProjectCall, n: Key, if_match: IfMatch = None) -> EditedSentence:
    """Make one draft of a sentence and the next."""
    with call.editing() as project:
        number = _unchanged(project, n, if_match).number
        both = project.page(after=number - 1, limit=2)
        _check_length(call, sum(len(record.sentence) for _, record in both))
        return edited(call, project, actions.merge(project, number, call.filler(project)))


@router.delete("/sentences/{n}", responses=EDITS)
def remove_sentence(
    call: ProjectCall, n: Annotated[str, sentence_key("2")], if_match: IfMatch = None
) -> EditedSentence:
    """Remove a sentence, and give the one that takes its place. This can be undone."""
    with call.editing() as project:
        record = _unchanged(project, n, if_match).record
        return edited(call, project, actions.remove(project, [record]))


@router.post("/sentences/{n}/words", responses=EDITS)
def post_word(call: ProjectCall, n: Key, new: _NewWord, if_match: IfMatch = None) -> EditedSentence:
    """Add a word, whose cells are guessed. The sentence becomes a draft."""
    with call.editing() as project:
        record = _unchanged(project, n, if_match).record
        _check_length(call, len(record.sentence) + 1)
        sentence = add_word(record.sentence, new.word, nfc(new.form))
        edit = actions.save_as_draft(project, record, sentence, call.filler(project))
        return edited(call, project, edit)


@router.delete("/sentences/{n}/words/{word}", responses=EDITS)
def delete_word(
    call: ProjectCall, n: Key, word: Number, if_match: IfMatch = None
) -> EditedSentence:
    """Remove a word. The sentence becomes a draft, and the word's dependents get guessed arcs."""
    with call.editing() as project:
        record = _with_word(project, n, word, if_match)
        sentence = remove_word(record.sentence, word)
        edit = actions.save_as_draft(project, record, sentence, call.filler(project))
        return edited(call, project, edit)


@router.get("/sentences/{n}/words/{word}/suggestions")
def get_suggestions(
    call: ProjectCall, n: Key, word: Number, if_match: IfMatch = None
) -> Suggestions:
    """The likeliest lemmas, tags, FEATS and heads for a word, and the labels for each head."""
    with call.open() as project:
        with project.transaction():
            sentence = _with_word(project, n, word, if_match).sentence
        drafter = current_drafter(call.pipeline, project)
    return suggest(drafter, sentence, word - 1)


def edited(
    call: ProjectCall, project: Project, edit: int, number: int | None = None
) -> EditedSentence:
    """The answer to a change: by default, the first sentence that it touched."""
    found = project.get(number or min(first_number(project, edit), project.count()))
    return {**_answer(call, project, found), "edit": edit, "warnings": []}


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


def _with_word(project: Project, key: str, word: int, if_match: str | None) -> Record:
    record = _unchanged(project, key, if_match).record
    if not 1 <= word <= len(record.sentence):
        raise NotFoundError(f"Sentence {key} has no word {word}.")
    return record


def _tags(header: str | None) -> list[str]:
    # A proxy that compresses an answer weakens its ETag.
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in (header or "*").split(",")]
    return [] if "*" in tags else tags


def _check_length(call: ProjectCall, words: int) -> None:
    if words > (limit := call.request.app.state.settings.max_words):
        raise too_many_words(words, limit)
