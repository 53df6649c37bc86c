import base64
import gzip
import re
import unicodedata
from urllib.error import HTTPError

import pytest
import ufal.udpipe
from udapi.core.document import Document
from udapi.core.root import Root
from udapi.tool.udpipeonline import UDPipeOnline

import ilps
from tests.support.inflected import inflected_treebank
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
    assert pipeline.methods.keys() - udapi.list_models() == {"l2v", "ens-l2v", "lexical"}


def test_a_profile_is_a_model(service, pipeline):
    ilps.adapt(TAGGED, name="for-udpipe", pipeline=pipeline)
    try:
        assert "for-udpipe" in service.get("/udpipe/models").json()["models"]
        expected = pipeline.parse(TAGGED, profile="for-udpipe").to_conllu()
        assert process(service, data=TAGGED, model="for-udpipe", parser="") == expected
    finally:
        pipeline.profiles.delete("for-udpipe")


@pytest.mark.parametrize("components", [["tagger"], ["tagger", "parser"], ["parser"]])
def test_a_profiles_tagger_gives_lemmas_and_features(service, pipeline, components):
    ilps.adapt(blanked(inflected_treebank(40), 6, 7), name="lemmatizer", pipeline=pipeline)
    data = "1\tzulomud\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n"
    try:
        result = process(service, data=data, model="lemmatizer", **dict.fromkeys(components, ""))
    finally:
        pipeline.profiles.delete("lemmatizer")
    signs = "\tzulomar\tVERB\t_\tTense=Past\t", " lemmas:1 ", " features:1 "
    assert [sign in result for sign in signs] == ["tagger" in components] * 3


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
        udapi.perform_request({"data": TEXT, "tokenizer": "joint_with_parsing"})
    assert "joint_with_parsing" in capsys.readouterr().err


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


def by_udpipe(data, input, output="conllu"):
    reader = ufal.udpipe.InputFormat.newInputFormat(input)
    writer = ufal.udpipe.OutputFormat.newOutputFormat(output)
    reader.setText(unicodedata.normalize("NFC", data))
    result = ""
    while reader.nextSentence(sentence := ufal.udpipe.Sentence()):
        result += writer.writeSentence(sentence)
    return result + writer.finishDocument()


def ranges(conllu):
    return [(int(start), int(end)) for start, end in re.findall(r"TokenRange=(\d+):(\d+)", conllu)]


SPACED = "  The  cafe\u0301 opens.\tIt 𐌰𐌱 barks!\r\n\r\nNo, never\nagain.\n"


@pytest.mark.parametrize("options", ["ranges", "presegmented;ranges", "normalized_spaces;ranges"])
def test_ranges_and_plain_text_are_udpipes(service, options):
    input = f"generic_tokenizer={options}"
    ours = process(service, data=SPACED, input=input, parser="")
    assert ours == process(service, data=SPACED, tokenizer=options, parser="")
    assert ranges(ours) == ranges(by_udpipe(SPACED, input)) != []
    plain = process(service, data=SPACED, input=input, output="plaintext")
    assert plain == by_udpipe(SPACED, input, "plaintext")


def test_ranges_span_what_the_splitter_drops_or_joins(service):
    text = "\ufeff\u200eItu anak-\nanak - 10\xa0000 \u200f_ don't."
    found = ranges(process(service, data=text, tokenizer="ranges"))
    wanted = ["Itu", "anak-\nanak", "-", "10\xa0000", "_", "don't", "."]
    assert [text[start:end] for start, end in found] == wanted


def test_plain_text_from_conllu_is_udpipes(service):
    rows = [("1", "a", r"SpacesBefore=\t|SpacesAfter=\s\n"), ("2-3", "del", "SpaceAfter=No")]
    rows += [("2", "de", "_"), ("3", "el", "_"), ("3.1", "e", "_"), ("4", ".", "_")]
    data = "".join("\t".join([id, form, *"_" * 7, misc]) + "\n" for id, form, misc in rows) + "\n"
    assert process(service, data=data * 2, output="plaintext") == by_udpipe(
        data * 2, "conllu", "plaintext"
    )


@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode("utf-16"))])
def test_conllu_too_is_composed(service, pack):
    data = "1\tcafe\u0301\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    answer = service.post("/udpipe/process", files={"data": ("a", pack(data))})
    assert answer.json()["result"] == data.replace("e\u0301", "é")


@pytest.mark.parametrize("given, meant", [("sbps", "sbps-ilps"), ("ens-sbps", "ens-sbps-ilps")])
def test_a_models_name_may_end_at_a_hyphen(service, given, meant):
    assert (
        service.post("/udpipe/process", data={"data": "", "model": given}).json()["model"] == meant
    )
    assert (
        service.post("/udpipe/process", data={"data": "", "model": given[:-1]}).status_code == 400
    )
