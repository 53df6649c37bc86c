"""What only the user can say about a treebank. A project remembers the answers."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from ilps.corpus.characters import nfc
from ilps.corpus.warnings import quoted
from ilps.errors import OptionError, unknown
from ilps.models.languages import language_code
from ilps.options import declared, option

GENRES = (
    "academic", "bible", "blog", "email", "fiction", "government", "grammar-examples",
    "learner-essays", "legal", "medical", "news", "nonfiction", "poetry", "reviews", "social",
    "spoken", "web", "wiki",
)  # fmt: skip
MANUAL, AUTOMATIC, CORRECTED = "manual native", "automatic", "automatic with corrections"
_BY_HAND = (MANUAL, "converted from manual", "converted with corrections")
CHOICES = {
    "contributing": ("here", "here source", "elsewhere", "to be adopted"),
    "lemmas_source": (*_BY_HAND, AUTOMATIC, CORRECTED),
    "upos_source": _BY_HAND,
    "xpos_source": (MANUAL, AUTOMATIC, CORRECTED),
    "features_source": (*_BY_HAND, AUTOMATIC, CORRECTED),
    "relations_source": _BY_HAND,
}
_PATTERNS = {
    "treebank": ("[A-Za-z]{1,40}", "a name of plain letters, such as Stories"),
    "language_name": ("[A-Za-z][A-Za-z _]{0,60}", "plain letters and spaces, such as Low Saxon"),
    "summary": (".{40,500}", "40 to 500 characters"),
    "contact": (r"[^\s@,]+@[^\s@,]+(, ?[^\s@,]+@[^\s@,]+)*", "e-mail addresses, with commas"),
    "since": (r"(UD ?)?v?\d\.\d\d?", "the number of a release of UD, such as 2.18"),
    "sound_base": (r"https?://[^\s@]+", "an address that begins with https:// or http://"),
}
_PARAGRAPHS = ("introduction", "acknowledgments")
_LONGEST = 20_000


def _source(name: str, what: str) -> Any:
    choices = ", ".join(CHOICES[f"{name}_source"])
    return option(None, f"How the {what} in your input were made: {choices}.")


@dataclass(frozen=True, kw_only=True)
class Details:
    """The user's answers. None leaves an earlier one as it is, and an empty string withdraws it."""

    treebank: str | None = option(None, "The treebank's name, as Stories in UD_Faroese-Stories.")
    lang: str | None = option(None, "The language's name or ISO code. Default: the project's.")
    language_name: str | None = option(None, "What UD calls the language. Default: ISO's name.")
    license: str | None = option(None, "The licence, such as CC BY-SA 4.0.")
    contributors: str | None = option(None, 'Their names, as in "Last, First; Last, First".')
    contact: str | None = option(None, "The maintainer's e-mail address.")
    genre: str | None = option(None, f"One or more of: {', '.join(GENRES)}.")
    since: str | None = option(None, "The first release of UD to have it, such as 2.18.")
    contributing: str | None = option(
        None,
        'Where faults are mended: "elsewhere" if you go on in ilps, or "here" in UD\'s repository.',
    )
    summary: str | None = option(None, "A line or two for UD's index. Default: the size alone.")
    introduction: str | None = option(None, "Where the texts come from.")
    acknowledgments: str | None = option(None, "Whom to thank, and what to cite.")
    lemmas_source: str | None = _source("lemmas", "lemmas")
    upos_source: str | None = _source("upos", "tags")
    xpos_source: str | None = _source("xpos", "own labels (XPOS)")
    features_source: str | None = _source("features", "features")
    relations_source: str | None = _source("relations", "trees")
    sound_base: str | None = option(None, "The web address of the folder with the recordings.")
    speakers: bool | None = option(None, "Let speakers' names go out. Default: no.")
    notes: bool | None = option(None, "Let notes on sentences go out. Default: no.")
    guesses: bool | None = option(None, "Let unchecked lemmas and features go out. Default: no.")
    include: str | None = option(None, "Other comments and MISC keys to let out, as A,B or *.")
    hide: str | None = option(None, "All other names to keep out of ids and recordings: A,B.")

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, str):
                object.__setattr__(self, name, _checked(name, value))

    def updated(self, change: "Details") -> Self:
        return replace(self, **{n: v for n, v in vars(change).items() if v is not None})

    @property
    def included(self) -> set[str]:
        return {key.strip() for key in (self.include or "").split(",")} - {""}


HELP = {each.name: each.help for each in declared(Details)}


def _checked(name: str, value: str) -> str:
    value = nfc(value.encode(errors="replace").decode())
    if name == "contributors":
        value = "; ".join(filter(None, (line.strip("; ") for line in value.splitlines())))
    value = "\n".join(value.splitlines()) if name in _PARAGRAPHS else " ".join(value.split())
    if not (value := value.strip()):
        return value
    pattern, wanted = _PATTERNS.get(name, (f"(?s).{{1,{_LONGEST}}}", "a shorter text"))
    if len(value) > _LONGEST or not re.fullmatch(pattern, value):
        raise OptionError(f"{quoted(value)} does not fit here.", f"Give ${name} as {wanted}.")
    if name in CHOICES and value not in CHOICES[name]:
        raise unknown("answer", value, CHOICES[name], name)
    if name == "lang":
        language_code(value)
    if name == "since":
        return value.lstrip("UD v")
    if name == "genre":
        genres = dict.fromkeys(value.lower().replace(",", " ").split())
        for genre in (genre for genre in genres if genre not in GENRES):
            raise unknown("genre", genre, GENRES)
        return " ".join(genres)
    return value
