"""Writing a command's output to a file, which replaces no annotation unless it is forced to."""

import gzip
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, cast

from typer import Option

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.losses import losses
from ilps.errors import ConflictError, InputError, OptionError
from ilps.reading import ReadOptions, read
from ilps.reading.reader import LINE_FORMATS, format_of
from ilps.reading.streams import lines, open_source
from ilps.reading.tagsets.lists import MapFile
from ilps.system import atomic_write, is_replaceable

Output = Annotated[
    Path | None, Option("--output", "-o", help="Write here, atomically. A .gz file is compressed.")
]
Force = Annotated[
    bool, Option("--force", help="Write the output even where that replaces annotation.")
]

_UNWRITTEN_SUFFIXES = (".7z", ".bz2", ".xlsx", ".xz", ".zip", ".zst")
_AS_WRITTEN = ReadOptions(format="conllu", any_tags=True, skip_bad=True, max_words=10**9)

# Given a target and what is to replace it, names what would be lost, or gives "".
Losses = Callable[[Path, Path], str]


@dataclass(frozen=True)
class AnnotationGuard:
    """Protects a target that is one of the `inputs`, or that has edited or checked sentences.

    `options` are those by which the inputs are read.
    """

    inputs: Iterable[str | Path] = ()
    options: ReadOptions = _AS_WRITTEN

    def __call__(self, target: Path, new: Path) -> str:
        if self.is_input(target):
            return self._losses_of_input(target, new)
        if not _mentions_status(target):
            return ""
        try:
            is_protected = any(map(drafts.is_corrected, as_written(target)))
        except InputError:
            return "sentences that may have been edited, but cannot be read"
        return losses(as_written(target), _successors(new)) if is_protected else ""

    def is_input(self, target: Path) -> bool:
        values = vars(self.options).values()
        maps = [each.path for each in values if isinstance(each, MapFile)]
        for file in [*self.inputs, *maps, *(each for each in values if isinstance(each, Path))]:
            with suppress(OSError):
                status = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
                if os.path.samestat(status, target.stat()):
                    return True
        return False

    def _losses_of_input(self, target: Path, new: Path) -> str:
        options = replace(self.options, any_tags=True, skip_bad=True, format=None)
        with suppress(InputError):
            kind = self.options.format or format_of(target, options)
            # Words and tags are all that the formats of lines hold, and CoNLL-U keeps those.
            if kind in ("conllu", *LINE_FORMATS):
                return losses(read(target, replace(options, format=kind)), _successors(new))
        return "the original, which is no CoNLL-U and is an input of this command"


def as_written(path: Path) -> Iterator[Sentence]:
    """The sentences of a CoNLL-U file, whatever their flaws."""
    return read(path, _AS_WRITTEN)


def _successors(new: Path) -> Iterator[Sentence]:
    with suppress(InputError):  # the output is empty, or no text
        yield from as_written(new)


def _mentions_status(path: Path) -> bool:
    with suppress(InputError):  # it is no text
        # Any bytes are Latin-1, and a byte-order mark outranks it.
        text = open_source(path, ReadOptions(encoding="latin-1"), Warnings())
        return not isinstance(text, bytes) and any(drafts.KEY in line for line in lines(text))
    return False


@contextmanager
def output_to(
    path: Path | None = None,
    guard: Losses | None = None,
    *,
    force: bool = False,
    remedy: str = "Write to another file",
    is_text: bool = True,
) -> Iterator[BufferedIOBase]:
    """Standard output, or a file that is replaced at the end if the `guard` finds no loss."""
    if path is None or str(path) == "-":
        yield cast(BufferedIOBase, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    suffix = path.suffix.lower() if is_text else ""
    if suffix in _UNWRITTEN_SUFFIXES:
        remedy = "Name a plain file, or one that ends in .gz."
        raise OptionError(f"{path}: ilps writes no {suffix} files.", remedy)
    with atomic_write(path) as file:
        packed = gzip.GzipFile("", "wb", 6, file, mtime=0) if suffix == ".gz" else nullcontext(file)
        with packed as out:
            yield cast(BufferedIOBase, out)
        file.flush()
        is_at_risk = not force and is_replaceable(path) and path.exists()
        if is_at_risk and (lost := (guard or AnnotationGuard())(path, Path(file.name))):
            cause = f"{path} is unchanged, since replacing it would lose {lost}."
            raise ConflictError(cause, f"{remedy}, or use $force to replace it.")
