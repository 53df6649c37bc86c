"""The lexicon, through the routes."""

import pytest

from tests.support.projects import GLOSSED, make, settled


@pytest.fixture
def project(service):
    path = make(service, "lexicon", GLOSSED)
    yield path
    service.delete(path)


def test_entries_are_listed_set_disputed_and_undone(service, project):
    def listed(**query):
        return service.get(f"{project}/lexicon", params=query).json()

    def put(*entries):
        return service.put(f"{project}/lexicon", json={"entries": entries}).json()

    page = listed(limit=2, offset=2)
    assert (page["total"], page["words"], page["covered"]) == (4, 7, 0)
    assert [(e["form"], e["gloss"], e["count"], e["upos"]) for e in page["entries"]] == [
        ("suniti", "sleep-PST", 2, "VERB"),
        ("mirati", "see-PST", 1, "VERB"),
    ]
    assert [(use["number"], use["word"]) for use in page["entries"][0]["uses"]] == [(2, 2), (3, 2)]

    service.put(f"{project}/sentences/2", json={"status": "checked"})
    sleep = {"form": "suniti", "gloss": "sleep-PST"}
    first = put(sleep | {"upos": ["AUX", "X"], "feats": "_"}, {"form": "new", "upos": "X"})
    assert first["changed"] == 2 and put(sleep | {"feats": "_"}) == {"changed": 0, "edit": None}
    put(sleep | {"lemma": "sun"}, {"form": "Tapo", "lemma": "tap"})
    (entry,) = listed(only="disputed")["entries"]
    assert [entry[m] for m in ("upos", "lemma", "feats", "guessed")] == [
        ["AUX", "X"],
        "sun",
        "_",
        [],
    ]
    assert [(d["number"], d["cells"]) for d in entry["disagreements"]] == [(2, {"upos": "VERB"})]
    assert put(entry)["edit"] is None
    entries = listed(only="set")["entries"]
    assert [(e["form"], e["count"], e["shared"]) for e in entries] == [
        ("tapo", 2, ["lemma"]),
        ("suniti", 2, []),
        ("new", 0, []),
    ]

    assert service.post(f"{project}/history/{first['edit']}/undo").status_code == 200
    assert settled(service, project)["entries"] == 2
    word = service.get(f"{project}/sentences/3").json()["words"][1]
    assert (word["upos"], word["lemma"]) == ("VERB", "sun") and "lemma" in word["guessed"]


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        ({"upos": "noun"}, "upos"),
        ({"upos": ["NOUN", "_"]}, "upos"),
        ({"feats": "plural"}, "feats"),
        ({"lemma": "a\tb"}, "lemma"),
        ({"form": " "}, "form"),
        ({"gloss": "a\0"}, "gloss"),
        ({"tag": "NOUN"}, "tag"),
    ],
)
def test_one_bad_entry_changes_nothing(service, project, entry, field):
    entries = [{"form": "tapo", "upos": "X"}, {"form": "a"} | entry]
    answer = service.put(f"{project}/lexicon", json={"entries": entries})
    assert (answer.status_code, answer.json()["field"]) == (422, f"entries[1].{field}")
    assert service.get(project).json()["entries"] == 0
