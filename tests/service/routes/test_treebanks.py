"""The shipped models on real treebanks, through the service."""

import gzip
from statistics import mean

import conllu

from tests.support.toy import blanked, is_tree


def heads(text):
    sentences = conllu.parse(text.replace("  ", " "))
    return [[word["head"] for word in s if isinstance(word["id"], int)] for s in sentences]


def test_the_papers_best_method_keeps_its_accuracy(service, shared):
    scores = []
    for path in sorted(shared.glob("treebanks/tune/*/*.conllu.gz")):
        gold = gzip.decompress(path.read_bytes()).decode()
        answer = service.post("/v1/parse?method=ens-sbps-ilps", content=blanked(gold, 6, 7, 8))
        found = heads(answer.raise_for_status().text)
        assert all(map(is_tree, found))
        pairs = zip(found, heads(gold), strict=True)
        scores.append(mean(a == b for pair in pairs for a, b in zip(*pair, strict=True)))
    assert len(scores) == 20
    assert 100 * mean(scores) >= 72.0
