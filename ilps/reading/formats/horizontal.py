"""A sentence a line, with its words already split."""

import re
from collections.abc import Iterator

from ilps.corpus.build import build, overlong_sentence, with_comments
from ilps.corpus.sentence import Sentence
from ilps.reading.formats import InputFormat, TextInput


def _read(text: TextInput) -> Iterator[Sentence]:
    lines = enumerate(text.typed_lines(), 1)
    filled = ((line, content) for line, content in lines if content.strip())
    for count, (line, content) in enumerate(filled, 1):
        # As in UDPipe, a no-break space joins the parts of one word.
        words = re.split(r"[^\S\xa0]+", content.strip(), maxsplit=text.options.max_words)
        if len(words) > text.options.max_words:
            yield overlong_sentence(content, text.options.max_words, line)
        else:
            forms = [" ".join(word.split()) for word in words if word.strip()]
            yield with_comments(build({"FORM": forms}, [line] * len(forms)), str(count))


FORMAT = InputFormat("a sentence a line, split at spaces", _read)
