"""/v1/profiles: what was learnt about a user's language."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from ilps.corpus import Sentence, Warnings
from ilps.corpus.drafts import without_guesses
from ilps.errors import StorageError
from ilps.features import CancelCheck
from ilps.pipeline.options import AdaptOptions
from ilps.pipeline.samples import trees_of
from ilps.profiles.replacing import check_keeps_trees
from ilps.profiles.store import UnknownProfileError
from ilps.reading import read, read_word_list
from ilps.reading.streams import open_source
from ilps.reading.translation_file import translation_lines
from ilps.service.http.bodies import MULTIPART, TRANSLATIONS, Body, Upload, read_body
from ilps.service.http.inputs import json_input, json_request, read_options
from ilps.service.http.lanes import USES_DISK, in_lane
from ilps.service.http.openapi import FILE, json_body, own_body, text_body
from ilps.service.http.problems import Problem, Unreadable, documented, with_status
from ilps.service.routes import jobs as job_routes
from ilps.service.routes.dependencies import Jobs
from ilps.service.settings import Settings
from ilps.service.workers.job import File, ProfileSummary, Task
from ilps.service.workers.job_runner import learn, stored_options

router = APIRouter(prefix="/v1/profiles", tags=["profiles"])

Name = Annotated[str, Path(openapi_examples={"A profile": {"value": "my-faroese"}})]


class _ProfileInput(BaseModel):
    sentences: list[dict[str, Any] | str] | None = Field(None, description="As /v1/parse takes.")
    text: str | None = Field(None, description="Instead of `sentences`: any format of text.")
    word_list: dict[str, list[str] | str] | None = Field(None, description="Each word's tags.")


class ProfileList(BaseModel):
    profiles: list[ProfileSummary | Unreadable]


_TAGGED = "Hundurin/NOUN svevur/VERB í/ADP garðinum/NOUN ./PUNCT"
_EXAMPLE = {"sentences": [_TAGGED], "word_list": {"kettan": ["NOUN"]}, "lang": "fo"}
_CONTENT = (
    json_body(AdaptOptions, _ProfileInput, {"Tagged words and a word list": _EXAMPLE})
    | text_body("Tagged words", _TAGGED)
    | {MULTIPART: {"schema": {"type": "object", "properties": {"file": FILE, "word_list": FILE}}}}
)
_ANSWERS = {
    200: {"model": ProfileSummary, "description": "The profile is replaced."},
    201: {"model": ProfileSummary, "description": "The profile is made."},
    202: job_routes.ACCEPTED,
    **documented(404, 409),
}


@router.get("", response_model_exclude_unset=True)
def list_profiles(request: Request) -> ProfileList:
    """Every profile's summary. A damaged one has only its name and an error."""
    return ProfileList(profiles=request.app.state.pipeline.profiles.summaries())


@router.put("/{name}", responses=_ANSWERS, openapi_extra=own_body(AdaptOptions, _CONTENT))
async def put_profile(name: Name, request: Request, jobs: Jobs) -> Response:
    """Learn from tagged sentences, corrected trees, a word list, or a mix of them.

    With trees it is a job, and any old profile of this name serves until that is done. If the
    input lacks trees that the old profile has, the answer is 409 unless `force` is true.
    """
    state = request.app.state
    pipeline = state.pipeline
    pipeline.profiles.check_writable(name)
    body = await read_body(request, ("file", "text", "word_list", TRANSLATIONS))

    def work(check: CancelCheck) -> Response:
        task, trees = _read_task(name, body, state.settings, check)
        if trees:
            if not task.options["adapt"].get("force"):
                check_keeps_trees(pipeline.profiles, name, trees)
            job = job_routes.submit(task, request)
            _cancel_jobs(jobs, name, before=job.id)
            return job_routes.accepted(job, job_routes.router.prefix, request)
        status = 200 if name in pipeline.profiles.names() else 201
        summary = learn(task, pipeline)
        _cancel_jobs(jobs, name)
        return JSONResponse(summary, status)

    return await in_lane(request, work, USES_DISK)


@router.get("/{name}", response_model_exclude_unset=True, responses=documented(404, 409))
def get_profile(name: Name, request: Request) -> ProfileSummary:
    """A profile's summary. A damaged one is a conflict, which PUT or DELETE clears."""
    with with_status(404, UnknownProfileError), with_status(409, StorageError):
        return ProfileSummary(**request.app.state.pipeline.profiles.summary(name))


@router.delete("/{name}", status_code=204, responses=documented(404, 409, 422, 503))
def delete_profile(name: Name, request: Request, jobs: Jobs) -> None:
    """Delete a profile, and cancel any job that is making it."""
    profiles = request.app.state.pipeline.profiles
    profiles.check_writable(name)
    was_pending = _cancel_jobs(jobs, name)
    with suppress(UnknownProfileError) if was_pending else with_status(404, UnknownProfileError):
        profiles.delete(name)


def _read_task(
    name: str, body: Body, settings: Settings, check: CancelCheck
) -> tuple[Task, list[Sentence]]:
    """And its trees. All is read once here, so that faults show at once."""
    source: Any = None
    files, lists = [], list(body.word_lists)
    if body.files and body.is_json:
        options, data = json_request(
            AdaptOptions, body, settings, ("sentences", "text", "word_list")
        )
        options = replace(options, encoding=None)
        if listed := bytes(data.pop("word_list", b"")):
            if not listed.startswith(b"{"):
                remedy = 'Give one such as {"dog": ["NOUN"]}.'
                raise Problem(422, "word_list must be an object.", remedy, field="word_list")
            lists.append(Upload(listed))
        if data and isinstance(source := json_input(data, settings), str):
            files.append(File("file", source.encode()))
        elif data:
            files.append(File("sentences", bytes(data["sentences"])))
    else:
        options = read_options(AdaptOptions, body.fields, settings, body.option_files)
        if body.files:
            files.append(File("file", source := body.file.content))
    if len(lists) > 1:
        raise Problem(422, "The form holds several word lists.", "Join them.", field="word_list")
    if lists and lists[0].content.strip(b"{} \t\r\n"):
        own = replace(options, encoding=options.encoding or lists[0].charset)
        text = open_source(lists[0].content, own, Warnings())
        # The byte-order mark outranks the encoding of the sentences' file.
        content = text if isinstance(text, bytes) else "".join(text).encode("utf-8-sig")
        files.append(File("word_list", content))
        read_word_list(content, options, Warnings(), check)
    if isinstance(source, bytes):
        options = replace(options, encoding=options.encoding or body.file.charset)
    options = replace(options, translation_file=translation_lines(options))  # A job holds JSON.
    sentences = () if source is None else read(source, options, name=body.file.name, check=check)
    trees = trees_of(list(map(without_guesses, sentences)))
    return Task("profile", [name], stored_options("adapt", options, AdaptOptions), files), trees


def _cancel_jobs(jobs: Jobs, name: str, before: str | None = None) -> bool:
    """The latest request for a name wins, so an earlier job must not finish after it."""
    earlier = []
    with suppress(StorageError):  # a store that cannot be used runs no job
        unfinished = takewhile(lambda job: job.id != before, jobs.unfinished())
        earlier = [job for job in unfinished if (job.kind, job.names) == ("profile", [name])]
        for job in earlier:
            jobs.cancel(job.id)
    return bool(earlier)
