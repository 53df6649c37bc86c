from dataclasses import replace

import pytest

import ilps
from ilps.corpus import window
from ilps.corpus.build import build
from ilps.reading.tagsets.usual_labels import usual_upos


def labelled(forms, labels, **columns):
    sentence = build({"FORM": forms.split(), "XPOS": labels.split(), **columns})
    return replace(sentence, own_labels=True)


@pytest.mark.parametrize(
    "label, tag",
    [
        ("n", "NOUN"),
        ("Vt", "VERB"),
        ("v.intr", "VERB"),
        ("post", "ADP"),
        ("dem", "DET"),
        ("Transitive_verb", "VERB"),
        ("Demonstrative pronoun", "PRON"),
        ("pro-form", "PRON"),
        ("n.prop", "PROPN"),
        ("Proper Noun", "PROPN"),
        ("Subordinating connective", "SCONJ"),
        ("v>n", "NOUN"),
        ("kls3", None),
        ("***", None),
    ],
)
def test_usual_labels(label, tag):
    assert usual_upos(label) == tag


def test_usual_labels_are_understood_and_others_inferred(pipeline):
    sentence = labelled("The dog saw a house and the cat .", "dem kls vt dem kls conj dem kls _")
    result = pipeline.parse([sentence])
    assert " ".join(result[0].tags) == "DET NOUN VERB DET NOUN CCONJ DET NOUN PUNCT"
    (warning,) = (line for line in result.warnings if "labels" in line)
    assert '"conj" CCONJ, "dem" DET, "vt" VERB. Inferred from their words: "kls" NOUN.' in warning
    assert "\tVERB\tvt\t" in result.to_conllu()


def test_labels_yield_to_upos_and_count_only_where_they_are_the_users_own(pipeline):
    sentence = labelled("The dog came", "adv adv <Not_Sure>", UPOS=["_", "X", "_"])
    assert pipeline.parse([sentence])[0].tags == ["ADV", "X", "VERB"]
    assert pipeline.parse([replace(sentence, own_labels=False)])[0].tags == ["DET", "X", "VERB"]


def test_one_map_holds_for_the_whole_input(pipeline, monkeypatch):
    monkeypatch.setattr(window, "WINDOW_WORDS", 3)
    first, second = labelled("The dog sleeps", "art kls vi"), labelled("She has eaten", "pro _ kls")
    result = pipeline.parse([first, second])
    assert result[0].tags[1] == result[1].tags[2] == "NOUN"
    (warning,) = (line for line in result.warnings if "labels" in line)
    assert '"art" DET, "pro" PRON, "vi" VERB' in warning


def test_a_class_that_has_no_labels_is_still_found(pipeline):
    sentence = labelled("She wrote a long letter to him .", "pro v art adj n prep pro _")
    assert pipeline.parse([sentence] * 40)[0].tags[-1] == "PUNCT"


def test_a_profile_overrules_a_label_and_its_map(pipeline):
    def text(tag):
        rows = zip(
            ("1", "2", "3"),
            ("then", "dogs", "came"),
            (tag, "_", "_"),
            ("prt", "n", "vi"),
            strict=True,
        )
        lines = [f"{n}\t{form}\t_\t{upos}\t{label}" + "\t_" * 5 for n, form, upos, label in rows]
        return "\n".join(["# xpos = own labels", *lines, "\n"])

    options = {"tag_map": {"vi": "AUX"}, "pipeline": pipeline}
    ilps.adapt(text("ADV") + text("_") * 9, name="overruled", **options)
    assert pipeline.parse(text("_"), tag_map={"prt": "X"})[0].tags == ["X", "NOUN", "VERB"]
    (tree,) = pipeline.parse(text("_"), tag_map={"prt": "X"}, profile="overruled")
    assert tree.tags == ["ADV", "NOUN", "AUX"]


@pytest.mark.parametrize("label, deprel", [("v", "obj"), ("vi", "nsubj"), ("v.intr", "nsubj")])
def test_an_intransitive_verb_has_no_object(pipeline, label, deprel):
    (tree,) = pipeline.parse([labelled("saw the dog", f"{label} art n")])
    assert tree.deprels == ["root", "det", deprel]
