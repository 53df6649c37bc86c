"""The pages' pure logic, whose tests in unit/ run in Node with no browser and no package."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def test_the_unit_tests_of_the_scripts_pass():
    if not (node := shutil.which("node")):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs Node on PATH")
    files = sorted(Path(__file__).parent.glob("unit/*.test.js"))
    assert files
    ran = subprocess.run([node, "--test", *files], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
