"""Sending the projects that have something to learn to processes of their own.

So a save never waits for learning, and a worker never holds its memory, or torch's.
"""

import json
import subprocess
import time
from contextlib import suppress

from ilps.errors import IlpsError
from ilps.projects.learning import retraining
from ilps.projects.storage.database import Project
from ilps.projects.store import ProjectStore
from ilps.service.workers.supervisor import POLL_SECONDS, Supervisor, log

_RETRY_SECONDS = 10
# How long a process waits for more work, since starting one takes seconds.
_LINGER_SECONDS = {"quick": 600, "tuning": 120}


class Learning(Supervisor):
    """One stage of it: "quick" or "tuning"."""

    def __init__(self, store: ProjectStore, stage: str, bundle: str) -> None:
        name = "Learning" if stage == "quick" else "Tuning"
        super().__init__(name, store.folder / f".{stage}.lock")
        self._store, self._stage, self._bundle = store, stage, bundle
        self._retry_times: dict[str, float] = {}

    def pending(self) -> list[str]:
        due = []
        for name in self._store.names():
            # A project that cannot be read says so when it is asked for.
            with suppress(IlpsError), self._store.open(name) as project:
                if self._is_due(project) and time.monotonic() > self._retry_times.get(name, 0):
                    due.append(name)
        return due

    def _is_due(self, project: Project) -> bool:
        if self._stage == "quick":
            return retraining.needs_learning(project)
        # Quick learning goes first, so that a run of checks is tuned on once.
        state = project.state
        is_current = state["profile_revision"] == state["training_revision"]
        return is_current and retraining.needs_tuning(project)

    def work(self) -> None:
        with self.child("ilps.service.workers.learner", self._stage, self._bundle) as learner:
            deadline = time.monotonic() + _LINGER_SECONDS[self._stage]
            while learner.poll() is None and time.monotonic() < deadline:
                for name in (due := self.pending()):
                    self._record(name, _ask(learner, name))
                    deadline = time.monotonic() + _LINGER_SECONDS[self._stage]
                if not due:
                    self.sleep(POLL_SECONDS)

    def _record(self, name: str, fault: str | None) -> None:
        if self.stopping:
            return
        with suppress(IlpsError), self._store.open(name) as project:
            # It may have been deleted, and made anew.
            fault = fault if self._is_due(project) else None
            if fault:
                log.warning("A project cannot learn: %s", fault)
                self._retry_times[name] = time.monotonic() + _RETRY_SECONDS
                if self._stage == "tuning":
                    retraining.give_up_tuning(project)
            # Why tuning failed stays in view when quick learning goes on.
            prefix, old = f"{self.name} failed. ", project.state["error"] or ""
            if fault or old.startswith(prefix):
                project.update(error=fault and prefix + fault)


def _ask(learner: subprocess.Popen[bytes], name: str) -> str | None:
    """Have it learn a project, and give what went wrong."""
    assert learner.stdin and learner.stdout
    with suppress(OSError):  # it has ended
        learner.stdin.write(f"{json.dumps(name)}\n".encode())
    if answer := learner.stdout.readline().strip():
        return json.loads(answer)  # type: ignore[no-any-return]
    learner.wait()
    return "It was cut off, by a crash or for lack of memory."
