"""A project's sentence as a line in a list, such as a search's matches."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ilps.corpus import Sentence
from ilps.service.routes.project_schemas import Status


class Passage(TypedDict):
    """`forms`, `glosses`, `tags` and `deprels` have an item for each word."""

    sentence: Annotated[str, Field(description="The sentence's id.")]
    number: int
    sent_id: str | None
    status: Status
    forms: list[str]
    glosses: list[str | None]
    tags: list[str]
    deprels: list[str]
    translation: str | None


def passage(number: int, id: str, status: str, sentence: Sentence) -> Passage:
    return {
        "sentence": id,
        "number": number,
        "sent_id": sentence.sent_id,
        "status": "checked" if status == "checked" else "draft",
        "forms": list(sentence.forms),
        "glosses": sentence.glosses,
        "tags": list(sentence.tags),
        "deprels": list(sentence.deprels),
        "translation": sentence.translation,
    }
