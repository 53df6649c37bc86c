"""Read plain text as untagged sentences."""

from collections.abc import Iterable, Iterator

from ilps.corpus.build import as_comments, build, label
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import Notes
from ilps.corpus.options import FORMAT_OPTION
from ilps.corpus.sentence import NO_SPACE, Sentence, bad_sentence
from ilps.corpus.splitting import is_unspaced, split_sentences, split_words
from ilps.errors import InputError

_UNSPACED = (
    "this script is written without spaces, so its words cannot be told apart. Split the words: "
    "put spaces between them and a sentence on each line, and name the format "
    f'"horizontal" with {FORMAT_OPTION}.'
)
_WRAPPED = 'Read line breaks inside sentences as spaces; the format "lines" ends a sentence at each'


def read_text(pieces: Iterable[str], notes: Notes, *, by_line: bool) -> Iterator[Sentence]:
    for count, tokens in enumerate(split_sentences(split_words(pieces), by_line=by_line), 1):
        forms, gaps, lines = zip(*tokens, strict=True)
        text = "".join(token.form + token.gap for token in tokens).strip()
        if is_unspaced(text):
            yield bad_sentence(InputError(_UNSPACED, line=lines[0]), as_comments([text]))
            continue
        if lines[-1] > lines[0]:
            notes.count(_WRAPPED, "sentence", lines[0])
        misc = [BLANK if gap else NO_SPACE for gap in gaps]
        sentence = build({"FORM": forms, "MISC": misc}, list(lines))
        sentence.raw = as_comments([text])
        yield label(sentence, str(count))
