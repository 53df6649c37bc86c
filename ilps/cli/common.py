"""Options, input and output that several commands share."""

import atexit
import gc
import json
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from typer import Argument, Option

from ilps import options as declarations
from ilps.cli.output import output_to
from ilps.corpus import Sentence, Warnings
from ilps.errors import InputError, flag
from ilps.library.pipeline import Pipeline
from ilps.options import takes
from ilps.pipeline.options import CHOICES, InputOptions, items
from ilps.reading.tagsets.lists import MapFile

_LOG_SECONDS = 30

File = Annotated[str, Argument(metavar="FILE", help="The input, or - for standard input.")]
BundleFolder = Annotated[
    Path | None, Option("--bundle", help="A bundle's folder. Default: ILPS_BUNDLE, or the shipped.")
]
Threads = Annotated[int | None, Option(min=1, help="Default: every usable core.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def with_flags(options: type) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each option. A list is A,B or repeated, and a mapping a file."""

    def annotate(option: declarations.Option) -> Any:
        kind = {Mapping: Path, Sequence: list[str]}.get(option.kinds[0], option.kinds[0])
        text = option.help
        if option.name in CHOICES:
            text += f" One of: {', '.join(CHOICES[option.name]())}."
        # What is off by default needs no --no- form.
        only = [flag(option.name)] if option.default is False else []
        return Annotated[kind | None, Option(*only, help=text)]

    def convert(option: declarations.Option, value: Any) -> Any:
        if value is None or option.kinds[0] not in (Mapping, Sequence):
            return value
        return MapFile(option.name, value) if option.kinds[0] is Mapping else items(value)

    return takes(options, "command", annotate, convert)


def source_of(file: str) -> tuple[Path | BinaryIO, str | None]:
    """What a FILE argument names, and what messages call it if it is no path."""
    if file != "-":
        return Path(file), None
    if sys.stdin.isatty():
        raise InputError("No input.", "Name a file, or pipe sentences to standard input.")
    return sys.stdin.buffer, "standard input"


def read_input(
    pipeline: Pipeline, file: str, options: InputOptions, warnings: Warnings
) -> Iterator[Sentence]:
    source, name = source_of(file)
    return pipeline.read(source, options, warnings, name)


def stop_collecting_cycles() -> None:
    """Sentences hold no cycles, and scanning them for some would cost a tenth of the time."""
    gc.disable()
    atexit.register(gc.freeze)


def print_status(text: str) -> None:
    print(text, file=sys.stderr)


def warn(warnings: Warnings | Iterable[str]) -> None:
    if isinstance(warnings, Warnings) and warnings.reading:
        print_status(str(warnings.reading))
    for message in warnings.messages(flag) if isinstance(warnings, Warnings) else warnings:
        print_status(f"warning: {message}")


def print_text(text: str) -> None:
    """Print in UTF-8 whatever the locale, as CoNLL-U is written."""
    with output_to() as file:
        file.write(f"{text}\n".encode())


def print_json(value: object) -> None:
    print_text(json.dumps(value, indent=2, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(header), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print_text("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes a task's name and the share of it that is done."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    shares: dict[str, float] = {}
    logged: dict[str, float] = {}

    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:

        def report(name: str, share: float) -> None:
            before, shares[name] = shares.get(name, 0), share
            if name not in bars:
                bars[name] = progress.add_task(name, total=1)
            progress.update(bars[name], completed=share, visible=0 < share < 1)
            if share == 1 > before:
                done = sum(share == 1 for share in shares.values())
                print_status(f"{name}: done ({done} of {len(shares)})")
            elif not console.is_terminal and 0 < share < 1:
                is_due = time.monotonic() - logged.get(name, -math.inf) > _LOG_SECONDS
                if is_due or int(4 * share) > int(4 * before):
                    logged[name] = time.monotonic()
                    print_status(f"{name}: {share:.0%}")

        yield report
