"""`convert`."""

from pathlib import Path

from ilps.cli import common
from ilps.corpus import ReadOptions, Warnings, read
from ilps.corpus.writer import unchanged


@common.with_flags(ReadOptions)
def convert(file: common.File = "-", output: common.Output = None, *, options: ReadOptions) -> None:
    """Write any input as CoNLL-U, and guess nothing."""
    warnings = Warnings()
    source, name = (
        (common.standard_input(), "standard input") if file == "-" else (Path(file), None)
    )
    with common.output_to(output) as out:
        for sentence in read(source, options, warnings, name=name):
            out.write(unchanged(sentence).encode())
    common.warn(warnings)
