"""The real `ilps serve`, as a process on a free loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

START_SECONDS = 180  # the first start compiles the decoder


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    @property
    def workers(self):
        """The process ids of all the workers that have got ready so far, living or not."""
        return [int(pid) for pid in re.findall(r"Started server process \[(\d+)\]", self.log)]

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=120, trust_env=False, **options)


def metric(client, name, **labels):
    """The sum of the samples in /metrics that have these labels."""
    return sum(
        sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up after {seconds} s"
        time.sleep(0.05)
    return value


@contextmanager
def serving(*args, env=None, command=(sys.executable, "-m", "ilps")):
    """`args` follow `ilps serve`, and `env` adds to the environment."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(
            [*command, "serve", "--port", "0", *map(str, args)],
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            stdout=log,
            stderr=log,
        )
        server = Server("", process, Path(log.name))

        def ready():
            assert process.poll() is None, f"the service stopped:\n{server.log}"
            if found := re.search(r"http://127\.0\.0\.1:\d+", server.log):
                server.url = found[0]
                with suppress(httpx.TransportError), server.client() as client:
                    return client.get("/healthz").is_success

        try:
            wait_for(ready, START_SECONDS)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
