"""The options of reading."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, cast

from ilps.corpus.inventory import TAGS
from ilps.errors import OptionError, unknown
from ilps.options import declared, option
from ilps.reading.tiers import ROLES, named_roles


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read input."""

    format: str | None = option(None, "The input's format. Default: detected from its content.")
    encoding: str | None = option(None, "A file's encoding. Default: UTF-8, UTF-16 or UTF-32.")
    tag_map: Mapping[str, str] | None = option(
        None, 'Your own tags and their UPOS, a pair a line, such as "n NOUN".'
    )
    tiers: str | None = option(
        None,
        'Name the tiers, markers or columns of interlinear text, as in "word=tx,gloss=ge". '
        f"The roles are {', '.join(ROLES)}.",
    )
    gloss_lang: str | None = option(
        None,
        "The language of the glosses to use, where a file has several. Default: the one with the "
        "most glosses, or English if it has nearly as many.",
    )
    translation_file: Path | bytes | str | Sequence[str] | None = option(  # noqa: RUF009
        None, "Translations, line for line with plain text, or a line for each sentence."
    )
    split_clitics: bool | None = option(
        None,
        "Make a word of each clitic that = marks. Default: only for a project's interlinear text.",
    )
    skip_bad: bool = option(False, "Pass bad sentences through, and list them.")
    max_words: int = option(
        2000, "The longest sentence to accept.", least=1, only=("library", "command")
    )
    max_bytes: int | None = option(None, "The longest input, decompressed.", least=1, only=())
    any_tags: bool = option(False, "Accept tags that are not UPOS, and leave them.", only=())

    # Whether the clitics of interlinear text are split where `split_clitics` leaves it open.
    SPLITS_INTERLINEAR: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for each in declared(cast(type, type(self))):
            if (value := getattr(self, each.name)) is not each.default:
                each.check(value)
        if self.encoding is not None:
            check_encoding(self.encoding)
        named_roles(self.tiers)
        for tag in (self.tag_map or {}).values():
            if tag.strip().upper() not in TAGS:
                raise unknown("UPOS tag in the tag map", tag, TAGS, "tag_map")


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
        # Python registers these as text encodings, but no editor saves files in them.
        usable = not codecs.lookup(name).name.endswith(("escape", "idna", "punycode"))
    except (LookupError, ValueError):
        usable = False
    if not usable:
        remedy = "Use a name such as utf-8, utf-16, windows-1252, windows-1251 or mac-roman."
        raise OptionError(f'Unknown encoding "{name[:100]}".', remedy, field="encoding")


DEFAULTS = ReadOptions()
