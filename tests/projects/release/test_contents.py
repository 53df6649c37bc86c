"""What goes out, what stays in, and what the README says of it."""

import pytest

from ilps.errors import OptionError, flag
from ilps.projects.release.details import Details
from ilps.projects.release.overview import overview
from tests.projects.release.helpers import block, conllu, treebank
from tests.support.projects import GLOSSED

SPOKEN = block(
    "Jose/12",
    comments="# newdoc id = C:\\Users\\me\\José_2020\n# speaker = José Vila\n# speaker_age = 71\n"
    "# note@Vila = ask again\n# text_orig = Vila barks\n# village = Upper Farm\n"
    "# text_en = Dogs bark.\n# start = 1.5\n# end = 00:00:02.250\n"
    "# sound_url = file:///home/me/field%20work/tape%201.wav\n",
    misc="MSeg=dog-s|Gloss=dog-PL|WordGloss=dogs|remark=unsure|Clitic=Enclitic",
)


def test_nothing_private_and_no_mark_goes_out_by_default(opened):
    project = opened(SPOKEN + block(2, "Cats sleep"), checked=True)
    project.comment(1, note="doubtful", flagged="yes")
    project.save(2, checked=False)
    assert conllu(project) == (
        "# newdoc id = speaker_2020\n# sent_id = speaker_12\n# text_en = Dogs bark.\n"
        "# sound_url = tape 1.wav\n# text = Dogs bark\n"
        "1\tDogs\t_\tADV\t_\t_\t2\tadvmod\t_\tMSeg=dog-s|MGloss=dog-PL|Gloss=dogs|AlignBegin=1500\n"
        "2\tbark\t_\tVERB\t_\t_\t0\troot\t_\tAlignEnd=2250\n\n"
    )
    told = overview(treebank(project), flag)
    assert {each.key for each in told.withheld} == {
        "speaker", "speaker_age", "note", "note@Vila", "text_orig", "village", "remark",
    }  # fmt: skip
    assert "The release has 1 sentence still flagged." in told.warnings

    with_notes = conllu(project, notes=True, sound_base="https://example.org/a/")
    assert "# note@speaker = ask again\n" in with_notes and "Vila" not in with_notes
    assert "# sound_url = https://example.org/a/tape%201.wav\n" in with_notes
    assert "# sent_id = Jose_12\n# speaker = José Vila\n" in conllu(project, speakers=True)
    assert "# sent_id = speaker_12\n" in conllu(project, speakers=True, hide="Eva, jose")
    assert "remark=unsure" in conllu(project, include="village, remark")
    others = conllu(project, include="*")
    assert "# village" in others
    assert not any(key in others for key in ("# speaker", "# note", "flagged", "ilps", "Clitic"))


@pytest.mark.parametrize(
    "url, public",
    [
        ("..\\audio\\a.wav", "a.wav"),
        ("https://me:secret@example.org/a.wav", "https://example.org/a.wav"),
        ("https://example.org/AnaStory.wav", "https://example.org/AnaStory.wav"),
        ("https://example.org/ana_1.wav", None),
    ],
)
def test_a_recording_goes_out_without_path_password_or_speaker(opened, url, public):
    project = opened(block(1, comments=f"# speaker = Ana\n# sound_url = {url}\n"), checked=True)
    assert treebank(project).sentences[0].sentence.comment("sound_url") == public


def test_the_readme_claims_only_what_was_checked_or_stated(opened):
    def sources(**details):
        return {each.name: each.source for each in treebank(project, **details).columns}

    project = opened(GLOSSED)
    project.save(1, checked=True)
    assert sources() == {
        "Lemmas": "not available", "UPOS": "manual native", "XPOS": None,
        "Features": "not available", "Relations": "manual native",
    }  # fmt: skip
    assert "Number=Plur" not in conllu(project) and "Number=Plur" in conllu(project, guesses=True)
    assert sources(guesses=True)["Lemmas"] == "automatic"
    project.change(1, lemma="kalo")
    assert sources(guesses=True)["Lemmas"] == "automatic with corrections"
    assert treebank(project).sentences[0].sentence.column("LEMMA") == ["kalo", "_", "_"]

    told = overview(treebank(project, license="CC BY 4.0", since="v2.18"), flag)
    for line in ("| Lemmas | 1 | 0 | 2 |", "Data available since: UD v2.18", "XPOS:", "Contact:"):
        assert line in told.readme.split("\n")
    lacking = {each.detail for each in told.missing}
    assert {"xpos_source", "contact", None} <= lacking and not {"license", "upos_source"} & lacking


def test_trees_that_came_in_checked_are_not_called_manual_unasked(opened):
    project = opened(block(1), checked=True)
    assert "UPOS:\n" in overview(treebank(project), flag).readme
    stated = treebank(project, upos_source="converted from manual")
    assert "UPOS: converted from manual\n" in overview(stated, flag).readme


@pytest.mark.parametrize(
    "name, value",
    [("treebank", "../x"), ("genre", "news tales"), ("summary", "Short."), ("contact", "me"),
     ("lang", "Nolanguageish"), ("upos_source", "automatic"), ("language_name", "a/b")],
)  # fmt: skip
def test_an_answer_that_ud_would_refuse_is_refused(name, value):
    with pytest.raises(OptionError) as refusal:
        Details(**{name: value})
    assert refusal.value.field == name
