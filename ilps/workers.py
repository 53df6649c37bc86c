"""Sharing an input's batches among cores."""

import math
import mmap
import os
import signal
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ilps.parsers.compiled import always_compile
from ilps.parsers.words import BATCH_WORDS, Batch, Words

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Work = Callable[[Batch], None]
Wait = Callable[[], None]


class Workers:
    """Threads. The batches are the same for any number of them, and so are the results."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def zeros(self, shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
        """An array for `work` to fill."""
        return np.zeros(shape, kind)

    def start(self, work: Work, words: Words) -> Wait:
        """The function that comes back waits until `work` is done with every batch."""
        if len(words) > BATCH_WORDS:
            always_compile()
            if self._count > 1:
                return self._share(work, list(words.batches()))
        for batch in words.batches():
            work(batch)
        return lambda: None

    def _share(self, work: Work, batches: Sequence[Batch]) -> Wait:
        from concurrent.futures import ThreadPoolExecutor

        self._executor = self._executor or ThreadPoolExecutor(self._count)
        futures = [self._executor.submit(work, batch) for batch in batches]

        def wait() -> None:
            for future in futures:
                future.result()

        return wait


class ForkedWorkers(Workers):
    """Processes, which do not queue for the GIL. Only a process without threads may fork."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._running: set[int] = set()

    def __exit__(self, *failure: object) -> None:
        for child in self._running:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)

    def zeros(self, shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
        return np.ndarray(shape, kind, mmap.mmap(-1, 8 * math.prod(shape) + 1))

    def _share(self, work: Work, batches: Sequence[Batch]) -> Wait:
        first, *rest = batches
        work(first)  # loads the networks and decoders here, so that no child has to
        shares = [rest[start :: self._count] for start in range(min(self._count, len(rest)))]
        children = [self._fork(work, share) for share in shares]

        def wait() -> None:
            for child, share in zip(children, shares, strict=True):
                failed = child is None or os.waitpid(child, 0)[1]
                self._running.discard(child or 0)
                # What a child failed at is done again here, where its error can be reported.
                for batch in share if failed else ():
                    work(batch)

        return wait

    def _fork(self, work: Work, batches: Sequence[Batch]) -> int | None:
        try:
            child = os.fork()
        except OSError:
            return None
        if child:
            self._running.add(child)
            return child
        status = 1
        try:
            for batch in batches:
                work(batch)
            status = 0
        finally:
            os._exit(status)
