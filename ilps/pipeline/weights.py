"""Weights of votes, as users write them."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ilps.errors import OptionError


def parser_weights(parsers: str | Iterable[str] | Mapping[str, float]) -> dict[str, float]:
    """From a mapping, or from items such as `en_ewt` and `de_gsd=2`. They sum to 1."""
    if isinstance(parsers, Mapping):
        pairs: list[tuple[str, Any]] = list(parsers.items())
    else:
        listed = parsers if isinstance(parsers, str) else ",".join(parsers)
        text = "=".join(map(str.strip, listed.split("=")))
        items = (item.partition("=") for item in text.replace(",", " ").split())
        pairs = [(name, value if equals else 1) for name, equals, value in items]
    weights: dict[str, Any] = {}
    for name, value in pairs:
        if weights.setdefault(name.strip().lower(), value) != value:
            cause = f'The parser "{name[:100]}" has two weights.'
            raise OptionError(cause, "Name it once.", field="parsers")
    return dict(zip(weights, shares(weights.values(), "parsers"), strict=True))


def shares(weights: Iterable[Any], field: str) -> list[float]:
    """Numbers, or their text, scaled to sum to 1."""
    numbers = [_weight(value, field) for value in weights]
    if not any(numbers):
        remedy = "Give one or more a weight above 0."
        raise OptionError(f"Nothing in {field} has a vote.", remedy, field=field)
    largest = max(numbers)
    total = sum(number / largest for number in numbers)
    return [number / largest / total for number in numbers]


def _weight(value: Any, field: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) < math.inf:
            return float(value)
    remedy = "Give a number from 0 up, such as 2 or 0.5."
    raise OptionError(f"{value!r:.60} in {field} is no weight.", remedy, field=field)
