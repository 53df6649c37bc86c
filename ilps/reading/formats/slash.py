"""A sentence a line, as word/TAG pairs."""

import re
from collections import Counter
from collections.abc import Iterator

from ilps.corpus.build import as_comments, with_closing_comments, with_comments
from ilps.corpus.inventory import BLANK, UPOS
from ilps.corpus.limits import MAX_HELD, too_long
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import quoted
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.objects.values import from_pairs
from ilps.reading.tables.cells import is_blank
from ilps.reading.tagsets.mapping import split_pair, unknown_tags

_COMMENT = r"#\s*+(newdoc|newpar|[\w.]+\s*=)|#\s[^/]*+$"
_CHOICES = '"slash" together with $tag_map, or "text" if it is plain text'


def has_pairs(text: TextInput) -> bool:
    """Whether the tokens are word/TAG pairs."""
    tagset, tokens = text.tagset, [token for line in text.data for token in line.split()]
    tags = [tag for token in tokens if (tag := split_pair(token, tagset)[1]) != BLANK]
    known = sum(map(tagset.knows, tags))
    if known >= len(tokens) / 3 and (known > len(tags) / 2 or len(tags) > len(tokens) / 2):
        return True
    if known and (upos := [tag for tag in tags if tag in UPOS]):
        cause = f"a few words have tags, such as {quoted(upos[0])}, and most have none"
        raise text.ambiguous(cause, '"slash" for word/TAG text, or "text" for plain text')
    wordlike = [tag for tag in tags if not tag.strip(".,").isdigit()]
    if len(wordlike) > len(tokens) / 2 and not any("://" in token for token in tokens):
        unknown = unknown_tags(Counter(tag for tag in tags if not tagset.knows(tag))).cause
        cause = f"it is plain text with slashes, or word/TAG text with {unknown.rstrip('.')}"
        raise text.ambiguous(cause, _CHOICES, tags)
    if sum(bool(re.fullmatch(r".+[_|\\][A-Z$.,]+", token)) for token in tokens) > len(tokens) / 2:
        cause = f"tokens such as {quoted(tokens[0])} seem to have tags. Write them as word/TAG"
        raise text.ambiguous(cause, _CHOICES)
    return False


def _detect(text: TextInput) -> bool:
    one_a_line = len(text.data) > 2 and all(len(line.split()) == 1 for line in text.data)
    return has_pairs(text) and not one_a_line


def _read(text: TextInput) -> Iterator[Sentence]:
    count, size = 0, 0
    comments: list[str] = []
    last = None  # Held back, in case the input ends with comments.
    for line, content in enumerate(text.typed_lines(), 1):
        if re.match(_COMMENT, content):
            comments.append(content)
            if (size := size + len(content) + 32) > MAX_HELD:
                raise too_long(line)
        elif not is_blank(content):
            if last is not None:
                yield last
            count += 1
            last = from_pairs(content, text.options, text.tagset, text.warnings, line)
            with_comments(last, str(count), comments)
            last.raw = as_comments([*comments, content])
            comments, size = [], 0
    if last is not None:
        yield with_closing_comments(last, comments, text.warnings)


FORMAT = InputFormat("word/TAG pairs", _read, _detect)
