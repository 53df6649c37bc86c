"""Read words that are already split: word/TAG text, a sentence a line, and a word a line."""

import re
from collections.abc import Iterable, Iterator

from ilps.corpus.build import as_comments, build, label
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Sentence
from ilps.corpus.tags import Tagset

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


def slash_sentence(text: str, tagset: Tagset, line: int | None = None) -> Sentence:
    forms, tags = zip(*(split_pair(token, tagset) for token in text.split()), strict=True)
    return build({"FORM": forms, "UPOS": tags}, [line] * len(forms) if line else None)


def read_slash(lines: Iterable[str], tagset: Tagset) -> Iterator[Sentence]:
    count = 0
    comments: list[str] = []
    for line, text in enumerate(lines, 1):
        if re.match(_COMMENT, text) and len(comments) < 1000:
            comments.append(text)
        elif text.strip():
            count += 1
            sentence = label(slash_sentence(text, tagset, line), str(count), comments)
            sentence.raw = as_comments([*comments, text])
            comments = []
            yield sentence


def read_horizontal(lines: Iterable[str]) -> Iterator[Sentence]:
    count = 0
    for line, text in enumerate(lines, 1):
        # As in UDPipe, a no-break space joins the parts of one word.
        words = (" ".join(word.split()) for word in re.split(r"[^\S\xa0]+", text))
        if forms := [word for word in words if word]:
            count += 1
            sentence = label(build({"FORM": forms}, [line] * len(forms)), str(count))
            sentence.raw = as_comments([text])
            yield sentence
