"""Texts as people type them and other tools write them, each with the result in cases.tsv."""

import csv
import shlex
from pathlib import Path

import pytest

import ilps
from ilps.reading import read, read_tag_map
from tests.reading.helpers import validator_report

TEXTS = Path(__file__).parent / "texts"
with (TEXTS / "cases.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def options(case, pipeline):
    flag, value = [*shlex.split(case["options"]), "", ""][:2]
    if flag == "--profile":
        ilps.adapt(name=value, word_list=TEXTS / f"{value}.words", pipeline=pipeline)
        yield {"profile": value}
        pipeline.profiles.delete(value)
    elif flag == "--tag-map":
        yield {"tag_map": read_tag_map(TEXTS / value)}
    else:
        yield {"keep": flag == "--keep"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(case, options, pipeline):
    kind, _, expected = case["expect"].partition(":")
    if kind == "error":
        with pytest.raises(ilps.InputError) as caught:
            pipeline.parse(TEXTS / case["file"], **options)
        assert expected in caught.value.cause
        return
    output = pipeline.parse(TEXTS / case["file"], method="fast", **options).to_conllu()
    columns = (each.forms if kind == "tokens" else each.tags for each in read(output))
    assert " ¶ ".join(map(" ".join, columns)) == expected
    assert validator_report(output) == ""


def test_a_profiles_sentences_and_language_guide_the_splitter(pipeline):
    ilps.adapt(["See/VERB fig./NOUN 2/NUM"], name="figures", lang="English", pipeline=pipeline)
    [tree] = pipeline.parse("Don't see fig. 3.", profile="figures", method="fast")
    pipeline.profiles.delete("figures")
    assert tree.sentence.forms == ["Do", "n't", "see", "fig.", "3", "."]


def test_an_ambiguous_language_is_told_of(pipeline):
    for result in pipeline.parse("a/X", lang="Mon"), pipeline.rank("a/X", lang="Mon"):
        assert any('"Mon" is ambiguous' in warning for warning in result.warnings)
