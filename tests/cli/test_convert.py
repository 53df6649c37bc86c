import ilps
from ilps.reading import ReadOptions, read
from tests.support.command import run

TEXT = "\\ref 1\n\\tx Kaluma mira.\n\\mb kalu -ma mira\n\\ge dog -PL see\n\\ps n -sfx vt\n"
CONLLU = """\
# sent_id = 1
# text = Kaluma mira.
# xpos = own labels
1\tKaluma\t_\t_\tn\t_\t_\t_\t_\tMSeg=kalu-ma|Gloss=dog-PL|MPos=n-sfx
2\tmira\t_\t_\tvt\t_\t_\t_\t_\tMSeg=mira|Gloss=see|SpaceAfter=No
3\t.\t_\t_\t_\t_\t_\t_\t_\t_

"""


def test_convert_guesses_nothing_and_changes_nothing_twice(tmp_path):
    assert run("convert", input=TEXT).stdout == CONLLU
    run("convert", "-o", tmp_path / "out.conllu", input=CONLLU)
    assert (tmp_path / "out.conllu").read_text() == CONLLU


def test_converted_text_keeps_its_own_labels():
    [sentence] = read(CONLLU, ReadOptions(tag_map={"vt": "AUX"}))
    assert (sentence.own_labels, sentence.tags) == (True, ["_", "AUX", "_"])


def test_convert_names_the_option_that_is_at_fault():
    assert "--tiers" in run("convert", "--tiers", "word=zz", input=TEXT, status=1).stderr


def test_adapt_learns_from_the_usual_labels(pipeline):
    summary = ilps.adapt(TEXT, name="glossed", pipeline=pipeline)
    assert summary["sentences"] == 1
    assert 'In the text, read "n" as NOUN, "vt" as VERB.' in summary["warnings"][0]
    [stored] = read(pipeline.profiles.get("glossed").sentences)
    assert stored.tags == ["NOUN", "VERB", "PUNCT"]
    pipeline.profiles.delete("glossed")


def test_convert_splits_a_named_language():
    done = run("convert", "--lang", "French", input="Il va au lit.")
    assert next(read(done.stdout)).forms == ["Il", "va", "à", "le", "lit", "."]


def test_a_translation_file_is_paired_whole_and_never_overwritten(tmp_path):
    (english := tmp_path / "en.txt").write_text("Yes.\nDogs see.\n")
    given, text = ("convert", "--translation-file", english), "Ndiyo.\nKaluma mira.\n"
    assert [s.translation for s in read(run(*given, input=text).stdout)] == ["Yes.", "Dogs see."]
    refused = run(*given, input=text + "Basi.\n", status=1)
    assert not refused.stdout
    assert "Give --translation-file one translation for each line" in refused.stderr
    run(*given, "-o", english, input=text, status=1)
    assert english.read_text() == "Yes.\nDogs see.\n"
    several = run("adapt", "--name", "x", *given[1:], english, english, status=1)
    assert "cannot go with several inputs" in several.stderr
