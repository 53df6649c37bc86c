"""`evaluate`."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ilps
from ilps.cli import common
from ilps.cli.progress import progress_bars
from ilps.corpus import ReadOptions, read_tag_map
from ilps.errors import OptionError


def evaluate(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Gold files, or folders to search for them.")
    ],
    methods: Annotated[
        str, Option(help="Methods and oracles, as in kl,or-sbps; or all; or the paper's 14: paper.")
    ] = "auto",
    url: Annotated[
        str | None, Option(help="Run on this service. ILPS_API_KEY holds its key, if it has one.")
    ] = None,
    as_json: common.AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    report: Annotated[Path | None, Option(help="Also write an HTML report here.")] = None,
    lang: Annotated[str | None, Option(help="For L2V. Default: from each UD file name.")] = None,
    top_k: Annotated[int | None, Option(help="Ensembles merge this many parsers.")] = None,
    threshold: Annotated[
        float | None, Option(help="Ensembles merge parsers with this share of the best score.")
    ] = None,
    profile: common.ProfileName = None,
    punct: Annotated[bool, Option(help="Score words that are tagged PUNCT.")] = True,
    by: Annotated[str, Option(help="Break scores down by relation, length or both.")] = "",
    feats: Annotated[bool, Option(help="Let the parsers see FEATS.")] = True,
    rules: Annotated[
        bool | None, Option(help="Decode under UD's rules. Default: only auto and fast do.")
    ] = None,
    tag_map: common.TagMap = None,
    encoding: common.Encoding = None,
    max_words: common.MaxWords = 2000,
    bundle: common.BundleFolder = None,
    threads: common.Threads = None,
) -> None:
    """Score methods against gold trees."""
    from ilps.evaluation import tables
    from ilps.evaluation.options import Setup
    from ilps.evaluation.report import as_html

    if as_json and as_csv:
        raise OptionError("--json and --csv both print to standard output. Give one of them.")
    if url and bundle:
        raise OptionError("A service uses its own bundle. Give --url or --bundle.")
    tags = read_tag_map(tag_map) if tag_map else None
    setup = Setup(methods, lang, top_k, threshold, profile, rules, punct, feats, by, tags, encoding)
    with ExitStack() as stack:
        # Opened first, so that a wrong path does not cost the whole run.
        page = stack.enter_context(common.output_to(report)) if report else None
        progress = partial(stack.enter_context(progress_bars()), "evaluating")
        if url:
            from ilps.evaluation.client import Client

            result = Client(url, os.environ.get("ILPS_API_KEY")).evaluate(paths, setup, progress)
        else:
            from ilps.evaluation.experiment import Experiment

            pipeline = ilps.load(bundle, threads=threads)
            experiment = Experiment(pipeline, setup, ReadOptions(max_words=max_words))
            experiment.add(paths)
            result = experiment.run(progress)
        if page:
            page.write(as_html(result).encode())
    common.warn(result["warnings"])
    if as_json:
        common.print_json(result)
    else:
        common.print_text(tables.as_csv(result) if as_csv else tables.as_text(result))
