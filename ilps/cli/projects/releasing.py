"""Releasing a project as a treebank of UD, and validating it."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ilps.cli import common
from ilps.cli.projects.shared import store
from ilps.corpus.warnings import counted
from ilps.errors import flag
from ilps.projects.release.details import Details

if TYPE_CHECKING:
    from ilps.projects.release.overview import Overview
    from ilps.projects.release.registration import Lists
    from ilps.projects.release.validation import Validation

_SHOWN = 3  # findings of each test, unless all are asked for
_LISTED = 60
_FOLDER = "Where to make the treebank's folder, or that folder itself if its name begins with UD_."
_RESPLIT = "Divide into train, dev and test anew. UD allows that only for a good reason."
_KINDS = {
    "error": "error at levels 1 to 3",
    "unregistered": "not registered with UD (levels 4 and 5)",
    "warning": "warning",
}


@common.with_flags(Details)
def release_project(
    name: str,
    folder: Annotated[Path, Argument(help=_FOLDER)],
    dry_run: Annotated[bool, Option("--dry-run", help="Write and remember nothing.")] = False,
    resplit: Annotated[bool, Option("--resplit", help=_RESPLIT)] = False,
    force: Annotated[bool, Option("--force", help="Replace edited CoNLL-U files.")] = False,
    as_json: common.AsJson = False,
    *,
    options: Details,
) -> None:
    """Write the checked sentences as a treebank of UD, and validate it. Answers are remembered."""
    from ilps.projects.release.files import release_into
    from ilps.projects.release.overview import overview
    from ilps.projects.release.registration import lists_to_register
    from ilps.projects.release.stored import remember
    from ilps.projects.release.treebank import make_treebank
    from ilps.projects.release.validation import validate

    with store().open(name) as project:
        if not dry_run:
            remember(project, options)
        treebank = make_treebank(project, options, resplit=resplit)
        path = None if dry_run else release_into(project, treebank, folder, force=force)
        lists = lists_to_register(project.snapshot("checked"))
    told, validation = overview(treebank, flag), validate(treebank, None if as_json else _SHOWN)
    common.warn(told.warnings)
    if as_json:
        checks = {"lists": asdict(lists), "validation": asdict(validation)}
        common.print_json({"path": path and str(path)} | asdict(told) | checks)
        return
    done = f"Wrote {path}" if path else f"Would write {told.folder or 'a treebank'}"
    findings = _findings(validation)
    findings += [f"`ilps projects validate {name} --all` lists all."] * bool(validation.tests)
    _print_parts([f"{done}:", *_contents(told)], _lists(lists), findings, _missing(told))


def validate_project(
    name: str,
    every: Annotated[bool, Option("--all", help="List every finding.")] = False,
    lang: Annotated[str | None, Option(help="The language. Default: the project's.")] = None,
    as_json: common.AsJson = False,
) -> None:
    """Validate the checked sentences as a release would have them. Errors give the status 1."""
    from ilps.projects.release.registration import lists_to_register
    from ilps.projects.release.treebank import make_treebank
    from ilps.projects.release.validation import validate

    with store().open(name) as project:
        treebank = make_treebank(project, Details(lang=lang))
        lists = lists_to_register(project.snapshot("checked"))
    validation = validate(treebank, None if every or as_json else _SHOWN)
    if as_json:
        common.print_json(asdict(validation) | {"lists": asdict(lists)})
    else:
        size = f"{name} has {counted(len(treebank.sentences), 'checked sentence')}."
        _print_parts([size], _lists(lists), _findings(validation))
    if validation.errors:
        raise Exit(1)


def _print_parts(*parts: list[str]) -> None:
    common.print_text("\n\n".join("\n".join(lines) for lines in parts if lines))


def _contents(told: "Overview") -> list[str]:
    lines = [
        f"  {s.name}: {counted(s.texts, 'text')}, {counted(s.sentences, 'sentence')}, "
        f"{counted(s.words, 'word')}"
        for s in told.splits
    ]
    for what, is_out in (("Speakers' names", told.details.speakers), ("Notes", told.details.notes)):
        lines += [f"{what} go out, as you chose."] * bool(is_out)
    if told.withheld:
        lines.append(f"Held back: {_some([f'{w.key} ({w.count:,})' for w in told.withheld])}.")
        lines.append("To let any of these out, use --speakers, --notes or --include.")
    if told.id_words:
        lines.append(f"These go out in ids and in the names of recordings: {_some(told.id_words)}.")
        lines.append("If any is a person's name, use --hide.")
    return lines


def _some(names: list[str]) -> str:
    return ", ".join(names[:_LISTED]) + ", and more that --json lists" * (len(names) > _LISTED)


def _missing(told: "Overview") -> list[str]:
    lines = [f"  {m.what}{f' ({flag(m.detail)})' if m.detail else ''}" for m in told.missing]
    return ["UD still needs:", *lines] if lines else []


def _lists(lists: "Lists") -> list[str]:
    lines = []
    for kind, uses in vars(lists).items():
        for tag, group in groupby(uses, lambda use: use.tag):
            listed = ", ".join(
                f"{use.value} ({use.count:,}{', guessed' * (use.guessed == use.count)})"
                for use in group
            )
            lines.append(f"  {kind}{f' of {tag}' if tag else ''}: {listed}")
    return ["To register with UD, unless they are already:", *lines] if lines else []


def _findings(validation: "Validation") -> list[str]:
    lines, errors = [validation.note], validation.errors
    for test in validation.tests:
        lines.append(f"{test.test}, {_KINDS[test.kind]}: {test.total:,}")
        for each in test.findings:
            places = [f"sentence {each.number} ({each.sent_id})"] if each.sentence else []
            places += [f"word {word}" for word in each.words[:1]]
            lines.append(f"  {', '.join(places) or 'the treebank'}: {each.message}")
    return [*lines, f"{counted(errors, 'error') if errors else 'No errors'} at levels 1 to 3."]
