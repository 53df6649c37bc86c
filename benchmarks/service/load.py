"""A bounded load run on loopback: good, bad, costly and oversized requests, one worker killed.

It fails on a wrong answer, a 500, growing memory, or a lost request that another worker held.
"""

import gzip
import http.client
import json
import random
import statistics
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

import httpx
import psutil

import ilps
from tests.reading.test_cost import format_far_cell, with_shared_note, workbook
from tests.support.server import Server, serving, wait_for
from tests.support.toy import blanked, toy_treebank

OVERSIZED = b"\n" * (33 << 20)
JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
MOST_GROWTH = 1.1


@dataclass(frozen=True)
class Case:
    name: str
    share: float
    path: str
    body: bytes | list[bytes]  # a list is sent in chunks
    statuses: tuple[int, ...]
    headers: dict[str, str] = field(default_factory=dict)
    is_right: Callable[[bytes], bool] = bool
    verb: str = "POST"


def good_cases(pipeline: ilps.Pipeline, seed: int, size: int, share: float) -> list[Case]:
    text = blanked(toy_treebank(size, seed=seed, head_final=seed % 2), 6, 7)
    method = ["auto", "fast", "ens-ilps", "ens-kl"][seed % 4]
    conllu = pipeline.parse(text, method=method).to_conllu()
    ranking = pipeline.rank(text).to_json()
    as_json = json.dumps({"text": text, "method": method, "conllu": True}).encode()
    as_form = urlencode({"data": text, "model": method, "parser": ""}).encode()

    def holds(member: str) -> Callable[[bytes], bool]:
        return lambda answer: json.loads(answer)[member] == conllu

    file = text.encode()
    return [
        Case("file", share, f"/v1/parse?method={method}", file, (200,), {}, conllu.encode().__eq__),
        Case("json", share, "/v1/parse", as_json, (200,), JSON, holds("conllu")),
        Case("udpipe", share, "/udpipe/process", as_form, (200,), FORM, holds("result")),
        Case("rank", share, "/v1/rank", file, (200,), {}, lambda got: json.loads(got) == ranking),
    ]


def costly_cases(pipeline: ilps.Pipeline) -> list[Case]:
    """Small requests that could take far more time or memory than their size shows."""
    sentence = " ".join(["the/DET dog/NOUN saw/VERB birds/NOUN ,/PUNCT"] * 400).encode()
    wide, repeated = workbook(format_far_cell, 3_000), with_shared_note("long " * 6_000)
    cases = [
        Case("initials", 0.3, "/v1/parse", b"A." * 100_000 + b"AB", (422,)),
        Case("repeated string", 0.3, "/v1/parse", repeated, (413,)),
    ]
    for name, body, method in [
        ("2,000 words", sentence, "auto"),
        ("2,000 words in gzip", gzip.compress(sentence), "ens-kl"),
        ("wide workbook", workbook(format_far_cell), "auto"),
    ]:
        conllu = pipeline.parse(body, method=method).to_conllu().encode()
        cases.append(Case(name, 0.3, f"/v1/parse?method={method}", body, (200,), {}, conllu.__eq__))
    for name, book, statuses in [("wide", wide, (200, 201)), ("repeated", repeated, (413,))]:
        form = httpx.Request("PUT", "/", files={"word_list": ("list.xlsx", book)})
        headers, path = {"Content-Type": form.headers["content-type"]}, f"/v1/profiles/{name}"
        cases.append(Case(f"{name} list", 0.1, path, form.read(), statuses, headers, verb="PUT"))
    return cases


def all_cases() -> list[Case]:
    pipeline = ilps.load(threads=1)
    cases = [
        Case("bad tag", 8, "/v1/parse?format=slash", b"a/NOUN b/NOPE", (422,)),
        Case("bad method", 8, "/v1/parse?method=best", b"a/NOUN", (422,)),
        Case("bad JSON", 8, "/v1/parse", b'{"sentences": [', (400,), JSON),
        Case("long sentence", 2, "/v1/parse", b"a/NOUN " * 2001, (422,)),
        Case("oversized", 0.5, "/v1/parse", OVERSIZED, (413,)),
        Case("chunked", 0.5, "/v1/parse", [OVERSIZED[: 1 << 20]] * 33, (413,)),
        Case(
            "gzip", 0.5, "/v1/parse", gzip.compress(OVERSIZED), (413,), {"Content-Encoding": "gzip"}
        ),
    ]
    cases += costly_cases(pipeline)
    for seed in range(4):
        for size, share in ((2, 10), (60, 1.5), (1500, 0.05)):
            cases += good_cases(pipeline, seed, size, share)
    return cases


class Run:
    def __init__(self, server: Server, seconds: float) -> None:
        self.server, self.end = server, time.monotonic() + seconds
        self.outcomes: Counter[str] = Counter()
        self.lost_ports: list[int] = []
        self.lock = threading.Lock()

    def client(self, cases: list[Case], seed: int) -> None:
        chance = random.Random(seed)
        connection = http.client.HTTPConnection(
            self.server.url.removeprefix("http://"), timeout=120
        )
        while time.monotonic() < self.end:
            (case,) = chance.choices(cases, [case.share for case in cases])
            if connection.sock is None:
                connection.connect()
            port = connection.sock.getsockname()[1]
            try:
                connection.request(case.verb, case.path, case.body, case.headers)
                answer = connection.getresponse()
                outcome = judge(case, answer, answer.read())
            except (OSError, http.client.HTTPException):
                connection.close()
                self.lost_ports.append(port)
                outcome = "lost"
            with self.lock:
                self.outcomes[outcome] += 1
            if outcome == "busy":
                time.sleep(0.1)

    def kill_worker(self) -> set[int]:
        """Gives the clients' ports of the connections that it held."""
        victim = psutil.Process(self.server.workers[0])
        victim.suspend()
        wait_for(lambda: victim.status() == psutil.STATUS_STOPPED)
        ports = {held.raddr.port for held in victim.net_connections() if held.raddr}
        victim.kill()
        return ports


def judge(case: Case, answer: http.client.HTTPResponse, content: bytes) -> str:
    if answer.status == 503 and answer.getheader("Retry-After"):
        return "busy"
    if answer.status in case.statuses and case.is_right(content):
        return "right" if answer.status < 300 else "refused"
    return f"WRONG: {case.name} got {answer.status}"


def megabytes(pid: int) -> float:
    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss / 1e6
    return 0


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--clients", type=int, default=32)


def main(options: Namespace) -> None:
    cases = all_cases()
    with (
        serving("--workers", 2) as server,
        ThreadPoolExecutor(options.clients) as threads,
    ):
        wait_for(lambda: len(server.workers) == 2)
        run, held, memory = Run(server, options.seconds), None, []
        clients = [threads.submit(run.client, cases, seed) for seed in range(options.clients)]
        while (left := run.end - time.monotonic()) > 0:
            if held is None and left < options.seconds / 2:
                held = run.kill_worker()
            memory.append(megabytes(server.workers[1]))
            time.sleep(min(0.25, options.seconds / 20))
        for client in clients:
            client.result()
        wait_for(lambda: len(server.workers) == 3)

    # The first quarter is warm-up, and medians leave out the requests in hand.
    quarter = max(1, len(memory) // 4)
    early, late = map(statistics.median, (memory[quarter : 2 * quarter], memory[-quarter:]))
    unexplained = [port for port in run.lost_ports if port not in (held or ())]
    for outcome, count in run.outcomes.most_common():
        print(f"{count:9,} {outcome}")
    print(f"the killed worker held {len(held or ())} connections; other losses: {len(unexplained)}")
    print(
        f"the surviving worker: {early:.0f} MB in the second quarter, {late:.0f} MB in the last, "
        f"{max(memory):.0f} MB at most"
    )
    wrong = any(outcome.startswith("WRONG") for outcome in run.outcomes)
    if wrong or unexplained or not run.outcomes["right"] or late > MOST_GROWTH * early:
        sys.exit("failed")
    print("passed")
