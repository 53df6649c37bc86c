"""The benchmarks use the package's inner names, so a change to those must not break them unseen."""

import re

import pytest

from benchmarks.__main__ import GROUPS, files, main, run
from tests.support.docs import DOCS

BENCHMARKS = [(group, name) for group in GROUPS for name in files(group)]


@pytest.mark.parametrize(("group", "name"), BENCHMARKS)
def test_each_imports_and_shows_its_help(group, name, capsys):
    with pytest.raises(SystemExit) as stopped:
        run(group, name, "--help")
    assert stopped.value.code == 0
    assert f"usage: python -m benchmarks {group} {name}" in capsys.readouterr().out


def test_they_are_listed_and_an_unknown_one_is_refused(capsys):
    with pytest.raises(SystemExit, match='no benchmark "speed light"'):
        main(["speed", "light"])
    listed = re.findall(r"(?m)^  (\w+) ", capsys.readouterr().out)
    assert listed == [name for _, name in BENCHMARKS]


def test_the_docs_name_only_those_that_exist():
    text = "".join(path.read_text("utf-8") for path in DOCS.rglob("*.md"))
    named = set(re.findall(r"python -m benchmarks\s+([a-z]+)\s+(\w+)", text))
    assert named and named <= set(BENCHMARKS)
