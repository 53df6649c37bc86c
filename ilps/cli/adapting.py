"""`adapt`, `review` and `profiles`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import ilps
from ilps.cli import common
from ilps.cli.progress import progress_bars
from ilps.corpus import Notes, read_tag_map
from ilps.errors import StorageError

profiles = Typer(help="List, export, import and delete profiles.", rich_markup_mode=None)


def adapt(
    name: Annotated[str, Option(help="The profile's name. One with that name is replaced.")],
    file: Annotated[
        str | None, Argument(help="Tagged sentences and corrected trees, or - for standard input.")
    ] = None,
    word_list: Annotated[Path | None, Option(help="Words and their tags, a pair a line.")] = None,
    lang: common.Lang = None,
    tune: Annotated[bool, Option(help="Tune the generalist on the trees. Needs torch.")] = True,
    estimate: Annotated[bool, Option(help="Measure the gain on held-out trees.")] = True,
    as_json: common.AsJson = False,
    format: common.Format = None,
    encoding: common.Encoding = None,
    tag_map: common.TagMap = None,
    bundle: common.BundleFolder = None,
) -> None:
    """Learn a language from your own data, for use with --profile."""
    source = None if file is None else common.standard_input().read() if file == "-" else Path(file)
    with progress_bars() as report:
        summary = ilps.adapt(
            source,
            name=name,
            pipeline=ilps.load(bundle),
            lang=lang,
            word_list=word_list,
            tag_map=read_tag_map(tag_map) if tag_map else None,
            format=format,
            encoding=encoding,
            tune=tune,
            estimate=estimate,
            progress=lambda share: report("learning", share),
        )
    common.warn(summary["warnings"])
    if as_json:
        common.print_json(summary)
        return
    common.print_text(
        "Stored {name}: {sentences} sentences, {trees} with trees, and {listed_words} listed "
        "words.".format_map(summary)
    )
    if "uas_after" in summary:
        common.print_text(
            "UAS: {uas_before} before, {uas_after} after, on {held_out_words} words held out of "
            "training.".format_map(summary)
        )


def review(
    file: common.File = "-",
    count: Annotated[int, Option("--count", "-n", min=1, help="How many to list.")] = 20,
    profile: common.ProfileName = None,
    keep: Annotated[bool, Option("--keep", help="Take the input's heads as correct.")] = False,
    conllu: Annotated[
        bool, Option("--conllu", help="Print their trees, with doubtful arcs highlighted.")
    ] = False,
    as_json: common.AsJson = False,
    format: common.Format = None,
    encoding: common.Encoding = None,
    tag_map: common.TagMap = None,
    skip_bad: common.SkipBad = False,
    max_words: common.MaxWords = 2000,
    bundle: common.BundleFolder = None,
) -> None:
    """List the sentences most worth correcting next."""
    from ilps.methods import Options
    from ilps.review import review_order

    pipeline, notes = ilps.load(bundle), Notes()
    reading = common.read_options(format, encoding, tag_map, skip_bad, max_words)
    sentences = common.read_input(pipeline, file, reading, notes, profile)
    chosen = review_order(
        pipeline.stream(sentences, Options(profile=profile, keep=keep, skip_bad=skip_bad), notes),
        count,
    )
    rows = [
        [
            number,
            tree.sentence.sent_id,
            len(tree.heads),
            round(tree.confidence or 0, 2),
            tree.sentence.text,
        ]
        for number, tree in chosen
    ]
    header = ["sentence", "sent_id", "words", "confidence", "text"]
    if conllu:
        with common.output_to(None) as out:
            out.writelines(
                tree.to_conllu(highlight=True, notes=notes).encode() for _, tree in chosen
            )
    elif as_json:
        common.print_json({"sentences": [dict(zip(header, row, strict=True)) for row in rows]})
    else:
        common.print_table(header, rows)
    common.warn(notes.messages())


@profiles.command("list")
def list_profiles(as_json: common.AsJson = False) -> None:
    """Show every profile."""
    from ilps.profiles.store import ProfileStore

    store = ProfileStore()
    found: list[dict[str, Any]] = []
    for name in store.names():
        try:
            found.append(store.get(name).summary())
        except StorageError as error:
            common.warn([str(error)])
    if as_json:
        common.print_json({"profiles": found})
        return
    header = ["name", "created", "sentences", "trees", "listed_words", "uas_after"]
    common.print_table(header, [[summary.get(key) for key in header] for summary in found])


@profiles.command("export")
def export_profile(name: str, file: Path) -> None:
    """Write a profile to one file. It holds the sentences that it learnt from."""
    from ilps.profiles.store import ProfileStore

    packed = ProfileStore().get(name).pack()
    with common.output_to(file) as out:
        out.write(packed)


@profiles.command("import")
def import_profile(
    file: Path,
    name: Annotated[str | None, Option(help="Default: the file's name.")] = None,
    overwrite: Annotated[bool, Option("--replace", help="Replace one with that name.")] = False,
) -> None:
    """Add an exported profile."""
    from ilps.profiles.profile import Profile
    from ilps.profiles.store import ProfileStore

    store, profile = ProfileStore(), Profile.unpack(str(file), file.read_bytes())
    name = name or file.stem
    if store.path(name).exists() and not overwrite:
        raise StorageError(f'A profile "{name}" exists. Give another --name, or --replace.')
    store.save(replace(profile, name=name))


@profiles.command("delete")
def delete_profile(name: str) -> None:
    """Remove a profile."""
    from ilps.profiles.store import ProfileStore

    ProfileStore().delete(name)
