"""Progress on standard error: bars on a terminal, plain lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes a task's name and the share of it that is done."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    shares: dict[str, float] = {}

    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:

        def report(name: str, share: float) -> None:
            before, shares[name] = shares.get(name, 0), share
            if name not in bars:
                bars[name] = progress.add_task(name, total=1)
            progress.update(bars[name], completed=share, visible=0 < share < 1)
            if share == 1 > before:
                done = sum(share == 1 for share in shares.values())
                print(f"{name}: done ({done} of {len(shares)})", file=sys.stderr)
            elif not console.is_terminal and int(4 * share) > int(4 * before):
                print(f"{name}: {share:.0%}", file=sys.stderr)

        yield report
