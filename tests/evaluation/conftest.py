import pytest

import ilps
from tests.support.toy import toy_treebank


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Two toy treebanks of unequal size, under the names of languages that URIEL knows."""
    folder = tmp_path_factory.mktemp("gold")
    (folder / "cy_toy-ud-test.conllu").write_text(toy_treebank(40, seed=1))
    (folder / "mr_toy-ud-test.conllu").write_text(toy_treebank(25, seed=2, head_final=True))
    return folder


@pytest.fixture(scope="session")
def everything(folder, pipeline):
    return ilps.evaluate(folder, methods="all", by="relation,length", pipeline=pipeline)


@pytest.fixture(scope="session")
def by_method(everything):
    return {result["method"]: result for result in everything["results"]}
