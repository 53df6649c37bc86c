"""`projects`. Its commands may run while the service does."""

import sys
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from ilps.bundle import Bundle
from ilps.cli import common
from ilps.cli.output import Force, Output, output_to
from ilps.corpus import Warnings
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, StorageError, flag
from ilps.library.pipeline import load
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.options import CASE_MARKERS, ENHANCED
from ilps.projects.options import ProjectOptions

projects = Typer(help="List, export, import and delete projects.", rich_markup_mode=None)


class _Status(StrEnum):
    checked = "checked"
    draft = "draft"


@dataclass(frozen=True, kw_only=True)
class _ImportOptions(ProjectOptions):
    WITHOUT = (
        *ProjectOptions.WITHOUT,
        "method",
        "top_k",
        "threshold",
        "parsers",
        "exclude",
        "among",
        "rules",
        "confidence",
        "highlight",
        "mark_drafts",
    )


@projects.command("list")
def list_projects(as_json: common.AsJson = False) -> None:
    """Show every project."""
    from ilps.projects.store import ProjectStore
    from ilps.projects.summary import summaries

    listed = summaries(ProjectStore())
    common.warn(each["error"] for each in listed if "error" in each)
    readable = [each for each in listed if "error" not in each]
    if as_json:
        common.print_json({"projects": readable})
    else:
        header = ["name", "created", "lang", "sentences", "checked"]
        common.print_table(header, [[each[key] for key in header] for each in readable])


@projects.command("export")
def export_project(
    name: str,
    file: Annotated[Path | None, Argument(help="Default: standard output.")] = None,
    output: Output = None,
    force: Force = False,
    status: Annotated[_Status | None, Option(help="Only these sentences.")] = None,
    enhanced: Annotated[bool, Option("--enhanced", help=ENHANCED)] = False,
    case_markers: Annotated[bool, Option("--case-markers", help=CASE_MARKERS)] = False,
    bundle: common.BundleFolder = None,
) -> None:
    """Write a project as CoNLL-U. A comment marks each sentence as a draft or as checked."""
    from ilps.projects.export import export, with_graphs
    from ilps.projects.merging import unimported
    from ilps.projects.store import ProjectStore

    with (store := ProjectStore()).open(name) as project:
        blocks, warnings = export(project, status), Warnings()
    if enhanced or case_markers:
        model = graph_model(Bundle(bundle))
        blocks = with_graphs(blocks, model, warnings, case_markers=case_markers)

    def lacking(target: Path, new: Path) -> str:
        with store.open(name) as project:
            return unimported(project, target)

    remedy = "Import it first, write to another file"
    with output_to(output or file, lacking, force=force, remedy=remedy) as out:
        out.writelines(block.encode() for block in blocks)
    common.warn(warnings)


@projects.command("import")
@common.with_flags(_ImportOptions)
def import_project(
    file: Annotated[str, Argument(help="Text in any format, or - for standard input.")],
    name: Annotated[str | None, Option(help="Default: the file's name.")] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Take the file's version where both have changed.")
    ] = False,
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: ProjectOptions,
) -> None:
    """Make a project of a file, or merge an exported file's corrections into its project."""
    from ilps.projects import retraining
    from ilps.projects.drafting import current_drafter
    from ilps.projects.intake import create
    from ilps.projects.merging import merge_file
    from ilps.projects.store import ProjectStore
    from ilps.projects.summary import summary

    pipeline, warnings = load(bundle), Warnings()
    store, name = ProjectStore(pipeline.profiles), name or Path(file.removesuffix(".gz")).stem
    sentences = common.read_input(pipeline, file, options, warnings)
    if name in store.names():
        with store.open(name) as project:
            fill = current_drafter(pipeline, project).fill
            merged = merge_file(
                project, sentences, fill, warnings, checked=options.checked, overwrite=overwrite
            )
        report = asdict(merged)
        said = (
            f"Merged into {name}: {merged.changed} changed, {merged.added} added, "
            f"{merged.unchanged} unchanged, {len(merged.conflicts)} in conflict."
        )
    else:
        create(pipeline, name, sentences, options.with_known_lang(), warnings)
        with store.open(name) as project:
            report = dict(summary(project))
        said = (
            f"Made {name}: {counted(report['sentences'], 'sentence')}, {report['checked']} checked."
        )
    common.warn(warnings)
    if as_json:
        common.print_json(report | {"warnings": warnings.messages(flag)})
    else:
        common.print_text(said)
    with store.open(name) as project:
        if retraining.needs_learning(project):
            retraining.learn(pipeline, name)


@projects.command("delete")
def delete_project(
    name: str, yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False
) -> None:
    """Remove a project, with its history and its profile."""
    from ilps.projects.store import ProjectStore

    store = ProjectStore()
    try:
        with store.open(name) as project:
            what = f'"{name}", with its {counted(project.count("checked"), "checked sentence")}'
    except StorageError:
        what = f'"{name}", which cannot be read'
    if not yes and not sys.stdin.isatty():
        raise OptionError(f"This would delete {what}, for good.", "Add --yes to do so.")
    if yes or confirm(f"Delete {what}, for good?", abort=True, err=True):
        store.delete(name)
