"""Printing figures."""

import numpy as np


def print_table(header: list[str], rows: list[list]) -> None:
    """As Markdown, for the docs."""
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()


def gain(after, before) -> str:
    """The mean over languages, and its standard error."""
    gains = np.subtract(after, before)
    return f"{gains.mean():+.1f} ± {gains.std(ddof=1) / len(gains) ** 0.5:.1f}".replace("-", "−")
