"""A project's lexicon as a file."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ilps.cli import common
from ilps.cli.output import Force, Output, output_to
from ilps.cli.projects.shared import opened, store
from ilps.corpus import Warnings
from ilps.corpus.warnings import counted
from ilps.errors import InputError, OptionError
from ilps.library.pipeline import load
from ilps.projects.options import LexiconOptions
from ilps.reading.tagsets.lists import read_listed_words


@common.with_flags(LexiconOptions)
def project_lexicon(
    name: str,
    add: Annotated[
        Path | None, Option(help="Add this LIFT file, word list or exported table.")
    ] = None,
    output: Output = None,
    force: Force = False,
    bundle: common.BundleFolder = None,
    *,
    options: LexiconOptions,
) -> None:
    """Write a project's lexicon as a table, or add a file to it. Adding can be undone."""
    from ilps.projects.lexicon.files import add_entries, as_table, entries_of

    if not add and (options.overwrite or options.tag_map or options.encoding):
        raise OptionError("Those options are for a file that is added.", "Name it with --add.")
    if add:
        with opened(name, load(bundle)) as project:
            warnings = Warnings()
            listed = read_listed_words(add, options.within(project.options), warnings)
            entries = entries_of(listed, str(add), warnings)
            with project.transaction(write=True):
                added = add_entries(
                    project, entries, add.name, warnings, overwrite=options.overwrite
                )
        common.warn(warnings)
        common.print_text(
            f"Added or changed {counted(added.changed, 'word')}, and left {added.unchanged:,}."
        )
    if output or not add:
        with store().open(name) as project:
            table = as_table(project.lexicon())
        remedy = "Add it with --add first, write to another file"
        with output_to(output, _lacking, force=force, remedy=remedy) as out:
            out.write(table)


def _lacking(target: Path, new: Path) -> str:
    """What the file that is there says, and the new table does not."""
    from ilps.projects.lexicon.changing import some_names
    from ilps.projects.lexicon.files import entries_of

    if not target.stat().st_size:
        return ""
    try:
        old, kept = (
            entries_of(read_listed_words(file, LexiconOptions(), Warnings()), "", Warnings())
            for file in (target, new)
        )
    except InputError:
        return "what it holds, which is no lexicon"
    values = {entry.key: entry.values.items() for entry in kept}
    lost = [
        entry
        for entry in old
        if any(v not in values.get(entry.key, ()) for v in entry.values.items())
    ]
    return f"what it says of {some_names(lost)}" if lost else ""
