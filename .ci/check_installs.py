"""Install ilps in a clean environment three ways, and use each outside the checkout.

No Docker engine is needed: the Dockerfile's own install, start and health commands are run.
"""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

CHECKOUT = Path(__file__).resolve().parents[1]
DOCKERFILE = (CHECKOUT / "Dockerfile").read_text().splitlines()


def instruction(start: str) -> str:
    return next(line for line in DOCKERFILE if line.startswith(start))


def command_of(start: str, port: int) -> list[str]:
    """On loopback and a free port, rather than on every interface of this machine."""
    line = instruction(start).replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1")
    return json.loads(line[line.index("[") :])


def check_service(root: Path, env: dict[str, str]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def fetch(path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            f"http://127.0.0.1:{port}{path}", data, {"Content-Type": "application/json"}
        )
        with urlopen(request, timeout=120) as response:
            return response.read()

    with subprocess.Popen(command_of("CMD", port), cwd=root, env=env) as service:
        try:
            deadline, health = time.monotonic() + 120, command_of("HEALTHCHECK", port)
            while subprocess.run(health, env=env, capture_output=True).returncode:
                assert service.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(1)
            for body in [
                {"sentences": ["Dogs/NOUN bark/VERB"]},
                {"sentences": ["Dogs/NOUN bark/VERB"], "method": "ens-l2v", "lang": "English"},
                {"text": "She sleeps"},
            ]:
                (sentence,) = json.loads(fetch("/v1/parse", body))["sentences"]
                assert [word["head"] for word in sentence["words"]] == [2, 0], sentence
            query = urlencode({"data": "She sleeps", "tokenizer": "", "tagger": "", "parser": ""})
            assert "\troot\t" in json.loads(fetch(f"/udpipe/process?{query}"))["result"]
            for page in ("/", "/docs"):
                assert b"<html" in fetch(page)
        finally:
            service.terminate()


def main(root: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", root / "venv"], check=True)
    env = {name: value for name, value in os.environ.items() if not name.startswith("ILPS_")}
    env["PATH"] = f"{root / 'venv' / 'bin'}{os.pathsep}{env['PATH']}"
    env |= {
        "ILPS_HOME": str(root / "home"),
        "XDG_CACHE_HOME": str(root / "cache"),
        "PIP_QUIET": "1",
    }

    def run(*command: object, cwd: Path = root) -> None:
        subprocess.run(list(map(str, command)), cwd=cwd, env=env, check=True)

    (source := root / "src").mkdir()
    for line in DOCKERFILE:
        for name in line.split()[1:-1] if line.startswith("COPY") else ():
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, source / name)
    run(*shlex.split(instruction("RUN pip"))[1:], cwd=source)
    shutil.rmtree(source)
    run(*shlex.split(instruction("RUN python"))[1:])
    run("python", "-c", "from importlib.util import find_spec; assert not find_spec('torch')")
    check_service(root, env)
    print("the Dockerfile's commands: ok", flush=True)

    run("pip", "wheel", "--no-deps", "--wheel-dir", root / "dist", CHECKOUT)
    for target in [*root.glob("dist/*.whl"), f"git+{CHECKOUT.as_uri()}"]:
        run("pip", "uninstall", "--yes", "ilps")
        run("pip", "install", target)
        check_service(root, env)
        print(f"{target}: ok", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
