"""Plain text, split into words and sentences."""

from collections.abc import Iterator
from functools import partial

from ilps.corpus.build import as_comments, build
from ilps.corpus.cells import NO_SPACE
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import Sentence, bad_sentence
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.tokenization.clitics import Clitics
from ilps.reading.tokenization.scripts import is_unspaced
from ilps.reading.tokenization.sentences import split_sentences
from ilps.reading.tokenization.words import Token, split_words
from ilps.reading.unsupported import NOT_PLAIN_TEXT

_NO_SPACES = (
    "this script is written without spaces, so its words cannot be told apart.",
    "Split the words: put spaces between them and a sentence on each line, and name the format "
    '"horizontal" with $format.',
)
_WRAPPED = 'Read line breaks inside sentences as spaces; the format "lines" ends a sentence at each'


def _read(source: TextInput, *, by_line: bool = False) -> Iterator[Sentence]:
    warnings, orthography, limit = source.warnings, source.orthography, source.options.max_words
    clitics = Clitics(orthography, warnings)
    words = split_words(source.refusing(NOT_PLAIN_TEXT), orthography, warnings, wraps=not by_line)
    for tokens in split_sentences(words, by_line=by_line):
        text, line = "".join(token.form + token.gap for token in tokens).strip(), tokens[0].line
        if is_unspaced(text):
            yield bad_sentence(InputError(*_NO_SPACES, line=line), as_comments([text]))
        elif len(tokens) > limit:
            yield bad_sentence(too_many_words(len(tokens), limit, line), as_comments([text]))
        else:
            if any("\n" in token.gap for token in tokens[:-1]):
                warnings.count(_WRAPPED, "sentence", line)
            sentence = _sentence(clitics.split(tokens, text))
            sentence.raw = as_comments([text])
            yield sentence


def _sentence(tokens: list[Token]) -> Sentence:
    rows: list[tuple[str, str, str, int]] = []
    count = 0
    for form, gap, line, _, words in tokens:
        number = f"{count + 1}-{count + len(words)}" if words else str(count + 1)
        rows.append((number, form, BLANK if gap else NO_SPACE, line))
        if words:
            rows += [(str(at), word, BLANK, line) for at, word in enumerate(words, count + 1)]
        count += len(words) or 1
    ids, forms, misc, lines = zip(*rows, strict=True)
    return build({"ID": ids, "FORM": forms, "MISC": misc}, list(lines))


FORMAT = InputFormat("plain text", _read, lambda text: True)
LINES = InputFormat("plain text, a sentence a line", partial(_read, by_line=True))
