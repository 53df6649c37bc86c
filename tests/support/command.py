import subprocess
import sys

ILPS = [sys.executable, "-m", "ilps"]


def run(*arguments, status=0, **options):
    """Run the real command. It must end with `status`, and never with a traceback."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([*ILPS, *map(str, arguments)], encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done
