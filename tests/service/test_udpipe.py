import base64
from urllib.error import HTTPError

import pytest
from udapi.core.document import Document
from udapi.core.root import Root
from udapi.tool.udpipeonline import UDPipeOnline

import ilps
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(5)
TAGGED = blanked(GOLD, 6, 7)
TEXT = "The dog sleeps. It never barks."


@pytest.fixture
def udapi(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return UDPipeOnline("auto", server=f"{server.url}/udpipe")


def process(service, **fields):
    answer = service.post("/udpipe/process", data=fields)
    assert answer.status_code == 200, answer.text
    return answer.json()["result"]


def test_models_are_the_methods_that_need_no_language(service, pipeline, udapi):
    answer = service.get("/udpipe/models").json()
    assert answer == service.post("/udpipe/models").json()
    assert answer["default_model"] == "auto"
    assert answer["models"]["fast"] == ["tokenizer", "tagger", "parser"]
    assert pipeline.methods.keys() - udapi.list_models() == {"l2v", "ens-l2v"}


def test_a_profile_is_a_model(service, pipeline):
    ilps.adapt(TAGGED, name="for-udpipe", pipeline=pipeline)
    try:
        assert "for-udpipe" in service.get("/udpipe/models").json()["models"]
        expected = pipeline.parse(TAGGED, profile="for-udpipe").to_conllu()
        assert process(service, data=TAGGED, model="for-udpipe", parser="") == expected
    finally:
        pipeline.profiles.delete("for-udpipe")


def test_every_way_to_send_the_fields(service, pipeline):
    fields = {"model": "kl", "parser": ""}
    answers = [
        service.get("/udpipe/process", params={"data": TAGGED, **fields}),
        service.post("/udpipe/process", params={"data": TAGGED, **fields}),
        service.post("/udpipe/process", data={"data": TAGGED, **fields}),
        service.post("/udpipe/process?model=kl&parser", data={"data": TAGGED}),
        service.post("/udpipe/process", data=fields, files={"data": ("a.conllu", TAGGED)}),
    ]
    for answer in answers:
        assert list(answer.json()) == ["model", "acknowledgements", "result"]
        assert answer.json()["model"] == "kl"
        assert answer.json()["result"] == pipeline.parse(TAGGED, method="kl").to_conllu()


@pytest.mark.parametrize(("coding", "encode"), [("8bit", bytes), ("base64", base64.b64encode)])
def test_a_form_as_udpipes_own_client_sends_it(service, pipeline, coding, encode):
    data = TAGGED.replace("\n", "\r\n")
    parts = [
        b'--=====123==\r\nContent-Type: text/plain; charset="utf-8"\r\nMIME-Version: 1.0\r\n'
        + f'Content-Disposition: form-data; name="{name}"\r\n'.encode()
        + f"Content-Transfer-Encoding: {coding}\r\n\r\n".encode()
        + encode(value.encode())
        + b"\r\n"
        for name, value in {
            "input": "conllu",
            "output": "conllu",
            "data": data,
            "parser": "",
        }.items()
    ]
    answer = service.post(
        "/udpipe/process",
        content=b"".join(parts) + b"--=====123==--\r\n",
        headers={"content-type": 'multipart/form-data; boundary="=====123=="'},
    )
    assert answer.json()["result"] == pipeline.parse(TAGGED).to_conllu()


def test_data_well_over_a_mebibyte(udapi):
    data = f"# note = {'é %' * 20_000}\n1\ta\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n" * 30
    assert udapi.perform_request({"data": data}) == data
    assert udapi.perform_request_urlencoded({"data": data}) == data


def test_only_the_named_components_run(service, pipeline):
    whole = pipeline.parse(TEXT).to_conllu()
    assert process(service, data=TEXT, tokenizer="", tagger="", parser="") == whole
    assert process(service, data=TEXT, tokenizer="", tagger="") == blanked(whole, 6, 7)
    assert process(service, data=TEXT, tokenizer="", parser="") == blanked(whole, 3)
    assert process(service, data=TEXT, tokenizer="", parser="none") == blanked(whole, 3, 6, 7)
    assert process(service, data=GOLD, tagger="") == GOLD
    assert process(service, data="", parser="") == ""


def test_horizontal_and_vertical(service):
    horizontal, vertical = "New\xa0York sleeps .\nYes\n", "New York\nsleeps\n.\n\nYes\n\n"
    assert process(service, data=horizontal, input="horizontal", output="vertical") == vertical
    assert process(service, data=vertical, input="vertical", output="horizontal") == horizontal


def test_udapi_parses_a_tokenised_tree(udapi, pipeline):
    root = Root()
    for form in ["The", "dog", "sleeps"]:
        root.create_child(form=form)
    udapi.tag_parse_tree(root)
    (expected,) = pipeline.parse("The dog sleeps")
    assert [node.parent.ord for node in root.descendants] == expected.heads
    assert [node.upos for node in root.descendants] == expected.tags


def test_udapi_segments_and_processes_a_document(udapi):
    assert udapi.segment_text(TEXT) == ["The dog sleeps.", "It never barks."]
    document = Document()
    document.create_bundle().create_tree().text = TEXT
    udapi.process_document(document)
    assert [len(tree.children) for tree in document.trees] == [1]
    udapi.process_document(document, resegment=True)
    assert [len(tree.descendants) for tree in document.trees] == [4, 4]


def test_udapi_shows_the_cause(udapi, capsys):
    with pytest.raises(HTTPError, match="400"):
        udapi.perform_request({"data": TEXT, "tokenizer": "ranges"})
    assert "ranges" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ({"parser": ""}, '"data" is missing'),
        ({"data": TAGGED, "model": "english"}, "auto"),
        ({"data": TAGGED, "model": "l2v"}, "Unknown model"),
        ({"data": TAGGED, "input": "matxin"}, "horizontal"),
        ({"data": TAGGED, "output": "epe"}, "vertical"),
        ({"data": TAGGED, "parser": "beam_search=5"}, "not supported"),
        ({"data": TAGGED, "parsr": ""}, "Nearest: parser"),
        ({"data": TEXT, "parser": ""}, "line 1"),
    ],
)
def test_faults_are_400_in_plain_text(service, fields, hint):
    answer = service.post("/udpipe/process", data=fields)
    assert (answer.status_code, answer.headers["content-type"][:10]) == (400, "text/plain")
    assert hint in answer.text
