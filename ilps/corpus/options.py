"""How to read input, and how messages name each option."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field

from ilps.corpus.inventory import TAGS
from ilps.errors import OptionError, unknown

FORMATS = ("conllu", "slash", "vertical", "table", "text", "horizontal", "lines")

TAG_MAP_OPTION = "--tag-map FILE (tag_map in a request)"
ENCODING_OPTION = "--encoding NAME (encoding in a request)"
FORMAT_OPTION = "--format NAME (format in a request)"


@dataclass(frozen=True)
class ReadOptions:
    """`max_words` limits a sentence, and `max_bytes` the whole input after decompression."""

    format: str | None = None
    encoding: str | None = None
    tag_map: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False
    max_words: int = 2000
    max_bytes: int | None = None

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in FORMATS:
            raise unknown("format", self.format, FORMATS)
        if self.encoding is not None:
            _check_encoding(self.encoding)
        for tag in self.tag_map.values():
            if tag.strip().upper() not in TAGS:
                raise unknown("UPOS tag in the tag map", tag, TAGS)
        if self.max_words < 1:
            raise OptionError("--max-words must be at least 1.")


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
        # Python registers these as text encodings, but no editor saves files in them.
        usable = not codecs.lookup(name).name.endswith(("escape", "idna", "punycode"))
    except (LookupError, ValueError):
        usable = False
    if not usable:
        raise OptionError(
            f'Unknown encoding "{name[:100]}". Use a name such as utf-8, utf-16, windows-1252, '
            "windows-1251 or mac-roman."
        )


DEFAULTS = ReadOptions()
