"""`evaluate`."""

import os
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ilps.cli import common
from ilps.cli.common import progress_bars
from ilps.cli.output import AnnotationGuard, Force, output_to
from ilps.errors import OptionError, flag
from ilps.library.pipeline import load
from ilps.pipeline.options import EvaluationOptions


@common.with_flags(EvaluationOptions)
def evaluate(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Gold files, or folders to search for them.")
    ],
    predictions: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=PATH",
            help="Also score another system's CoNLL-U: a file, or a folder with one for each gold "
            "file. Repeatable. With --methods none, they are scored alone.",
        ),
    ] = None,
    url: Annotated[
        str | None, Option(help="Run on this service. ILPS_API_KEY holds its key, if it has one.")
    ] = None,
    as_json: common.AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    report: Annotated[Path | None, Option(help="Also write an HTML report here.")] = None,
    tables: Annotated[
        Path | None,
        Option(
            metavar="FOLDER",
            help="Also run every source parser, and write methods.csv, sources.csv and "
            "sentences.csv here.",
        ),
    ] = None,
    force: Force = False,
    bundle: common.BundleFolder = None,
    threads: common.Threads = None,
    *,
    options: EvaluationOptions,
) -> None:
    """Score methods, and other systems' predictions, against gold trees."""
    from ilps.evaluation import tidy
    from ilps.evaluation.report import as_html
    from ilps.evaluation.tables import as_text

    if as_json and as_csv:
        raise OptionError("--json and --csv both print to standard output.", "Give one of them.")
    if url and bundle:
        raise OptionError("A service uses its own bundle.", "Give --url or --bundle.")
    systems = _systems(predictions or [])
    inputs = [*paths, *chain.from_iterable(systems.values())]
    inputs += [file for path in inputs for file in path.rglob("*.conllu*")]
    writing = partial(output_to, guard=AnnotationGuard(inputs, options), force=force)
    with ExitStack() as stack:
        # Opened first, so that a wrong path does not cost the whole run.
        page = stack.enter_context(writing(report)) if report else None
        files = {}
        if tables:
            options = replace(options, tables=True)
            tables.mkdir(parents=True, exist_ok=True)
            for name in tidy.TABLES:
                files[name] = stack.enter_context(writing(tables / f"{name}.csv"))
        progress = partial(stack.enter_context(progress_bars()), "evaluating")
        if url:
            from ilps.evaluation.client import Client

            client = Client(url, os.environ.get("ILPS_API_KEY"))
            result = client.evaluate(paths, systems, options, progress)
        else:
            from ilps.evaluation.experiment import Experiment

            experiment = Experiment(load(bundle, threads=threads), options)
            experiment.add(paths)
            experiment.add_predictions(systems)
            result = experiment.run(progress, flag)
        if page:
            page.write(as_html(result).encode())
        for name, file in files.items():
            file.writelines(map(str.encode, tidy.csv_pieces(tidy.rows(result, name))))
    common.warn(result["warnings"])
    if as_json:
        common.print_json(result)
    else:
        common.print_text(tidy.as_csv(result) if as_csv else as_text(result))


def _systems(predictions: list[str]) -> dict[str, list[Path]]:
    """Each system's files, from NAME=PATH. Without a name, the file's name is used."""
    from ilps.evaluation.gold import describe

    systems: dict[str, list[Path]] = {}
    for argument in predictions:
        name, equals, path = argument.partition("=")
        if not equals or Path(argument).exists():
            name, path = describe(Path(argument).name)[0], argument
        if not path:
            raise OptionError(f'"{argument}" names no file.', "Give $predictions as NAME=PATH.")
        # A shell leaves a ~ after an equals sign as it is.
        systems.setdefault(name.strip(), []).append(Path(os.path.expanduser(path)))  # noqa: PTH111
    return systems
