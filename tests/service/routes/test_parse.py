import gzip
import io
import json
from pathlib import Path

import msgspec
import openpyxl
import pytest

from ilps.service.routes.trees import ParseAnswer
from tests.support.graphs import EXAMPLES, deps_of, typed
from tests.support.toy import blanked, is_tree, toy_treebank

TAGGED = ["The/DET dog/NOUN sleeps/VERB ./PUNCT", "Cats/NOUN chase/VERB small/ADJ mice/NOUN"]
CONLLU = blanked(toy_treebank(12), 6, 7)
PLAIN = {"content-type": "text/plain"}
JSON = {"content-type": "application/json"}


def column(answer, name):
    return [[word[name] for word in sentence["words"]] for sentence in answer["sentences"]]


def problem(response, status=422):
    assert response.status_code == response.json()["status"] == status
    assert response.headers["content-type"] == "application/problem+json"
    return response.json()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "fast", "rules": False},
        {"method": "ens-ilps", "top_k": 3},
        {"method": "ens-kl", "threshold": 0.5},
        {"method": "l2v", "lang": "Faroese"},
        {"parsers": ["en_ewt", "de_gsd"]},
        {"method": "transition", "beam": 2},
    ],
)
def test_answers_as_the_library_does(service, pipeline, options):
    expected = pipeline.parse(TAGGED, votes=True, **options)
    answer = service.post("/v1/parse", json={"sentences": TAGGED, "votes": True, **options}).json()

    msgspec.convert(answer, ParseAnswer)
    assert (answer["method"], answer["warnings"]) == (expected.method, expected.warnings)
    assert answer["predicted_uas"] == pytest.approx(expected.predicted_uas, abs=1e-4)
    assert column(answer, "head") == [tree.heads for tree in expected]
    assert column(answer, "deprel") == [tree.deprels for tree in expected]
    for sentence, tree in zip(answer["sentences"], expected, strict=True):
        assert [vote["parser"] for vote in sentence["parsers"]] == [v.parser for v in tree.parsers]
        assert sentence["votes"] == tree.votes
        assert sentence["text"] == tree.sentence.text


def test_words_need_no_form(service):
    words = [{"upos": "NOUN"}, {"upos": "VERB"}]
    answer = service.post("/v1/parse", json={"sentences": [{"words": words, "sent_id": "a"}]})
    (sentence,) = answer.json()["sentences"]
    assert sentence["sent_id"] == "a"
    assert is_tree([word["head"] for word in sentence["words"]])
    assert "votes" not in sentence


def test_plain_text_is_tagged(service, pipeline):
    text = "The dog sleeps. It never barks."
    answer = service.post("/v1/parse", json={"text": text}).json()
    assert column(answer, "upos") == [tree.tags for tree in pipeline.parse(text)]


def test_an_answer_can_be_corrected_and_sent_back(service):
    sentences = service.post("/v1/parse", json={"sentences": TAGGED[:1]}).json()["sentences"]
    for word, head in zip(sentences[0]["words"], [0, 1, 2, 3], strict=True):
        word.update(head=head, deprel="dep" if head else "root")
    answer = service.post("/v1/parse", json={"sentences": sentences, "keep": True}).json()
    assert column(answer, "head") == [[0, 1, 2, 3]]


@pytest.mark.parametrize(
    "sent",
    [
        {"content": CONLLU, "headers": PLAIN},
        {"content": CONLLU},
        {"content": CONLLU, "headers": {"content-type": "application/x-www-form-urlencoded"}},
        {
            "content": gzip.compress(CONLLU.encode()),
            "headers": {"content-type": "application/gzip"},
        },
        {"content": gzip.compress(CONLLU.encode()), "headers": {"content-encoding": "gzip"}},
        {"files": {"file": ("a.conllu", CONLLU)}},
        {"files": {"upload": ("a.conllu.gz", gzip.compress(CONLLU.encode()))}},
        {"files": {"text": (None, CONLLU), "file": ("", b""), "lang": (None, "")}},
        {"json": {"text": CONLLU}, "headers": {"accept": "application/json;q=0.5, text/plain"}},
    ],
)
def test_files_come_back_as_conllu(service, pipeline, sent):
    answer = service.post("/v1/parse", **sent)
    assert answer.text == pipeline.parse(CONLLU).to_conllu()
    assert answer.headers["content-type"] == "text/plain; charset=utf-8"


def test_a_workbook_is_read(service, pipeline):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("Word", "POS"), ("Dogs", "NOUN"), ("bark", "VERB")]:
        book.active.append(row)
    book.save(saved)
    answer = service.post("/v1/parse", content=saved.getvalue())
    assert answer.text == pipeline.parse(saved.getvalue()).to_conllu()


def test_the_charset_is_honoured(service):
    content = "Café/NOUN ferme/VERB".encode("cp1252")
    named = {"content-type": "text/plain; charset=windows-1252"}
    assert "\tCafé\t" in service.post("/v1/parse", content=content, headers=named).text
    assert "\tCafé\t" in service.post("/v1/parse?encoding=cp1252", content=content).text
    assert "encoding" in problem(service.post("/v1/parse", content=content))["detail"]


def test_json_is_recognised_under_curls_default_type(service):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    answer = service.post("/v1/parse", content=json.dumps({"sentences": TAGGED}), headers=headers)
    assert len(answer.json()["sentences"]) == 2


def test_a_file_can_get_json_with_its_conllu(service, pipeline):
    answer = service.post(
        "/v1/parse?conllu=true&confidence=true&highlight=true",
        content=CONLLU,
        headers={"accept": "application/json"},
    ).json()
    assert answer["conllu"] == pipeline.parse(CONLLU).to_conllu(confidence=True, highlight=True)


def test_the_query_applies_to_json_and_yields_to_it(service):
    answer = service.post("/v1/parse?method=ens-kl&top_k=2", json={"sentences": TAGGED, "top_k": 3})
    assert answer.json()["method"] == "ens-kl"
    assert len(answer.json()["sentences"][0]["parsers"]) == 3


@pytest.mark.parametrize("tag_map", ["n=NOUN,v=VERB", "n:NOUN; v:VERB", '{"n":"NOUN","v":"VERB"}'])
def test_a_tag_map_in_the_query(service, tag_map):
    answer = service.post("/v1/parse", params={"tag_map": tag_map}, json={"text": "a/n b/v"})
    assert column(answer.json(), "upos") == [["NOUN", "VERB"]]


def test_a_tag_map_as_an_uploaded_file(service):
    files = {"file": ("a.txt", "a/n b/v"), "tag_map": ("map.txt", "n NOUN\nv VERB\n")}
    assert "\ta\t_\tNOUN\t" in service.post("/v1/parse", files=files).text


def test_bad_sentences_can_be_skipped(service):
    answer = service.post("/v1/parse", json={"sentences": ["a/NOPE", *TAGGED], "skip_bad": True})
    bad, good, _ = answer.json()["sentences"]
    assert ("NOPE" in bad["error"], bad["words"], bad["confidence"]) == (True, [], None)
    assert "error" not in good


def test_warnings_travel_in_a_short_ascii_header(service):
    text = "a/NOUN b/VERB\n" + "c/NOUN d/ЙЙ\n" * 200
    answer = service.post("/v1/parse?skip_bad=true&format=slash", content=text)
    header = answer.headers["ilps-warnings"]
    assert header.isascii() and len(header) < 4000
    assert "ЙЙ" in json.loads(header)[0]
    assert "more" in json.loads(header)[-1]


def test_a_long_answer_arrives_whole(service, pipeline):
    sentences = [f"{'x' * 30_000}{n}/NOUN b/VERB" for n in range(90)]
    answer = service.post("/v1/parse", json={"sentences": sentences, "conllu": True}).json()
    assert answer["conllu"] == pipeline.parse(sentences).to_conllu()
    assert len(answer["sentences"]) == 90


def test_paths_and_urls_are_only_text(service, server, tmp_path):
    secret = tmp_path / "secret.conllu"
    secret.write_text(CONLLU)
    for name in (str(secret), f"{server.url}/healthz"):
        answer = service.post("/v1/parse", json={"text": name, "format": "horizontal"})
        assert column(answer.json(), "form") == [[name]]
        assert problem(service.post("/v1/parse", params={"file": name}, content="a/X"))
        assert problem(service.post("/v1/parse", params={"tag_map": name}, content="a/X"))


@pytest.mark.parametrize(
    ("members", "field", "hint"),
    [
        ({"method": "ens-ilp"}, "method", "ens-ilps"),
        ({"method": "or-sbps"}, "method", "oracle"),
        ({"method": "l2v"}, "lang", "lang"),
        ({"method": "l2v", "lang": "Faroes"}, "lang", "Faroese"),
        ({"parsers": ["en_ew"]}, "parsers", "en_ewt"),
        ({"profile": "nobody"}, "profile", "nobody"),
        ({"format": "conll"}, "format", "conllu"),
        ({"top_k": 0}, "top_k", "1"),
        ({"topk": 2}, "topk", "Nearest: top_k"),
        ({"text": "Dogs bark."}, "sentences", "exactly one"),
        ({"sentences": []}, "sentences", "empty"),
        ({"sentences": "a/NOUN"}, "sentences", "array"),
        ({"sentences": [{"words": [{"upos": "NOUM"}]}]}, "sentences[0].words[0].upos", "NOUN"),
        ({"sentences": [{"words": [{"form": "a\tb"}]}]}, "sentences[0].words[0].form", "tab"),
        (
            {"sentences": [{"words": [{"form": "a", "pos": "X"}]}]},
            "sentences[0].words[0].pos",
            "upos",
        ),
    ],
)
def test_faults_name_their_field(service, members, field, hint):
    document = problem(service.post("/v1/parse", json={"sentences": TAGGED, **members}))
    assert document["field"] == field
    assert hint in document["detail"]


def test_a_fault_in_a_file_names_its_line(service):
    content = (
        Path(__file__).parents[2].joinpath("reading/inputs/missing-column.conllu").read_bytes()
    )
    document = problem(service.post("/v1/parse", files={"file": ("notes.conllu", content)}))
    assert document["detail"].startswith(f"notes.conllu, line {document['line']}:")


@pytest.mark.parametrize(
    ("sent", "status", "hint"),
    [
        ({}, 422, "no input"),
        ({"headers": JSON}, 422, "no input"),
        ({"content": " \n"}, 422, "empty"),
        ({"content": "[]", "headers": JSON}, 422, "object"),
        ({"content": '{"text": ', "headers": JSON}, 400, "JSON"),
        ({"content": b'{"text": "\xff"}', "headers": JSON}, 400, "UTF-8"),
        ({"content": '{"text": "\\ud800"}', "headers": JSON}, 400, "JSON"),
        ({"content": '{"text": ' + "[" * 100_000, "headers": JSON}, 400, "JSON"),
        ({"content": "{}", "headers": {"content-type": "a/b; charset=punycode"}}, 422, "encoding"),
        ({"content": "a/X", "params": {"metod": "kl"}}, 422, "Nearest: method"),
        ({"content": "a/X", "headers": {"content-encoding": "gzip"}}, 400, "gzip"),
        ({"content": "a/X", "headers": {"content-encoding": "br"}}, 415, "gzip"),
        ({"content": "a/X", "headers": {"content-type": "multipart/form-data"}}, 400, "boundary"),
        ({"files": [("file", ("a", "a/X")), ("file", ("b", "b/X"))]}, 422, "one at a time"),
    ],
)
def test_bad_bodies(service, sent, status, hint):
    assert hint in problem(service.post("/v1/parse", **sent), status)["detail"]


def test_unknown_routes_and_verbs_are_problems_too(service):
    assert "/docs" in problem(service.get("/v1/nothing"), 404)["detail"]
    assert problem(service.get("/v1/parse"), 405)


def test_a_grammar_adds_its_strategy_and_figures(service, pipeline):
    expected = pipeline.parse(TAGGED, method="rnng")
    answer = service.post("/v1/parse", json={"sentences": TAGGED, "method": "rnng"}).json()
    assert msgspec.convert(answer, ParseAnswer).warnings == expected.warnings
    for sentence, bits, tree in zip(
        answer["sentences"], column(answer, "surprisal"), expected, strict=True
    ):
        assert sentence["strategy"] == tree.strategy
        assert sentence["log_probability"] == pytest.approx(tree.log_probability, abs=1e-4)
        assert bits == pytest.approx(tree.surprisals, abs=1e-4)


def test_enhanced_graphs_come_as_deps_and_as_edges(service, pipeline):
    gold, options = typed(*EXAMPLES), {"keep": True, "enhanced": True}
    assert service.post("/v1/parse", params=options, content=blanked(gold, 8)).text == gold
    answer = service.post("/v1/parse", json={"text": blanked(gold, 8), **options}).json()
    msgspec.convert(answer, ParseAnswer)
    assert [cell for cells in column(answer, "deps") for cell in cells] == deps_of(gold)
    trees = pipeline.parse(blanked(gold, 8), **options)
    for sentence, tree in zip(answer["sentences"], trees, strict=True):
        assert sentence["enhanced"] == [
            edge._asdict() | {"confidence": pytest.approx(edge.confidence, abs=1e-4)}
            for edge in tree.enhanced
        ]


@pytest.mark.parametrize("options", [{"method": "rnng"}, {"enhanced": True}], ids=str)
def test_whatever_an_answer_has_can_be_sent_back(service, options):
    sentences = TAGGED
    for _ in range(3):
        answer = service.post("/v1/parse", json={"sentences": sentences, "keep": True, **options})
        sentences = answer.raise_for_status().json()["sentences"]
    assert all(len(each["kept"]) == len(each["words"]) for each in sentences)
