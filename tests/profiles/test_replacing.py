import pytest

import ilps
from ilps.errors import ConflictError
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(8)
BLOCKS = [f"{block}\n\n" for block in GOLD.split("\n\n")[:-1]]


@pytest.fixture
def adapt(pipeline):
    def adapt(sentences=None, **options):
        quick = {"tune": False, "estimate": False}
        return ilps.adapt(sentences, name="replaced", pipeline=pipeline, **quick, **options)

    adapt(GOLD)
    yield adapt
    pipeline.profiles.delete("replaced")


@pytest.mark.parametrize(
    ("given", "lost"),
    [
        ({"word_list": {"dog": ["NOUN"]}}, "8 trees"),
        ({"sentences": blanked(GOLD, 6, 7)}, "8 trees"),
        ({"sentences": "".join(BLOCKS[1:])}, "1 tree "),
    ],
)
def test_an_input_without_the_profiles_trees_needs_force(adapt, pipeline, given, lost):
    with pytest.raises(ConflictError, match=f"would lose {lost}.*force"):
        adapt(**given)
    assert pipeline.profiles.summary("replaced")["trees"] == 8
    assert adapt(**given, force=True)["trees"] < 8


def test_the_corrected_corpus_may_replace_them(adapt):
    assert adapt("".join(reversed(BLOCKS)).replace("nsubj", "obl"))["trees"] == 8
    assert adapt(GOLD.replace("\t.\t", "\t!\t"), word_list={"dog": ["NOUN"]})["trees"] == 8
