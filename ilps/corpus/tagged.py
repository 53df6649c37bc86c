"""Read words that are already split: a sentence a line, as word/TAG pairs or untagged."""

import re
from collections.abc import Iterable, Iterator

from ilps.corpus.build import as_comments, build, label, with_closing_comments
from ilps.corpus.checks import too_many_words
from ilps.corpus.decoding import MAX_HELD, too_long
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import Notes
from ilps.corpus.options import ReadOptions
from ilps.corpus.sentence import Sentence, bad_sentence
from ilps.corpus.tags import Tagset
from ilps.errors import InputError

_COMMENT = r"#\s*(newdoc|newpar|[\w.]+\s*=)|#\s+[^/]*$"


def split_pair(token: str, tagset: Tagset) -> tuple[str, str]:
    """The word and tag of `word/TAG` or `word_TAG`. The word may itself hold slashes."""
    form, _, tag = token.rpartition("_")
    if form and not form.endswith("/") and tagset.knows(tag) and not tag.islower():
        return form, tag
    form, slash, tag = token.rpartition("/")
    if not slash or token == "/":
        return token, BLANK
    return form or BLANK, tag or BLANK


def slash_sentence(
    text: str, options: ReadOptions, tagset: Tagset, line: int | None = None
) -> Sentence:
    tokens = text.split(maxsplit=options.max_words)
    if len(tokens) > options.max_words:
        return _too_long(text, options, line)
    forms, tags = zip(*(split_pair(token, tagset) for token in tokens), strict=True)
    return build({"FORM": forms, "UPOS": tags}, [line] * len(forms) if line else None)


def read_slash(
    lines: Iterable[str], options: ReadOptions, tagset: Tagset, notes: Notes
) -> Iterator[Sentence]:
    count, size = 0, 0
    comments: list[str] = []
    last = None  # Held back, in case the input ends with comments.
    for line, text in enumerate(lines, 1):
        if re.match(_COMMENT, text):
            comments.append(text)
            if (size := size + len(text) + 32) > MAX_HELD:
                raise too_long(line)
        elif text.strip().strip("\x1a"):
            if last is not None:
                yield last
            count += 1
            last = label(slash_sentence(text, options, tagset, line), str(count), comments)
            last.raw = as_comments([*comments, text])
            comments, size = [], 0
    if last is not None:
        yield with_closing_comments(last, comments, notes)


def read_horizontal(lines: Iterable[str], options: ReadOptions) -> Iterator[Sentence]:
    count = 0
    for line, text in enumerate(lines, 1):
        # As in UDPipe, a no-break space joins the parts of one word.
        words = re.split(r"[^\S\xa0]+", text.strip(), maxsplit=options.max_words)
        if len(words) > options.max_words:
            count += 1
            yield _too_long(text, options, line)
        elif forms := [" ".join(word.split()) for word in words if word.strip()]:
            count += 1
            yield label(build({"FORM": forms}, [line] * len(forms)), str(count))


def _too_long(text: str, options: ReadOptions, line: int | None) -> Sentence:
    """Refused before its cells are made, which would take many times the memory of the line."""
    count = sum(1 for _ in re.finditer(r"\S+", text))
    return bad_sentence(InputError(too_many_words(count, options), line=line), as_comments([text]))
