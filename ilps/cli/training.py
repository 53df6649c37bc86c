"""`train` and `download`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ilps.cli.common import Threads, print_status, progress_bars
from ilps.system import cache_folder, home, usable_cores

RecipeName = Annotated[str, Option(help="default, paper, or a TOML file.")]
Treebanks = Annotated[Path, Option(help="The folder of treebanks, in the official UD layout.")]


def train(
    out: Annotated[Path, Option(help="The bundle's folder.")],
    recipe: RecipeName = "default",
    treebanks: Treebanks = Path("treebanks"),
    cache: Annotated[
        Path | None, Option(help="Keeps finished steps and checkpoints. Default: the user's cache.")
    ] = None,
    workers: Threads = None,
    max_words: Annotated[int, Option(min=1, help="The longest sentence to accept.")] = 2000,
    retrain: Annotated[
        bool, Option("--retrain", help="Take no weights from the shipped bundle.")
    ] = False,
    any_code: Annotated[
        bool, Option("--any-code", help="Keep finished steps even if their code has changed.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only say what it needs, and how long it takes.")
    ] = False,
) -> None:
    """Build a bundle. Run it again to resume, or to retrain what a change affects."""
    from ilps.training import require_torch

    require_torch("Training")
    from ilps.training.build.assembly import build
    from ilps.training.recipe import read_recipe

    settings = read_recipe(recipe)
    cache = cache or cache_folder("training") or home() / "training"
    with progress_bars() as report:
        build(
            settings,
            treebanks,
            out,
            cache=cache,
            workers=workers or usable_cores(),
            progress=report,
            max_words=max_words,
            retrain=retrain,
            any_code=any_code,
            dry_run=dry_run,
            say=print_status,
        )
    if not dry_run:
        print_status(f"The bundle is in {out}. Use it with --bundle or ILPS_BUNDLE.")


def download(
    sets: Annotated[
        list[str] | None,
        Argument(metavar="[SET]...", help="tune, test, glossed or source. Each gets a subfolder."),
    ] = None,
    recipe: Annotated[
        str | None, Option(help="default, paper, or a TOML file. Without a set: default.")
    ] = None,
    treebanks: Treebanks = Path("treebanks"),
    base_url: Annotated[
        str | None, Option(envvar="ILPS_BASE_URL", help="A mirror of UD's repositories.")
    ] = None,
) -> None:
    """Get treebanks from Universal Dependencies: the benchmarks' sets, or a recipe's."""
    from ilps.training.data.download import download, download_sources
    from ilps.training.recipe import read_recipe

    if sets:
        download(*sets, treebanks=treebanks, base_url=base_url, report=print_status)
    if recipe or not sets:
        sources = read_recipe(recipe or "default").treebanks()
        download_sources(sources, treebanks, base_url, print_status)
