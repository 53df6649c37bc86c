"""Glossed text as linguists keep it: a small file for each way in which it can be misread."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from ilps.corpus.conllu.writer import to_conllu
from ilps.projects.store import ProjectStore
from ilps.reading import read
from tests.projects.workbench import Workbench

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def cases(project):
    return [
        pytest.param(case, id=case["file"])
        for case in CASES
        if case.get("project", False) == project
    ]


def check(conllu, case):
    expected, sentences = case["expect"], list(read(conllu))
    if "forms" in expected:
        assert [list(each.forms) for each in sentences] == expected["forms"], case["why"]
    if "glosses" in expected:
        glosses = [[gloss or None for gloss in each.glosses] for each in sentences]
        assert glosses == expected["glosses"], case["why"]
    for part in expected.get("contains", []):
        assert part in conllu, case["why"]
    for part in expected.get("lacks", []):
        assert part not in conllu, case["why"]


@pytest.mark.parametrize("case", cases(project=False))
def test_a_file_is_converted(case):
    check("".join(map(to_conllu, read(FOLDER / case["file"]))), case)


@pytest.mark.parametrize("case", cases(project=True))
def test_a_file_goes_through_a_project(case, pipeline):
    path = FOLDER / case["file"]
    with closing(Workbench.made(pipeline, path.stem, path)) as project:
        if "replace" in case:
            assert case["replace"][0] in project.export()
            project.take(project.export().replace(*case["replace"]))
        exported = project.export()
    store = ProjectStore(pipeline.profiles)
    store.delete(path.stem)
    store.erase(path.stem)
    check(exported, case)
