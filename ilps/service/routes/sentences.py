"""/v1/projects/{name}/sentences and /history: reading, correcting and undoing."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2s
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Header, Query, Response

from ilps.corpus.cells import misc_value
from ilps.corpus.columns import predicted
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import Row
from ilps.projects import editing
from ilps.projects.database import Json, NotFoundError, Project, Record
from ilps.projects.drafting import current_drafter
from ilps.projects.suggestions import Suggestions, suggest
from ilps.projects.violations import violations
from ilps.service.http.answers import unchecked
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import Problem, documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import (
    LARGEST,
    EditedSentence,
    History,
    Number,
    SentenceAnswer,
    SentenceChange,
    SentencePage,
    SentenceSplit,
    Status,
)

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

IfMatch = Annotated[
    str | None, Header(description="The sentence's ETag. If it has another by now, this is 412.")
]
Limit = Annotated[int, Query(ge=1, le=1000)]
Count = Annotated[int, Query(ge=0, le=LARGEST)]
_EDITS = documented(400, 409, 412)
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
            page = list(filter(None, [project.find(sent_id)]))
        total, token = project.count(status), project.state["token"]
    sentences = [_described(token, *each) for each in page]
    return unchecked(SentencePage(total=total, sentences=sentences), headers=call.response.headers)


@router.get("/sentences/{n}")
def get_sentence(call: ProjectCall, n: Number) -> SentenceAnswer:
    """One sentence, with its ETag."""
    with call.open() as project, project.transaction():
        return _sentence(call, project, n)


@router.put("/sentences/{n}", responses=_EDITS)
def put_sentence(
    call: ProjectCall, n: Number, change: _Change, if_match: IfMatch = None
) -> EditedSentence:
    """Correct a sentence, or check it. Its other columns, comments and rows stay.

    A draft may have a cycle or a second root, and a checked sentence may not. The answer comes
    once the change is on disk.
    """
    words, limit = change.words, call.request.app.state.settings.max_words
    if words is None and change.status is None:
        raise Problem(422, 'Give "words", "status" or both.', field="words")
    if words and len(words) > limit:
        raise too_many_words(len(words), limit)
    edits = None if words is None else [word.as_edit() for word in words]
    checked = None if change.status is None else change.status == "checked"
    with _editing(call, n, if_match) as project:
        fill = _filler(call, project)
        edit = editing.save(
            project, n, edits, checked, fill, at=change.at, multiword=change.multiword
        )
        return {**_sentence(call, project, n), "edit": edit}


@router.post("/sentences/{n}/split", responses=_EDITS)
def split_sentence(
    call: ProjectCall, n: Number, split: _Split, if_match: IfMatch = None
) -> EditedSentence:
    """Make two drafts of a sentence, and give the first. Later sentences move up by one."""
    with _editing(call, n, if_match) as project:
        edit = editing.split(project, n, split.word, _filler(call, project))
        return {**_sentence(call, project, n), "edit": edit}


@router.post("/sentences/{n}/merge", responses=_EDITS)
def merge_sentences(call: ProjectCall, n: Number, if_match: IfMatch = None) -> EditedSentence:
    """Make one draft of a sentence and the next."""
    limit = call.request.app.state.settings.max_words
    with _editing(call, n, if_match) as project:
        edit = editing.merge(project, n, _filler(call, project))
        if (size := len(project.get(n).sentence)) > limit:
            raise too_many_words(size, limit)
        return {**_sentence(call, project, n), "edit": edit}


@router.get("/sentences/{n}/words/{word}/suggestions")
def get_suggestions(call: ProjectCall, n: Number, word: Number) -> Suggestions:
    """The likeliest tags and heads for a word, and for each head the likeliest labels."""
    with call.open() as project:
        with project.transaction():
            sentence = project.get(n).sentence
        if not 1 <= word <= len(sentence):
            raise NotFoundError(f"Sentence {n} has no word {word}.")
        drafter = current_drafter(call.request.app.state.pipeline, project)
    return suggest(drafter, sentence, word - 1)


@router.get("/history")
def get_history(call: ProjectCall, offset: Count = 0, limit: Limit = 100) -> History:
    """Every edit that was saved, with the sentences as they were and as they became."""
    with call.open() as project:
        edits = [
            edit._asdict()
            | {
                side: "".join(to_conllu(s.sentence) for s in getattr(edit, side))
                for side in ("old", "new")
            }
            for edit in project.history("ORDER BY id DESC LIMIT ? OFFSET ?", limit, offset)
        ]
    return History.model_validate({"edits": edits})


@router.post("/history/{edit}/undo", responses=_EDITS)
def undo_edit(call: ProjectCall, edit: Number) -> EditedSentence:
    """Take back an edit whose sentences have not changed since. To redo it, undo the undoing."""
    with call.open() as project, project.transaction(write=True):
        number, undoing = editing.undo(project, edit)
        return {**_sentence(call, project, number), "edit": undoing}


@contextmanager
def _editing(call: ProjectCall, number: int, if_match: str | None) -> Iterator[Project]:
    with call.open() as project, project.transaction(write=True):
        current = _etag(project.state["token"], project.get(number))
        # A proxy that compresses an answer weakens its ETag.
        given = {tag.strip().removeprefix("W/").strip('"') for tag in (if_match or "*").split(",")}
        if not given & {"*", current.strip('"')}:
            cause = f"Sentence {number} was changed elsewhere, after you read it."
            raise Problem(412, cause, "Read it again, and then repeat your change.")
        yield project


def _filler(call: ProjectCall, project: Project) -> editing.Fill:
    """Most saves leave no blanks, and so need no profile."""
    pipeline = call.request.app.state.pipeline
    return lambda sentences: current_drafter(pipeline, project).fill(sentences)


def _etag(token: str, record: Record) -> str:
    identity = f"{token} {record.sent_id} {record.revision}"
    return f'"{blake2s(identity.encode(), digest_size=8).hexdigest()}"'


def _sentence(call: ProjectCall, project: Project, number: int) -> SentenceAnswer:
    described = _described(project.state["token"], number, project.get(number))
    call.response.headers["ETag"] = described["etag"]
    return described


def _described(token: str, number: int, record: Record) -> SentenceAnswer:
    sentence = record.sentence
    return {
        "number": number,
        "sent_id": record.sent_id,
        "status": "checked" if record.checked else "draft",
        "etag": _etag(token, record),
        "text": sentence.text,
        "translation": sentence.translation,
        "confidence": record.confidence,
        "words": [_word(row) for row in sentence.rows() if row.is_word],
        "tokens": [
            {"first": row.span[0], "last": row.span[1], "form": row["FORM"]}
            for row in sentence.multiword_tokens
        ],
        "breaches": violations(sentence),
    }


def _word(row: Row) -> Json:
    return {
        "id": int(row["ID"]),
        "form": row["FORM"],
        **{name.lower(): None if row[name] == BLANK else row[name] for name in ("LEMMA", "FEATS")},
        **{column.member: column.json_type(row[column.name]) for column in predicted()},
        "guessed": [name.lower() for name, origin in row.origins.items() if origin.is_guess],
        "confidence": row.origins["HEAD"].confidence,
        "gloss": misc_value(row["MISC"], "Gloss") or None,
    }
