"""A profile's content, and the file that holds it."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import safetensors.numpy

from ilps.corpus import Sentence
from ilps.corpus.cells import ACCEPTED
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.drafts import blanked, spans
from ilps.corpus.inventory import BLANK
from ilps.errors import StorageError
from ilps.features import Words
from ilps.morphology.annotated import known_cells
from ilps.pipeline.samples import bare
from ilps.reading import ReadOptions, read
from ilps.tagging.local import LocalTagger
from ilps.translations.counts import Tables

FORMAT = 3
_FIRST_PARTS = {
    "sentences": "sentences.conllu",
    "parser": "parser.onnx",
    "tagger": "tagger.safetensors",
}
_SECOND_PARTS = _FIRST_PARTS | {"text": "text.conllu", "correction": "correction.safetensors"}
_PARTS = _SECOND_PARTS | {
    "morphology": "morphology.safetensors",
    "alignment": "alignment.safetensors",
}
_NO_FEATS = "no_feats"  # a comment that lists the words which are known to have no features
_GLOSS_MAP = "gloss_map.json"  # only in a profile that has one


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
    morphology: bytes = b""
    alignment: bytes = b""  # the counts of its whole text's words with those of the translations
    format: int = FORMAT

    def alignment_counts(self) -> Tables:
        return safetensors.numpy.load(self.alignment) if self.alignment else {}

    def local_tagger(self) -> LocalTagger | None:
        return LocalTagger.unpack(self.tagger, self.word_list) if self.tagger else None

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
                parts = (_FIRST_PARTS, _SECOND_PARTS, _PARTS)[version - 1]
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
    options = ReadOptions(format="conllu", max_words=10**9)
    return list(map(_with_origins, read(content, options))) if content else []


def stored(sentences: Sequence[Sentence], *blank: str) -> bytes:
    """As a profile holds them: with no guessed lemma or FEATS, and less the columns named."""
    return "".join(to_conllu(_storable(sentence, blank)) for sentence in sentences).encode()


def _storable(sentence: Sentence, blank: Sequence[str]) -> Sentence:
    true = {name: known_cells(sentence, name) for name in ("LEMMA", "FEATS") if name not in blank}
    cells = {name: [cell or BLANK for cell in column] for name, column in true.items()}
    sentence = bare(sentence, *blank).with_columns(cells)
    if words := spans([cell == BLANK for cell in true.get("FEATS", ())]):
        sentence.set_comment(_NO_FEATS, words)
    return sentence


def _with_origins(sentence: Sentence) -> Sentence:
    listed = blanked(sentence.column("ID"), sentence.comment(_NO_FEATS) or "")
    origins = zip(listed, sentence.origins("FEATS"), strict=True)
    return sentence.with_columns({}, {"FEATS": [ACCEPTED if n == BLANK else o for n, o in origins]})
