from itertools import product

import pytest

from ilps.projects.inconsistencies import held_out
from ilps.projects.inconsistencies.ranking import inconsistencies
from ilps.projects.learning import retraining

NOUNS, VERBS = ["dog", "cat", "bird", "horse", "child", "woman"], ["sees", "similar", "finds"]


def treebank(slips):
    """`slips` has new cells by a sentence's index, a word's number and a column's index."""
    blocks = []
    for at, (noun, verb) in enumerate(product(NOUNS, VERBS)):
        words = [
            "the the DET _ _ 2 det",
            f"{noun} {noun} NOUN _ Number=Sing 3 nsubj",
            f"{verb} {verb[:-1]} VERB _ _ 0 root",
            "a a DET _ _ 5 det",
            f"thing{at} thing{at} NOUN _ Number=Sing 3 obj",
        ]
        rows = [[str(number), *word.split(), "_", "_"] for number, word in enumerate(words, 1)]
        for (sentence, word, column), cell in slips.items():
            if sentence == at:
                rows[word - 1][column] = cell
        blocks.append("".join("\t".join(row) + "\n" for row in rows))
    return "\n".join(blocks)


def listed(bench, found={}):  # noqa: B006 (it is only read)
    sentences = [record.sentence for record in bench.snapshot("checked")]
    return {(e.sentence, e.word, e.column, e.other) for e in inconsistencies(sentences, found)}


def test_a_slip_in_any_column_differs_from_its_like(opened):
    assert listed(opened(treebank({}), checked=True)) == set()
    slips = {
        (0, 1, 3): "PRON",
        (4, 4, 6): "3",
        (7, 2, 7): "obj",
        (9, 3, 2): "sees",
        (12, 2, 5): "Number=Plur",
    }
    assert listed(opened(treebank(slips), checked=True)) == {
        (0, 1, "upos", "DET"),
        (4, 4, "head", "5"),
        (7, 2, "deprel", "nsubj"),
        (9, 3, "lemma", "see"),
        (12, 2, "feats", "Number=Sing"),
    }


def test_a_slip_on_a_word_with_no_like_is_found_by_models_that_never_saw_it(
    opened, pipeline, monkeypatch
):
    bench, learnt = opened(treebank({(5, 5, 7): "advcl"}), checked=True), []
    learn = retraining.learn_profile

    def recording(engine, name, checked, *others, **options):
        learnt.append({sentence.forms[4] for sentence in checked})
        return learn(engine, name, checked, *others, **options)

    monkeypatch.setattr(retraining, "learn_profile", recording)
    models = held_out.HeldOutProfiles(pipeline)

    def judged(check=lambda: None):
        return listed(bench, models.predictions([*bench.snapshot("checked")], bench.options, check))

    def leave():
        raise ConnectionError

    with pytest.raises(ConnectionError):
        judged(leave)
    assert (listed(bench), judged()) == (set(), {(5, 5, "deprel", "obj")})
    assert [sum(f"thing{at}" in each for each in learnt) for at in range(18)] == [2] * 18
    # One correction does not make the user wait for new models, and many do.
    bench.change(6, word=5, deprel="obj")
    assert judged() == set() and len(learnt) <= 4
    for number in range(1, 19):
        bench.change(number, word=5, deprel="obl")
    assert judged() == set() and len(learnt) >= 6
