"""Sharing an input's batches among threads. Networks and decoders run without the GIL."""

import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Self

from ilps.parsers.compiled import always_compile
from ilps.parsers.words import BATCH_WORDS, Batch, Words

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Rest = Callable[[], None]
# Does a batch, or else runs its networks and gives back the rest: the decoding.
Work = Callable[[Batch], Rest | None]


class Workers:
    """The batches are the same for any number of threads, and so are the results."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: ThreadPoolExecutor | None = None
        self._first = threading.Lock()
        self._has_decoded = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def start(self, work: Work, words: Words, ahead: int = 0) -> Rest:
        """The function that comes back waits until `work` is done with every batch.

        The first decoding loads numba. Meanwhile, other threads may begin `ahead` more batches.
        """
        if len(words) > BATCH_WORDS:
            always_compile()
            if self._count > 1:
                return self._share(work, words.batches(), ahead)
        for batch in words.batches():
            if rest := work(batch):
                rest()
        return lambda: None

    def _share(self, work: Work, batches: Iterator[Batch], ahead: int) -> Rest:
        from concurrent.futures import ThreadPoolExecutor

        put_off: list[Rest] = []

        def finish(rest: Rest | None) -> None:
            if rest is None:
                return
            if self._has_decoded or self._first.acquire(blocking=False) or len(put_off) >= ahead:
                rest()
                self._has_decoded = True
            else:
                put_off.append(rest)

        # The first batch prepares what all of them share, which threads would each prepare.
        begun = work(next(batches))
        self._executor = self._executor or ThreadPoolExecutor(self._count)
        futures = [self._executor.submit(finish, begun)]
        futures += (self._executor.submit(lambda b: finish(work(b)), batch) for batch in batches)

        def wait() -> None:
            for future in futures:
                future.result()
            while put_off:
                put_off.pop()()

        return wait
