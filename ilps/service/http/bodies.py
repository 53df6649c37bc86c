"""A request's body as files and fields. `guard` has already bounded what arrives."""

import asyncio
import io
import math
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from fastapi import Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header

from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reading import ReadOptions
from ilps.reading.streams import gunzip
from ilps.service.http.guard import SMALL_BYTES
from ilps.service.http.problems import Problem

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
TRANSLATIONS = "translation_file"  # an option that is data, and so may be as long as the request
MAX_PARTS = 1000
MAX_SYSTEMS = 100
MAX_FIELD_BYTES = 1 << 20  # of an option; the data may be as long as the request
_PIECE = 1 << 16


@dataclass(frozen=True)
class Upload:
    """A file or a field. `name` is what the client called it: for messages, and never a path."""

    content: bytes
    name: str | None = None
    charset: str | None = None

    @property
    def size(self) -> int:
        """For choosing a lane. A gzip file's last four bytes claim its unpacked size."""
        claimed = self.content[-4:] if self.content.startswith(b"\x1f\x8b") else b""
        return max(len(self.content), int.from_bytes(claimed, "little"))

    def text(self) -> str:
        """Without any byte-order mark. Raises ValueError."""
        utf8 = self.content.decode(self.charset).encode() if self.charset else self.content
        return utf8.decode("utf-8-sig")


@dataclass
class Body:
    """What a request brings. `fields` has the query's, then the form's. A plain body is a file."""

    media_type: str
    data_fields: Collection[str]
    files: list[Upload] = field(default_factory=list)
    fields: list[tuple[str, str]] = field(default_factory=list)
    word_lists: list[Upload] = field(default_factory=list)
    predictions: list[tuple[str, Upload]] = field(default_factory=list)  # with a system's name
    option_files: dict[str, bytes] = field(default_factory=dict)  # by the option's name
    has_blank: bool = False  # whether a data field came empty

    @property
    def size(self) -> int:
        return sum(file.size for file in [*self.files, *map(Upload, self.option_files.values())])

    @property
    def file(self) -> Upload:
        if len(self.files) > 1:
            raise Problem(
                422, f"The request holds {len(self.files)} inputs.", "Send one at a time."
            )
        if not self.files:
            raise Problem(
                422,
                "The request has no input.",
                'Send JSON with "sentences" or "text", a file as the body, or a form with '
                '"file". Files may be CoNLL-U, tables, or interlinear, tagged or plain text.',
            )
        return self.files[0]

    @property
    def is_json(self) -> bool:
        if self.media_type in ("", FORM) and self.files:  # `curl -d '{"text": ...}'` names no type
            return bool(re.match(rb'\s*\{\s*["}]', self.file.content[:100]))
        return self.media_type == "application/json" or self.media_type.endswith("+json")

    def add(self, name: str, part: Upload) -> None:
        others, (kind, _, system) = [*self.word_lists, *self.predictions], name.partition(".")
        if len(self.files) + len(self.fields) + len(others) >= MAX_PARTS:
            raise Problem(413, f"The form has more than {MAX_PARTS:,} parts.", "Send fewer.")
        if name == "word_list" and name in self.data_fields:
            self.word_lists += [part] if part.content else []
        elif name == TRANSLATIONS and name in self.data_fields:
            if name in self.option_files:
                raise Problem(422, f"The form holds {name} twice.", "Send one.", field=name)
            self.option_files |= {name: part.content} if part.content or part.name else {}
        elif kind == "predictions" and kind in self.data_fields:
            self.predictions += [(system, part)] if part.content or part.name else []
        elif name in self.data_fields or (part.name and name not in ("tag_map", "gloss_map")):
            # A browser sends a part with no name and no content when no file was chosen.
            if part.content or part.name:
                self.files.append(part)
            else:
                self.has_blank = True
        elif len(part.content) > MAX_FIELD_BYTES:
            raise Problem(413, f"The field {quoted(name)} is too long for an option.")
        else:
            try:
                self.fields.append((name, part.text()))
            except ValueError:
                raise Problem(400, f"The field {quoted(name)} is not UTF-8 text.") from None


def check_systems(count: int) -> None:
    """Each outside system has a reader of its own, and is compared with every other."""
    if count > MAX_SYSTEMS:
        raise Problem(413, f"The request holds more than {MAX_SYSTEMS} systems.", "Send fewer.")


async def read_body(
    request: Request,
    data_fields: Collection[str] = ("file", "text", TRANSLATIONS),
    *,
    urlencoded: bool = False,
) -> Body:
    """Only with `urlencoded` may data come in the query, or in a form of that kind.

    Otherwise such a body is a file, since curl gives that type to whatever it sends.
    """
    media_type, parameters = parse_options_header(request.headers.get("content-type"))
    body = Body(media_type.decode("latin-1").lower(), data_fields if urlencoded else ())
    _add_pairs(body, request.scope["query_string"], None)
    body.data_fields = data_fields
    coding = request.headers.get("content-encoding", "").strip().lower() or "identity"
    if coding not in ("identity", "gzip", "x-gzip"):
        raise Problem(
            415, f"Content-Encoding {quoted(coding)} is not supported.", "Use gzip or none."
        )
    received = io.BytesIO()
    async for chunk in request.stream():
        received.write(chunk)

    def unpack() -> None:
        content = received.getvalue()
        if coding != "identity":
            content = _gunzip(content, request.state.reserve)
        if not content:
            return
        if body.media_type == MULTIPART:
            _add_parts(body, content, parameters.get(b"boundary"))
        elif body.media_type == FORM and urlencoded:
            _add_pairs(body, content, _charset(request.headers["content-type"]))
        else:
            body.files.append(Upload(content, None, _charset(request.headers.get("content-type"))))

    if received.tell() > SMALL_BYTES or coding != "identity":
        await asyncio.to_thread(unpack)
    else:
        unpack()
    return body


def _charset(content_type: str | None) -> str | None:
    name = parse_options_header(content_type)[1].get(b"charset", b"").decode("latin-1")
    # The reader's check keeps out Python's codecs that are not for text.
    return None if name in ("", "binary") else ReadOptions(encoding=name).encoding


def _gunzip(content: bytes, reserve: Callable[[int], None]) -> bytes:
    plain = io.BytesIO()
    try:
        for piece in gunzip(iter([content])):
            plain.write(piece)
            reserve(plain.tell())
    except InputError as error:
        raise Problem(400, f"Content-Encoding says gzip, but {error.cause}", error.remedy) from None
    return plain.getvalue()


def _add_pairs(body: Body, content: bytes, charset: str | None) -> None:
    for pair in filter(None, content.split(b"&", MAX_PARTS)):
        quoted, _, value = pair.partition(b"=")
        name = unquote_to_bytes(quoted[:300]).decode(errors="replace")
        body.add(name, Upload(b"".join(_unquoted(value)), None, charset))


def _unquoted(value: bytes) -> Iterator[bytes]:
    """In pieces, since `unquote_to_bytes` makes an object for every escape."""
    start = 0
    while start < len(value):
        end = start + _PIECE
        if end < len(value) and (escape := value.rfind(b"%", end - 2, end)) >= 0:
            end = escape
        yield unquote_to_bytes(value[start:end].replace(b"+", b" "))
        start = end


def _add_parts(body: Body, content: bytes, boundary: bytes | None) -> None:
    ended: list[bool] = []

    def text(name: bytes | None) -> str:
        return (name or b"")[:300].decode(errors="replace")

    def on_field(part: Field) -> None:
        charset = _charset(part.content_type)
        body.add(text(part.field_name), Upload(part.value or b"", None, charset))

    def on_file(part: File) -> None:
        part.file_object.seek(0)
        name = text(part.file_name).replace("%22", '"')  # as browsers escape it
        upload = Upload(part.file_object.read(), name, _charset(part.content_type))
        body.add(text(part.field_name), upload)

    in_memory = {"MAX_MEMORY_FILE_SIZE": math.inf}
    try:
        parser = FormParser(
            MULTIPART, on_field, on_file, lambda: ended.append(True), boundary, config=in_memory
        )
        for start in range(0, len(content), _PIECE):
            parser.write(content[start : start + _PIECE])
    except (FormParserError, ValueError):
        ended.clear()
    if not ended:
        raise Problem(
            400, "The form is damaged or cut short.", "Check the boundary that Content-Type names."
        )
