"""Install ilps as its users do, and run the main job of each install outside the checkout.

The plain install and each extra take the newest versions that pyproject.toml allows, and no other
extra is there to hold one back. The Dockerfile's commands are run without a container.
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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

CHECKOUT = Path(__file__).resolve().parents[1]
DOCKERFILE = (CHECKOUT / "Dockerfile").read_text().splitlines()
STORED = CHECKOUT / "tests" / "stored" / "format-2"


class Machine:
    """A user's machine: a folder with a new virtual environment, and nothing stored by ilps."""

    def __init__(self, root: Path) -> None:
        self.root, self.venv = root, root / "venv"
        subprocess.run([sys.executable, "-m", "venv", self.venv], check=True)
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("ILPS_", "PYTHONPATH"))
        } | {
            "PATH": f"{self.venv / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "ILPS_HOME": str(root / "home"),
            "ILPS_ENCODER": str(STORED / "encoder"),
            "XDG_CACHE_HOME": str(root / "cache"),
        }

    def run(self, *command: object, cwd: Path | None = None) -> str:
        return subprocess.check_output(
            list(map(str, command)), cwd=cwd or self.root, env=self.env, encoding="utf-8"
        )

    def has(self, module: str) -> bool:
        probe = f"from importlib.util import find_spec; print(bool(find_spec({module!r})))"
        return self.run("python", "-c", probe).strip() == "True"

    @contextmanager
    def restoring_packages(self) -> Iterator[None]:
        """Undo what the block installs, which is much quicker than installing all the rest anew."""
        saved = shutil.copytree(
            self.venv, self.root / "saved", symlinks=True, copy_function=os.link
        )
        yield
        shutil.rmtree(self.venv)
        saved.rename(self.venv)


def instruction(start: str) -> str:
    return next(line for line in DOCKERFILE if line.startswith(start))


def command_of(start: str, port: int) -> list[str]:
    """On loopback and a free port, rather than on every interface of this machine."""
    line = instruction(start).replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1")
    return json.loads(line[line.index("[") :])


def check_service(machine: Machine) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def fetch(path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            f"http://127.0.0.1:{port}{path}", data, {"Content-Type": "application/json"}
        )
        with urlopen(request, timeout=120) as response:
            return response.read()

    with subprocess.Popen(command_of("CMD", port), cwd=machine.root, env=machine.env) as service:
        try:
            deadline, health = time.monotonic() + 120, command_of("HEALTHCHECK", port)
            while subprocess.run(health, env=machine.env, capture_output=True).returncode:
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


def check_plain_install(machine: Machine) -> None:
    machine.run("pip", "install", f"git+{CHECKOUT.as_uri()}")
    assert not machine.has("torch")
    check_service(machine)


def check_encoder(machine: Machine, wheel: Path) -> None:
    machine.run("pip", "install", f"{wheel}[encoder]")
    assert not machine.has("torch")
    cases = json.loads((STORED / "answers.json").read_bytes())["trees"]
    (case,) = (case for case in cases if case["options"] == {"method": "lexical"})
    (story := machine.root / "story.txt").write_text(case["text"], "utf-8")
    tree = machine.run("ilps", "parse", story, "--method", "lexical", "--bundle", STORED / "bundle")
    heads = [int(line.split("\t")[6]) for line in tree.splitlines() if line[:1].isdigit()]
    assert heads == case["columns"][1], tree


def check_train(machine: Machine, wheel: Path) -> None:
    # Any other torch than the tested one may bring gigabytes of CUDA.
    pins = (CHECKOUT / "constraints.txt").read_text().splitlines()
    (torch := machine.root / "torch.txt").write_text(
        next(pin for pin in pins if pin.startswith("torch=="))
    )
    machine.run("pip", "install", "-c", torch, f"{wheel}[train]")
    assert not machine.has("tokenizers")
    machine.run("ilps", "parse", CHECKOUT / "examples" / "faroese.txt", "-o", "trees.conllu")
    profile = json.loads(machine.run("ilps", "adapt", "trees.conllu", "--name", "mine", "--json"))
    assert profile["tuned"], profile


def check_dockerfile(machine: Machine) -> None:
    (source := machine.root / "src").mkdir()
    for line in DOCKERFILE:
        for name in line.split()[1:-1] if line.startswith("COPY") else ():
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, source / name)
    machine.run(*shlex.split(instruction("RUN pip"))[1:], cwd=source)
    shutil.rmtree(source)
    machine.run(*shlex.split(instruction("RUN python"))[1:])
    check_service(machine)


def main(machine: Machine) -> None:
    check_plain_install(machine)
    print("no extra, from a git URL: ok", flush=True)
    machine.run("pip", "uninstall", "--yes", "ilps")

    machine.run("pip", "wheel", "--no-deps", CHECKOUT)
    (wheel,) = machine.root.glob("*.whl")
    for extra, check in {"encoder": check_encoder, "train": check_train}.items():
        with machine.restoring_packages():
            check(machine, wheel)
        print(f"the extra {extra}, from a wheel: ok", flush=True)

    check_dockerfile(machine)
    print("the Dockerfile's commands: ok", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Machine(Path(folder)))
