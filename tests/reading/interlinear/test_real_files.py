"""Published files, which may not be copied into the repository."""

from pathlib import Path

import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError
from ilps.reading import ReadOptions, read_word_list
from tests.reading.helpers import analysed, words

FOLDER = Path(__file__).parents[4] / "shared" / "interlinear"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs ../shared/interlinear")


@pytest.mark.parametrize(
    ("name", "count"),
    [("apalai.flextext", 61), ("arta.eaf", 21), ("qiang-examples.csv", 1276), ("natugu.txt", 99)],
)
def test_texts_are_valid_and_glossed(name, count):
    sentences, warnings = analysed(FOLDER / name)
    assert (len(sentences), warnings) == (count, [])
    assert sum(any(sentence.glosses) for sentence in sentences) > 0.7 * count


def test_the_lexicon_is_a_word_list_and_latex_is_refused():
    assert len(read_word_list(FOLDER / "apalai.lift", ReadOptions(), Warnings())) > 80
    with pytest.raises(InputError, match="LaTeX"):
        words(FOLDER / "yakkha.tex")
