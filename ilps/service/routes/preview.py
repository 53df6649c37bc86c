"""POST /v1/preview."""

from collections import deque
from dataclasses import dataclass
from typing import ClassVar

from fastapi import APIRouter, Request

from ilps.corpus import Sentence, Warnings
from ilps.corpus.cells import misc_value
from ilps.corpus.inventory import BLANK
from ilps.features import CancelCheck
from ilps.pipeline.options import InputOptions
from ilps.service.http.bodies import read_body
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import in_lane
from ilps.service.http.openapi import form_body, json_body, own_body, text_body
from ilps.service.http.problems import member
from ilps.service.routes.trees import Input, Reading

router = APIRouter(tags=["projects"])

_TEXT = "\\tx Kaluma mira.\n\\mb kalu-ma mira\n\\ge dog-PL see\n\\ft The dogs see."


@dataclass(frozen=True, kw_only=True)
class PreviewOptions(InputOptions):
    SPLITS_INTERLINEAR: ClassVar[bool] = True


@dataclass
class ReadWord:
    form: str
    morphemes: str | None
    gloss: str | None
    label: str | None


@dataclass
class Preview:
    """`words` and `translation` are those of the first sentence."""

    reading: Reading | None
    words: list[ReadWord]
    translation: str | None
    warnings: list[str]


_BODY = json_body(PreviewOptions, Input, {"Toolbox": {"text": _TEXT}}) | text_body("Toolbox", _TEXT)


@router.post("/v1/preview", openapi_extra=own_body(PreviewOptions, _BODY | form_body()))
async def preview(request: Request) -> Preview:
    """How a new project would read an input. Only interlinear text is read to its end."""
    state, body = request.app.state, await read_body(request)

    def work(check: CancelCheck) -> Preview:
        _, read = read_request(PreviewOptions, body, state, warnings := Warnings(), check)
        first = next(filter(len, sentences := iter(read)), Sentence((), (), (), (), ()))
        deque(sentences if warnings.reading else (), maxlen=0)
        cells = zip(
            first.forms, first.column("MISC"), first.glosses, first.column("XPOS"), strict=True
        )
        words = [
            ReadWord(
                form, misc_value(misc, "MSeg") or None, gloss, None if label == BLANK else label
            )
            for form, misc, gloss, label in cells
        ]
        return Preview(Reading.of(warnings), words, first.translation, warnings.messages(member))

    return await in_lane(request, work, body.size)
