"""What a release would hold, what it holds back, and what UD still needs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import digits
from typing import Literal
from urllib.parse import unquote

from ilps.corpus.warnings import counted
from ilps.errors import Control, IlpsError
from ilps.projects.release.details import CHOICES, HELP, Details
from ilps.projects.release.provenance import Provenance
from ilps.projects.release.readme import readme
from ilps.projects.release.splits import least_sizes
from ilps.projects.release.stored import PastRelease
from ilps.projects.release.treebank import SplitSize, Treebank

_REQUIRED = {
    "license": "a licence",
    "contributors": "the contributors",
    "contact": "a contact address",
    "genre": "a genre",
    "since": "the release of UD in which it will first appear",
    "contributing": "the place where its faults are mended",
    "introduction": "a word on where the texts come from",
    "acknowledgments": "acknowledgments",
}
_LEAST_SENTENCES, _LEAST_WORDS = 20, 100


@dataclass(frozen=True)
class Question:
    """One member of the details that applies to this treebank."""

    name: str
    help: str
    choices: list[str]


@dataclass(frozen=True)
class Missing:
    """Something that UD needs. `detail` is the member that supplies it, if one does."""

    what: str
    detail: str | None = None


@dataclass(frozen=True)
class Withheld:
    """A key of comments or of MISC that stays out, and its `count`. `include` lets it out."""

    key: str
    place: Literal["comment", "MISC"]
    count: int


@dataclass(frozen=True)
class Overview:
    """What a release would hold. `folder` is null until the treebank and its language are named.

    `id_words` go out in ids and in the names of recordings. `hide` is for any that is a name.
    """

    folder: str | None
    sentences: int
    words: int
    splits: list[SplitSize]
    columns: list[Provenance]
    withheld: list[Withheld]
    id_words: list[str]
    missing: list[Missing]
    warnings: list[str]
    details: Details
    questions: list[Question]
    readme: str
    releases: list[PastRelease]


def overview(treebank: Treebank, control: Control) -> Overview:
    privacy = treebank.privacy
    withheld = [Withheld(key, "comment", count) for key, count in privacy.comments.most_common()]
    withheld += [Withheld(key, "MISC", count) for key, count in privacy.misc.most_common()]
    asked = {column.question for column in treebank.columns}
    return Overview(
        treebank.folder,
        len(treebank.sentences),
        treebank.words,
        treebank.sizes,
        treebank.columns,
        withheld,
        _id_words(treebank),
        list(missing(treebank)),
        [*treebank.warnings.messages(control), *(a.explain(control) for a in _advice(treebank))],
        treebank.details,
        [
            Question(name, text, list(CHOICES.get(name, ())))
            for name, text in HELP.items()
            if name in asked or not name.endswith("_source")
        ],
        readme(treebank),
        treebank.past,
    )


def _id_words(treebank: Treebank) -> list[str]:
    """The words in ids and recordings' names. Only the user can tell if one is a person's name."""
    labels = (
        re.sub("^https?://[^/]*", "", unquote(each.sentence.comment(key) or ""))
        for key in ("newdoc id", "sound_url", "sent_id", "newpar id")
        for each in treebank.sentences
    )
    parts = (part.strip(digits) for label in labels for part in re.split(r"[-_./\s]", label))
    return list(dict.fromkeys(part for part in parts if len(part) > 1))


def unnamed(treebank: Treebank) -> Iterator[Missing]:
    """The missing details without which the files have no names."""
    if not treebank.details.treebank:
        yield Missing("the treebank's name", "treebank")
    if not treebank.code:
        yield Missing("the language", "lang")
    elif not treebank.language:
        yield Missing("the language's name", "language_name")


def missing(treebank: Treebank) -> Iterator[Missing]:
    yield from unnamed(treebank)
    for name, what in _REQUIRED.items():
        if not getattr(treebank.details, name):
            yield Missing(what, name)
    for column in (column for column in treebank.columns if not column.source):
        yield Missing(f"how the input's annotation was made: {column.name}", column.question)
    if len(treebank.sentences) < _LEAST_SENTENCES or treebank.words < _LEAST_WORDS:
        yield Missing(f"at least {_LEAST_SENTENCES} checked sentences and {_LEAST_WORDS} words")


def _advice(treebank: Treebank) -> Iterator[IlpsError]:
    details, have = treebank.details, {size.name: size.words for size in treebank.sizes}
    for name, least in least_sizes(treebank.words).items():
        if have.get(name, 0) < least:
            other = "divide anew with $resplit" if treebank.past else "ask UD for an exception"
            cause = f"The split {name} has {have.get(name, 0):,} words, and UD wants {least:,}."
            yield IlpsError(cause, f"Check more texts, or {other}.")
    if not details.guesses:
        for column in (column for column in treebank.columns if column.guessed):
            yield IlpsError(
                f"{column.name} are left blank for {counted(column.guessed, 'word')}, since nobody "
                "has checked the guesses.",
                "Check the partly checked sentences, or let them out with $guesses.",
            )
    urls = (each.sentence.comment("sound_url") for each in treebank.sentences)
    if any(url and "://" not in url for url in urls):
        yield IlpsError(
            "Recordings are named by their files alone.",
            "If they are on the web, give their folder's address as $sound_base.",
        )
