"""`find` and `rewrite`, over any input."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.inventory import BLANK
from ilps.errors import InputError, OptionError
from ilps.options import takes
from ilps.reading import Input, ReadOptions, read
from ilps.search.commands import parse_commands
from ilps.search.graph import Graph
from ilps.search.grouping import largest_first, parse_grouping
from ilps.search.matcher import Matcher
from ilps.search.parsing import parse_pattern
from ilps.search.pattern import Nodes, Pattern
from ilps.search.results import Match, RewriteResult, SearchResult
from ilps.search.rewriting import applied, cell_changes, plan_rewriting


@takes(ReadOptions)
def find(
    pattern: str,
    sentences: Input,
    *,
    group: str | None = None,
    limit: int | None = None,
    options: ReadOptions,
) -> SearchResult:
    """The matches of a Grew pattern or of a plain word. All are counted, whatever the `limit`."""
    result, warnings = SearchResult(), Warnings()
    given = read(sentences, with_any_tags(options), warnings)
    result.matches = list(searching(pattern, given, result, warnings, group, limit))
    result.warnings = warnings.messages()
    return result


@takes(ReadOptions)
def rewrite(
    pattern: str, commands: str, sentences: Input, *, options: ReadOptions
) -> RewriteResult:
    """All the sentences, with Grew's commands applied to each match of the pattern."""
    result, warnings = RewriteResult(), Warnings()
    given = read(sentences, with_any_tags(options), warnings)
    result.sentences = list(rewriting(pattern, commands, given, result, warnings))
    result.warnings = warnings.messages()
    return result


def with_any_tags(options: ReadOptions) -> ReadOptions:
    """The options with any tag allowed, since one that is no UPOS is something to find and mend."""
    return replace(options, any_tags=True)


def searching(
    text: str,
    sentences: Iterable[Sentence],
    result: SearchResult,
    warnings: Warnings,
    group: str | None = None,
    limit: int | None = None,
) -> Iterator[Match]:
    """The matches within the limit. Going through them fills in the counts of the `result`."""
    if not (limit is None or (isinstance(limit, int) and limit >= 0)):
        cause = f"limit is {limit!r:.60}."
        raise OptionError(cause, "Give a whole number from 0 up.", field="limit")
    pattern, counts = parse_pattern(text), Counter[str]()
    grouping = None if group is None else parse_grouping(pattern, group)
    for number, graph, found in _matched(pattern, sentences, warnings):
        result.sentences += bool(found)
        for words in found:
            if (value := grouping(graph, words) if grouping else None) is not None:
                counts[value] += 1
            result.total += 1
            if limit is None or result.total <= limit:
                yield Match(graph.sentence, number, pattern.named(words), value)
    result.groups = largest_first(counts)


def rewriting(
    text: str,
    commands_text: str,
    sentences: Iterable[Sentence],
    result: RewriteResult,
    warnings: Warnings,
) -> Iterator[Sentence]:
    """The rewritten sentences. Going through them fills in the `result`'s counts and skips."""
    pattern = parse_pattern(text)
    commands = parse_commands(pattern, commands_text)
    for number, graph, found in _matched(pattern, sentences, warnings):
        if not found:
            yield graph.sentence
            continue
        old, plan = graph.sentence, plan_rewriting(graph, found, commands)
        changes = cell_changes(old, plan.changes)
        if absent := {change.column.upper() for change in changes} - {*old.columns}:
            cause = f"this CoNLL-U Plus has no column {min(absent)} to rewrite."
            raise old.fault(InputError(cause, "Add that column to the file."))
        result.total, result.changed = result.total + len(found), result.changed + bool(changes)
        for words, reason in sorted(plan.skipped.items()):
            result.skipped.append((Match(old, number, pattern.named(words)), reason))
        new = applied(draft := drafts.with_origins(old), plan)
        yield old if new is draft else drafts.with_marks_renewed(new, old)


def _matched(
    pattern: Pattern, sentences: Iterable[Sentence], warnings: Warnings
) -> Iterator[tuple[int, Graph, list[Nodes]]]:
    matcher, has_tags, has_heads, total = Matcher(pattern), False, False, 0
    for number, sentence in enumerate(sentences, 1):
        has_tags = has_tags or sentence.tags.count(BLANK) < len(sentence)
        has_heads = has_heads or sentence.heads.count(BLANK) < len(sentence)
        found = matcher.matches(graph := Graph(sentence))
        total += len(found)
        yield number, graph, found
    missing = [noun for noun, has in (("tags", has_tags), ("trees", has_heads)) if not has]
    if pattern.is_plain and not total:
        cause = "No word, lemma, morpheme or gloss is spelt so."
        warnings.add(cause, "To ask for more, write a pattern, as in: pattern { X [Case=Nom] }")
    elif missing and not total:
        cause = f"The input has no {' or '.join(missing)}, and a search guesses none."
        warnings.add(cause, "If the pattern needs them, parse the input first.")
