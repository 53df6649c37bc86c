import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import httpx
import psutil
import pytest

from ilps.service import server as launcher
from ilps.service.app import create_app
from tests.support.server import metric, serving, wait_for
from tests.support.toy import toy_treebank


def refusal(*args, **env):
    command = [sys.executable, "-m", "ilps", "serve", *map(str, args)]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("--port", taken.getsockname()[1])


def test_a_damaged_bundle(pipeline, tmp_path):
    folder = shutil.copytree(pipeline.bundle.folder, tmp_path / "bundle")
    (folder / "msp.onnx").write_bytes(b"")
    assert "msp.onnx is damaged" in refusal("--port", 0, "--workers", 2, "--bundle", folder)


def test_a_bad_setting():
    assert "ILPS_MAX_QUEUE" in refusal("--port", 0, ILPS_MAX_QUEUE="many")


@pytest.mark.parametrize("workers", ["1", "3"])
@pytest.mark.parametrize(
    ("host", "address", "key", "warnings"),
    [
        ("0.0.0.0", "0.0.0.0", "", 1),
        ("::", "::", "", 1),
        ("lab-pc", "192.0.2.7", "", 1),
        ("0.0.0.0", "0.0.0.0", "secret", 0),
        ("", "0.0.0.0", "", 1),
        ("127.0.0.1", "127.0.0.1", "", 0),
        ("localhost", "127.0.0.1", "", 0),
        ("this-pc", "127.0.1.1", "", 0),
        ("::1", "::1", "", 0),
    ],
)
def test_an_open_address_with_no_key_gets_one_warning(
    monkeypatch, capsys, host, address, key, warnings, workers
):
    """No socket is made: `address` is what the system would have bound for `host`."""
    listener = MagicMock(**{"getsockname.return_value": (address, 8000)})
    monkeypatch.setattr(socket, "create_server", lambda *arguments, **options: listener)
    for name in ("uvicorn", "Multiprocess", "signal", "os"):
        monkeypatch.setattr(launcher, name, MagicMock())
    settings = launcher.Settings(host=host, api_key=key or None, workers=workers)
    monkeypatch.setattr(launcher, "load_settings", lambda: settings)
    launcher.run()
    said = capsys.readouterr().err
    assert said.count("can read and delete your projects. Set ILPS_API_KEY") == warnings


def test_a_crash_is_a_problem_and_its_log_quotes_nothing(monkeypatch, caplog):
    def crash(sentences, *rest, **keywords):
        raise KeyError(next(sentences).forms[0])

    app = create_app()
    monkeypatch.setattr(app.state.pipeline, "stream", crash)
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
    answer = asyncio.run(client.post("/v1/parse", content="private/NOUN bark/VERB"))
    assert answer.status_code == answer.json()["status"] == 500
    assert "KeyError" in caplog.text
    assert "private" not in caplog.text + answer.text


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_two_workers_answer_count_and_recover_as_one(pipeline, tmp_path):
    texts = [toy_treebank(3 + n, seed=n) for n in range(24)]
    with (
        serving("--workers", 2, env={"TMPDIR": tmp_path}) as server,
        server.client(headers={"connection": "close"}) as client,
    ):

        def parse_all():
            with ThreadPoolExecutor(6) as threads:
                return [*threads.map(lambda t: client.post("/v1/parse", content=t).text, texts)]

        expected = [pipeline.parse(text).to_conllu() for text in texts]
        wait_for(lambda: len(server.workers) == 2)
        assert parse_all() == expected
        wait_for(lambda: metric(client, "ilps_requests_total", route="/v1/parse") == 24)

        (victim := psutil.Process(server.workers[0])).suspend()
        time.sleep(1.5)  # so that it dies with the supervisor's ping unanswered
        victim.kill()
        wait_for(lambda: len(server.workers) == 3, 45)
        assert parse_all() == expected
        wait_for(lambda: metric(client, "ilps_requests_total", route="/v1/parse") == 48)
        wait_for(lambda: metric(client, "ilps_open_requests") == 1)

        server.process.kill()
        wait_for(lambda: server.log.count("Finished server process") == 2)
