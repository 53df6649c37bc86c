"""A bundle is a folder of trained networks with a manifest. `default/` is the shipped one."""

import hashlib
import json
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ilps.corpus.inventory import RELATIONS
from ilps.errors import StorageError
from ilps.features.columns import FEATURES

FORMAT = 2
MANIFEST = "manifest.json"
GENERALIST_WEIGHTS = "generalist.safetensors"
LEXICAL_ARRAYS = "lexical.safetensors"
_NO_PARSERS = (GENERALIST_WEIGHTS, LEXICAL_ARRAYS)
SHIPPED = Path(__file__).parent / "default"
VOCABULARIES = {"features": list(FEATURES), "relations": list(RELATIONS)}

Model = TypeVar("Model")

_REMEDY = (
    "Choose from: a fresh copy of this bundle, one made by `ilps train`, or the shipped one "
    "(leave out --bundle and ILPS_BUNDLE; reinstalling ilps restores it)."
)


@dataclass(frozen=True)
class ParserInfo:
    """A parser of the pool, and the treebank that it learnt from."""

    id: str
    language: str
    language_name: str
    treebank: str
    release: str | None
    licence: str
    sentences: int
    words: int


class Bundle:
    """An open bundle. Each file is checked against its hash now, and whenever it is read.

    `models` finds a file by its name without the suffix.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or os.environ.get("ILPS_BUNDLE") or SHIPPED).expanduser()
        text = self._bytes(MANIFEST)
        self.digest = hashlib.sha256(text).hexdigest()[:12]
        self._loaded: dict[object, Any] = {}
        self._lock = threading.RLock()
        try:
            self._accept(json.loads(text))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self.damaged(f"{MANIFEST} is not a bundle's manifest ({error!r})") from None

    def _accept(self, manifest: dict[str, Any]) -> None:
        if manifest["format"] not in range(1, FORMAT + 1):
            raise self.damaged(
                f"it has format {manifest['format']}, and this ilps reads up to {FORMAT}; "
                "a newer bundle needs a newer ilps"
            )
        if manifest["vocabularies"] != VOCABULARIES:
            raise self.damaged("its vocabularies are not those of its format")
        self.name = str(manifest["name"])
        # Format 1 had one family.
        self.families = {p["id"]: p.pop("family", "biaffine") for p in manifest["parsers"]}
        self.parsers = [ParserInfo(**parser) for parser in manifest["parsers"]]
        # The ids of all the treebanks that some network learnt from.
        recipe = manifest.get("recipe", {})
        self.sources = {*self.families, *recipe.get("more_sources", ())}
        self.selection = {name: dict(rule) for name, rule in manifest["selection"].items()}
        self.calibration = _weights(manifest.get("calibration", {}))
        self.tag_calibration = _weights(manifest.get("tag_calibration", {}))
        # The regressions of the ranker `agreement`, and the fewest words for which `auto` ranks.
        self.agreement = _weights(manifest.get("agreement", {}))
        # The regressions of how far to trust a projected arc, and of confidence beside one.
        self.translation = _weights(manifest.get("translation", {}))
        self.least_ranked_words = int(recipe.get("ranking", {}).get("least_words", 0))
        # The words that the taggers learnt of each language. In format 1, they are the pool's.
        learnt = manifest.get("tagger_languages", {p.language: p.words for p in self.parsers})
        self.tagger_languages = {language: int(words) for language, words in learnt.items()}
        # The hashes of the files of the encoder that `lexical` was trained on.
        self.encoder: dict[str, str] = dict(manifest.get("encoder", {}))
        self.files = {name: dict(entry) for name, entry in manifest["files"].items()}
        self.models = {n.partition(".")[0]: n for n in self.files if n not in _NO_PARSERS}
        pool = [self.models[f"parsers/{parser.id}"] for parser in self.parsers]
        specialists = [
            "trunk.onnx",
            "scorer.onnx",
            "specialist_regressor.onnx",
        ] * self.has_specialists
        lexical = [LEXICAL_ARRAYS, "lexical_parser.onnx", "lexical_tagger.onnx"] * bool(
            self.encoder
        )
        for name in [*specialists, *lexical, "msp.onnx", "regressor.onnx", "trigrams.safetensors"]:
            if name not in self.files:
                raise self.damaged(f"{MANIFEST} does not list {name}")
        for name in self.files:
            self.read(name)
        # The regressor's metadata holds the digest of the parsers whose accuracy it predicts.
        digest = pool_digest([self.files[name]["sha256"] for name in pool])
        if digest.encode() not in self.read("regressor.onnx"):
            raise self.damaged("its regressor was trained for another pool of parsers")

    @property
    def has_specialists(self) -> bool:
        return "specialists.safetensors" in self

    @property
    def has_generalist(self) -> bool:
        return self.has_specialists or "generalist" in self.models

    def __contains__(self, name: str) -> bool:
        return name in self.files

    def read(self, name: str) -> bytes:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise self.damaged(f"{MANIFEST} names {name}, which lies outside it")
        content = self._bytes(name)
        if hashlib.sha256(content).hexdigest() != self.files[name]["sha256"]:
            raise self.damaged(f"{name} is damaged: its SHA-256 hash is not the manifest's")
        return content

    def load(self, loader: Callable[..., Model], *arguments: object) -> Model:
        """`loader(bundle, *arguments)`, which runs only when its model is first needed."""
        with self._lock:
            if (loader, arguments) not in self._loaded:
                self._loaded[loader, arguments] = loader(self, *arguments)
        model: Model = self._loaded[loader, arguments]
        return model

    def damaged(self, cause: str) -> StorageError:
        return StorageError(f"Cannot use the bundle {self.folder}: {cause}.", _REMEDY)

    def _bytes(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise self.damaged(f"{name} cannot be read ({error.strerror})") from None


def _weights(regressions: dict[str, Any]) -> dict[str, list[float]]:
    return {name: [float(weight) for weight in weights] for name, weights in regressions.items()}


def pool_digest(hashes: list[str]) -> str:
    return hashlib.sha256(" ".join(hashes).encode()).hexdigest()
