"""`convert`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Option

from ilps.cli import common
from ilps.cli.output import AnnotationGuard, Force, Output, output_to
from ilps.corpus import Sentence, Warnings
from ilps.corpus.conllu.writer import to_conllu
from ilps.models.languages import treebank_codes, warn_of_language
from ilps.reading import Orthography, ReadOptions, read

Language = Annotated[
    str | None, Option(help="The language, to split plain text as its treebanks do.")
]


@common.with_flags(ReadOptions)
def convert(
    file: common.File = "-",
    output: Output = None,
    force: Force = False,
    lang: Language = None,
    *,
    options: ReadOptions,
) -> None:
    """Write any input as CoNLL-U, and guess nothing."""
    sentences = read_file(file, options, lang, warnings := Warnings())
    with output_to(output, AnnotationGuard([file], options), force=force) as out:
        for sentence in sentences:
            out.write(to_conllu(sentence).encode())
    common.warn(warnings)


def read_file(
    file: str, options: ReadOptions, lang: str | None, warnings: Warnings
) -> Iterator[Sentence]:
    """For commands that need no bundle."""
    warn_of_language(lang, warnings)
    orthography = Orthography(treebank_codes(lang) if lang else ())
    source, name = common.source_of(file)
    return read(source, options, warnings, name=name, orthography=orthography)
