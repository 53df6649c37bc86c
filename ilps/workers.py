"""Sharing an input's batches among threads. Networks and decoders run without the GIL."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from ilps.parsers.compiled import always_compile
from ilps.parsers.words import BATCH_WORDS, Batch, Words

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Wait = Callable[[], None]


class Workers:
    """The batches are the same for any number of threads, and so are the results."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def start(self, work: Callable[[Batch], None], words: Words) -> Wait:
        """The function that comes back waits until `work` is done with every batch."""
        batches, is_long = words.batches(), len(words) > BATCH_WORDS
        if is_long:
            always_compile()
        if not is_long or self._count == 1:
            for batch in batches:
                work(batch)
            return lambda: None

        from concurrent.futures import ThreadPoolExecutor

        # The first batch prepares what all of them share, which threads would each prepare.
        work(next(batches))
        self._executor = self._executor or ThreadPoolExecutor(self._count)
        futures = [self._executor.submit(work, batch) for batch in batches]

        def wait() -> None:
            for future in futures:
                future.result()

        return wait
