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


def test_a_gloss_map_is_an_object_or_a_file(service):
    options = {"text": TYPED, "gloss_feats": True, "conllu": True}
    answer = service.post("/v1/parse", json=options | {"gloss_map": {"PL": "Number=Pauc"}})
    assert "\tNumber=Pauc\t" in answer.json()["conllu"]
    files = {"file": ("notes.txt", TYPED), "gloss_map": ("map.txt", "PL Number=Pauc\n")}
    assert "\tNumber=Pauc\t" in service.post("/v1/parse?gloss_feats=true", files=files).text
    files["gloss_map"] = ("map.txt", "SG _\nPL many\n")
    refusal = service.post("/v1/parse", files=files)
    assert (refusal.status_code, refusal.json()["field"]) == (422, "gloss_map")
    assert "line 2" in refusal.text


def test_translations_are_a_text_its_lines_or_a_file_and_never_a_path(service, tmp_path):
    text, english = "Ndiyo.\nKaluma mira.\n", "Yes.\nDogs see.\n"
    for sent in (
        {"json": {"text": text, "translation_file": english}},
        {"json": {"text": text, "translation_file": english.splitlines()}},
        {"files": {"file": ("a", text), "translation_file": ("b", english.encode("utf-16"))}},
    ):
        answer = service.post("/v1/parse", headers={"Accept": "application/json"}, **sent).json()
        assert [each["translation"] for each in answer["sentences"]] == ["Yes.", "Dogs see."]
    (path := tmp_path / "en.txt").write_text(english)
    for value in (str(path), {"a": "b"}):
        refusal = service.post("/v1/parse", json={"text": text, "translation_file": value})
        assert (refusal.status_code, refusal.json()["field"]) == (422, "translation_file")
