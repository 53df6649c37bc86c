from dataclasses import asdict

import pytest

from ilps.corpus.window import WINDOW_WORDS
from tests.support.toy import toy_treebank

CONLLU = toy_treebank(8)


@pytest.mark.parametrize("options", [{}, {"ranker": "kl"}, {"ranker": "l2v", "lang": "fo"}])
def test_ranks_as_the_library_does(service, pipeline, options):
    expected = pipeline.rank(CONLLU, **options).to_json()
    assert service.post("/v1/rank", params=options, content=CONLLU).json() == expected
    assert service.post("/v1/rank", json={"text": CONLLU, **options}).json() == expected


@pytest.mark.parametrize("limit", [0, 2])
def test_limit_cuts_only_the_sentences_rankings(service, pipeline, limit):
    answer = service.post("/v1/rank", params={"limit": limit}, content=CONLLU).json()
    assert len(answer["ranking"]) == len(pipeline.parsers)
    assert [len(sentence["ranking"]) for sentence in answer["sentences"]] == [limit] * 8


def test_a_long_input_keeps_its_first_ranking(service, pipeline):
    text = ("a/DET b/NOUN " * 50 + "\n") * (WINDOW_WORDS // 100) + "c/VERB d/ADP e/PRON\n" * 5
    answer = service.post("/v1/rank?ranker=kl", content=text).json()
    assert answer == pipeline.rank(text, ranker="kl").to_json()


def test_an_unknown_ranker_lists_the_choices(service):
    document = service.post("/v1/rank?ranker=ilp", content=CONLLU).json()
    assert (document["status"], document["field"]) == (422, "ranker")
    assert "l2v" in document["detail"]


def test_parsers_are_listed(service, pipeline):
    assert service.get("/v1/parsers").json() == {"parsers": [*map(asdict, pipeline.parsers)]}


def test_methods_are_listed(service, pipeline):
    methods = {method["name"]: method for method in service.get("/v1/methods").json()["methods"]}
    assert list(methods) == [name for name in pipeline.methods if name != "lexical"]
    assert [name for name in methods if methods[name]["default"]] == ["auto"]
    assert [name for name in methods if methods[name]["needs_lang"]] == ["l2v", "ens-l2v"]
    assert methods["ens-kl"]["top_k"] == pipeline.methods["ens-kl"].selection.top_k


def test_the_encoder_is_refused_unless_the_service_loaded_it(service):
    answers = [
        service.post("/v1/parse", json={"text": "Dogs bark.", "method": "lexical"}),
        service.post("/v1/evaluations?methods=lexical", files={"file": toy_treebank(1)}),
    ]
    for answer in answers:
        assert answer.status_code == 422
        assert "ilps serve --encoder" in answer.json()["remedy"]


def test_a_ranking_says_which_way_is_good_and_can_be_cut(service):
    rankers = service.get("/v1/methods").json()["rankers"]
    assert [each["name"] for each in rankers if each["default"]] == ["agreement"]
    for each in rankers:
        options = {"ranker": each["name"], "lang": "fo", "top_k": 9, "limit": 20}
        answer = service.post("/v1/rank", params=options, content=CONLLU).json()
        scores = [entry["score"] for entry in answer["ranking"]]
        assert scores == sorted(scores, reverse=answer["higher_is_better"])
        assert answer["higher_is_better"] == each["higher_is_better"]
        assert (len(scores), len(answer["sentences"][0]["ranking"])) == (9, 20)


def test_the_parsers_of_an_answer_can_be_sent_back(service):
    sent = {"text": toy_treebank(30), "conllu": True}
    first = service.post("/v1/parse", json=sent).json()
    parsers = {each["parser"]: each["weight"] for each in first["sentences"][0]["parsers"]}
    again = service.post("/v1/parse", json=sent | {"parsers": parsers}).json()
    assert len(parsers) == 4 and again["conllu"] == first["conllu"]
