"""`parse`, `rank` and `parsers`."""

import atexit
import gc
import sys
from dataclasses import asdict
from typing import Annotated

from typer import Option

import ilps
from ilps.cli import common
from ilps.corpus import Notes, read, read_parts


def parse(
    file: common.File = "-",
    output: common.Output = None,
    method: Annotated[str, Option(help="auto, fast, or one of the paper's methods.")] = "auto",
    lang: common.Lang = None,
    top_k: Annotated[int | None, Option(help="Merge this many parsers.")] = None,
    threshold: Annotated[
        float | None, Option(help="Merge parsers that score at least this share of the best.")
    ] = None,
    parsers: Annotated[str | None, Option(help="Use just these, as in en_ewt,de_gsd.")] = None,
    profile: common.ProfileName = None,
    rules: Annotated[
        bool | None, Option(help="Decode under UD's rules. Default: on for auto and fast.")
    ] = None,
    keep: Annotated[bool, Option("--keep", help="Keep the input's heads and labels.")] = False,
    confidence: Annotated[bool, Option("--confidence", help="Add confidence to MISC.")] = False,
    highlight: Annotated[
        bool, Option("--highlight", help="Mark doubtful arcs for ConlluEditor.")
    ] = False,
    format: common.Format = None,
    encoding: common.Encoding = None,
    tag_map: common.TagMap = None,
    skip_bad: common.SkipBad = False,
    max_words: common.MaxWords = 2000,
    threads: common.Threads = None,
    bundle: common.BundleFolder = None,
) -> None:
    """Give sentences their trees, as CoNLL-U."""
    _tune_interpreter()
    from ilps.methods import Options

    names = None if parsers is None else parsers.replace(",", " ").split()
    wanted = confidence or highlight
    options = Options(
        method, lang, top_k, threshold, names, profile, rules, keep, wanted, skip_bad=skip_bad
    )
    pipeline, notes = ilps.load(bundle, threads=threads), Notes()
    reading = common.read_options(format, encoding, tag_map, skip_bad, max_words)
    reading = pipeline.reading(reading, profile)
    source, name = common.input_of(file)
    words, expected = 0, 0.0
    with common.output_to(output) as out:
        if options.plain:
            parts = read_parts(source, reading, notes, name=name)
            out.writelines(pipeline.conllu(parts, options, notes))
        else:
            for tree in pipeline.stream(read(source, reading, notes, name=name), options, notes):
                text = tree.to_conllu(confidence=confidence, highlight=highlight, notes=notes)
                out.write(text.encode())
                words += len(tree.confidences)
                expected += sum(tree.confidences)
    common.warn(notes.messages())
    if words:
        print(f"predicted UAS: {100 * expected / words:.1f}", file=sys.stderr)


def _tune_interpreter() -> None:
    # Sentences hold no cycles, and scanning them for some would cost a tenth of the time.
    gc.disable()
    atexit.register(gc.freeze)


def rank(
    file: common.File = "-",
    ranker: Annotated[str, Option(help="ilps, kl or l2v.")] = "ilps",
    lang: common.Lang = None,
    profile: common.ProfileName = None,
    as_json: common.AsJson = False,
    format: common.Format = None,
    encoding: common.Encoding = None,
    tag_map: common.TagMap = None,
    skip_bad: common.SkipBad = False,
    max_words: common.MaxWords = 2000,
    bundle: common.BundleFolder = None,
) -> None:
    """List the parsers for an input, best first. JSON also ranks them for each sentence."""
    from ilps.methods import Options
    from ilps.ranking import rankings

    pipeline, notes = ilps.load(bundle), Notes()
    reading = common.read_options(format, encoding, tag_map, skip_bad, max_words)
    sentences = common.read_input(pipeline, file, reading, notes, profile)
    options = Options(lang=lang, profile=profile)
    result = rankings(pipeline, sentences, ranker, options, notes, by_sentence=as_json)
    common.warn(result.warnings)
    if as_json:
        common.print_json(result.to_json())
        return
    names = {parser.id: parser.language_name for parser in pipeline.parsers}
    common.print_table(
        ["parser", "score", "language"],
        [(parser, f"{score:.3f}", names[parser]) for parser, score in result.ranking],
    )


def parsers(as_json: common.AsJson = False, bundle: common.BundleFolder = None) -> None:
    """List the pool's parsers and their treebanks."""
    pool = ilps.load(bundle).parsers
    if as_json:
        common.print_json({"parsers": [asdict(parser) for parser in pool]})
        return
    common.print_table(
        ["parser", "language", "treebank", "release", "words", "licence"],
        [(p.id, p.language_name, p.treebank, p.release, p.words, p.licence) for p in pool],
    )
