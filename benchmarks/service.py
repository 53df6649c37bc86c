"""The service's latency, scaling and memory. Each ratio's two sides are measured in one run."""

import argparse
import http.client
import json
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parents[1]))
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


def latency(server: Server, seconds: float) -> float:
    small, pairs, end = request_of(1), [], time.monotonic() + seconds
    with closing(Client(server)) as client:
        while time.monotonic() < end:
            pairs.append((client.seconds("/healthz"), client.seconds("/v1/parse", small)))
    health, parse = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"20 words: {parse * 1e3:.2f} ms, {parse / health:.1f} times /healthz (target: 5 at most)"
    )
    return parse


def beside_a_large_request(server: Server, sentences: int, alone: float) -> None:
    small, large = request_of(1), request_of(sentences)
    times: dict[str, list[float]] = {"/v1/parse": [], "/healthz": []}
    with (
        closing(Client(server)) as client,
        closing(Client(server)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        running = thread.submit(other.seconds, "/v1/parse", large)
        while not running.done():
            times["/v1/parse"].append(client.seconds("/v1/parse", small))
            times["/healthz"].append(client.seconds("/healthz"))
            time.sleep(0.01)
    print(f"beside {len(large) / 1e6:.1f} MB of JSON that took {running.result():.1f} s:")
    for path, taken in times.items():
        middle = statistics.median(taken)
        ratio = f" ({middle / alone:.1f} times its time alone)" if path == "/v1/parse" else ""
        print(f"  {path}: median {middle * 1e3:.1f} ms{ratio}, slowest {max(taken) * 1e3:.0f} ms")


def memory(server: Server) -> None:
    with server.client() as listing, closing(Client(server)) as client:
        for method in listing.get("/v1/methods").json()["methods"]:
            client.seconds("/v1/parse", request_of(50, method=method["name"], lang="fo"))
        for ranker in ("ilps", "kl", "l2v"):
            client.seconds("/v1/rank", request_of(50, ranker=ranker, lang="fo"))
    size = psutil.Process(server.workers[0]).memory_info().rss / 1e6
    print(f"a worker after every parser and ranker: {size:.0f} MB (target: 400 at most)")


def words_a_second(workers: int, seconds: float, clients: int = 8) -> float:
    body, cores = request_of(50), psutil.Process().cpu_affinity()

    def client_loop(server: Server, end: float) -> int:
        words = 0
        with closing(Client(server)) as client:
            while time.monotonic() < end:
                client.seconds("/v1/parse", body)
                words += 1000
        return words

    with serving("--workers", workers) as server, ThreadPoolExecutor(clients) as threads:
        wait_for(lambda: len(server.workers) == workers)
        for pid in server.workers:  # a core for each worker
            for thread in psutil.Process(pid).threads():
                psutil.Process(thread.id).cpu_affinity(cores[:workers])
        start = time.monotonic()
        loops = [threads.submit(client_loop, server, start + seconds) for _ in range(clients)]
        return sum(loop.result() for loop in loops) / (time.monotonic() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="for each timed part")
    parser.add_argument("--large", type=int, default=40_000, help="sentences in the large request")
    args = parser.parse_args()
    with serving() as server:
        alone = latency(server, args.seconds)
        memory(server)
        beside_a_large_request(server, args.large, alone)
    one, two = (words_a_second(workers, args.seconds) for workers in (1, 2))
    print(f"two workers: {two:,.0f} words/s, {two / one:.2f} times one (target: 1.7 at least)")


if __name__ == "__main__":
    main()
