import asyncio
import gzip
import threading
import time
from types import SimpleNamespace

from ilps.service.http.bodies import Upload
from ilps.service.http.lanes import Lanes, in_lane


def run_together(*works):
    async def run():
        app = SimpleNamespace(state=SimpleNamespace(lanes=Lanes(8)))
        request = SimpleNamespace(app=app, receive=asyncio.Event().wait)
        return await asyncio.gather(*(in_lane(request, work, 1) for work in works))

    return asyncio.run(run())


def test_short_work_does_not_wait_for_a_step_that_cannot_be_stopped():
    passed = threading.Event()
    assert run_together(lambda check: passed.wait(30), lambda check: passed.set()) == [True, None]


def test_short_work_takes_turns(monkeypatch):
    monkeypatch.setattr("ilps.service.http.lanes._BOUNDS", {8192: 60, float("inf"): float("inf")})
    busy = threading.Lock()

    def work(check):
        if is_alone := busy.acquire(blocking=False):
            time.sleep(0.005)
            busy.release()
        return is_alone

    assert all(run_together(*[work] * 8))


def test_a_gzip_file_counts_by_its_unpacked_size():
    assert Upload(gzip.compress(b"a/NOUN " * 2000)).size == Upload(b"a/NOUN " * 2000).size == 14_000
