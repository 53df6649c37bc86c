import pytest

from ilps.features import Words
from ilps.pipeline.stream import Workers
from ilps.reading import read
from tests.support.toy import toy_treebank

WORDS = Words.encode(list(read(toy_treebank(400))))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_failure_reaches_the_caller(threads):
    def work(batch):
        if batch.length == 8:
            raise LookupError

    with pytest.raises(LookupError), Workers(threads) as workers:
        workers.start(work, WORDS)()
