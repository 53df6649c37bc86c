"""`merge`."""

from typing import Annotated

from typer import Argument

from ilps.cli import common
from ilps.cli.output import AnnotationGuard, Force, Output, output_to
from ilps.corpus import Warnings
from ilps.errors import OptionError
from ilps.pipeline.options import MergeOptions


@common.with_flags(MergeOptions)
def merge(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="CoNLL-U of the same words, or - for standard input."),
    ],
    output: Output = None,
    force: Force = False,
    *,
    options: MergeOptions,
) -> None:
    """Merge several systems' trees by reparsing. The first file supplies the other columns."""
    from ilps.merging.outside import SystemOutput
    from ilps.merging.reparsing import merged_trees

    if files.count("-") > 1:
        raise OptionError("Standard input can be read only once.", "Give the others as files.")
    sources = zip(files, map(common.source_of, files), strict=True)
    outputs = [SystemOutput(name or file, source) for file, (source, name) in sources]
    warnings = Warnings()
    with output_to(output, AnnotationGuard(files, options), force=force) as out:
        for tree in merged_trees(outputs, options, warnings):
            out.write(tree.to_conllu(confidence=options.confidence, warnings=warnings).encode())
    common.warn(warnings)
