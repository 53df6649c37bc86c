"""`parse`, `rank` and `parsers`."""

import json
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile

from ilps.cli import common
from ilps.cli.output import AnnotationGuard, Force, Output, as_written, output_to
from ilps.corpus import Warnings
from ilps.corpus.annotation import cleared
from ilps.corpus.drafts import is_corrected
from ilps.corpus.losses import losses
from ilps.errors import InputError, flag
from ilps.library.pipeline import Pipeline, load
from ilps.parsers.specialists import ID_PREFIX
from ilps.pipeline.options import ParseOptions, RankOptions
from ilps.pipeline.results import RankResult, Score, scores_json

_HELD_BYTES = 1 << 22


@common.with_flags(ParseOptions)
def parse(
    file: common.File = "-",
    output: Output = None,
    force: Force = False,
    threads: common.Threads = None,
    bundle: common.BundleFolder = None,
    *,
    options: ParseOptions,
) -> None:
    """Give sentences their trees, as CoNLL-U."""
    common.stop_collecting_cycles()
    pipeline, warnings = load(bundle, threads=threads), Warnings()
    sentences = common.read_input(pipeline, file, options, warnings)
    wanted, words, expected = options.confidence or options.highlight, 0, 0.0
    remedy = "Write to another file" + ", keep its trees with $keep" * (not options.keep)
    guard = partial(_losses, AnnotationGuard([file], options), pipeline, options)
    with output_to(output, guard, force=force, remedy=remedy) as out:
        for window in pipeline.stream(sentences, options, warnings, with_confidence=wanted):
            out.writelines(window.to_conllu(options, warnings))
            words, expected = words + len(window.confidences), expected + sum(window.confidences)
    common.warn(warnings)
    if words:
        common.print_status(f"predicted UAS: {100 * expected / words:.1f}")


def _losses(
    guard: AnnotationGuard, pipeline: Pipeline, options: ParseOptions, target: Path, new: Path
) -> str:
    """What the guard finds lost, unless it is only trees that this command would guess again."""
    if not (lost := guard(target, new)) or not guard.is_input(target):
        return lost
    with suppress(InputError):
        bare = (cleared(sentence, "UPOS", "HEAD", "DEPREL") for sentence in as_written(target))
        trees = chain.from_iterable(pipeline.stream(bare, options, Warnings()))
        pairs = zip(as_written(target), trees, strict=True)
        if not any(
            old.problem or is_corrected(old) or losses([old], [tree.annotated])
            for old, tree in pairs
        ):
            return ""
    return lost


@common.with_flags(RankOptions)
def rank(
    file: common.File = "-",
    as_json: common.AsJson = False,
    bundle: common.BundleFolder = None,
    *,
    options: RankOptions,
) -> None:
    """List the parsers for an input, best first. JSON also ranks them for each sentence."""
    pipeline, warnings = load(bundle), Warnings()
    sentences = common.read_input(pipeline, file, options, warnings)
    options = options if as_json else replace(options, limit=0)
    result, each = pipeline.rankings(sentences, options, warnings)
    if as_json:
        _print_rankings(result, each, warnings)
        return
    deque(each, maxlen=0)
    common.warn(warnings)
    names = {parser.id: parser.language_name for parser in pipeline.bundle.parsers}
    common.print_table(
        ["parser", "score", "language"],
        [(id, f"{score:.3f}", names[id.removeprefix(ID_PREFIX)]) for id, score in result.ranking],
    )
    better = "Higher" if result.higher_is_better else "Lower"
    description = pipeline.rankers[result.ranker].description
    common.print_status(f"{result.ranker}: {description} {better} is better.")


def _print_rankings(result: RankResult, each: Iterable[list[Score]], warnings: Warnings) -> None:
    """Print JSON, a sentence a line. Those wait in a file until the overall ranking is known."""
    with SpooledTemporaryFile(_HELD_BYTES) as listed:
        for number, ranking in enumerate(each):
            line = json.dumps({"ranking": scores_json(ranking)}, ensure_ascii=False)
            listed.write(f"{',' if number else ''}\n    {line}".encode())
        result.warnings = warnings.messages(flag)
        common.warn(warnings)
        whole = json.dumps(result.to_json(), indent=2, ensure_ascii=False).encode()
        before, _, after = whole.rpartition(b"[]")
        listed.seek(0)
        with output_to() as out:
            out.writelines(chain([before, b"["], listed, [b"\n  ]", after, b"\n"]))


def parsers(as_json: common.AsJson = False, bundle: common.BundleFolder = None) -> None:
    """List the pool's parsers, their languages' families, and their treebanks."""
    pool = load(bundle).parsers
    if as_json:
        common.print_json({"parsers": [asdict(parser) for parser in pool]})
        return
    common.print_table(
        ["parser", "language", "family", "treebank", "release", "words", "licence"],
        [
            (p.id, p.language_name, p.family, p.treebank, p.release, p.words, p.licence)
            for p in pool
        ],
    )
