"""Tags and FEATS from glosses, and word lists that are matched through morphemes."""

import conllu
import pytest

import ilps
from ilps.corpus.build import build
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
