"""The service's latency, scaling and memory. Each ratio's two sides are measured in one run."""

import http.client
import json
import random
import sys
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import product
from statistics import median

import httpx
import psutil

from tests.support.server import Server, serving, wait_for

TAGS = ["DET", "ADJ", "NOUN", "VERB", "ADP", "NOUN", "PRON", "ADV", "AUX", "PUNCT"]
SENTENCE = (
    "The/DET old/ADJ teacher/NOUN said/VERB that/SCONJ the/DET children/NOUN had/AUX found/VERB "
    "a/DET small/ADJ boat/NOUN near/ADP the/DET river/NOUN and/CCONJ painted/VERB it/PRON red/ADJ "
    "./PUNCT"
)


def small_request(**options: object) -> bytes:
    pairs = (pair.split("/") for pair in SENTENCE.split())
    words = [{"form": form, "upos": tag} for form, tag in pairs]
    return json.dumps({"sentences": [{"words": words}], **options}).encode()


def request_of(sentences: int, **options: object) -> bytes:
    """Sentences of 20 words, all different."""
    chance = random.Random(0)
    words = (
        [{"form": f"w{chance.randrange(999)}", "upos": tag} for tag in chance.choices(TAGS, k=20)]
        for _ in range(sentences)
    )
    return json.dumps({"sentences": [{"words": each} for each in words], **options}).encode()


class Client(http.client.HTTPConnection):
    """The standard library's, which adds less time of its own than httpx."""

    def __init__(self, server: Server) -> None:
        super().__init__(server.url.removeprefix("http://"), timeout=600)

    def seconds(self, path: str, body: bytes | None = None) -> float:
        start = time.perf_counter()
        self.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        answer = self.getresponse()
        content = answer.read()
        if answer.status != 200:
            sys.exit(f"{path} answered {answer.status}: {content.decode()}")
        return time.perf_counter() - start


def httpx_seconds(client: httpx.Client, path: str, body: bytes | None = None) -> float:
    start, headers = time.perf_counter(), {"Content-Type": "application/json"}
    client.request(
        "POST" if body else "GET", path, content=body, headers=headers
    ).raise_for_status()
    return time.perf_counter() - start


def latency(server: Server, seconds: float) -> None:
    """/healthz is quicker in a run of its own kind, and a client's own time adds to both sides."""
    with closing(Client(server)) as lean, server.client() as usual:
        ways = {
            "http.client, in turn": (lean.seconds, 1),
            "http.client, in runs of 25": (lean.seconds, 25),
            "httpx, in runs of 25": (partial(httpx_seconds, usual), 25),
        }
        for (way, (send, run)), method in product(ways.items(), ("auto", "fast")):
            small, health, parse = small_request(method=method), [], []
            end = time.monotonic() + seconds / 3
            while time.monotonic() < end:
                health += [send("/healthz") for _ in range(run)]
                parse += [send("/v1/parse", small) for _ in range(run)]
            taken, ratio = median(parse), median(parse) / median(health)
            print(f"20 words, {method}, {way}: {taken * 1e3:.2f} ms, {ratio:.1f} times /healthz")


def beside_a_large_request(server: Server, sentences: int) -> None:
    small, large = small_request(), request_of(sentences)
    times: dict[str, list[float]] = {"/v1/parse": [], "/healthz": []}
    with (
        closing(Client(server)) as client,
        closing(Client(server)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        alone = median(client.seconds("/v1/parse", small) for _ in range(200))
        running = thread.submit(other.seconds, "/v1/parse", large)
        while not running.done():
            times["/v1/parse"].append(client.seconds("/v1/parse", small))
            times["/healthz"].append(client.seconds("/healthz"))
            time.sleep(0.01)
    print(f"beside {len(large) / 1e6:.1f} MB of JSON that took {running.result():.1f} s:")
    for path, taken in times.items():
        middle = median(taken)
        ratio = f" ({middle / alone:.1f} times its time alone)" if path == "/v1/parse" else ""
        print(f"  {path}: median {middle * 1e3:.1f} ms{ratio}, slowest {max(taken) * 1e3:.0f} ms")


def memory(server: Server) -> None:
    with server.client() as listing, closing(Client(server)) as client:
        for method in listing.get("/v1/methods").json()["methods"]:
            client.seconds("/v1/parse", request_of(50, method=method["name"], lang="fo"))
        for ranker in ("ilps", "kl", "l2v"):
            client.seconds("/v1/rank", request_of(50, ranker=ranker, lang="fo"))
    size = psutil.Process(server.workers[0]).memory_info().rss / 1e6
    print(f"a worker after every parser and ranker: {size:.0f} MB (target: 450 at most)")


def words_a_second(server: Server, seconds: float, clients: int = 8) -> float:
    body, start = request_of(50), time.monotonic()

    def client_loop(_: int) -> int:
        words = 0
        with closing(Client(server)) as client:
            while time.monotonic() < start + seconds:
                client.seconds("/v1/parse", body)
                words += 1000
        return words

    with ThreadPoolExecutor(clients) as threads:
        return sum(threads.map(client_loop, range(clients))) / (time.monotonic() - start)


def scaling(seconds: float, turns: int = 7) -> None:
    """The two services take turns, so that a slow spell of the machine hits both."""
    cores = psutil.Process().cpu_affinity()
    with serving("--workers", 1) as one, serving("--workers", 2) as two:
        wait_for(lambda: len(two.workers) == 2)
        for server in (one, two):  # a core for each worker
            words_a_second(server, 1)
            for pid in server.workers:
                for thread in psutil.Process(pid).threads():
                    psutil.Process(thread.id).cpu_affinity(cores[: len(server.workers)])
        rates = [[words_a_second(s, seconds / 5) for s in (one, two)] for _ in range(turns)]
    rate, ratio = median(both for _, both in rates), median(both / alone for alone, both in rates)
    print(f"two workers: {rate:,.0f} words/s, {ratio:.2f} times one (target: 1.7 at least)")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=15, help="for each timed part")
    parser.add_argument("--large", type=int, default=40_000, help="sentences in the large request")


def main(options: Namespace) -> None:
    with serving() as server:
        latency(server, options.seconds)
        memory(server)
        beside_a_large_request(server, options.large)
    scaling(options.seconds)
