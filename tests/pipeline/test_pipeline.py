import subprocess
import sys

import conllu
import pytest

import ilps
from ilps.corpus import Warnings, window
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import sentence_scores
from ilps.reading import read
from tests.support.toy import blanked, is_tree, respelt, toy_treebank

GOLD = toy_treebank(40)
TEXT = blanked(GOLD, 6, 7)
METHODS = "auto fast ilps sbps-ilps kl l2v ens-ilps ens-sbps-ilps ens-kl ens-l2v ens-all msp"


def trees(result):
    return [(tree.heads, tree.deprels) for tree in result]


def uas(result, gold):
    pairs = [
        pair
        for tree, sentence in zip(result, read(gold), strict=True)
        for pair in zip(tree.heads, sentence.heads, strict=True)
    ]
    return sum(head == int(wanted) for head, wanted in pairs) / len(pairs)


@pytest.mark.parametrize("method", [*METHODS.split(), "lm", "ens-lm"])
def test_every_method_gives_good_trees_and_changes_nothing_else(pipeline, method):
    result = pipeline.parse(TEXT, method=method, lang="en")
    for tree in result:
        assert is_tree(tree.heads)
        assert [head == 0 for head in tree.heads] == [label == "root" for label in tree.deprels]
        assert sum(weight for _, weight in tree.parsers) == pytest.approx(1, abs=1e-5)
        assert all(0 < chance < 1 for chance in tree.confidences)
    assert blanked(result.to_conllu(), 6, 7) == TEXT
    assert uas(result, GOLD) > 0.75
    assert trees(pipeline.parse(GOLD, method=method, lang="en")) == trees(result)


@pytest.mark.parametrize("ranker", ["ilps", "kl", "lm"])
def test_a_head_final_language_gets_a_head_final_parser(pipeline, ranker):
    gold = toy_treebank(100, head_final=True)
    ranking = pipeline.rank(gold, ranker=ranker).ranking
    best, worst = (uas(pipeline.parse(gold, parsers=[ranking[i].parser]), gold) for i in (0, -1))
    assert best > worst + 0.2


@pytest.mark.parametrize(
    "method, ranker", [("sbps-ilps", "ilps"), ("kl", "kl"), ("l2v", "l2v"), ("lm", "lm")]
)
def test_methods_follow_their_rankings(pipeline, method, ranker):
    ids = [parser for parser, _ in pipeline.rank(TEXT, ranker=ranker, lang="fo").ranking]
    single = pipeline.parse(TEXT, method=method, lang="fo")
    assert trees(single) == trees(pipeline.parse(TEXT, parsers=ids[:1]))
    merged = pipeline.parse(TEXT, method=f"ens-{method}", lang="fo", top_k=3)
    assert [parser for parser, _ in merged[0].parsers] == ids[:3]


def test_ilps_chooses_for_each_sentence(pipeline):
    text = TEXT + toy_treebank(10, head_final=True)
    result = pipeline.parse(text, method="ilps")
    rankings = pipeline.rank(text, ranker="ilps").sentences
    best = [ranking[0].parser for ranking in rankings]
    assert [tree.parsers[0].parser for tree in result] == best
    assert len(set(best)) > 1
    for tree, parser in zip(result, best, strict=True):
        assert tree.heads == pipeline.parse([tree.sentence], parsers=[parser])[0].heads


def test_votes_are_each_parsers_own_heads(pipeline):
    tree = pipeline.parse(TEXT, method="ens-ilps", top_k=3, votes=True)[5]
    assert len(tree.votes) == 3
    for parser, heads in tree.votes.items():
        assert heads == pipeline.parse([tree.sentence], parsers=[parser])[0].heads


def test_the_papers_methods_read_upos_alone(pipeline):
    marked = TEXT.replace("NOUN\t_\t_", "NOUN\t_\tCase=Gen").replace("\t.\t", "\t(\t")
    for method, same in [("msp", True), ("ens-sbps-ilps", True), ("auto", False)]:
        run = pipeline.run(ParseOptions(method=method), Warnings())
        first, second = (sentence_scores(run, run.tag([*read(text)]))[0] for text in (TEXT, marked))
        assert (first.arcs == second.arcs).all() == same


def test_threads_change_nothing(pipeline, monkeypatch):
    monkeypatch.setattr(window, "WINDOW_WORDS", 2500)
    text = toy_treebank(400) + respelt(toy_treebank(400, head_final=True))
    one, three = (p.parse(text) for p in (pipeline, ilps.load(threads=3)))
    assert one.to_conllu(confidence=True) == three.to_conllu(confidence=True)
    assert len({tuple(tree.parsers) for tree in one}) == 2


def test_token_lists_come_back_with_trees(pipeline):
    given = conllu.parse(TEXT)
    result = pipeline.parse(given)
    assert "".join(s.serialize() for s in result.to_tokenlists()) == result.to_conllu()
    assert given[0][0]["head"] is None


def test_skipped_sentences_keep_their_place(pipeline):
    sentences = ["a/nonsense", "Dogs/NOUN bark/VERB", "b/nonsense"]
    assert [t.heads for t in pipeline.parse(sentences, skip_bad=True)] == [(), [2, 0], ()]
    assert [bool(r) for r in pipeline.rank(sentences, skip_bad=True).sentences] == [0, 1, 0]
    assert pipeline.parse(sentences[:1], skip_bad=True).predicted_uas is None


def test_a_sentence_at_the_limit(pipeline):
    long = " ".join(["a/DET b/NOUN c/VERB ,/PUNCT"] * 500)
    assert all(is_tree(tree.heads) for tree in pipeline.parse([long, "a/NOUN"], method="fast"))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"method": "ens-ilp"}, "Nearest: ens-ilps.*Choose from: auto, fast"),
        ({"method": "or-ilps"}, "oracle"),
        ({"parsers": ["en_ewd"]}, "Nearest: en_ewt"),
        ({"parsers": []}, "one or more"),
        ({"method": "l2v"}, "--lang"),
        ({"method": "l2v", "lang": "Englsh"}, "Nearest: English"),
        ({"top_k": 0}, "from 1 up"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"profile": "absent"}, "ilps adapt"),
    ],
)
def test_bad_options(pipeline, options, message):
    with pytest.raises(ilps.OptionError, match=message):
        pipeline.parse(TEXT, **options)


@pytest.mark.parametrize(
    "code, unwanted",
    [
        ("pass", "numpy"),
        ("ilps.load().parse(['Dogs/NOUN bark/VERB'])", "torch numba fastapi pydantic scipy"),
        # Such an input trains a local tagger, with the sparse learner of profiles.
        (
            "ilps.load().parse(['Dogs/NOUN bark/VERB'] * 60 + ['Cats/_ purr/VERB'])",
            "torch scipy.optimize",
        ),
    ],
)
def test_light_imports(code, unwanted):
    script = f"import sys, ilps; {code}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "ilps" in modules
    assert not set(unwanted.split()) & set(modules)


def test_confidence_replaces_its_own_figures_and_keeps_a_users_remarks(pipeline):
    rows = "1\ta\t_\tNOUN\t_\t_\t_\t_\t_\tConfidence=low\n"
    rows += "2\tb\t_\tVERB\t_\t_\t_\t_\t_\tConfidence=0.01\n"
    result = pipeline.parse(f"# confidence = checked twice\n{rows}")
    written = result.to_conllu(confidence=True)
    assert "checked twice" in written and "Confidence=low\n" in written
    assert written.endswith(f"\tConfidence={result[0].confidences[1]:.2f}\n\n")
    assert "your own notes" in result.warnings[0]
