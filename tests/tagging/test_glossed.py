"""Tags and FEATS from glosses, and word lists that are matched through morphemes."""

import conllu
import pytest

import ilps
from ilps.corpus import Warnings
from ilps.corpus.build import build
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.tag_learning import learn_tagger
from ilps.tagging.word_lists import entry
from tests.support.command import run
from tests.support.toy import toy_treebank

FORMS = ["ŋarru", "wiltaku", "pa", "jinna", "kurlpa", "tawirnima", "."]
TAGS = ["PRON", "NOUN", "CCONJ", "ADJ", "NOUN", "VERB", "PUNCT"]


def glossed(glosses, **columns):
    misc = [f"Gloss={gloss}" for gloss in glosses.split()] + ["_"]
    return build({"FORM": FORMS, "MISC": misc, **columns})


@pytest.mark.parametrize(
    "glosses",
    [
        "1SG.ERG dog-ACC and small child-PL see-PST",
        "1sg.erg dog-acc and small child-pl see-pst",
        "1sɢ.ᴇʀɢ dog-ᴀᴄᴄ and small child-ᴘʟ see-ᴘsᴛ",
        "я-ERG собака-ACC и маленький ребёнок-PL видеть-PST",
        "1SG.ERG perro-ACC y pequeño niño-PL ver-PST",
        "1SG.ERG cane-ACC e piccolo bambino-PL vedere-PST",
    ],
)
def test_glosses_give_the_tags(pipeline, glosses):
    (tree,) = pipeline.parse([glossed(glosses)])
    assert tree.tags == TAGS
    assert tree.heads[5] == 0


def test_gloss_feats_are_written_on_request_and_replace_none(pipeline, tmp_path):
    feats = ["Case=Nom", *"______"]
    sentence = glossed("1SG.ERG dog-ACC and small child-PL see-PST.3SG", FEATS=feats)
    plain, filled = pipeline.parse([sentence]), pipeline.parse([sentence], gloss_feats=True)
    assert plain[0].sentence.column("FEATS") == feats
    assert filled[0].sentence.column("FEATS") == [
        "Case=Nom", "Case=Acc", "_", "_", "Number=Plur", "Number=Sing|Person=3|Tense=Past", "_",
    ]  # fmt: skip
    assert filled[0].confidences == plain[0].confidences

    (path := tmp_path / "glossed.conllu").write_text(plain.to_conllu(), "utf-8")
    assert "\tCase=Acc\t" in run("parse", path, "--gloss-feats").stdout
    (tokens,) = pipeline.parse(conllu.parse(plain.to_conllu()), gloss_feats=True).to_tokenlists()
    assert tokens[1]["feats"] == {"Case": "Acc"}


def test_with_tags_given_a_gloss_counts_as_its_feats(pipeline):
    by_gloss = glossed("ERG dog-ACC and small child see", UPOS=TAGS)
    by_feats = build({"FORM": FORMS, "UPOS": TAGS, "FEATS": ["Case=Erg", "Case=Acc", *"_____"]})
    bare = build({"FORM": FORMS, "UPOS": TAGS})
    ours, same, other = (pipeline.parse([s])[0].confidences for s in (by_gloss, by_feats, bare))
    assert ours == same != other


def test_tagged_input_loads_no_tagger(monkeypatch):
    pipeline, names = ilps.load(), []
    read = pipeline.bundle.read
    monkeypatch.setattr(pipeline.bundle, "read", lambda name: names.append(name) or read(name))
    pipeline.parse(toy_treebank(3))
    assert names and not [name for name in names if "tagger" in name]


def test_a_word_list_is_matched_through_the_morphemes(pipeline):
    listed = {"wilta": ["ADV"], "ku": ["ADP"], "tawi": ["NUM"], "tawirnima": ["INTJ"]}
    ilps.adapt(name="stems", pipeline=pipeline, word_list=listed)
    misc = ["_", "MSeg=wilta=ku", "_", "_", "_", "MSeg=tawi-rnima", "_"]
    (tree,) = pipeline.parse([build({"FORM": FORMS, "MISC": misc})], profile="stems")
    assert (tree.tags[1], tree.tags[5]) == ("ADV", "INTJ")


def test_feats_follow_a_guessed_tag(pipeline):
    (tree,) = pipeline.parse([glossed("1SG dog-COM and small 3-child COM-see")], gloss_feats=True)
    assert [tree.sentence.feats[at] for at in (1, 4, 5)] == ["Case=Com", "Person[psor]=3", "_"]


def test_a_warning_offers_a_gloss_map_that_can_be_given_back(pipeline, tmp_path):
    sentence = glossed("1SG dog-PL and small child-PL COM-see", UPOS=TAGS)
    assert not any("gloss_map" in line for line in pipeline.parse([sentence]).warnings)
    (offer,) = pipeline.parse([sentence], gloss_feats=True).warnings
    table = offer.partition("\n")[2]
    assert table == "PL Number=Plur\n1SG Number=Sing|Person=1\nCOM Case=Com"

    (text := tmp_path / "text.conllu").write_text(pipeline.parse([sentence]).to_conllu(), "utf-8")
    (saved := tmp_path / "map.txt").write_text(table.replace("Case=Com", "Aspect=Perf"), "utf-8")
    result = run("parse", text, "--gloss-feats", "--gloss-map", saved)
    assert "\tVERB\t_\tAspect=Perf\t" in result.stdout
    assert "abbreviations" not in result.stderr
    with pytest.raises(ilps.OptionError, match='"done" is not a feature'):
        pipeline.parse([sentence], gloss_map={"COM": "done"})


def test_a_profile_keeps_its_gloss_map(pipeline):
    sentence = glossed("1SG dog-XY and small child COM-see", UPOS=TAGS)
    gloss_map = {"COM": "Aspect=Perf", "XY": "Case=Acc"}
    ilps.adapt([sentence], name="mapped", pipeline=pipeline, gloss_map=gloss_map)
    options = {"profile": "mapped", "gloss_feats": True, "gloss_map": {"XY": "Case=Dat"}}
    feats = pipeline.parse([sentence], **options)[0].sentence.feats
    assert (feats[1], feats[5]) == ("Case=Dat", "Aspect=Perf")


def test_an_entry_with_a_gloss_holds_only_for_that_gloss(pipeline):
    listed = {entry("pa", "and"): ["SCONJ"], "pa": ["PART"]}
    tagger = learn_tagger(pipeline.run(ParseOptions(), Warnings()), [], listed)
    run = pipeline.run(ParseOptions(), Warnings(), profile=ProfileModels(tagger=tagger))
    words = run.tag([glossed(f"1SG dog {gloss} small child see") for gloss in ("and", "but")])
    assert [sentence.tags[2] for sentence in words.sentences([0, 1])] == ["SCONJ", "PART"]
