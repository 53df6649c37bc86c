"""Kernels give the same results interpreted, freshly compiled and loaded from the cache."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from ilps.parsers import compiled, machine_code, spanning_tree
from ilps.parsers.projective import best_projective_trees
from ilps.parsers.spanning_tree import best_trees
from tests.support.toy import toy_treebank

links = pytest.mark.skipif(not machine_code._LINKS, reason="needs Linux on x86-64")

TEXT = toy_treebank(20) + toy_treebank(20, head_final=True)
MODULE = """
import sys
import numpy as np
from ilps.parsers.compiled import Kernel
FACTOR = int(sys.argv[1])
def scale(values):
    for at in range(len(values)):
        values[at] *= FACTOR
def scale_a_copy(values):
    copy = values * FACTOR
    for at in range(len(values)):
        values[at] = copy[at]
values = np.arange(6)
Kernel(globals()[sys.argv[2]]).compiled(values[::2])
print(*values, "numba" in sys.modules)
"""


def both_ways(monkeypatch, compute):
    for patience in (math.inf, -1):
        monkeypatch.setattr(compiled, "_PATIENCE", patience)
        yield compute()


@pytest.mark.parametrize("decoder", [best_trees, best_projective_trees])
def test_decoders_break_ties_alike(monkeypatch, decoder):
    scores = np.random.default_rng(1).random((30, 14, 15)).round(1).astype(np.float32)
    first, second = both_ways(monkeypatch, lambda: decoder(scores))
    assert (first == second).all()
    assert (first != scores.argmax(2)).any()


@pytest.mark.parametrize("options", [{}, {"method": "ens-kl", "top_k": 3}, {"keep": True}])
def test_whole_parses_agree(monkeypatch, pipeline, options):
    first, second = both_ways(monkeypatch, lambda: pipeline.parse(TEXT, **options).sentences)
    assert first == second


def test_platforms_that_use_numbas_own_cache(monkeypatch):
    scores = np.random.default_rng(1).random((30, 14, 15), np.float32)
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")  # so that the kernel's own setting is undone
    monkeypatch.setattr(machine_code, "_LINKS", False)
    monkeypatch.setattr(spanning_tree._KERNEL, "_forms", {})
    first, second = both_ways(monkeypatch, lambda: best_trees(scores))
    assert (first == second).all()


@links
def test_a_later_process_runs_every_kernel_without_numba():
    script = (
        "import sys, ilps; ilps.load().parse(sys.stdin.read() * 10); print('numba' in sys.modules)"
    )
    for _ in range(2):
        loaded = subprocess.check_output([sys.executable, "-c", script], input=TEXT, text=True)
    assert loaded == "False\n"


@links
def test_the_cache_is_used_only_where_it_is_right(tmp_path):
    (script := tmp_path / "kernel.py").write_text(MODULE)

    def run(factor, name="scale"):
        env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        return subprocess.check_output([sys.executable, script, factor, name], env=env, text=True)

    assert run("2") == "0 1 4 3 8 5 True\n"
    assert run("2") == "0 1 4 3 8 5 False\n"
    (stored,) = tmp_path.glob("ilps/kernels/*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run("2") == "0 1 4 3 8 5 True\n"
    assert run("3") == "0 1 6 3 12 5 True\n"
    # Code that needs numba's allocator cannot be linked, and is compiled again.
    assert run("2", "scale_a_copy") == run("2", "scale_a_copy") == "0 1 4 3 8 5 True\n"
