"""A profile's content, and the file that holds it."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, fields
from typing import Any, Self

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.errors import StorageError
from ilps.features import Words
from ilps.reading import ReadOptions, read
from ilps.tagging.local import LocalTagger

FORMAT = 3
_FIRST_PARTS = {
    "sentences": "sentences.conllu",
    "parser": "parser.onnx",
    "tagger": "tagger.safetensors",
}
_PARTS = _FIRST_PARTS | {"text": "text.conllu", "correction": "correction.safetensors"}
_GLOSS_MAP = "gloss_map.json"  # apart, so that releases without gloss maps still open the profile


@dataclass(frozen=True)
class Profile:
    """What was learnt of a user's language, as one ZIP file holds it.

    What depends on a bundle is made again from its sentences. Its tuned parser needs no bundle.
    """

    name: str
    created: str
    report: dict[str, Any]
    lang: str | None = None
    tag_map: dict[str, str] = field(default_factory=dict)
    gloss_map: dict[str, str] = field(default_factory=dict)
    word_list: dict[str, list[str]] = field(default_factory=dict)
    bundle: str = ""  # the digest of the bundle that it was fitted to
    measured: list[float] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # the tuned parser's
    lexicon: list[str] = field(default_factory=list)
    confidence_shift: float = 0.0
    sentences: bytes = b""
    parser: bytes = b""
    tagger: bytes = b""
    text: bytes = b""  # a sample of the sentences that have no annotation, with guessed tags
    correction: bytes = b""
    format: int = FORMAT

    def local_tagger(self) -> LocalTagger | None:
        return LocalTagger(self.tagger, self.word_list) if self.tagger else None

    def tagged_words(self) -> Words:
        """The sample used for ranking, and for the language's statistics."""
        sentences = read_stored(self.sentences + self.text)
        return Words.encode([sentence for sentence in sentences if set(sentence.tags) != {BLANK}])

    def summary(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "format": self.format,
            "created": self.created,
            "lang": self.lang,
            "tuned": bool(self.parser),
            "tags": bool(self.tagger),
            **self.report,
        }

    def pack(self) -> bytes:
        """The name is the file's, so that a copy can take another."""
        names = [f.name for f in fields(self) if f.name not in (*_PARTS, "name", "gloss_map")]
        described = {name: getattr(self, name) for name in names}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("profile.json", json.dumps(described))
            if self.gloss_map:
                archive.writestr(_GLOSS_MAP, json.dumps(self.gloss_map))
            for part, file in _PARTS.items():
                archive.writestr(file, getattr(self, part))
        return buffer.getvalue()

    @classmethod
    def unpack(cls, name: str, content: bytes) -> Self:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                described = json.loads(archive.read("profile.json"))
                if (version := described["format"]) not in range(1, FORMAT + 1):
                    raise StorageError(
                        f'The profile "{name}" has format {version}, which is too new.',
                        "Upgrade ilps to use it.",
                    )
                parts = _FIRST_PARTS if version == 1 else _PARTS
                described |= {part: archive.read(file) for part, file in parts.items()}
                if _GLOSS_MAP in archive.namelist():
                    described["gloss_map"] = json.loads(archive.read(_GLOSS_MAP))
            return cls(name=name, **described)
        except (
            zipfile.BadZipFile, zlib.error, AttributeError, EOFError, KeyError, RuntimeError,
            TypeError, ValueError,
        ) as error:  # fmt: skip
            cause = f'The profile "{name}" is damaged, or is no profile ({error}).'
            remedy = "Copy it again, or make it anew with $adapt."
            raise StorageError(cause, remedy) from None


def read_stored(content: bytes) -> list[Sentence]:
    """A profile's sentences, or its sample of the text."""
    return list(read(content, ReadOptions(format="conllu", max_words=10**9))) if content else []
