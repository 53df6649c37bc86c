"""Kernels give the same results interpreted and compiled."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from ilps import compiled
from ilps.decoding.eisner import best_projective_trees
from ilps.decoding.spanning_tree import best_trees
from tests.support.toy import blanked, toy_treebank

TEXT = toy_treebank(20) + toy_treebank(20, head_final=True)
SCRIPT = """
import numpy as np
from ilps.decoding.spanning_tree import best_trees
from ilps.compiled import always_compile
always_compile()
best_trees(np.ones((1, 2, 3), "f"))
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


def test_guessed_tags_agree(monkeypatch, pipeline):
    first, second = both_ways(monkeypatch, lambda: pipeline.parse(blanked(TEXT, 3)).sentences)
    assert first == second


def test_a_later_process_loads_the_code_from_the_users_cache(tmp_path):
    env = os.environ | {
        "XDG_CACHE_HOME": str(tmp_path),
        "NUMBA_CACHE_DIR": "",
        "NUMBA_DEBUG_CACHE": "1",
    }
    first, second = (
        subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True) for _ in "12"
    )
    assert "data saved" in first and "data saved" not in second
    assert f"data loaded from '{tmp_path}" in second
