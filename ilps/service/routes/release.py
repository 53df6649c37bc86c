"""/v1/projects/{name}/release: a project as a treebank of UD. No route writes to a folder."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import ConfigDict, Field, create_model

from ilps.features import CancelCheck
from ilps.options import declared
from ilps.projects.release.details import Details
from ilps.projects.release.files import release_as_zip
from ilps.projects.release.overview import Overview, overview
from ilps.projects.release.registration import Lists, lists_to_register
from ilps.projects.release.stored import remember
from ilps.projects.release.treebank import make_treebank
from ilps.projects.release.validation import Validation, validate
from ilps.service.http.lanes import RUNS_ONCE, in_lane
from ilps.service.http.openapi import FILE, named_examples
from ilps.service.http.problems import documented, member
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import Limit

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_ZIP = "application/zip"
_EXAMPLES = named_examples(
    {"A name and a licence": {"treebank": "Stories", "lang": "fo", "license": "CC BY-SA 4.0"}}
)
_members: dict[str, Any] = {
    each.name: (each.annotation, Field(None, description=each.help)) for each in declared(Details)
}
DetailsChange = create_model("DetailsChange", __config__=ConfigDict(extra="forbid"), **_members)
Resplit = Annotated[bool, Query(description="Divide anew, whatever earlier releases held.")]


@router.get("/release")
def describe_release(call: ProjectCall, resplit: Resplit = False) -> Overview:
    """What a release would hold and hold back, its README, and what UD still needs."""
    with call.open() as project:
        return overview(make_treebank(project, resplit=resplit), member)


@router.put("/release", responses=documented(400))
def put_details(
    call: ProjectCall,
    change: Annotated[DetailsChange, Body(openapi_examples=_EXAMPLES)],  # type: ignore[valid-type]
    resplit: Resplit = False,
) -> Overview:
    """Remember these answers. One that is left out stays, and an empty string withdraws one."""
    with call.open() as project:
        remember(project, Details(**dict(change)))
    return describe_release(call, resplit)


@router.post(
    "/release",
    response_class=Response,
    responses={200: {"content": {_ZIP: {"schema": FILE}}}} | documented(409, 422),
)
def make_release(call: ProjectCall, resplit: Resplit = False) -> Response:
    """The treebank's folder as a ZIP. It is recorded, so its sentences keep their splits."""
    with call.open() as project:
        packed = release_as_zip(project, treebank := make_treebank(project, resplit=resplit))
    headers = {"Content-Disposition": f'attachment; filename="{treebank.folder}.zip"'}
    return Response(packed, media_type=_ZIP, headers=headers)


@router.get("/release/lists")
def get_lists(
    call: ProjectCall,
    drafts: Annotated[bool, Query(description="Count the drafts too.")] = False,
) -> Lists:
    """The auxiliaries, copulas, features and subtypes that must be registered with UD."""
    with call.open() as project:
        return lists_to_register(project.snapshot(None if drafts else "checked"))


@router.get("/release/validation")
async def validate_release(
    call: ProjectCall,
    limit: Limit = 100,
) -> Validation:
    """Validate the checked sentences as a release would have them.

    UD's validator runs if it is installed, and otherwise our own rules do. `limit` holds for
    each test's findings.
    """

    def work(check: CancelCheck) -> Validation:
        with call.open() as project:
            treebank = make_treebank(project)
        return validate(treebank, limit, check)

    await call.request.body()
    return await in_lane(call.request, work, RUNS_ONCE)
