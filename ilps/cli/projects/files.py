"""Bringing files into a project, exporting it, and removing what came in."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ilps.bundle import Bundle
from ilps.cli import common
from ilps.cli.output import Force, Output, output_to
from ilps.cli.projects.shared import opened, print_rows, store
from ilps.corpus import Warnings
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, flag
from ilps.library.pipeline import Pipeline, load
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.options import CASE_MARKERS, ENHANCED
from ilps.projects.options import ImportOptions, ProjectOptions, TextOptions

_TEXT_COLUMNS = ["name", "first", "sentences", "checked"]
File = Annotated[str, Argument(help="Text in any format, or - for standard input.")]


class _Status(StrEnum):
    checked = "checked"
    draft = "draft"


@dataclass(frozen=True, kw_only=True)
class _ImportOptions(ProjectOptions, ImportOptions):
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
    from ilps.projects.exchange.export import export, with_graphs
    from ilps.projects.exchange.importing import unimported

    with store().open(name) as project:
        blocks, warnings = export(project, status), Warnings()
        gloss_map = project.options.get("gloss_map")
    if enhanced or case_markers:
        model = graph_model(Bundle(bundle))
        blocks = with_graphs(
            blocks, model, warnings, case_markers=case_markers, gloss_map=gloss_map
        )

    def lacking(target: Path, new: Path) -> str:
        with store().open(name) as project:
            return unimported(load(bundle), project, target)

    remedy = "Import it first, write to another file"
    with output_to(output or file, lacking, force=force, remedy=remedy) as out:
        out.writelines(block.encode() for block in blocks)
    common.warn(warnings)


@common.with_flags(_ImportOptions)
def import_file(
    file: File,
    name: Annotated[str | None, Option(help="The project. Default: the file's name.")] = None,
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: _ImportOptions,
) -> None:
    """Make a project of a file, or merge a file's corrections and new sentences into one."""
    from ilps.projects.storage.texts import text_name

    pipeline, warnings = load(bundle), Warnings()
    title = options.title or text_name(None if file == "-" else file)
    name = name or Path(file.removesuffix(".gz")).stem
    work = _merge if name in store().names() else _create
    report, said = work(pipeline, name, file, title, options, warnings)
    common.warn(warnings)
    if as_json:
        common.print_json(report | {"warnings": warnings.messages(flag)})
    else:
        common.print_text(said)
    if not options.dry_run:
        with opened(name, pipeline):
            pass


def _create(
    pipeline: Pipeline,
    name: str,
    file: str,
    title: str | None,
    options: _ImportOptions,
    warnings: Warnings,
) -> tuple[dict[str, object], str]:
    from ilps.projects.exchange.adding import create
    from ilps.projects.summary import summary

    sentences = common.read_input(pipeline, file, options, warnings)
    if options.dry_run:
        store().check_free(name)
        count = sum(sentence.problem is None for sentence in sentences)
        return {
            "name": name,
            "sentences": count,
        }, f"Would make {name}: {counted(count, 'sentence')}."
    create(pipeline, name, sentences, options.with_known_lang(), warnings, title=title)
    with store().open(name) as project:
        made = summary(project)
    return dict(
        made
    ), f"Made {name}: {counted(made['sentences'], 'sentence')}, {made['checked']} checked."


def _merge(
    pipeline: Pipeline,
    name: str,
    file: str,
    title: str | None,
    options: _ImportOptions,
    warnings: Warnings,
) -> tuple[dict[str, object], str]:
    from ilps.projects.exchange.importing import import_file

    if options.gloss_map or options.columns:
        remedy = "To change them, use `ilps projects settings`."
        warnings.add("The project keeps its own gloss map and columns.", remedy)
    with store().open(name) as project:
        options = options.within(project.options)
        sentences = common.read_input(pipeline, file, options, warnings)
        report = import_file(pipeline, project, sentences, options, warnings, source=title)
    lines = [
        f"{'Would merge' if options.dry_run else 'Merged'} into {name}: {report.changed} changed, "
        f"{report.added} added, {report.unchanged} unchanged, {len(report.conflicts)} in conflict."
    ]
    lines += [f"Newly checked: {counted(report.checked, 'sentence')}."] * bool(report.checked)
    lines += [f"New texts: {', '.join(report.texts)}."] * bool(report.texts)
    if options.dry_run:
        lines += [f"{change.kind}: {change.sent_id}" for change in report.changes]
    return asdict(report), "\n".join(lines)


@common.with_flags(TextOptions)
def add_texts(
    name: str,
    file: File,
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: TextOptions,
) -> None:
    """Add a file to a project as new texts, read with the project's own tag map and options."""
    from ilps.projects.exchange import adding
    from ilps.projects.learning.drafting import own_profile
    from ilps.projects.storage.texts import text_name

    pipeline, warnings = load(bundle), Warnings()
    title = options.title or text_name(None if file == "-" else file)
    with opened(name, pipeline) as project:
        options = replace(options.within(project.options), profile=own_profile(pipeline, project))
        sentences = common.read_input(pipeline, file, options, warnings)
        _, added = adding.add_texts(pipeline, project, sentences, options, warnings, title=title)
        common.warn(warnings)
        print_rows("texts", list(map(asdict, added)), _TEXT_COLUMNS, as_json)


def list_texts(name: str, as_json: common.AsJson = False) -> None:
    """Show a project's texts."""
    from ilps.projects.storage.texts import texts

    with store().open(name) as project:
        print_rows("texts", list(map(asdict, texts(project))), _TEXT_COLUMNS, as_json)


def remove(
    name: str,
    text: Annotated[str | None, Option(help="The name of a text.")] = None,
    sentence: Annotated[
        int | None, Option(min=1, max=2**31, help="The number of a sentence.")
    ] = None,
    bundle: common.BundleFolder = None,
) -> None:
    """Remove a text or a sentence. This can be undone."""
    from ilps.projects.editing import actions
    from ilps.projects.storage.texts import sentences_of_text

    if (text is None) == (sentence is None):
        raise OptionError("Say what to remove.", "Give either --text or --sentence.")
    with opened(name, load(bundle)) as project, project.transaction(write=True):
        records = sentences_of_text(project, text) if text else [project.get(sentence or 0).record]
        actions.remove(project, records, text or "")
    common.print_text(f"Removed {counted(len(records), 'sentence')}.")
