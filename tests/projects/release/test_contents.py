"""What goes out, what stays in, and what the README says of it."""

import pytest

from ilps.errors import OptionError, flag
from ilps.projects.release.details import Details
from ilps.projects.release.overview import overview
from ilps.projects.release.privacy import Privacy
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
        ("https://example.org/banana.wav", "https://example.org/banana.wav"),
        ("https://example.org/AnaStory.wav", None),
        ("https://example.org/ana_1.wav", None),
    ],
)
def test_a_recording_goes_out_without_path_password_or_speaker(opened, url, public):
    project = opened(block(1, comments=f"# speaker = Ana\n# sound_url = {url}\n"), checked=True)
    assert treebank(project).sentences[0].sentence.comment("sound_url") == public


@pytest.mark.parametrize(
    "name, label, public",
    [
        ("Ana", "AnaStory_storyAna_ANA1", "speakerStory_storyspeaker_speaker1"),
        ("Ana", "banana_Lana_analysis_BANANA", "banana_Lana_analysis_BANANA"),
        ("JV", "JVstory", "speakerstory"),
        ("Jose", "José_café", "speaker_café"),
        ("李明", "李明的故事", "speaker的故事"),
    ],
)
def test_a_name_is_found_however_a_file_joins_or_accents_it(name, label, public):
    assert Privacy(Details(), [name]).masked(label) == public


@pytest.mark.parametrize(
    "comments, misc",
    [("# participant = Eva\n", "_"), ("# Speaker-ID = Eva\n", "_"), ("", "Who=Eva|Lang=fo")],
)
def test_a_speaker_is_known_by_other_keys_and_after_removal(opened, comments, misc):
    first = block("Eva_1", comments="# newdoc id = Eva\n# media = Eva.wav\n")
    text = first + block("Eva_2", "Cats sleep") + block("Eva_3", "Yes indeed", comments, misc)
    project = opened(text, checked=True)
    assert "Eva" not in conllu(project, include="*")
    project.remove(3)
    project.merge(1)
    project.save(1, checked=True)
    assert conllu(project, include="*").startswith(
        "# newdoc id = speaker\n# sent_id = speaker_1\n# media = speaker.wav\n# text = "
    )
    assert "merged" not in conllu(project, include="*")


def test_the_words_of_ids_are_shown_so_that_an_unknown_name_can_be_hidden(opened):
    comments = "# newdoc id = Maria tale\n# sound_url = https://example.org/Jón%202/1.wav\n"
    project = opened(block("tale.a1", comments=comments), checked=True)
    assert overview(treebank(project), flag).id_words == ["Maria", "tale", "Jón", "wav"]
    assert overview(treebank(project, hide="Maria,Jon"), flag).id_words == ["speaker", "tale"]


def test_a_column_that_was_hidden_during_a_check_is_not_called_checked(opened):
    text = block(1).replace("bark\t_", "bark\twoof")
    seen, unseen = opened(text), opened(text, columns="upos,head,deprel")
    for project in (seen, unseen):
        project.save(1, checked=True)
    unseen.configure(columns="upos,head,deprel,lemma")
    lemmas = [treebank(project).columns[0] for project in (seen, unseen)]
    assert [(each.checked, each.input) for each in lemmas] == [(1, 0), (0, 1)]


def test_answers_of_several_lines_keep_the_readmes_shape(opened):
    answers = {"introduction": "# Тексты\r\n\r\n# Changelog", "contributors": "Ли, Ан\nLi, Bo\n"}
    readme = overview(treebank(opened(block(1), checked=True), **answers), flag).readme
    assert "\nContributors: Ли, Ан; Li, Bo\n" in readme
    assert "# Introduction\n\n## Тексты\n\n## Changelog\n" in readme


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
