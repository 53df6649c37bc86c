import msgspec

from ilps.service.routes.trees import ParseAnswer

TYPED = "kalu-ma mira.\ndog-PL see|watch\n'Dogs see.'\n"


def test_glosses_and_translations_come_out_and_go_back_in(service):
    answer = service.post("/v1/parse", json={"text": TYPED}).json()
    [sentence] = answer["sentences"]
    assert msgspec.convert(answer, ParseAnswer).sentences[0].translation == "Dogs see."
    assert [word.get("gloss", "none") for word in sentence["words"]] == [
        "dog-PL",
        "see|watch",
        "none",
    ]
    again = service.post("/v1/parse", json={"sentences": [sentence], "conllu": True}).json()
    assert "# translation = Dogs see.\n" in again["conllu"]
    assert "\tGloss=see\\pwatch|SpaceAfter=No\n" in again["conllu"]
    assert again["sentences"][0]["words"][0]["gloss"] == "dog-PL"


def test_an_unglossed_sentence_has_neither(service):
    [sentence] = service.post("/v1/parse", json={"sentences": ["Dogs/NOUN"]}).json()["sentences"]
    assert "translation" not in sentence
    assert "gloss" not in sentence["words"][0]


def test_tiers_are_an_option(service):
    files = {"file": ("notes.txt", b"\\aa kalu\n\\bb dog\n")}
    assert service.post("/v1/parse", files=files).json()["field"] == "tiers"
    assert "Gloss=dog" in service.post("/v1/parse?tiers=word=aa,gloss=bb", files=files).text
