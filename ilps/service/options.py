"""A request's options, from its query, its form and its JSON."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ilps.corpus import ReadOptions, read_tag_map
from ilps.errors import IlpsError, unknown
from ilps.service.bodies import Upload
from ilps.service.problems import Problem, invalid
from ilps.service.schemas import InputOptions
from ilps.service.settings import Settings

Model = TypeVar("Model", bound=BaseModel)


def read_options(
    model: type[Model], fields: Iterable[tuple[str, str]], members: Mapping[str, Any] | None = None
) -> Model:
    """JSON's `members` override the `fields` of a query or form. An empty field is left out."""
    values: dict[str, Any] = {}
    for name, text in fields:
        check_name(name, model.model_fields)
        if not text.strip():
            continue
        if name == "parsers":
            values.setdefault(name, []).extend(text.replace(",", " ").split())
        elif name == "tag_map":
            values.setdefault(name, {}).update(_tag_map(text))
        else:
            values[name] = text
    values |= {name: value for name, value in (members or {}).items() if value is not None}
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise invalid(error.errors()[0]) from None


def check_name(name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise Problem(422, str(unknown("field", name, known)), field=name[:100])


def _tag_map(text: str) -> Mapping[str, str]:
    if "\n" not in text and not text.lstrip().startswith("{"):
        # On one line, a comma or semicolon after a pair ends it.
        text = re.sub(r"([=: ] ?[A-Za-z]+) ?[,;] ?", "\\1\n", text)
    try:
        return read_tag_map(text)
    except IlpsError as error:
        raise Problem(422, f"tag_map: {error}", field="tag_map") from None


def reading(options: InputOptions, settings: Settings, file: Upload | None = None) -> ReadOptions:
    """How to read the input, under the service's limits."""
    return ReadOptions(
        options.format,
        options.encoding or (file.charset if file else None),
        options.tag_map or {},
        options.skip_bad,
        settings.max_words,
        settings.max_request_bytes,
    )
