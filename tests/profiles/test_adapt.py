import shutil
import subprocess
import sys

import pytest

import ilps
from ilps.reading import read
from tests.support.toy import WORDS, blanked, toy_treebank


def own_style(text):
    """An annotation choice that is not UD's: the full stop hangs on the word before it."""
    rows = [line.split("\t") for line in text.split("\n")]
    return "\n".join(
        "\t".join([*row[:6], str(int(row[0]) - 1), *row[7:]] if "PUNCT" in row else row)
        for row in rows
    )


def agreement(result, gold, column):
    pairs = [
        (str(found), wanted)
        for tree, sentence in zip(result, read(gold), strict=True)
        for found, wanted in zip(getattr(tree, column), getattr(sentence, column), strict=True)
    ]
    return sum(found == wanted for found, wanted in pairs) / len(pairs)


GOLD = own_style(toy_treebank(40, seed=5))


@pytest.fixture(scope="module")
def summary(pipeline):
    """From whole trees, partial ones and sentences with tags alone, in one file."""
    partial = own_style(toy_treebank(10, seed=2)).replace("\t0\troot", "\t_\t_")
    text = own_style(toy_treebank(30)) + blanked(partial, 7) + blanked(toy_treebank(9), 6, 7)
    return ilps.adapt(text, name="tuned", pipeline=pipeline, lang="Faroese")


def test_trees_teach_heads_and_subtypes(pipeline, summary):
    assert (summary["sentences"], summary["trees"], summary["lang"]) == (49, 40, "fao")
    assert summary["uas_after"] > summary["uas_before"] + 3
    before, after = (pipeline.parse(GOLD, profile=name) for name in (None, "tuned"))
    assert agreement(after, GOLD, "heads") > agreement(before, GOLD, "heads") + 0.05
    assert "nmod:poss" in after.to_conllu() and "nmod:poss" not in before.to_conllu()
    assert pipeline.parse(GOLD, method="l2v", profile="tuned").method == "l2v"


def test_using_a_tuned_profile_and_learning_need_no_torch(pipeline, summary):
    script = (
        "import sys, ilps; sys.modules['torch'] = None; text = sys.stdin.read()\n"
        "print(ilps.load().parse(text, profile='tuned').to_conllu(), end='')\n"
        "light = ilps.adapt(text, name='light', estimate=False)\n"
        "print(light['tuned'], *light['warnings'], file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=GOLD, capture_output=True, text=True
    )
    assert done.stdout == pipeline.parse(GOLD, profile="tuned").to_conllu()
    assert done.stderr.startswith("False") and "[train]" in done.stderr
    assert agreement(pipeline.parse(GOLD, profile="light"), GOLD, "heads") > 0.95


def test_a_profile_outlives_its_bundle(pipeline, summary, tmp_path):
    folder = shutil.copytree(pipeline.bundle.folder, tmp_path / "newer")
    with (folder / "manifest.json").open("a") as manifest:
        manifest.write("\n")
    newer = ilps.load(folder)
    assert newer.bundle.digest != pipeline.bundle.digest
    assert newer.parse(GOLD, profile="tuned").to_conllu() == (
        pipeline.parse(GOLD, profile="tuned").to_conllu()
    )


def test_one_sentence_gets_the_treebanks_parsers_and_tag_map(pipeline):
    text = blanked(toy_treebank(60, head_final=True), 6, 7)
    ilps.adapt(text.replace("NOUN", "n"), name="sov", pipeline=pipeline, tag_map={"n": "NOUN"})
    whole = pipeline.parse(text)[0]
    alone = pipeline.parse([whole.sentence], profile="sov")[0]
    assert (alone.parsers, alone.heads) == (whole.parsers, whole.heads)
    assert pipeline.parse([whole.sentence])[0].parsers != whole.parsers
    assert pipeline.parse("kalo/n kantis/VERB", profile="sov")[0].tags == ["NOUN", "VERB"]


def test_tagged_sentences_teach_tags_even_of_new_words(pipeline):
    ilps.adapt(blanked(toy_treebank(30), 6, 7), name="tags", pipeline=pipeline)
    result = pipeline.parse("Le zumako brentis po un hivo.", profile="tags")
    assert result[0].tags == ["DET", "NOUN", "VERB", "ADP", "DET", "NOUN", "PUNCT"]
    assert not any("unlike any" in warning for warning in result.warnings)


def test_a_word_list_teaches_tags(pipeline):
    words = {word: [tag.lower()[:3]] for tag, forms in WORDS.items() for word in forms}
    words["le"].append("pro")
    tag_map = {tag.lower()[:3]: tag for tag in [*WORDS, "PRON"]}
    ilps.adapt(name="list", pipeline=pipeline, word_list=words, tag_map=tag_map)
    text = blanked(GOLD, 3, 6, 7)
    for tree in pipeline.parse(text, profile="list"):
        for form, tag in zip(tree.forms, tree.tags, strict=True):
            assert tag in [tag_map[label] for label in words[form]]
    assert agreement(pipeline.parse(text), GOLD, "tags") < 0.9


def test_sud_labels_get_a_warning(pipeline):
    text = toy_treebank(3).replace("nsubj", "subj").replace("\tobj", "\tcomp:obj")
    warnings = ilps.adapt(text, name="sud", pipeline=pipeline, tune=False)["warnings"]
    assert any("subj" in warning and "SUD" in warning for warning in warnings)


def test_nothing_to_learn(pipeline):
    with pytest.raises(ilps.InputError, match="Nothing to learn"):
        ilps.adapt("Just some words.", name="none", pipeline=pipeline)
