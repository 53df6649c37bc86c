"""A JSON body, decoded a sentence at a time.

Decoding it whole would stop every other thread for long, and take ten times its size.
"""

import codecs
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from ilps.service.bodies import MAX_FIELD_BYTES, Upload
from ilps.service.options import check_name
from ilps.service.problems import Problem

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s,]*")


def members(file: Upload, names: tuple[str, ...]) -> dict[str, msgspec.Raw]:
    """The object's members that are not null, checked for syntax and not yet decoded."""
    try:
        content = file.content.removeprefix(codecs.BOM_UTF8)
        if file.charset and file.charset.lower() != "utf-8":
            content = content.decode(file.charset).removeprefix("\ufeff").encode()
        found = msgspec.structs.asdict(msgspec.json.decode(content, type=_object_with(names)))
    except msgspec.ValidationError as error:
        if name := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", str(error)):
            check_name(name[1], names)
        raise Problem(422, 'The body must be an object with "sentences" or "text".') from None
    except (ValueError, RecursionError) as error:
        raise _malformed("The body", error) from None
    return {
        name: raw for name, raw in found.items() if raw and bytes(memoryview(raw)[:5]) != b"null"
    }


@cache
def _object_with(names: tuple[str, ...]) -> type[msgspec.Struct]:
    fields = [(name, msgspec.Raw, msgspec.Raw()) for name in names]
    return msgspec.defstruct("Members", fields, forbid_unknown_fields=True)


def option(name: str, raw: msgspec.Raw) -> Any:
    if len(raw) > MAX_FIELD_BYTES:
        raise Problem(413, f"{name} is too long for an option.", field=name)
    return _decode(name, raw, Any)


def string(name: str, raw: msgspec.Raw) -> str:
    value: str = _decode(name, raw, str)
    return value


def items(name: str, raw: msgspec.Raw, longest: int) -> Iterator[Any]:
    """The items of a list, each of up to `longest` characters."""
    try:
        text = str(raw, "utf-8")
    except ValueError as error:
        raise _malformed(name, error) from None
    if not text.startswith("["):
        raise Problem(422, f"{name} must be a list.", field=name)
    start, end, view, index = 1, 0, "", 0
    while True:
        # The decoder sees only so far ahead, which bounds what one call can build.
        if not view or end > longest:
            start, end = start + end, 0
            view = text[start : start + 2 * longest]
        if gap := len(_GAP.match(view, end)[0]):  # type: ignore[index]
            end += gap
            continue
        if view.startswith("]", end):
            return
        try:
            item, end = _DECODER.raw_decode(view, end)
        except (ValueError, RecursionError):
            place = f"{name}[{index}]"
            cause = f"{place} is too long or too deeply nested for one sentence. Split it."
            raise Problem(413, cause, field=place) from None
        yield item
        index += 1


def _decode(name: str, raw: msgspec.Raw, kind: Any) -> Any:
    try:
        return msgspec.json.decode(raw, type=kind)
    except msgspec.ValidationError as error:
        raise Problem(422, f"{name}: {error}.", field=name) from None
    except (ValueError, RecursionError) as error:
        raise _malformed(name, error) from None


def _malformed(what: str, error: Exception) -> Problem:
    return Problem(
        400, f"{what} is not valid JSON in UTF-8 ({error}). Mend it, or send a file as text/plain."
    )
