import pytest

import ilps
from ilps.projects.learning.retraining import learn, needs_learning
from ilps.projects.rewriting import rewrite
from ilps.projects.searching import Query, Search
from tests.search.samples import STORY


def rewritten(bench, pattern, commands, check=lambda: None):
    with bench.transaction(write=True):
        return rewrite(bench, Search(Query(pattern, "checked"), check), commands)


def test_the_models_learn_from_rewritten_checked_sentences(opened, pipeline):
    others = (STORY.replace("sleeps", f"sleeps{n}") for n in range(3))
    bench = opened("".join(others), checked=True)
    bench.add("The dog sleeps in the house.")
    learn(pipeline, bench.name)
    rewritten(bench, "pattern { e: X -[nsubj]-> Y }", "e.2 = x")
    assert needs_learning(bench) and bench[7].sentence.deprels[1] == "nsubj"
    learn(pipeline, bench.name)
    assert bench[7].sentence.deprels[1] == "nsubj:x"


def test_the_guesses_of_rewritten_drafts_follow(opened, pipeline):
    bench = opened("The/DET dog/NOUN sleeps/VERB\nThe/DET dog/NOUN barks/VERB")
    learn(pipeline, bench.name)
    with bench.transaction(write=True):
        rewrite(bench, Search(Query("the"), lambda: None), "X.upos = NUM")
    for label in ("nummod", "det"):
        assert needs_learning(bench)
        learn(pipeline, bench.name)
        assert [record.sentence.deprels[0] for record in bench.snapshot()] == [label] * 2
        bench.undo(bench.last_changeset)


def test_a_rewrite_whose_client_leaves_stores_nothing(opened):
    bench, calls = opened(STORY, checked=True), []
    before = bench.export()

    def check():
        calls.append(1)
        if len(calls) == 5:  # after the first sentence is rewritten
            raise ConnectionError

    with pytest.raises(ConnectionError):
        rewritten(bench, "dog", "X.upos = X", check)
    assert (bench.export(), bench.last_changeset) == (before, 0)


def test_an_export_that_was_rewritten_comes_back_as_drafts(opened):
    bench = opened("The dog sleeps.\nA cat sleeps.")
    bench.take(ilps.rewrite("dog", "X.upos = SYM", bench.export()).to_conllu())
    sentence = bench[1].sentence
    assert (bench.statuses(), sentence.tags[1]) == ([False, False], "SYM")
    assert [origin.is_guess for origin in sentence.origins("UPOS")] == [True, False, True, True]
