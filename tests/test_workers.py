import threading

import pytest

from ilps.corpus import read
from ilps.parsers.words import Words
from ilps.workers import Workers
from tests.support.toy import toy_treebank

WORDS = Words.encode(list(read(toy_treebank(400))))


def test_other_threads_go_ahead_while_the_first_decodes():
    begun, finished, went_ahead = [], [], threading.Event()

    def work(batch):
        begun.append(batch)
        if len(begun) == 5:  # the first, three that are put off, and one that must wait
            went_ahead.set()

        def rest():
            assert went_ahead.wait(30)
            finished.extend(batch.sentences)

        return rest

    with Workers(2) as workers:
        workers.start(work, WORDS, ahead=3)()
    assert sorted(finished) == list(range(400))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_failure_reaches_the_caller(threads):
    def work(batch):
        return lambda: 1 / (batch.length - 4)

    with pytest.raises(ZeroDivisionError), Workers(threads) as workers:
        workers.start(work, WORDS, ahead=100)()
