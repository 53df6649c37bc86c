import json
import random
import tracemalloc

import pytest

from ilps.cli.parsing import rank
from ilps.corpus import Warnings, window
from ilps.pipeline.windows.parts import windows_by_part
from ilps.reading import ReadOptions, read
from tests.support.command import run
from tests.support.toy import blanked, respelt, toy_treebank

FIRST = toy_treebank(120)
LATER = respelt(toy_treebank(60, seed=1, head_final=True))
CHANCE = random.Random(0)
ENTRIES = sorted("".join(CHANCE.choices("abcdefghiklmnoprstuv", k=6)) for _ in range(300))


def conllu(*sentences):
    return "".join(
        "".join(f"{i}\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n" for i, form in enumerate(forms, 1))
        + "\n"
        for forms in sentences
    )


LIST, RUN_TOGETHER = conllu(*zip(ENTRIES)), conllu(ENTRIES)


def part_starts(sentences):
    """The number of each sentence that begins a part, from 0, and the number of sentences."""
    starts, count = [], 0
    for stretch, begins in windows_by_part(sentences, Warnings()):
        starts += [count] * begins
        count += len(list(stretch))
    return [*starts, count]


@pytest.mark.parametrize("size", [500, 60_000])
@pytest.mark.parametrize("columns", [(), (3,)], ids=["tagged", "untagged"])
@pytest.mark.parametrize("first", [FIRST, LIST, RUN_TOGETHER], ids=["text", "list", "run"])
def test_each_part_gets_the_trees_that_it_has_alone(pipeline, monkeypatch, first, columns, size):
    monkeypatch.setattr(window, "WINDOW_WORDS", size)
    texts = [blanked(text, *columns) for text in (first, LATER)]
    whole, *alone = (pipeline.parse(text) for text in ("".join(texts), *texts))
    assert whole.to_conllu(confidence=True) == "".join(
        each.to_conllu(confidence=True) for each in alone
    )
    line = first.count("\n") + 1
    assert any(f"changes at about line {line:,}, so" in warning for warning in whole.warnings)
    assert not any("changes" in warning for each in alone for warning in each.warnings)


@pytest.mark.parametrize("size", [500, 60_000])
@pytest.mark.parametrize("given", [read, lambda text: list(read(text))], ids=["blocks", "objects"])
def test_several_changes_and_a_return(monkeypatch, given, size):
    monkeypatch.setattr(window, "WINDOW_WORDS", size)
    text = FIRST * 4 + LATER * 2 + FIRST * 4 + LIST
    assert part_starts(given(text)) == [0, 480, 600, 1080, 1380]


def test_skipped_sentences_are_neither_lost_nor_a_change(monkeypatch):
    monkeypatch.setattr(window, "WINDOW_WORDS", 300)
    bad = conllu(["a"]).replace("NOUN", "nonsense") * 40
    sentences = read(bad + FIRST + bad + FIRST + LATER + bad, ReadOptions(skip_bad=True))
    assert part_starts(sentences)[-3:] == [30, 320, 420]
    assert part_starts(read(bad * 10, ReadOptions(skip_bad=True)))[-1] == 400


def test_tagged_sentences_stay_with_the_untagged_ones_that_they_teach():
    assert part_starts(read(FIRST + blanked(toy_treebank(120, seed=2), 3))) == [0, 240]


def test_each_part_has_its_ranking_and_the_longest_speaks_for_the_input(pipeline):
    whole, first, later = (pipeline.rank(t, ranker="kl") for t in (LATER + FIRST, LATER, FIRST))
    assert whole.sentences == first.sentences + later.sentences
    assert whole.ranking == later.ranking != first.ranking


def test_the_commands_json_is_the_librarys(pipeline):
    text = toy_treebank(3)
    assert json.loads(run("rank", "--json", input=text).stdout) == pipeline.rank(text).to_json()


def test_welsh_after_xibe(shared):
    xibe, welsh = (
        [s for path in sorted(shared.glob(f"treebanks/tune/UD_{name}/*.gz")) for s in read(path)]
        for name in ("Xibe-XDT", "Welsh-CCG")
    )
    assert part_starts(xibe + welsh) == [0, len(xibe), len(xibe) + len(welsh)]


def test_the_commands_json_does_not_hold_every_ranking(tmp_path, capfdbinary):
    def peak(sentences):
        (path := tmp_path / "input.txt").write_text("a/DET b/NOUN\n" * sentences)
        tracemalloc.start()
        rank(str(path), as_json=True, ranker="kl")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert len(json.loads(capfdbinary.readouterr().out)["sentences"]) == sentences
        return most

    few, many = peak(1), peak(300)
    assert many - few < 2_000_000
