import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilps.corpus import Warnings
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.editing.words import retokenize, split_clitics
from ilps.projects.editing.actions import WordEdit
from ilps.reading import ReadOptions, read
from tests.projects.workbench import Workbench
from tests.reading.helpers import validator_report

TOOLBOX = """\\ref 1
\\tx Nabolu     tamirko.
\\mb na=  bolu  tami -r  =ko
\\ge 1SG= dog   fish -PL =on
\\ps pro= n     n    -sfx =post
\\ft My dog is on the fish.

\\ref 2
\\tx Sanu dewi.
\\mb sanu dewi
\\ge child sleep
\\ps n vi
"""


def word(form, misc, xpos="_", upos="_", comments=""):
    return from_block(f"{comments}1\t{form}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{misc}")


def analysis(sentence):
    return [(r["FORM"], r["XPOS"], set(r["MISC"].split("|"))) for r in sentence.rows()]


def test_each_part_takes_its_own_gloss_and_label():
    options = ReadOptions(split_clitics=True, tag_map={"post": "ADP", "n": "NOUN"})
    first, second = read(TOOLBOX, options, warnings := Warnings())
    assert first.forms == ["Na", "bolu", "tamir", "ko", "."]
    assert first.glosses == ["1SG", "dog", "fish-PL", "on", None]
    assert first.column("XPOS") == ["pro", "n", "n", "post", "_"]
    assert first.tags == ["_", "NOUN", "NOUN", "ADP", "_"]
    assert [row["FORM"] for row in first.multiword_tokens] == ["Nabolu", "tamirko"]
    assert first.surface() == first.comment("text") == "Nabolu tamirko."
    assert second.forms == ["Sanu", "dewi", "."]
    assert str(warnings.reading).startswith(
        "Read 2 sentences (50% translated) and 4 words (100% glossed)."
    )
    assert str(warnings.reading).endswith("Split off 2 clitics.")


def test_the_result_is_valid_and_is_not_split_twice(pipeline):
    conllu = pipeline.parse(TOOLBOX, split_clitics=True).to_conllu()
    assert validator_report(conllu) == ""
    again = "".join(map(to_conllu, read(conllu, ReadOptions(split_clitics=True))))
    assert again == conllu


@pytest.mark.parametrize(
    ("form", "misc", "forms"),
    [
        ("muna=taw", "_", "muna taw"),
        ("bolu-r=ko", "Gloss=dog-PL=on", "bolu-r ko"),
        ("Bolrko", "MSeg=bolu-r=ko", "Bolr ko"),
        ("Bolugo", "MSeg=bolu=ko", "Bolu go"),
        ("bolgo", "MSeg=bolu=ko", "bolu ko"),
        ("nabolkose", "MSeg=na=bolu=ko=se", "na bol ko se"),
        ("boluko", "MSeg=bolu=∅=ko", "bolu ko"),
        ("bolu", "MSeg=bolu=0", "bolu"),
        ("=ko", "Gloss==on", "=ko"),
        ("x=1", "_", "x=1"),
        ("=", "_", "="),
        ("http://example.org/?a=b", "_", "http://example.org/?a=b"),
    ],
)
def test_the_parts_keep_the_words_own_spelling(form, misc, forms):
    assert split_clitics(word(form, misc)).forms == forms.split()


def test_a_word_that_is_labelled_after_its_clitic_gives_its_host_the_stems_label():
    misc = "MSeg=ka-ri=ko|MLemma=kaa-ri=kol|Gloss=say-NMLZ=on top|MPos=vi-v>n=post|WordGloss=on"
    assert analysis(split_clitics(word("kariko", misc, "post"))) == [
        ("kariko", "_", {"WordGloss=on", "WordPos=post"}),
        ("kari", "n", {"MSeg=ka-ri", "MLemma=kaa-ri", "Gloss=say-NMLZ", "MPos=vi-v>n"}),
        ("ko", "post", {"MSeg=ko", "MLemma=kol", "Gloss=on top", "MPos=post", "Clitic=Enclitic"}),
    ]


@pytest.mark.parametrize("forms", [["muna", "=taw"], ["muna=", "taw"], ["muna", "taw"]])
def test_an_editors_split_shares_the_glosses_wherever_it_puts_the_sign(forms):
    whole = word("muna=taw", "Gloss=like=2SG|MSeg=muna=taw")
    split = retokenize(whole, forms)
    assert split.glosses == ["like", "2SG"]
    assert analysis(retokenize(split, ["muna=taw"])) == analysis(whole)


def test_neighbours_are_split_and_merged_one_by_one():
    (whole, _), (split, _) = read(TOOLBOX), read(TOOLBOX, ReadOptions(split_clitics=True))
    assert analysis(retokenize(whole, split.forms, multiword=True)) == analysis(split)
    assert analysis(retokenize(split, whole.forms)) == analysis(whole)


def test_the_host_keeps_the_words_other_cells_and_its_dependents():
    whole = from_block(
        "1\tnabolu\tbolu\tNOUN\tn\tCase=Nom|Number=Sing|Person=1\t0\troot\t_\t"
        "MSeg=na=bolu|Gloss=1SG=dog.SG\n"
        "2\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_"
    )
    split = retokenize(whole, ["na", "bolu", "."])
    assert (split.tags, split.heads) == (["_", "NOUN", "PUNCT"], ["_", "0", "2"])
    assert split.column("LEMMA")[1] == "bolu"
    assert split.feats[:2] == ["Person=1", "Case=Nom|Number=Sing"]
    assert retokenize(split, whole.forms).feats == whole.feats


def test_a_tag_that_came_of_the_clitics_label_goes_with_it():
    misc, own = "MSeg=bolu=ko|Gloss=dog=on|MPos=n=post", "# xpos = own labels\n"
    split = retokenize(word("boluko", misc, "post", "ADP", own), ["bolu", "ko"])
    assert (split.tags, split.column("XPOS")) == (["_", "ADP"], ["n", "post"])


_MORPHEME = st.tuples(
    st.sampled_from(["bo", "lu", "ta", "k"]),
    st.sampled_from(["dog", "PL", "1SG", "on top"]),
    st.sampled_from(["n", "sfx", "v>n"]),
    st.sampled_from("-="),
)


@settings(max_examples=150)
@given(st.lists(_MORPHEME, min_size=2, max_size=5), st.data(), st.booleans())
def test_merging_undoes_any_split_between_morphemes(morphemes, data, multiword):
    tiers = ["".join(m[tier] + m[3] for m in morphemes)[:-1] for tier in range(3)]
    forms = [m[0] for m in morphemes]
    whole = word("".join(forms), "MSeg={}|Gloss={}|MPos={}|WordGloss=x".format(*tiers), "adj")
    cut = data.draw(st.integers(1, len(forms) - 1))
    split = retokenize(whole, ["".join(forms[:cut]), "".join(forms[cut:])], multiword=multiword)
    assert split.glosses[1].startswith(morphemes[cut][1])
    assert analysis(retokenize(split, whole.forms)) == analysis(whole)


def test_a_project_splits_interlinear_text_says_so_and_knows_the_file_again(pipeline):
    project = Workbench.made(pipeline, "split", TOOLBOX)
    assert project.forms()[0] == ["Na", "bolu", "tamir", "ko", "."]
    assert "Clitics, which = marks, became words" in project.warnings
    assert project.counts(TOOLBOX) == (0, 0, 2, [])
    project.save(1, [WordEdit(form, {}) for form in ["Na", "bolu", "tamirko", "."]])
    assert project.counts(TOOLBOX) == project.counts(project.export()) == (0, 0, 2, [])
    assert project.counts(TOOLBOX.replace("=on", "=in")) == (1, 0, 1, [])
    assert project[1].sentence.glosses[2] == "fish-PL=in"
    project.close()


def test_a_project_keeps_whole_words_for_good_if_asked_or_from_conllu(pipeline):
    project = Workbench.made(pipeline, "whole", TOOLBOX, split_clitics=False)
    project.add(TOOLBOX)
    conllu = Workbench.made(pipeline, "conllu", "".join(map(to_conllu, read(TOOLBOX))))
    assert project.forms()[0] == project.forms()[2] == conllu.forms()[0]
    assert conllu.forms()[0] == ["Nabolu", "tamirko", "."]
    assert conllu.counts(TOOLBOX) == (0, 0, 2, [])
    project.close(), conllu.close()
