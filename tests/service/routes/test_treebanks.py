"""The shipped models on real treebanks, through the service."""

import gzip
from statistics import mean

import conllu
import pytest

from tests.support.toy import blanked, is_tree


def heads(text):
    sentences = conllu.parse(text.replace("  ", " "))
    return [[word["head"] for word in s if isinstance(word["id"], int)] for s in sentences]


def macro_uas(service, shared, method, hidden, sentences=None):
    """On `tune`, with these columns hidden, and perhaps only on each file's first sentences."""
    scores = []
    for path in sorted(shared.glob("treebanks/tune/*/*.conllu.gz")):
        blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
        gold = "\n\n".join(blocks[:sentences]) + "\n\n"
        answer = service.post(f"/v1/parse?method={method}", content=blanked(gold, *hidden))
        found = heads(answer.raise_for_status().text)
        assert all(map(is_tree, found))
        pairs = zip(found, heads(gold), strict=True)
        scores.append(mean(a == b for pair in pairs for a, b in zip(*pair, strict=True)))
    assert len(scores) == 20
    return 100 * mean(scores)


def test_the_papers_best_method_keeps_its_accuracy(service, shared):
    assert macro_uas(service, shared, "ens-sbps-ilps", (6, 7, 8)) >= 72.0


@pytest.mark.parametrize(
    "hidden, floor", [((6, 7, 8), 78.1), (range(2, 10), 53.8)], ids=["from tags", "from words"]
)
def test_auto_keeps_its_accuracy(service, shared, hidden, floor):
    assert macro_uas(service, shared, "auto", hidden, sentences=50) >= floor
