"""`reorder`."""

from typing import Annotated

from typer import Argument, Option

from ilps.cli import common
from ilps.cli.output import AnnotationGuard, Force, Output, output_to
from ilps.corpus import Warnings
from ilps.corpus.conllu.writer import to_conllu
from ilps.errors import OptionError, flag
from ilps.library.pipeline import load
from ilps.pipeline.options import InputOptions

Source = Annotated[str, Argument(metavar="SOURCE", help="A treebank, or - for standard input.")]
Target = Annotated[
    str,
    Option(
        metavar="TARGET", help="Sentences of the target language, with or without tags and trees."
    ),
]


@common.with_flags(InputOptions)
def reorder(
    source: Source,
    like: Target,
    output: Output = None,
    force: Force = False,
    bundle: common.BundleFolder = None,
    *,
    options: InputOptions,
) -> None:
    """Rewrite a treebank in another language's word order, as training data for a parser.

    The options of reading are for TARGET. Only --skip-bad and --max-words also apply to SOURCE.
    """
    from ilps.reordering.target import about_target, target_model
    from ilps.reordering.treebank import read_source, reordered

    if source == like == "-":
        raise OptionError("Standard input cannot be both source and target.", "Give $like a file.")
    pipeline, target_warnings, warnings = load(bundle), Warnings(), Warnings()
    target = common.read_input(pipeline, like, options, target_warnings)
    model = target_model(pipeline, target, options, target_warnings)
    common.warn(about_target(target_warnings.messages(flag)))
    file, name = common.source_of(source)
    with output_to(output, AnnotationGuard([source, like], options), force=force) as out:
        for sentence in reordered(read_source(file, options, warnings, name), model, warnings):
            out.write(to_conllu(sentence).encode())
    common.warn(warnings)
