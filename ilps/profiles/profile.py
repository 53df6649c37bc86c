"""A profile, and the one ZIP file that holds it."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, fields
from typing import Any, Self

from ilps.errors import StorageError

FORMAT = 1
_PARTS = {"sentences": "sentences.conllu", "parser": "parser.onnx", "tagger": "tagger.safetensors"}


@dataclass(frozen=True)
class Profile:
    """Keeps the user's sentences, from which everything that depends on a bundle is made again.

    The tuned parser is a whole network, and needs no bundle.
    """

    name: str
    created: str
    report: dict[str, Any]
    lang: str | None = None
    tag_map: dict[str, str] = field(default_factory=dict)
    word_list: dict[str, list[str]] = field(default_factory=dict)
    bundle: str = ""  # the digest of the bundle whose parsers `measured` lists
    measured: list[float] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    lexicon: list[str] = field(default_factory=list)
    confidence_shift: float = 0.0
    sentences: bytes = b""
    parser: bytes = b""
    tagger: bytes = b""

    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "format": FORMAT,
            "created": self.created,
            "lang": self.lang,
            "tuned": bool(self.parser),
            "tags": bool(self.tagger),
            **self.report,
        }

    def pack(self) -> bytes:
        """The name is the file's, so that a copy can take another."""
        names = [f.name for f in fields(self) if f.name not in (*_PARTS, "name")]
        described = {"format": FORMAT} | {name: getattr(self, name) for name in names}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("profile.json", json.dumps(described))
            for part, file in _PARTS.items():
                archive.writestr(file, getattr(self, part))
        return buffer.getvalue()

    @classmethod
    def unpack(cls, name: str, content: bytes) -> Self:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                described = json.loads(archive.read("profile.json"))
                if (version := described.pop("format")) != FORMAT:
                    raise StorageError(
                        f'The profile "{name}" has format {version}, and this ilps reads '
                        f"{FORMAT}. Upgrade ilps to use it."
                    )
                described |= {part: archive.read(file) for part, file in _PARTS.items()}
            return cls(name=name, **described)
        except (
            zipfile.BadZipFile, zlib.error, AttributeError, EOFError, KeyError, RuntimeError,
            TypeError, ValueError,
        ) as error:  # fmt: skip
            raise StorageError(
                f'The profile "{name}" is damaged, or is no profile ({error}). '
                "Copy it again, or make it anew with `ilps adapt`."
            ) from None
