"""The validator's findings, the lists to register, and releases of real texts."""

import gzip
import io
import sys
from collections import Counter

import pytest
from udtools import Validator

from ilps.projects.release import validation
from ilps.projects.release.registration import lists_to_register
from ilps.projects.release.validation import validate
from ilps.projects.searching import Query, Search
from tests.projects.release.helpers import block, contents, release, treebank
from tests.projects.workbench import blocks

FAULTY = (
    "# sent_id = b\n# text = isn't he\n"
    "1-2\tisn't\t_\t_\t_\t_\t_\t_\t_\t_\n"
    '1\tis\tb"e\tAUX\t_\tCase=Acc,Nom|Number[psor]=Sing\t3\tcop\t_\t_\n'
    "2\tn't\t_\tAUX\t_\tCase=Nom\t3\tnummod:odd\t_\t_\n"
    "3\the\the\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
)


def errors(conllu):
    validator = Validator(lang="ud", level=3, output=None, max_store=0)
    found = validator.validate_file_handle(io.StringIO(conllu)).error_tracker
    return Counter(error.testid for error in found if error.is_error())


def places(test):
    return [(finding.sentence, finding.words) for finding in test.findings]


def test_each_finding_names_its_word_and_each_entry_finds_its_uses(opened):
    project = opened(block("a") + FAULTY, checked=True)
    result = validate(treebank(project, lang="qaa"))
    tests = {test.test: test for test in result.tests}
    assert (result.validator, result.errors) == ("udvalidate", 1)
    assert places(tests["rel-upos-nummod"]) == places(tests["unknown-deprel"])
    assert places(result.tests[0]) == [(project[2].id, [2])]
    assert tests["aux-lemma"].kind == "unregistered" and "not know this language" in result.note

    uses = [use for each in vars(lists_to_register(project.snapshot())).values() for use in each]
    assert [(use.value, use.count) for use in uses if not use.guessed] == [
        ('b"e', 1), ('b"e', 1), ("Case=Acc", 1), ("Case=Nom", 2), ("Number[psor]=Sing", 1),
        ("nummod:odd", 1),
    ]  # fmt: skip
    for use in uses:
        found = Search(Query(use.pattern)).sentences(project)
        assert sum(len(each.matches) for each in found) == use.count, use.pattern


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    "script, said",
    [
        (None, "is not installed"),
        ("exec sleep 60", "was stopped"),
        ("echo Oops", "no verdict (Oops)"),
    ],
)
def test_without_a_verdict_our_own_rules_run(opened, tmp_path, monkeypatch, script, said):
    (program := tmp_path / "udvalidate").write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o700)
    monkeypatch.setattr(validation, "validator_program", lambda: script and str(program))
    if "stopped" in said:
        monkeypatch.setattr(validation, "MOST_SECONDS", 0)
    result = validate(treebank(project := opened(FAULTY, checked=True)))
    assert result.validator == "ilps" and said in result.note
    assert places(result.tests[0]) == [(project[1].id, [2])]


def test_leaving_drafts_out_brings_no_error(opened):
    glued = block(1).replace("root\t_\t_", "root\t_\tSpaceAfter=No")
    with_graph = block(3, comments="# newpar\n").replace("advmod\t_", "advmod\t2:dep")
    project = opened(glued + block(2) + with_graph.replace("root\t_", "root\t0:root"), checked=True)
    project.save(2, checked=False)
    assert errors("".join(each.block for each in treebank(project).sentences)) == {}


@pytest.mark.parametrize("name", ["Mbya_Guarani-Thomas", "Tagalog-TRG", "Warlpiri-UFAL"])
def test_a_treebanks_release_has_no_error_but_its_own(opened, shared, tmp_path, name):
    (path,) = (shared / "treebanks/tune" / f"UD_{name}").glob("*.conllu.gz")
    source, code = gzip.decompress(path.read_bytes()).decode(), path.name.partition("_")[0]
    project = opened(source, checked=True)
    folder, _ = release(project, tmp_path, lang=code, treebank=name.partition("-")[2])
    released = contents(folder)[path.stem]
    assert folder.name == f"UD_{name}" and len(blocks(released)) == len(blocks(source))
    assert errors(released) <= errors(source)


@pytest.mark.parametrize("file", ["apalai.flextext", "arta.eaf"])
def test_the_checked_drafts_of_a_glossed_text_are_valid(opened, shared, tmp_path, file):
    project = opened(shared / "interlinear" / file)
    for number in range(1, 21):
        project.save(number, checked=True)
    released = contents(release(project, tmp_path)[0])["fo_tales-ud-test.conllu"]
    assert errors(released) == {} and "MGloss=" in released
    keys = {line[2:].partition(" =")[0] for line in released.split("\n") if line[:1] == "#"}
    assert keys <= {"newdoc id", "sent_id", "text", "text_en", "translation", "sound_url"}
