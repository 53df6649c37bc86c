"""Running the queued jobs, oldest first, each in a process of its own."""

from contextlib import suppress
from subprocess import TimeoutExpired

from ilps.service.workers.job_store import JobStore
from ilps.service.workers.supervisor import POLL_SECONDS, Supervisor


class JobQueue(Supervisor):
    def __init__(self, store: JobStore, threads: int) -> None:
        super().__init__("Jobs", store.path.with_suffix(".lock"))
        self.store, self._threads = store, threads

    def pending(self) -> list[str]:
        return [job.id for job in self.store.unfinished()]

    def work(self) -> None:
        # Since we hold the lock, a job that is marked as running was cut off, and starts again.
        while not self.stopping and (ids := self.pending()):
            self.store.start(ids[0])
            if self.store.is_running(ids[0]):
                self._run_job(ids[0])

    def _run_job(self, id: str) -> None:
        arguments = str(self.store.path), id, str(self._threads)
        with self.child("ilps.service.workers.job_runner", *arguments) as runner:
            while runner.poll() is None and self.store.is_running(id):
                with suppress(TimeoutExpired):
                    runner.communicate(timeout=POLL_SECONDS)
        if self.stopping:
            self.store.requeue(id)
