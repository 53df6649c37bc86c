"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Argument, Option

from ilps.corpus import FORMATS, Notes, ReadOptions, Sentence, atomic_write, read, read_tag_map
from ilps.errors import InputError

if TYPE_CHECKING:
    from ilps.pipeline import Pipeline

File = Annotated[str, Argument(metavar="FILE", help="The input, or - for standard input.")]
Output = Annotated[Path | None, Option("--output", "-o", help="Write here, atomically.")]
BundleFolder = Annotated[
    Path | None, Option("--bundle", help="A bundle's folder. Default: ILPS_BUNDLE, or the shipped.")
]
Threads = Annotated[int | None, Option(min=1, help="Default: every usable core.")]
Lang = Annotated[str | None, Option(help="The language's ISO 639 code or name, for L2V.")]
ProfileName = Annotated[str | None, Option("--profile", help="A profile made by `ilps adapt`.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Format = Annotated[str | None, Option(help=f"{', '.join(FORMATS)}. Default: detected.")]
Encoding = Annotated[str | None, Option(help="Default: UTF-8, or as a byte-order mark says.")]
TagMap = Annotated[Path | None, Option(help='Your tags as UPOS, a pair a line, such as "n NOUN".')]
SkipBad = Annotated[bool, Option("--skip-bad", help="Pass bad sentences through, and list them.")]
MaxWords = Annotated[int, Option(min=1, help="The longest sentence to accept.")]


def read_options(
    format: str | None, encoding: str | None, tag_map: Path | None, skip_bad: bool, max_words: int
) -> ReadOptions:
    tags = read_tag_map(tag_map) if tag_map else {}
    return ReadOptions(format, encoding, tags, skip_bad, max_words)


def read_input(
    pipeline: "Pipeline", file: str, options: ReadOptions, notes: Notes, profile: str | None = None
) -> Iterator[Sentence]:
    source, name = input_of(file)
    return read(source, pipeline.reading(options, profile), notes, name=name)


def input_of(file: str) -> tuple[Path | BinaryIO, str | None]:
    """The source, and its name if it has none of its own."""
    return (standard_input(), "standard input") if file == "-" else (Path(file), None)


def standard_input() -> BinaryIO:
    if sys.stdin.isatty():
        raise InputError("No input. Name a file, or pipe sentences to standard input.")
    return sys.stdin.buffer


@contextmanager
def output_to(path: Path | None) -> Iterator[BinaryIO]:
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_write(path) as file:
            yield file


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"warning: {message}", file=sys.stderr)


def print_text(text: str) -> None:
    """UTF-8 whatever the locale, like CoNLL-U."""
    with output_to(None) as file:
        file.write(f"{text}\n".encode())


def print_json(value: object) -> None:
    print_text(json.dumps(value, indent=2, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(header), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print_text("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))
