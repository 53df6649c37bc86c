"""`adapt`, `review` and `profiles`."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ilps.cli import common
from ilps.cli.common import progress_bars
from ilps.cli.output import Force, output_to
from ilps.corpus import Warnings
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, StorageError
from ilps.library.catalogue import ProfileCatalogue
from ilps.library.pipeline import load
from ilps.options import option
from ilps.pipeline.options import AdaptOptions, ParseOptions
from ilps.profiles.adaptation import make_profile
from ilps.profiles.file import Profile
from ilps.profiles.odd_tags import OddTag, odd_tags
from ilps.profiles.review import Candidate, review_order

profiles = Typer(help="List, export, import and delete profiles.", rich_markup_mode=None)


@dataclass(frozen=True, kw_only=True)
class _ReviewOptions(ParseOptions):
    WITHOUT = (
        "method",
        "lang",
        "top_k",
        "threshold",
        "parsers",
        "rules",
        "confidence",
        "highlight",
        "beam",
        "strategy",
    )
    surprisal: bool = option(False, "List the tags that look wrong to the grammar of rnng instead.")


@common.with_flags(AdaptOptions)
def adapt(
    name: Annotated[str, Option(help="The profile's name, which may be that of one to replace.")],
    files: Annotated[
        list[str] | None,
        Argument(help="Corrected trees, tagged sentences and other text, or - for standard input."),
    ] = None,
    word_list: Annotated[Path | None, Option(help="Words and their tags, a pair a line.")] = None,
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: AdaptOptions,
) -> None:
    """Learn a language from your own data, for use with --profile."""
    sources = [common.source_of(file)[0] for file in files or ()]
    with progress_bars() as report:
        pipeline, progress = load(bundle), partial(report, "learning")
        summary = make_profile(
            pipeline, pipeline.profiles, name, sources or None, word_list, progress, options
        )
    common.warn(summary["warnings"])
    if as_json:
        common.print_json(summary)
        return
    common.print_text(
        f"Stored {name}: {counted(summary['sentences'], 'sentence')}, {summary['trees']:,} with "
        f"trees, and {counted(summary['listed_words'], 'listed word')}."
    )
    if columns := [name for name in ("lemmas", "FEATS") if summary[name.lower()]]:
        common.print_text(f"It will fill blank {' and '.join(columns)}.")
    if "uas_after" in summary:
        common.print_text(
            "UAS: {uas_before} before, {uas_after} after, on {measured_on}".format_map(summary)
        )


@common.with_flags(_ReviewOptions)
def review(
    file: common.File = "-",
    count: Annotated[int, Option("--count", "-n", min=1, help="How many to list.")] = 20,
    conllu: Annotated[
        bool, Option("--conllu", help="Print their trees, with doubtful arcs highlighted.")
    ] = False,
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: ParseOptions,
) -> None:
    """List the sentences most worth correcting next."""
    if conllu and options.surprisal:
        remedy = "For the surprisals in CoNLL-U, use `ilps parse --method rnng --surprisal`."
        raise OptionError("--conllu and --surprisal do not go together.", remedy)
    pipeline, warnings = load(bundle), Warnings()
    sentences = common.read_input(pipeline, file, options, warnings)
    if options.surprisal:
        windows = pipeline.stream(sentences, replace(options, method="rnng"), warnings)
        header = ["sentence", "sent_id", "word", "form", "upos", "surprisal", "text"]
        rows = list(map(_tag_row, odd_tags(windows, count)))
    else:
        trees = chain.from_iterable(pipeline.stream(sentences, options, warnings))
        chosen = review_order(trees, count)
        header = ["sentence", "sent_id", "words", "confidence", "text"]
        rows = list(map(_sentence_row, chosen))
    if conllu:
        with output_to() as out:
            out.writelines(
                tree.to_conllu(highlight=True, warnings=warnings).encode() for _, tree in chosen
            )
    elif as_json:
        common.print_json({"sentences": [dict(zip(header, row, strict=True)) for row in rows]})
    else:
        common.print_table(header, rows)
    common.warn(warnings)


def _sentence_row(candidate: Candidate) -> list[object]:
    number, tree = candidate
    confidence = round(tree.confidence or 0, 2)
    return [number, tree.sentence.sent_id, len(tree.heads), confidence, tree.sentence.text]


def _tag_row(odd: OddTag) -> list[object]:
    tree, at = odd.tree, odd.word - 1
    word = odd.word, tree.forms[at], tree.tags[at], round(tree.surprisals[at], 2)
    return [odd.number, tree.sentence.sent_id, *word, tree.sentence.text]


@profiles.command("list")
def list_profiles(as_json: common.AsJson = False) -> None:
    """Show every profile."""
    summaries = ProfileCatalogue().summaries()
    common.warn(summary["error"] for summary in summaries if "error" in summary)
    found = [summary for summary in summaries if "error" not in summary]
    if as_json:
        common.print_json({"profiles": found})
        return
    header = ["name", "created", "sentences", "trees", "listed_words", "uas_after"]
    common.print_table(header, [[summary.get(key) for key in header] for summary in found])


@profiles.command("export")
def export_profile(name: str, file: Path, force: Force = False) -> None:
    """Write a profile to one file. It holds the sentences that it learnt from."""
    packed = ProfileCatalogue().get(name).pack()
    with output_to(file, force=force, is_text=False) as out:
        out.write(packed)


@profiles.command("import")
def import_profile(
    file: Path,
    name: Annotated[str | None, Option(help="Default: the file's name.")] = None,
    overwrite: Annotated[bool, Option("--replace", help="Replace one with that name.")] = False,
) -> None:
    """Add an exported profile."""
    store, profile = ProfileCatalogue(), Profile.unpack(str(file), file.read_bytes())
    name = name or file.stem
    if store.path(name).exists() and not overwrite:
        raise StorageError(f'A profile "{name}" exists.', "Give another --name, or --replace.")
    store.save(replace(profile, name=name))


@profiles.command("delete")
def delete_profile(name: str) -> None:
    """Remove a profile."""
    ProfileCatalogue().delete(name)
