"""/v1/projects/{name}/inconsistencies: checked cells that are worth a second look."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from ilps.features import CancelCheck
from ilps.projects.inconsistencies.held_out import LEAST_SENTENCES, HeldOutProfiles
from ilps.projects.inconsistencies.ranking import inconsistencies
from ilps.service.http.answers import unchecked
from ilps.service.http.lanes import RUNS_ONCE, USES_DISK, in_lane
from ilps.service.http.problems import documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.passages import Passage, passage
from ilps.service.routes.project_schemas import Count, Limit

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_MODEL = (
    "Also ask models that have not learnt the sentence that they judge. That needs "
    f"{LEAST_SENTENCES} checked sentences, and the first time it takes seconds or minutes."
)


class InconsistentCell(Passage):
    """The `column` of a `word` has a `value`, where the evidence is for the `other`."""

    word: int
    column: str
    value: str
    other: str
    agreeing: Annotated[int, Field(description="The like words that have the value.")]
    differing: Annotated[int, Field(description="The like words that have the other.")]
    probability: Annotated[float | None, Field(description="If the model prefers the other.")]


class InconsistencyPage(TypedDict):
    total: int
    checked: Annotated[int, Field(description="The sentences that were compared.")]
    model: Annotated[bool, Field(description="Whether the models were asked.")]
    inconsistencies: list[InconsistentCell]


@router.get("/inconsistencies", response_model=InconsistencyPage)
async def list_inconsistencies(
    call: ProjectCall,
    model: Annotated[bool, Query(description=_MODEL)] = True,
    offset: Count = 0,
    limit: Limit = 100,
) -> Response:
    """Checked cells that differ from those of similar words, or from the models' prediction.

    The likeliest slips come first.
    """
    held_out: HeldOutProfiles = call.request.app.state.held_out

    def work(check: CancelCheck) -> Response:
        with call.open() as project:
            checked, options = project.page(status="checked"), project.options
        records = [record for _, record in checked]
        predictions = held_out.predictions(records, options, check) if model else {}
        found, page = inconsistencies([record.sentence for record in records], predictions), []
        for each in found[offset : offset + limit]:
            number, record = checked[each.sentence]
            cell: InconsistentCell = {
                **passage(number, record.id, record.status, record.sentence),
                "word": each.word,
                "column": each.column,
                "value": each.value,
                "other": each.other,
                "agreeing": each.agreeing,
                "differing": each.differing,
                "probability": each.probability and round(each.probability, 4),
            }
            page.append(cell)
        answer = InconsistencyPage(
            total=len(found), checked=len(records), model=bool(predictions), inconsistencies=page
        )
        return unchecked(answer, headers=call.response.headers)

    await call.request.body()
    # The long lane has one thread, so the models are learnt and used by one request at a time.
    return await in_lane(call.request, work, RUNS_ONCE if model else USES_DISK)
