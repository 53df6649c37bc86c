"""The limits of a search, and regular expressions that keep to them."""

import math
import re
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ilps.corpus.warnings import quoted
from ilps.errors import OptionError

# A step is one test of one word. A search has so many to begin with, and more for each word read.
FREE_STEPS, STEPS_PER_WORD = 5_000_000, 200
STEPS_PER_MATCH = 10
REGEX_SECONDS = 1.0
_STEPS_PER_SECOND = 2_000_000
_STEPS_BETWEEN_CHECKS = 20_000
_MAX_REPEATS = 10_000
_REMEMBERED_VALUES = 1 << 16


class CostError(OptionError):
    """A search that has reached its limit."""


class Budget:
    """The steps that one search has left. `check` runs now and then, and may raise to stop it."""

    def __init__(self, check: Callable[[], None] = lambda: None) -> None:
        self._check, self._allowed, self._spent, self._next_check = check, FREE_STEPS, 0, 0

    def allow_for(self, words: int) -> None:
        self._allowed += STEPS_PER_WORD * words

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent < self._next_check:
            return
        self._next_check = self._spent + _STEPS_BETWEEN_CHECKS
        self._check()
        if self._spent > self._allowed:
            cause = (
                f"This pattern is too costly: a search may take {FREE_STEPS:,} steps, and "
                f"{STEPS_PER_WORD} more for each word."
            )
            remedy = "Join its nodes by edges, give them features, or simplify its expressions."
            raise CostError(cause, remedy, field="pattern")

    def timed(self, expression: Any) -> Callable[[str], bool]:
        """A test of whether a whole value matches. Its time is spent as steps."""

        @lru_cache(_REMEMBERED_VALUES)
        def matches(value: str) -> bool:
            started = time.thread_time()
            try:
                found = expression.fullmatch(value, timeout=REGEX_SECONDS)
            except (TimeoutError, MemoryError):
                cause = (
                    f"The regular expression {quoted(expression.pattern)} is too costly: it may "
                    f"take {REGEX_SECONDS:g} s for one value, and took longer for {quoted(value)}."
                )
                remedy = "Avoid a repetition within a repetition, as in (a+)+."
                raise CostError(cause, remedy, field="pattern") from None
            self.spend(int((time.thread_time() - started) * _STEPS_PER_SECOND))
            return found is not None

        return matches


def compile_regex(text: str, *, ignore_case: bool = False) -> Any:
    """A compiled regular expression. Raises ValueError with the reason if it cannot be used."""
    import regex

    # Compiling has no time limit. It writes out the repetitions that must occur, and one more.
    counts = re.findall(r"\{(\d+)", text) + ["1"] * text.count(")+")
    if math.prod(1 + int(count[:20]) for count in counts) > _MAX_REPEATS:
        raise ValueError(f"its repetitions multiply to more than {_MAX_REPEATS:,}")
    # Comments could hide such counts.
    if re.search(r"\(\?(R|[+-]?\d|&|P[>&]|#|\w*x)", text):
        raise ValueError("it is recursive, or allows comments")
    try:
        return regex.compile(text, regex.IGNORECASE if ignore_case else 0, cache_pattern=False)
    except RecursionError:
        raise ValueError("its groups are nested too deeply") from None
    except (regex.error, OverflowError, KeyError) as error:
        raise ValueError(getattr(error, "msg", "it has a bad flag or count")) from None
