"""Tokens into sentences."""

from collections.abc import Iterable, Iterator

from ilps.corpus.characters import compiled
from ilps.corpus.limits import MAX_HELD, too_long
from ilps.reading.tokenization.words import Token

_CLOSER = r"""[\p{Pe}\p{Pf}\p{Pi}"']"""


def split_sentences(tokens: Iterable[Token], *, by_line: bool = False) -> Iterator[list[Token]]:
    """Cut after full stops and at blank lines, or with `by_line` at line ends alone."""
    sentence: list[Token] = []
    stop, initial, size = "", "", 0
    for token in tokens:
        if stop and not _is_closer(sentence[-1], token):
            if _starts_sentence(sentence, stop, initial, token):
                yield sentence
                sentence, initial, size = [], "", 0
            stop = ""
        if token.stop and not by_line:
            stop = token.form
        if not initial and token.form[0].isalpha():
            initial = token.form[0]
        sentence.append(token)
        size += len(token.form) + 32
        if size > MAX_HELD:
            raise too_long(sentence[0].line)
        if token.gap.count("\n") > (0 if by_line else 1) or "\u2029" in token.gap:
            yield sentence
            sentence, stop, initial, size = [], "", "", 0
    if sentence:
        yield sentence


def _is_closer(last: Token, token: Token) -> bool:
    """Whether `token` closes a quotation or a bracket of the sentence that has just ended."""
    if token.stop:
        return True
    spaced = token.form in "»)" and bool(token.gap)
    return bool(compiled(_CLOSER).fullmatch(token.form)) and (not last.gap or spaced)


def _starts_sentence(sentence: list[Token], stop: str, initial: str, token: Token) -> bool:
    """Whether `token` begins a sentence, after one whose first letter is `initial`."""
    gap = sentence[-1].gap
    if token.form in ",;:":
        return False
    if not gap and stop[0] in ".?!" and not _lacks_space(sentence, token.form):
        return False
    if len(sentence) == 2 and sentence[0].form.isdigit() and "\n" not in gap:
        return False  # The number of an example or of a list's item.
    # Lower case continues a sentence only in a text that starts its sentences with capitals.
    return "\n" in gap or not (token.form[0].islower() and initial.isupper())


def _lacks_space(sentence: list[Token], following: str) -> bool:
    """Whether the writer left out a space after the stop, unlike those of Ph.D or Node.JS."""
    if not following[0].isalpha() or following[0].islower() or len(sentence) < 2:
        return False
    if sentence[-1].form != ".":
        return True
    word = sentence[-2].form
    is_word = word[-1].islower() and len(word) > (1 if word.islower() else 3)
    return is_word and following[0].isupper() and not following[1:].isupper()
