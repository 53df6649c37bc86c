"""Plain text, split into words and sentences."""

from collections.abc import Iterable, Iterator
from functools import partial

from ilps.corpus.build import as_comments, build
from ilps.corpus.cells import NO_SPACE
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import Sentence, bad_sentence
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.options import ReadOptions
from ilps.reading.tokenization.clitics import Clitics
from ilps.reading.tokenization.orthography import Orthography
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


class PlainText:
    """Splits the plain text of one input."""

    def __init__(self, options: ReadOptions, warnings: Warnings, orthography: Orthography) -> None:
        self.limit, self.warnings, self.orthography = options.max_words, warnings, orthography
        self.clitics = Clitics(orthography, warnings)

    def sentences(
        self, pieces: Iterable[str], *, by_line: bool, line: int = 1
    ) -> Iterator[Sentence]:
        """The text starts on `line`. With `by_line`, each line is one sentence."""
        words = split_words(pieces, self.orthography, self.warnings, wraps=not by_line, line=line)
        for tokens in split_sentences(words, by_line=by_line):
            text, at = "".join(token.form + token.gap for token in tokens).strip(), tokens[0].line
            if is_unspaced(text):
                yield bad_sentence(InputError(*_NO_SPACES, line=at), as_comments([text]))
            elif len(tokens) > self.limit:
                yield bad_sentence(too_many_words(len(tokens), self.limit, at), as_comments([text]))
            else:
                if any("\n" in token.gap for token in tokens[:-1]):
                    self.warnings.count(_WRAPPED, "sentence", at)
                sentence = _sentence(self.clitics.split(tokens, text))
                sentence.raw = as_comments([text])
                yield sentence


def _read(source: TextInput, *, by_line: bool = False) -> Iterator[Sentence]:
    by_line = by_line or source.options.translation_file is not None
    plain = PlainText(source.options, source.warnings, source.orthography)
    return plain.sentences(source.refusing(NOT_PLAIN_TEXT), by_line=by_line)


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
