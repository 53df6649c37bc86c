import gzip
import json
import os
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import ilps
from ilps.evaluation.report import as_html
from ilps.service.workers.job import Job, Task
from ilps.service.workers.job_store import FORMAT, JobStore
from tests.support.command import run
from tests.support.server import serving, wait_for
from tests.support.toy import blanked, toy_treebank

ROUTE = "/v1/evaluations"
GOLD = toy_treebank(10)
# With every parser, this lasts far longer than a test lets it run.
LONG = {"content": toy_treebank(100) * 100, "params": {"methods": "ens-all,ens-ilps,or-ilps"}}
needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs /proc")


def start(client, content=GOLD, **request):
    answer = client.post(ROUTE, content=content, headers={"Content-Type": "text/plain"}, **request)
    assert answer.status_code == 202, answer.text
    return answer.headers["Location"]


def reaches(client, place, *statuses):
    return wait_for(lambda: (job := client.get(place).json())["status"] in statuses and job, 120)


def runners(place):
    """The ids of the living processes that run this job."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if place.rpartition("/")[2].encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found


def test_an_evaluation_from_upload_to_deletion(service, pipeline):
    options = {"methods": "kl,l2v,or-sbps", "by": "relation", "punct": False}
    place = start(service, params={**options, "name": "cy_toy-ud-test.conllu"})
    job = reaches(service, place, "done", "failed")
    local = ilps.evaluate(GOLD, lang="cy", pipeline=pipeline, **options)
    assert job["result"] == json.loads(json.dumps(local).replace('"input', '"cy_toy'))
    assert (place, job["progress"], job["names"]) == (f"{ROUTE}/{job['id']}", 1, ["cy_toy"])
    assert TypeAdapter(Job).validate_python(job).finished >= job["created"]

    report = service.get(f"{place}/report")
    assert report.text == as_html(job["result"])
    assert report.headers["Content-Type"].startswith("text/html")
    assert service.get(ROUTE).json()["evaluations"][0] == job | {"result": None}
    assert service.post(f"{place}/cancel").json() == job
    assert service.get(f"/v1/jobs/{job['id']}").json() == job
    assert service.delete(place).status_code == 204
    assert [service.request(verb, place).status_code for verb in ("GET", "DELETE")] == [404, 404]


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        (
            {"files": [("file", ("a", GOLD)), ("file", ("b.conllu", blanked(GOLD, 6)))]},
            422,
            "b.conllu, line 3: word 1",
        ),
        ({"content": ""}, 422, "no gold trees"),
        ({"json": {"path": "gold.conllu"}}, 415, "takes no JSON"),
        ({"content": GOLD, "params": {"methods": "best"}}, 422, "Unknown method"),
        ({"content": GOLD, "params": {"method": "kl"}}, 422, "Nearest: methods"),
        ({"content": GOLD, "params": {"methods": "l2v", "lang": "qaf"}}, 422, "no syntax vector"),
        ({"content": GOLD, "params": {"profile": "absent"}}, 422, "Unknown profile"),
    ],
)
def test_faults_are_refused_at_once(service, sent, status, cause):
    before = service.get(ROUTE).json()
    answer = service.post(ROUTE, **sent)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text
    assert service.get(ROUTE).json() == before


def test_the_client_and_the_limits_of_two_workers_with_a_key(pipeline, tmp_path):
    gold = tmp_path / "gold"
    gold.mkdir()
    (gold / "cy_toy-ud-test.conllu.gz").write_bytes(gzip.compress(GOLD.encode()))
    (gold / 'føroyskt "1".conllu').write_text(toy_treebank(5, seed=1).replace("NOUN", "n"))
    (tmp_path / "tags").write_text("n NOUN\n")
    options = [gold, "--methods", "auto,ens-kl", "--top-k", 2, "--no-rules", "--json"]
    env = {"ILPS_HOME": tmp_path, "ILPS_API_KEY": "k", "ILPS_MAX_JOBS": 2}
    env["ILPS_MAX_JOB_WORDS"] = 150_000
    # Each request has a new connection, and so may meet either worker.
    headers = {"Authorization": "Bearer k", "Connection": "close"}
    with serving("--workers", 2, env=env) as server, server.client(headers=headers) as client:
        command = ["evaluate", *options, "--url", server.url]
        keyed = os.environ | {"ILPS_API_KEY": "k"}
        assert "Set ILPS_API_KEY" in run(*command, status=1).stderr
        assert 'føroyskt "1".conllu, line ' in run(*command, env=keyed, status=1).stderr
        remote = json.loads(run(*command, "--tag-map", tmp_path / "tags", env=keyed).stdout)
        same = {"top_k": 2, "rules": False, "tag_map": {"n": "NOUN"}, "pipeline": pipeline}
        assert remote == ilps.evaluate(gold, methods="auto,ens-kl", **same)

        assert client.post(ROUTE, content=LONG["content"] * 2).status_code == 413
        long, waiting = start(client, **LONG), start(client)
        full = client.post(ROUTE, content=GOLD)
        assert (full.status_code, "Retry-After" in full.headers) == (503, True)
        reaches(client, long, "running")
        assert client.post("/v1/parse", json={"sentences": ["a/NOUN b/VERB"]}).is_success
        assert client.get("/healthz").is_success
        assert [client.get(place).json()["status"] for place in (long, waiting)] == [
            "running",
            "queued",
        ]
        assert client.get(f"{long}/report").status_code == 409
        assert client.post(f"{long}/cancel").json()["status"] == "cancelled"
        assert reaches(client, waiting, "done", "failed")["error"] is None
        assert not runners(long)
    assert "No answer from" in run(*command, env=keyed, status=1).stderr


@needs_proc
def test_jobs_outlive_a_stop_and_a_crash_but_their_process_does_not(tmp_path):
    env = {"ILPS_HOME": tmp_path, "ILPS_JOB_THREADS": 1}
    with serving(env=env) as server, server.client() as client:
        short, long = start(client), start(client, **LONG)
        done = reaches(client, short, "done", "failed")
        (runner,) = wait_for(lambda: runners(long))
        wait_for(lambda: os.getpriority(os.PRIO_PROCESS, runner) > os.nice(0) or os.nice(0) == 19)
    assert not runners(long)

    with serving(env=env) as server, server.client() as client:
        assert done["result"] and client.get(short).json() == done
        wait_for(lambda: runners(long))
        server.process.kill()
        wait_for(lambda: not runners(long), 10)

    with serving(env=env) as server, server.client() as client:
        (runner,) = wait_for(lambda: runners(long))
        os.kill(runner, signal.SIGKILL)
        assert "cut off 2 times" in reaches(client, long, "done", "failed")["error"]


def test_a_home_that_cannot_be_used_stops_only_what_needs_it(tmp_path):
    home = tmp_path / "home"
    home.write_text("Not a folder.")
    with serving(env={"ILPS_HOME": home}) as server, server.client() as client:
        assert client.post("/v1/parse", content=GOLD).is_success
        assert client.get(ROUTE).json() == {"evaluations": []}
        assert client.get("/v1/profiles").json() == {"profiles": []}
        tagged = blanked(GOLD, 6, 7)
        for answer in (
            client.post(ROUTE, content=GOLD),
            client.put("/v1/profiles/a", content=tagged),
        ):
            assert (answer.status_code, "ILPS_HOME" in answer.text) == (503, True)

        home.unlink()
        home.mkdir()
        with closing(sqlite3.connect(home / "jobs.sqlite")) as db:
            db.execute(f"PRAGMA user_version = {FORMAT + 1}")
        assert "Upgrade ilps" in client.post(ROUTE, content=GOLD).json()["detail"]
        (home / "jobs.sqlite").write_text("Not a database.")
        assert "move it away" in client.get(ROUTE).json()["detail"]
        assert client.get("/healthz").is_success
        assert "Traceback" not in server.log


def test_the_store_forgets_uploads_and_the_oldest_results(tmp_path):
    store, ids = JobStore(tmp_path / "jobs.sqlite"), []
    task = Task("evaluation", ["toy"], {}, [("toy", bytes(1_000_000))])
    for _ in range(4):
        ids.append(store.add(task, max_open=1, max_kept=2).id)
        assert store.add(task, max_open=1, max_kept=2) is None
        store.start(ids[-1])
        assert store.task(ids[-1]) == task
        store.cancel(ids[-1])
        store.finish(ids[-1], {"too": "late"})
    assert [job.id for job in store.newest("evaluation")] == ids[:0:-1]
    assert (store.get(ids[-1]).status, store.get(ids[-1]).result) == ("cancelled", None)
    assert store.path.stat().st_size < 100_000
