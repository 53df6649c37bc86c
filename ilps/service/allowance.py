"""How many bytes one request may bring, and how many a worker holds for all of them."""

import threading

from ilps.service.problems import Problem, busy
from ilps.service.settings import Settings

# Bodies up to this size are not counted, so that large ones cannot shut them out.
SMALL_BYTES = 1 << 16


class Budget:
    def __init__(self, settings: Settings) -> None:
        self.each = settings.max_request_bytes
        self._free = max(settings.max_held_bytes, self.each)
        self._lock = threading.Lock()

    def take(self, size: int) -> None:
        """A negative size gives bytes back."""
        with self._lock:
            if size > self._free:
                raise busy("The service holds as many large requests as it may.")
            self._free -= size


class Allowance:
    """One request's share of the budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._held = budget, 0

    def grow_to(self, size: int) -> None:
        if size > self._budget.each:
            raise Problem(
                413,
                f"The request holds more than the limit of {self._budget.each:,} bytes, counted "
                "after decompression. Split it into smaller parts, or use `ilps parse`.",
            )
        if size > max(self._held, SMALL_BYTES):
            self._budget.take(size - self._held)
            self._held = size

    def release(self) -> None:
        self._budget.take(-self._held)
        self._held = 0
