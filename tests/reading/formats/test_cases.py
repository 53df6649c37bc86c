"""The sample files, each with the result that cases.tsv names."""

import csv

import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError
from tests.reading.helpers import INPUTS, WORDS, parsed, validator_report, without_tree, words

with (INPUTS / "cases.tsv").open(encoding="utf-8") as file:
    CASES = {case["file"]: case["expect"] for case in csv.DictReader(file, delimiter="\t")}

CAUSES = {
    "windows-1252.conllu": "not UTF-8.*--encoding",
    "own-tagset.conllu": r'"n" \(5 words\), "v" \(3 words\).*--tag-map',
    "missing-column.conllu": "9 fields where 10",
    "skipped-id.conllu": "5 follows 3",
    "range-without-words.conllu": "range 4-900000000 does not match",
    "range-became-date.conllu": "spreadsheet turned a range such as 4-5 into a date",
}


def expecting(result):
    return [name for name, expect in CASES.items() if expect.startswith(result)]


@pytest.mark.parametrize("name", expecting("same"))
def test_same_words_and_valid_output(name):
    assert words(INPUTS / name) == WORDS
    assert validator_report(parsed(INPUTS / name)) == ""


@pytest.mark.parametrize("name", expecting("kept"))
def test_only_the_tree_changes(name):
    warnings = Warnings()
    output = parsed(INPUTS / name, warnings)
    head = 3 if name.endswith(".conllup") else 6
    assert without_tree(output, head) == without_tree((INPUTS / name).read_bytes().decode(), head)
    assert output.count("\t0\troot\t") == 3
    assert [[tag for _, tag in s] for s in words(output)] == [[tag for _, tag in s] for s in WORDS]
    assert warnings.messages() == []


@pytest.mark.parametrize("name", expecting("error"))
def test_refused_with_line_and_cause(name):
    with pytest.raises(InputError, match=CAUSES[name]) as caught:
        words(INPUTS / name)
    assert caught.value.line == int(CASES[name].partition(":")[2])
    assert name in str(caught.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("spaces-for-tabs.conllu", "as tabs (21 lines, first on line 3)"),
        ("ud1-conj.conllu", "CONJ as CCONJ (1 word, first on line 7)"),
        ("lowercase-tags.conllu", "upper case (21 words, first on line 3)"),
        ("empty-cells.conllu", "as _ (147 cells, first on line 3)"),
        ("spreadsheet-padding.conllu", "lines, first on line 1)"),
    ],
)
def test_a_repair_is_reported_once(name, message):
    warnings = Warnings()
    words(INPUTS / name, warnings)
    (only,) = warnings.messages()
    assert message in only


def test_options_mend_the_refused_files():
    assert words(INPUTS / "windows-1252.conllu", encoding="windows-1252") == WORDS
    assert words(INPUTS / "own-tagset.conllu", tag_map={"n": "NOUN", "V": "verb"}) == WORDS


@pytest.mark.parametrize("name", [name for name in CAUSES if "1252" not in name][1:])
def test_a_skipped_sentence_passes_through(name):
    warnings = Warnings()
    blocks = parsed(INPUTS / name, warnings, skip_bad=True).split("\n\n")
    assert blocks[0] == (INPUTS / name).read_text(encoding="utf-8").split("\n\n")[0]
    assert blocks[1:] == parsed(INPUTS / "clean.conllu").split("\n\n")[1:]
    assert [problem.line for problem in warnings.skipped] == [6]
    assert f"{name}, line 6" in warnings.messages()[0]
