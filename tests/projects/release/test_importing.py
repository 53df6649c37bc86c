"""A released file comes back, with corrections that were made in UD's repository."""

from tests.projects.release.helpers import TEST_FILE, block, conllu, contents, release

COMMENTS = "# speaker = Ana\n# start = 1\n# end = 2\n# sound_url = ../audio/tape.wav\n"
MISC = "MSeg=dog-s|Gloss=dog-PL|WordGloss=dogs"
TEXT = "".join(
    block(f"Ana_{at}", f"Dogs {verb}", COMMENTS, MISC) for at, verb in enumerate(["bark", "run"])
)


def released(project, place, **details):
    folder, _ = release(project, place, sound_base="https://example.org", **details)
    return contents(folder)[TEST_FILE]


def test_an_untouched_release_changes_nothing_even_after_later_edits(opened, tmp_path):
    project = opened(TEXT, checked=True)
    file = released(project, tmp_path)
    project.change(1, upos="NOUN")
    project.split(2, 2)
    before = project.export()
    assert project.counts(file, overwrite=True) == (0, 0, 2, [])
    assert project.export() == before and not project.warnings


def test_a_sentence_that_was_removed_since_does_not_come_back(opened, tmp_path):
    project = opened(TEXT, checked=True)
    file = released(project, tmp_path).replace("ADV", "NOUN", 1)
    project.remove(2)
    assert project.counts(file, overwrite=True) == (1, 0, 1, [])
    assert project.forms() == [["Dogs", "bark"]]


def test_only_the_corrections_come_back(opened, tmp_path):
    project = opened(TEXT, checked=True)
    file = released(project, tmp_path).replace("dog-PL", "hound-PL", 1).replace("ADV", "NOUN", 1)
    comments = project[1].sentence.comments
    assert project.counts(file, overwrite=True) == (1, 0, 1, [])
    sentence = project[1].sentence
    assert sentence.comments == comments
    assert sentence.column("MISC") == [MISC.replace("dog-PL", "hound-PL"), "_"]
    assert conllu(project) == file


def test_a_multiword_token_goes_out_with_uds_key_and_keeps_its_own(opened, tmp_path):
    token = "1-2\tDogsbark" + "\t_" * 7 + "\tWordGloss=barking|WordPos=v\n"
    project = opened(block(1).replace("Dogs bark\n", f"Dogsbark\n{token}"), checked=True)
    file = released(project, tmp_path)
    assert "\tGloss=barking\n" in file
    assert project.counts(file.replace("\tbark\t_", "\tbark\twoof")) == (1, 0, 0, [])
    assert token in project.export()


def test_guesses_that_went_out_come_back_as_guesses(opened, tmp_path):
    project = opened(TEXT)
    project.save(1, checked=True)
    file = released(project, tmp_path, guesses=True)
    project.take(file.replace("\tbark\tbark\t", "\tbark\twoof\t"), checked=True)
    origins = project[1].sentence.origins("LEMMA")
    assert project[1].sentence.column("LEMMA")[1] == "woof"
    assert [origin.is_guess for origin in origins] == [True, False]
