"""Lemmas, FEATS, glosses, comments, words and settings, through the routes."""

import pytest

from tests.reading.helpers import validator_report
from tests.support.projects import GLOSSED, RICH, make, plain, rows, settled

TREE = ["upos", "head", "deprel"]


@pytest.fixture
def project(service):
    path = make(service, "columns", GLOSSED + RICH)
    yield path
    service.delete(path)


@pytest.fixture
def put(service, project):
    def put(number=1, first=None, **body):
        """`first` has members for the first word."""
        url = f"{project}/sentences/{number}"
        if first:
            words = [{"form": word["form"]} for word in service.get(url).json()["words"]]
            body["words"] = [words[0] | first, *words[1:]]
        return service.put(url, json=body)

    return put


def test_a_lemma_and_features_are_set_sorted_emptied_and_given_back(service, project, put):
    def saved(**cells):
        word = put(first=cells).json()["words"][0]
        return word["lemma"], word["feats"], sorted({"lemma", "feats"} & {*word["guessed"]})

    wanted = ("kal", "Case=Acc,Dat|Own[psor]=X1", [])
    assert saved(lemma=" kal ", feats="Own[psor]=X1|Case=Dat,Acc") == wanted
    assert saved(own=TREE, lemma="kal", feats=wanted[1]) == wanted
    assert saved(feats="_") == ("kal", "_", [])
    assert saved(lemma=None, feats=None) == ("kalu", "Number=Plur", ["feats", "lemma"])
    put(status="checked")
    assert service.get(project).json()["recent"][0]["edits"] == 3


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"first": {"feats": "case=nom"}}, "words[0].feats"),
        ({"first": {"feats": "Case=Nom|"}}, "words[0].feats"),
        ({"first": {"lemma": ""}}, "words[0].lemma"),
        ({"first": {"lemma": "a\tb"}}, "words[0].lemma"),
        ({"first": {"gloss": "a\0"}}, "words[0].gloss"),
        ({"first": {"xpos": "n"}}, "words[0].xpos"),
        ({"status": "checked", "notes": "mine"}, "notes"),
        ({"translations": {"sent_id": "mine"}}, "translations"),
        ({"text": "Only what an answer has"}, "words"),
    ],
)
def test_what_a_put_cannot_store_is_refused(service, project, put, body, field):
    refused = put(**body)
    assert (refused.status_code, refused.json()["field"][: len(field)]) == (422, field)
    assert service.get(f"{project}/history").json() == {"edits": []}


def test_odd_features_that_came_in_can_be_sent_back(service):
    path = make(service, "odd", RICH.replace("Gender=Fem", "sg|f"))
    sentence = service.get(f"{path}/sentences/1").json()
    saved = service.put(f"{path}/sentences/1", json=sentence | {"status": "checked"}).json()
    assert (saved["words"][0]["feats"], saved["unchecked"]) == ("sg|f", [])
    assert service.get(f"{path}/inventory").is_success
    service.delete(path)


def test_a_check_vouches_for_the_columns_that_it_names(service, project, put):
    def partly():
        listed = service.get(f"{project}/sentences?only=partly_checked").json()
        assert listed["total"] == service.get(project).json()["partly_checked"]
        return [sentence["number"] for sentence in listed["sentences"]]

    draft = service.get(f"{project}/sentences/1").json()
    assert put(words=plain(draft), status="checked").json()["unchecked"] == ["lemma", "feats"]
    lemmas = [{"form": word["form"], "lemma": word["lemma"]} for word in draft["words"]]
    assert put(words=lemmas).json()["unchecked"] == ["lemma", "feats"]
    assert (put(words=lemmas, status="checked").json()["unchecked"], partly()) == (["feats"], [1])
    assert (put(words=draft["words"], status="checked").json()["unchecked"], partly()) == ([], [])
    assert service.get(project).json()["recent"][0]["edits"] == 0


def test_a_project_of_trees_answers_as_before_until_it_takes_up_more(service):
    path = make(service, "trees", GLOSSED, columns=",".join(TREE))
    sentence = service.get(url := f"{path}/sentences/1").json()
    word = sentence["words"][0]
    assert (word["lemma"], word["feats"], word["guessed"]) == (None, None, TREE)
    assert service.put(url, json=sentence | {"status": "checked"}).json()["unchecked"] == []
    assert service.put(f"{path}/settings", json={"columns": ["lemma"]}).status_code == 422
    changed = service.put(f"{path}/settings", json={"columns": [*TREE, "LEMMA"]}).json()
    assert changed["columns"] == settled(service, path)["columns"] == ["lemma", *TREE]
    sentence = service.get(url).json()
    assert (sentence["words"][0]["lemma"], sentence["unchecked"]) == ("kalu", ["lemma"])
    service.post(f"{path}/history/{changed['edit']}/undo").raise_for_status()
    assert service.get(url).json()["words"][0]["lemma"] is None
    assert service.get(f"{path}/settings").json()["columns"] == TREE
    service.delete(path)


def test_glosses_translations_and_notes_are_edited_and_undone(service, project, put):
    before = service.get(f"{project}/sentences/1").json()
    changes = {"translation": "Dogs\nlooked.", "note": "Ask again", "flagged": True}
    words = [before["words"][0] | {"gloss": "dog-DU"}, *before["words"][1:]]
    saved = put(**before | changes | {"words": words}).json()
    assert (saved["words"][0]["gloss"], saved["words"][0]["feats"]) == ("dog-DU", "Number=Dual")
    assert (saved["translations"], saved["note"]) == ({"text_en": "Dogs looked."}, "Ask again")
    assert service.get(f"{project}/sentences?only=flagged").json()["total"] == 1
    other = put(translations={"text_en": None, "text_es": "Perros."}, note=None).json()
    assert (other["translation"], other["note"], other["flagged"]) == ("Perros.", None, True)
    for answer in (other, saved):
        undone = service.post(f"{project}/history/{answer['edit']}/undo").json()
    assert undone == undone | before | {"etag": undone["etag"]}


def test_words_are_added_and_removed(service, project):
    url = f"{project}/sentences/4"
    added = service.post(f"{url}/words", json={"word": 6, "form": "hoje"}).json()
    assert added["text"] == "Ana vai ao mercado hoje, Rui também."
    assert "head" in added["words"][5]["guessed"] and added["words"][6]["head"] == 8
    removed = service.delete(f"{url}/words/5").json()
    assert removed["text"] == "Ana vai ao hoje, Rui também."
    assert "head" in removed["words"][2]["guessed"] and removed["tokens"][0]["form"] == "ao"
    last = service.delete(f"{url}/words/3").json()
    assert (last["text"], last["tokens"]) == ("Ana vai o hoje, Rui também.", [])
    out = service.get(f"{project}/conllu").text
    assert validator_report(out[out.index("# newdoc id = story") :]) == ""
    for answer in (last, removed, added):
        service.post(f"{project}/history/{answer['edit']}/undo").raise_for_status()
    assert rows(service.get(f"{project}/conllu").text)["rich"] == rows(RICH)["rich"]
    assert service.post(f"{url}/words", json={"word": 11, "form": "a"}).status_code == 422
    assert service.delete(f"{url}/words/10").status_code == 404


@pytest.mark.parametrize(
    ("form", "misc"), [("l'eau", "_"), ("l'eau", "Gloss=DEF=water|MSeg=l'=eau")]
)
def test_the_host_of_a_proclitic_keeps_its_cells_and_its_dependents(service, form, misc):
    text = (
        f"1\t{form}\teau\tNOUN\t_\tGender=Fem\t3\tnsubj\t_\t{misc}\n"
        "2\tpure\t_\tADJ\t_\t_\t1\tamod\t_\t_\n3\tcoule\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    path = make(service, "clitic", text)
    whole, *others = service.get(url := f"{path}/sentences/1").json()["words"]
    blank = dict.fromkeys([*TREE, "lemma", "feats", "gloss"])
    words = [whole | {"form": "l'", "head": 4}, blank | {"form": "eau"}, *others]
    clitic, host, adjective, _ = service.put(url, json={"words": words, "at": 1}).json()["words"]
    assert [host[name] for name in blank][:5] == ["NOUN", 4, "nsubj", "eau", "Gender=Fem"]
    assert (host["guessed"], len(clitic["guessed"]), adjective["head"]) == ([], 5, 2)
    assert (clitic["gloss"], host["gloss"]) == (("DEF", "water") if misc != "_" else (None, None))
    service.delete(path)


def test_both_halves_of_a_sentence_keep_its_translation_and_the_answer_says_so(service, project):
    first = service.post(f"{project}/sentences/1/split", json={"word": 2}).json()
    second = service.get(f"{project}/sentences/2").json()
    assert first["translation"] == second["translation"] == "Dogs saw a cat."
    assert "whole translation" in first["warnings"][0]
    merged = service.post(f"{project}/sentences/1/merge").json()
    assert (merged["translation"], merged["warnings"]) == ("Dogs saw a cat.", [])


def test_suggestions_and_the_inventory_offer_what_a_person_has_set(service, project, put):
    def offered():
        found = service.get(f"{project}/sentences/3/words/1/suggestions").json()
        return [[each["value"] for each in found[name]] for name in ("lemmas", "feats")]

    assert offered() == [["kalu", "kaluma"], ["Number=Plur", "_"]]
    put(first={"lemma": "kal", "feats": "Number=Few|Own=Yes"}, status="checked")
    settled(service, project)
    assert [values[0] for values in offered()] == ["kal", "Number=Few|Own=Yes"]
    features = {f["name"]: f for f in service.get(f"{project}/inventory").json()["features"]}
    assert [(f["count"], f["universal"]) for f in map(features.get, ("Own", "Mood"))] == [
        (1, False),
        (0, True),
    ]
    assert [tuple(value.values()) for value in features["Number"]["values"][:3]] == [
        ("Few", 1, False),
        ("Sing", 1, True),
        ("Coll", 0, True),
    ]
