"""From a request's body to its options and sentences."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, TypeVar, cast, get_args

import msgspec
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    create_model,
)

from ilps.corpus import Sentence, Warnings
from ilps.errors import IlpsError, unknown
from ilps.features import CancelCheck
from ilps.options import Option, offered
from ilps.pipeline.options import CHOICES, items
from ilps.reading import Input, ReadOptions
from ilps.reading.tagsets.lists import MAP_READERS
from ilps.service.http.bodies import MAX_FIELD_BYTES, TRANSLATIONS, Body
from ilps.service.http.problems import Problem, invalid
from ilps.service.settings import MEGABYTE, Settings

Options = TypeVar("Options", bound=ReadOptions)

_DATA = ("sentences", "text")


def read_request(
    kind: type[Options],
    body: Body,
    state: Any,
    warnings: Warnings,
    check: CancelCheck,
    adjust: Callable[[Options], Options] = lambda options: options,
) -> tuple[Options, Iterator[Sentence]]:
    """For a body with one input. `state` is the application's."""
    source: Input
    if body.is_json:
        options, data = json_request(kind, body, state.settings, _DATA)
        source, name = json_input(data, state.settings), None
    else:
        options = read_options(kind, body.fields, state.settings, body.option_files)
        options = replace(options, encoding=options.encoding or body.file.charset)
        source, name = body.file.content, body.file.name
    options = adjust(options)
    return options, state.pipeline.read(source, options, warnings, name, check)


def read_options(
    kind: type[Options],
    fields: Iterable[tuple[str, str]],
    settings: Settings,
    members: Mapping[str, Any] | None = None,
) -> Options:
    """JSON's `members` override the `fields` of a query or form. An empty field is left out."""
    kinds = {option.name: option.kinds[0] for option in offered(kind, "service")}
    values: dict[str, Any] = {}
    for name, text in fields:
        if name not in kinds:
            raise unknown("field", name, kinds, name[:100])
        if text.strip() and kinds[name] is Sequence:
            values.setdefault(name, []).extend(items(text))
        elif text.strip() and kinds[name] is Mapping:
            values.setdefault(name, {}).update(_map(name, text))
        elif text.strip():
            values[name] = text
    try:
        typed = options_model(cast(type, kind)).model_validate(values | dict(members or {}))
    except ValidationError as error:
        raise invalid(error.errors()[0]) from None
    return kind(**vars(typed), max_words=settings.max_words, max_bytes=settings.max_request_bytes)


@cache
def options_model(options: type) -> type[BaseModel]:
    """Gives a request's options their types. The options' own class then checks their values."""
    fields: dict[str, Any] = {}
    for option in offered(options, "service"):
        kind, text, schema = option.kinds[0], option.help, dict[str, Any]()
        if kind is Mapping:
            kind, text = dict[str, str], f"{text} In a query or a form: such lines, or JSON."
        elif kind is Sequence:
            # Pydantic would name a member of the union as the field at fault.
            kind = Annotated[Any, WithJsonSchema(_list_schema(option))]
        elif kind is Path:  # A request brings the file's content, and never names a path.
            kind = Annotated[Any, WithJsonSchema(TypeAdapter(str | list[str]).json_schema())]
        elif option.name in CHOICES:
            schema = {"enum": list(CHOICES[option.name]())}
        elif kind in (int, float):
            schema = {"minimum": option.least} | ({"maximum": option.most} if option.most else {})
        kind = Annotated[kind, Field(json_schema_extra=schema)]
        kind = kind | None if option.default is None else kind
        fields[option.name] = kind, Field(option.default, description=text)
    return create_model(options.__name__, __config__=ConfigDict(extra="forbid"), **fields)


def _list_schema(option: Option) -> dict[str, Any]:
    """A list, and any other shapes that the option takes."""
    kinds = [kind for kind in get_args(option.annotation) if kind is not NoneType]
    first, *others = (TypeAdapter(kind).json_schema() for kind in kinds)
    return {"anyOf": [first | {"minItems": option.least or 0}, *others]}


def _map(name: str, text: str) -> Mapping[str, str]:
    try:
        return MAP_READERS[name](text)
    except IlpsError as error:
        raise Problem(422, f"{error.place}: {error.cause}", error.remedy, field=name) from None


def json_request(
    kind: type[Options], body: Body, settings: Settings, data: tuple[str, ...]
) -> tuple[Options, dict[str, msgspec.Raw]]:
    """The options of a JSON body, and those of its `data` members that it has, still undecoded."""
    known = (*data, *(option.name for option in offered(kind, "service")))
    try:
        content = body.file.text().encode()
    except ValueError as error:
        raise _malformed("The body", error) from None
    # Each member or item takes ten times the bytes of the shortest one to hold.
    if content.count(b",") > max(MEGABYTE, settings.max_request_bytes // 8):
        raise Problem(
            413, "The JSON has too many items.", "Split it, or send the sentences as a file."
        )
    members = decode_json("The body", content, dict[str, msgspec.Raw])
    for name, value in members.items():
        if name not in known:
            raise unknown("field", name, known, name[:100])
        if name not in (*data, TRANSLATIONS) and len(value) > MAX_FIELD_BYTES:
            raise Problem(413, f"{name} is too long for an option.", field=name)
    members = {name: raw for name, raw in members.items() if bytes(memoryview(raw)[:5]) != b"null"}
    given = {name: decode_json(name, raw, Any) for name, raw in members.items() if name not in data}
    options = read_options(kind, body.fields, settings, given)
    return options, {name: raw for name, raw in members.items() if name in data}


def json_input(data: Mapping[str, msgspec.Raw], settings: Settings) -> str | Iterator[Any]:
    """The text or the sentences. These are decoded one by one, so that other threads may run."""
    if ("text" in data) == ("sentences" in data):
        raise Problem(422, 'Give exactly one of "sentences" and "text".', field="sentences")
    if "text" in data:
        return str(decode_json("text", data["text"], str))
    listed = decode_json("sentences", data["sentences"], list[msgspec.Raw])
    if not listed:
        remedy = 'Give one such as "Dogs/NOUN bark/VERB".'
        raise Problem(422, "sentences is empty.", remedy, field="sentences")
    if len(listed) > (most := max(100_000, settings.max_request_bytes // 128)):
        remedy = "Split them, or send them as a file."
        raise Problem(413, f"sentences has more than {most:,} items.", remedy, field="sentences")
    for index, item in enumerate(listed):
        if len(item) > max(2 * MEGABYTE, 2000 * settings.max_words):
            place = f"sentences[{index}]"
            raise Problem(413, f"{place} is too long for one sentence.", "Split it.", field=place)
    return (decode_json("sentences", item, Any) for item in listed)


def decode_json(name: str, content: bytes | msgspec.Raw, kind: Any) -> Any:
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.ValidationError as error:
        if name == "The body":
            cause = 'The body must be an object with "sentences" or "text", or "systems" to merge.'
            raise Problem(422, cause) from None
        raise Problem(422, f"{name}: {error}.", field=name) from None
    except (ValueError, RecursionError) as error:
        raise _malformed(name, error) from None


def _malformed(what: str, error: Exception) -> Problem:
    remedy = "Mend it, or send a file as text/plain."
    return Problem(400, f"{what} is not valid JSON in UTF-8 ({error}).", remedy)
