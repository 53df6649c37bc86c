"""Whether a pipeline may load the encoder, and download it first."""

import threading
from pathlib import Path

from ilps.bundle import Bundle
from ilps.encoder.files import NoEncoderError, find_encoder
from ilps.layers.encoder import LexicalModels


class EncoderAccess:
    """A service clears `downloads`, and sets a `refusal` unless it is to load the encoder."""

    def __init__(self, bundle: Bundle, threads: int) -> None:
        self.downloads = True
        self.folder: Path | None = None  # a build's, in place of the user's
        self.refusal: tuple[str, str] | None = None
        if not bundle.encoder:
            cause = 'This bundle has no networks for the method "lexical".'
            self.refusal = cause, "Use the shipped bundle, or train one with [lexical]."
        self._bundle, self._threads = bundle, threads
        self._lock = threading.Lock()
        self._models: LexicalModels | None = None

    def require(self) -> None:
        if self.refusal:
            raise NoEncoderError(*self.refusal)

    def models(self, *, download: bool = True) -> LexicalModels:
        """Loaded on first use."""
        self.require()
        with self._lock:
            if self._models is None:
                download &= self.downloads
                folder = self.folder or find_encoder(self._bundle.encoder, download=download)
                self._models = LexicalModels(self._bundle, folder, self._threads)
        return self._models
