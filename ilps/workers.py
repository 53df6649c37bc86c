"""Sharing an input's batches among threads."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from ilps.parsers.compiled import always_compile
from ilps.parsers.words import BATCH_WORDS, Batch, Words

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor


class Workers:
    """The batches are the same for any number of threads, and so are the results."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._executor: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def start(self, work: Callable[[Batch], None], words: Words) -> Callable[[], None]:
        """The function that comes back waits until `work` is done with every batch."""
        small = len(words) <= BATCH_WORDS
        if not small:
            always_compile()
        if small or self._threads == 1:
            for batch in words.batches():
                work(batch)
            return lambda: None

        from concurrent.futures import ThreadPoolExecutor

        self._executor = self._executor or ThreadPoolExecutor(self._threads)
        futures = [self._executor.submit(work, batch) for batch in words.batches()]

        def wait() -> None:
            for future in futures:
                future.result()

        return wait
