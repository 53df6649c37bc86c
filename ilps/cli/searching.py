"""`search` and `rewrite`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import msgspec
from typer import Argument, Option

from ilps.cli import common
from ilps.cli.converting import Language, read_file
from ilps.cli.output import AnnotationGuard, Force, Output, output_to
from ilps.corpus import Warnings
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, flag
from ilps.reading import ReadOptions
from ilps.search.results import Match, RewriteResult, SearchResult
from ilps.search.streams import rewriting, searching, with_any_tags

Pattern = Annotated[
    str,
    Argument(
        metavar="PATTERN", help="Such as 'pattern { X -[obj]-> Y }', or a plain word or gloss."
    ),
]
Commands = Annotated[str, Argument(metavar="COMMANDS", help="Such as 'X.upos = AUX'.")]


@common.with_flags(ReadOptions)
def search(
    pattern: Pattern,
    file: common.File = "-",
    group: Annotated[
        str | None, Option(metavar="KEY", help="Count the matches by a key, such as X.lemma.")
    ] = None,
    limit: Annotated[int | None, Option(min=0, help="Show so many matches, and count all.")] = None,
    as_json: common.AsJson = False,
    conllu: Annotated[bool, Option("--conllu", help="Print the sentences that match.")] = False,
    lang: Language = None,
    *,
    options: ReadOptions,
) -> None:
    """Find the words and trees that match a pattern in Grew's syntax."""
    if conllu and (as_json or group is not None):
        raise OptionError("--conllu prints sentences alone.", "Leave out --json and --group.")
    common.stop_collecting_cycles()
    result, warnings = SearchResult(), Warnings()
    sentences = read_file(file, with_any_tags(options), lang, warnings)
    is_table = group is not None and not as_json
    matches = searching(pattern, sentences, result, warnings, group, 0 if is_table else limit)
    if as_json:
        result.matches, result.warnings = list(matches), warnings.messages(flag)
        common.print_text(msgspec.json.format(msgspec.json.encode(result.to_json())).decode())
    else:
        with output_to() as out:
            out.writelines(map(str.encode, _sentences(matches) if conllu else map(_line, matches)))
    if is_table:
        rows = [(each.total, each.value) for each in result.groups[:limit]]
        common.print_table(["matches", str(group)], rows)
    common.warn(warnings)
    common.print_status(f"{_matches(result.total)} in {counted(result.sentences, 'sentence')}.")


@common.with_flags(ReadOptions)
def rewrite(
    pattern: Pattern,
    commands: Commands,
    file: common.File = "-",
    output: Output = None,
    force: Force = False,
    lang: Language = None,
    *,
    options: ReadOptions,
) -> None:
    """Apply commands in Grew's syntax to each match of a pattern, and write all as CoNLL-U."""
    result, warnings = RewriteResult(), Warnings()
    sentences = read_file(file, with_any_tags(options), lang, warnings)
    with output_to(output, AnnotationGuard([file], options), force=force) as out:
        for sentence in rewriting(pattern, commands, sentences, result, warnings):
            out.write(to_conllu(sentence).encode())
    common.warn(warnings)
    for match, reason in result.skipped:
        words = ", ".join(f"{name} = word {word}" for name, word in match.nodes.items())
        line = f", line {match.sentence.line}" if match.sentence.line else ""
        common.print_status(f"skipped: sentence {match.label}{line} ({words}): {reason}")
    skipped = f", of which {len(result.skipped):,} skipped" if result.skipped else ""
    changed = counted(result.changed, "sentence")
    common.print_status(f"{_matches(result.total)}{skipped}. Changed {changed}.")


def _line(match: Match) -> str:
    return f"{match.label}\t{match.in_context()}\n"


def _sentences(matches: Iterator[Match]) -> Iterator[str]:
    for _, same in groupby(matches, lambda match: match.number):
        yield to_conllu(next(same).sentence)


def _matches(count: int) -> str:
    return f"{count:,} match{'es' * (count != 1)}"
