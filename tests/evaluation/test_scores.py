import gzip
import io
from collections import Counter

import conllu
import pytest
from udtools import udeval

import ilps
from ilps.corpus.inventory import RELATIONS
from ilps.evaluation import parsing
from ilps.parsers.biaffine import BiaffineParser
from ilps.profiles.file import Profile
from ilps.reading import read
from tests.support.toy import blanked, respelt, toy_treebank

SOV = "mr_toy-ud-test.conllu"


def official(gold, system):
    kind = {"multiple_roots_okay": False}
    scores = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(t), "", kind) for t in (gold, system))
    )
    return {name: round(100 * scores[name.upper()].recall, 2) for name in ("uas", "las")}


def parsed_score(pipeline, gold, shown=None, **options):
    """The official scorer's verdict on what `parse` makes of the text without its trees."""
    return official(gold, pipeline.parse(blanked(shown or gold, 6, 7), **options).to_conllu())


def macro(*arguments, **options):
    return ilps.evaluate(*arguments, **options)["results"][0]["macro"]


def test_every_method_scores_as_its_parse_does_under_the_official_scorer(
    folder, pipeline, by_method
):
    gold = (folder / SOV).read_text()
    assert "nmod:poss" in gold
    for name in pipeline.methods.keys() - {"lexical"}:
        expected = parsed_score(pipeline, gold, method=name, lang="mr")
        assert by_method[name]["treebanks"]["mr_toy"] == expected, name


def test_a_real_treebank_with_multiword_tokens_and_features(shared, pipeline):
    (path,) = (shared / "treebanks/tune/UD_Marathi-UFAL").glob("*.gz")
    gold = gzip.decompress(path.read_bytes()).decode()
    assert macro(path, pipeline=pipeline) == parsed_score(pipeline, gold)
    plain = parsed_score(pipeline, gold, blanked(gold, 5), rules=False)
    assert macro(path, pipeline=pipeline, feats=False, rules=False) == plain


def test_each_part_of_a_treebank_is_parsed_as_in_a_stream_on_any_number_of_threads(
    pipeline, monkeypatch
):
    monkeypatch.setattr("ilps.corpus.window.WINDOW_WORDS", 150)
    monkeypatch.setattr("ilps.pipeline.stream.BATCH_WORDS", 0)
    gold = toy_treebank(40, head_final=True) + respelt(toy_treebank(40, seed=1))
    methods = ["auto", "kl", "ens-ilps", "or-ilps"]
    result = ilps.evaluate(gold, methods=methods, top_k=3, pipeline=ilps.load(threads=3))
    for name, figures in zip(methods[:3], result["results"], strict=False):
        assert figures["macro"] == parsed_score(pipeline, gold, method=name, top_k=3)
    assert any("changes at about sentence 41," in warning for warning in result["warnings"])
    monkeypatch.undo()
    assert result["results"][3]["macro"] == macro(gold, methods="or-ilps", pipeline=pipeline)


def test_a_profile_counts_as_it_does_in_parsing(pipeline):
    # A source parser stands in for a tuned one, with labels of its own.
    parser = pipeline.bundle.read(f"parsers/{pipeline.pool.ids[0]}.onnx")
    labels = [{"det": "det:own", "amod": "mod"}.get(name, name) for name in RELATIONS]
    sentences = toy_treebank(50).encode()
    pipeline.profiles.save(
        Profile("scored", "", {}, labels=labels, sentences=sentences, parser=parser)
    )
    gold = toy_treebank(20, head_final=True)
    result = ilps.evaluate(gold, methods="auto,fast,kl", profile="scored", pipeline=pipeline)
    pipeline_scores = [
        parsed_score(pipeline, gold, method=name, profile="scored")
        for name in ("auto", "fast", "kl")
    ]
    pipeline.profiles.delete("scored")
    assert [method["macro"] for method in result["results"]] == pipeline_scores
    assert "|profile:scored-" in result["signature"]


def test_only_oracles_see_gold_trees(pipeline, monkeypatch):
    seen = []
    start = parsing.Parses.__init__

    def spy(self, pipeline, sentences, *rest, **named):
        seen.append((self, sentences))
        start(self, pipeline, sentences, *rest, **named)

    monkeypatch.setattr(parsing.Parses, "__init__", spy)
    true, chained = conllu.parse(toy_treebank(12)), conllu.parse(toy_treebank(12))
    for word in (word for sentence in chained for word in sentence):
        word.update(head=word["id"] - 1, deprel="dep")
    results = [
        ilps.evaluate(gold, methods="all", lang="cy", pipeline=pipeline) for gold in (true, chained)
    ]

    (first, sentences), (second, _) = seen
    for sentence in sentences:
        assert {*sentence.heads, *sentence.deprels} == {"_"}
        assert not (sentence.other_columns or sentence.comments or sentence.tokenlist)
    assert first.methods.keys() == pipeline.methods.keys() - {"lexical"}
    for name, trees in first.methods.items():
        assert trees.heads.tolist() == second.methods[name].heads.tolist()
        assert trees.labels.tolist() == second.methods[name].labels.tolist()
    assert results[0]["parsers"] != results[1]["parsers"]


# The ranker agreement runs the pool for itself, before any method parses.
ALL_BUT_AGREEMENT = "paper,auto,fast,lm,ens-lm,transition,rnng"


@pytest.mark.parametrize("methods", [ALL_BUT_AGREEMENT, "kl,sbps-ilps,ens-kl"])
def test_a_parser_runs_once_on_a_sentence_and_only_if_needed(pipeline, monkeypatch, methods):
    runs = Counter()
    score = BiaffineParser.score

    def counted(self, batch, statistics=None):
        runs.update((self, sentence) for sentence in batch.sentences.tolist())
        return score(self, batch, statistics)

    monkeypatch.setattr(BiaffineParser, "score", counted)
    ilps.evaluate(toy_treebank(8), methods=methods, lang="cy", top_k=2, pipeline=pipeline)
    assert set(runs.values()) == {1}
    parsers = len(runs) / 8
    assert parsers > len(pipeline.parsers) if methods == ALL_BUT_AGREEMENT else parsers <= 3


def test_macro_weighs_treebanks_and_micro_weighs_words(everything, by_method):
    words = [facts["words"] for facts in everything["treebanks"].values()]
    scores = [figures["uas"] for figures in by_method["kl"]["treebanks"].values()]
    weighted = sum(count * uas for count, uas in zip(words, scores, strict=True)) / sum(words)
    assert by_method["kl"]["macro"]["uas"] == pytest.approx(sum(scores) / 2, abs=0.011)
    assert by_method["kl"]["micro"]["uas"] == pytest.approx(weighted, abs=0.011)


def test_breakdowns_and_leaving_out_punctuation(folder, pipeline):
    path = folder / SOV
    words = [
        {"gold": deprel.partition(":")[0], "guess": guess, "right": int(head) == found, "n": len(s)}
        for s, tree in zip(read(path), pipeline.parse(path, method="kl"), strict=True)
        for tag, head, deprel, found, guess in zip(
            s.tags, s.heads, s.deprels, tree.heads, tree.deprels, strict=True
        )
        if tag != "PUNCT"
    ]

    def share(among, labelled):
        right = [w["right"] and (not labelled or w["gold"] == w["guess"]) for w in among]
        return round(100 * (sum(right) / len(right)), 2) if right else None

    def scores(among):
        return {"words": len(among), "uas": share(among, False), "las": share(among, True)}

    by = ["length", "relation"]
    result = ilps.evaluate(path, methods="kl", punct=False, by=by, pipeline=pipeline)
    (figures,) = result["results"]
    assert {"words": result["treebanks"]["mr_toy"]["words"], **figures["macro"]} == scores(words)
    assert figures["lengths"]["1-10"] == scores([w for w in words if w["n"] <= 10])
    assert figures["lengths"]["11-20"] == scores([w for w in words if 10 < w["n"] <= 20])
    assert set(figures["relations"]) == {w[side] for w in words for side in ("gold", "guess")}
    for name, row in figures["relations"].items():
        assert row.items() >= scores([w for w in words if w["gold"] == name]).items()
        assert row["precision"] == share([w for w in words if w["guess"] == name], True)
        both = [row["precision"] or 0, row["las"] or 0]
        assert row["f1"] == pytest.approx(2 * both[0] * both[1] / (sum(both) or 1), abs=0.02)
