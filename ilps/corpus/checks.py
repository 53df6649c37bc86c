"""What every sentence goes through, whatever its format: tags, length and the skip option."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from ilps.corpus.notes import Notes
from ilps.corpus.options import ReadOptions
from ilps.corpus.sentence import Sentence, bad_sentence
from ilps.corpus.tags import Tagset, unknown_tags
from ilps.errors import InputError

if TYPE_CHECKING:
    from ilps.corpus.passage import Part

Checked = TypeVar("Checked", Sentence, "Part")

# How far to read on, so that one message lists all the tags that a tag map needs.
_SURVEYED_SENTENCES = 5000

# Makes the error for a cause, in a sentence and perhaps at one of its words.
Locate = Callable[[str, Sentence, int | None], InputError]


def at_line(cause: str, sentence: Sentence, index: int | None) -> InputError:
    line = sentence.line if index is None else sentence.word_line(index)
    return InputError(cause, source=sentence.source, line=line)


def checked(
    sentences: Iterator[Checked], options: ReadOptions, notes: Notes, locate: Locate = at_line
) -> Iterator[Checked]:
    tagset = Tagset(options.tag_map)
    for sentence in sentences:
        if not isinstance(sentence, Sentence):  # a passage has no fault
            yield sentence
            continue
        problem = sentence.problem
        if len(sentence.tags) > options.max_words:
            problem = locate(too_many_words(len(sentence), options), sentence, None)
        elif unknown := tagset.repair(sentence, notes):
            counts = Counter(sentence.tags[index] for index in unknown)
            if not options.skip_bad:
                with suppress(InputError):
                    for later in _surveyed(sentences):
                        counts.update(tag for tag in later.tags if tagset.upos(tag) is None)
            problem = locate(unknown_tags(counts), sentence, unknown[0])
        if problem is None:
            sentence.raw = ""
            yield sentence
        elif options.skip_bad:
            notes.skip(problem)
            bad = bad_sentence(problem, sentence.raw, sentence.line)
            bad.columns, bad.origin = sentence.columns, sentence.origin
            yield bad
        else:
            raise problem


def _surveyed(parts: Iterator["Part"]) -> Iterator[Sentence]:
    count = 0
    for part in parts:
        if isinstance(part, Sentence):
            yield part
        count += 1 if isinstance(part, Sentence) else len(part.lengths)
        if count >= _SURVEYED_SENTENCES:
            return


def too_many_words(count: int, options: ReadOptions) -> str:
    return (
        f"the sentence has {count:,} words, and the limit is {options.max_words:,}. Check that "
        "the ends of sentences are marked, or raise the limit with --max-words."
    )
