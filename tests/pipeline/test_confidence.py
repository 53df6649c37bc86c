"""One calibration serves every method, at every length."""

from pathlib import Path

import numpy as np
import pytest

from ilps.reading import read

STORY = Path(__file__).parents[2] / "examples" / "faroese-story.txt"
METHODS = ["auto", "fast", "kl", "lm", "sbps-ilps", "ens-kl", "msp"]


@pytest.mark.parametrize("method", ["kl", "l2v", "ens-ilps", "agreement", "msp", "transition"])
def test_a_tree_has_one_confidence_whoever_made_it(pipeline, method):
    text = "The/DET old/ADJ dog/NOUN chased/VERB a/DET cat/NOUN ./PUNCT"
    (ours,), (auto,) = (pipeline.parse(text, method=each, lang="en") for each in (method, "auto"))
    assert ours.heads == auto.heads
    assert ours.confidences == pytest.approx(auto.confidences, abs=1e-5)


def test_a_poor_parser_is_not_believed(pipeline):
    near, far = (pipeline.parse(STORY, parsers=[id]) for id in ("no_bokmaal", "ja_gsd"))
    assert near.predicted_uas > 0.7 and far.predicted_uas < 0.5


@pytest.fixture(scope="module")
def treebanks(shared):
    return [list(read(path)) for path in sorted(shared.glob("treebanks/tune/*/*-test.conllu*"))]


@pytest.mark.parametrize(("size", "count"), [(1, 12), (3, 4)])
def test_the_predicted_uas_of_short_inputs_is_near_the_truth(pipeline, treebanks, size, count):
    errors = {method: [] for method in METHODS}
    for gold in treebanks:
        for start in np.linspace(0, len(gold) - size, count, dtype=int):
            part = gold[start : start + size]
            heads = np.concatenate([sentence.heads for sentence in part]).astype(int)
            for method in METHODS:
                result = pipeline.parse(part, method=method)
                right = np.concatenate([tree.heads for tree in result]) == heads
                errors[method].append(result.predicted_uas - right.mean())
    means = {method: np.mean(found) for method, found in errors.items()}
    assert means == pytest.approx(dict.fromkeys(METHODS, 0), abs=0.05)
