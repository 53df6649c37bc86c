"""An answer names the language and the profile that were used, and the heads that were kept."""

import pytest

TAGGED = {"sentences": ["Dogs/NOUN bark/VERB"]}
FAROESE = {"code": "fao", "name": "Faroese"}


@pytest.mark.parametrize(("path", "choice"), [("/v1/parse", "method"), ("/v1/rank", "ranker")])
def test_the_language_is_named_where_one_was_used(service, path, choice):
    def ask(**members):
        return service.post(path, json=TAGGED | members).json()

    assert "language" not in ask()
    assert ask(lang="fo", **{choice: "l2v"})["language"] == FAROESE
    unknown = ask(lang="Farose")
    assert "language" not in unknown and "Nearest: Faroese" in unknown["warnings"][0]
    assert "Unknown language" in ask(lang="Farose", **{choice: "l2v"})["detail"]


def test_a_profile_gives_its_language_and_a_version_that_follows_it(service):
    versions = []
    for sentence in ("Hundar/NOUN goyggja/VERB", "Kettur/NOUN sova/VERB"):
        service.put("/v1/profiles/used", json={"sentences": [sentence], "lang": "fo"})
        for path in ("/v1/parse", "/v1/rank"):
            answer = service.post(path, json=TAGGED | {"profile": "used"}).json()
            assert (answer["language"], answer["profile"]["name"]) == (FAROESE, "used")
            versions.append(answer["profile"]["version"])
    service.delete("/v1/profiles/used")
    assert versions[0] == versions[1] != versions[2] == versions[3]


def test_kept_heads_are_listed(service):
    words = [{"form": "Dogs", "upos": "NOUN", "head": 2}, {"form": "bark", "upos": "VERB"}]
    for keep, kept in [(True, [1]), (False, None)]:
        answer = service.post("/v1/parse", json={"sentences": [{"words": words}], "keep": keep})
        assert answer.json()["sentences"][0].get("kept") == kept
