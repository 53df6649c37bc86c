"""Runs a build's steps on every core, and keeps each result under a hash of what made it."""

import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self

import torch

from ilps.bundle import Bundle
from ilps.errors import IlpsError
from ilps.training.build.fingerprint import fingerprint
from ilps.training.export import Files
from ilps.training.loop import Run

_KEY_FORMAT, _INPUT_DIGITS = 1, 24
_MOST_STEPS = 4096

Trainer = Callable[..., Files]  # takes a `Run`, then the step's arguments
Progress = Callable[[str, float], None]
Planned = list[tuple[str, Sequence[object]]]

_shares: Any = None  # in a worker: the shared array of each step's progress


@dataclass
class Step:
    """A part of a build. Its `key` is a hash of its inputs, and then one of its code."""

    name: str
    key: str
    folder: Path
    future: Future[None] | None = None
    share: float = 0.0

    def files(self) -> Files:
        paths = sorted(path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def content(self) -> bytes:
        """All its files, joined. A step that is only planned has none."""
        return b"".join(self.files().values())

    def digest(self) -> str:
        """The hash of its files, for the keys of later steps."""
        return hashlib.sha256(self.content()).hexdigest()


class StepRunner:
    """Worker processes, and the cache of what they have made."""

    def __init__(
        self, cache: Path, seed: int, workers: int, progress: Progress, any_code: bool
    ) -> None:
        # While planning, no step runs. Those that the cache lacks are listed with their arguments.
        self.is_planning, self.planned = False, Planned()
        self._any_code = any_code
        self._cache, self._seed, self._progress = cache, seed, progress
        self._steps: list[Step] = []
        context = multiprocessing.get_context("spawn")
        self._shares = context.RawArray("d", _MOST_STEPS)
        # Workers exit when this pipe closes: after a failure, or when this process is killed.
        self._workers_end, self._pipe = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            workers, context, _start_worker, (self._shares, self._workers_end)
        )
        cache.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        if failure:
            self._pipe.close()
        self._executor.shutdown(cancel_futures=True)

    def adopt(self, bundle: Bundle) -> None:
        """A finished bundle's networks need no training where their inputs are the same."""
        for key in {entry["step"] for entry in bundle.files.values() if "step" in entry}:
            if key.isalnum() and not (self._cache / key).exists():
                names = [name for name, entry in bundle.files.items() if entry.get("step") == key]
                _store(self._cache / key, {name: bundle.read(name) for name in names})

    def start(self, name: str, inputs: object, function: Trainer, *arguments: object) -> Step:
        """`inputs` is JSON that describes the arguments, from which the step's key is made."""
        step = self._step(name, inputs, function)
        if not step.folder.exists() and self.is_planning:
            self.planned.append((name, arguments))
        elif not step.folder.exists():
            seed = zlib.crc32(f"{self._seed} {name}".encode())
            job = (len(self._steps), name, seed, step.folder, function, arguments)
            step.future = self._executor.submit(_run_step, *job)
            self._steps.append(step)
            self._progress(name, 0.0)
        return step

    def find(self, name: str, inputs: object, function: Trainer) -> Step | None:
        step = self._step(name, inputs, function)
        return step if step.folder.exists() else None

    def _step(self, name: str, inputs: object, function: Trainer) -> Step:
        described = json.dumps([_KEY_FORMAT, name, self._seed, inputs], sort_keys=True)
        inputs_hash = hashlib.sha256(described.encode()).hexdigest()[:_INPUT_DIGITS]
        folder = self._cache / (key := inputs_hash + fingerprint(function))
        if self._any_code and not folder.exists():
            folder = max(
                filter(Path.is_dir, self._cache.glob(f"{inputs_hash}*")),
                key=os.path.getmtime,
                default=folder,
            )
        return Step(name, key, folder)

    def finish(self, steps: Sequence[Step]) -> None:
        waiting = True
        while waiting:
            waiting = bool(wait([step.future for step in steps if step.future], 0.5).not_done)
            for step, share in zip(self._steps, self._shares, strict=False):
                if step.future and step.future.done():
                    _raise_failure(step.future)
                    share = 1.0
                if share != step.share:
                    step.share = share
                    self._progress(step.name, share)


def _raise_failure(future: Future[None]) -> None:
    try:
        future.result()
    except BrokenProcessPool:
        cause = "A training process was killed, perhaps for lack of memory."
        remedy = "Run the command again to resume, with fewer --workers."
        raise IlpsError(cause, remedy) from None


def _start_worker(shares: Any, pipe: Connection) -> None:
    global _shares
    _shares = shares
    # These networks are too small to share out: one thread a process is quicker.
    torch.set_num_threads(1)
    # Denormal numbers in saturated gates slow a processor several times over.
    torch.set_flush_denormal(True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        pipe.poll(None)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _run_step(
    slot: int,
    name: str,
    seed: int,
    folder: Path,
    function: Trainer,
    arguments: Sequence[object],
) -> None:
    def report(share: float) -> None:
        _shares[slot] = min(share, 0.999)

    torch.manual_seed(seed)
    scratch = folder.parent / "unfinished" / folder.name
    _store(folder, function(Run(name, seed, scratch, report), *arguments))
    shutil.rmtree(scratch, ignore_errors=True)


def _store(folder: Path, files: Files) -> None:
    """The folder appears whole or not at all."""
    draft = Path(tempfile.mkdtemp(".draft", dir=folder.parent))
    try:
        for name, content in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(content)
        if not folder.exists():  # another build may share the cache
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
