"""/v1/projects/{name}/settings and /inventory: what a project annotates, and with which values."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict

from ilps.projects.editing.inventory import Inventory, inventory
from ilps.projects.editing.settings import Settings, change_settings, settings
from ilps.projects.options import SettingsOptions
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import documented
from ilps.service.routes.dependencies import ProjectCall

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_EXAMPLES = named_examples({"A gloss map": {"gloss_map": {"COM": "Aspect=Perf"}}})


class SettingsChange(BaseModel):
    """Each member replaces the project's own as a whole. One that is left out stays."""

    model_config = ConfigDict(extra="forbid")

    columns: list[str] | None = None
    tag_map: dict[str, str] | None = None
    gloss_map: dict[str, str] | None = None
    edit: int | None = None  # so that an answer can be sent back


@dataclass(frozen=True)
class ChangedSettings(Settings):
    """`edit` is the changeset, or null if nothing has changed."""

    edit: int | None


@router.get("/settings")
def get_settings(call: ProjectCall) -> Settings:
    """The columns that the project annotates, its tag map and its gloss map."""
    with call.open() as project:
        return settings(project)


@router.put("/settings", responses=documented(400, 409))
def put_settings(
    call: ProjectCall, change: Annotated[SettingsChange, Body(openapi_examples=_EXAMPLES)]
) -> ChangedSettings:
    """Change any of them. The drafts are then redone, and this can be undone."""
    wanted = SettingsOptions(**change.model_dump(exclude={"edit"}))
    with call.editing() as project:
        edit = change_settings(project, wanted, call.filler(project))
        return ChangedSettings(**vars(settings(project)), edit=edit)


@router.get("/inventory")
def get_inventory(call: ProjectCall) -> Inventory:
    """The features and values to offer for FEATS: the project's own with counts, and UD's."""
    with call.open() as project, project.transaction():
        return inventory(project)
