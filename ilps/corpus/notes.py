"""The comments that a person edits: a sentence's translations, its note and its flag.

One that is removed stays with no value, since an import never drops a comment that a file lacks.
"""

from collections.abc import Mapping
from dataclasses import replace

from ilps.corpus.sentence import Sentence

NOTE, FLAG = "note", "flagged"


def is_flagged(sentence: Sentence) -> bool:
    return sentence.comment(FLAG) == "yes"


def with_comment_values(sentence: Sentence, comments: Mapping[str, str]) -> Sentence:
    """The sentence with these values for these keys. An empty value removes the comment."""
    sentence = replace(sentence)
    for key, value in comments.items():
        if value != (sentence.comment(key) or ""):
            sentence.set_comment(key, value)
    return sentence
