"""Labels, glosses and comments as SUD's treebanks and other editors have them."""

import pytest

from tests.projects.workbench import DEPREL, edited, through_arborator
from tests.reading.helpers import read_all, row

LABELS = ["subj@pass", "comp:obj@lvc", "root@x", "mod@relcl"]
SUD = "# sent_id = 1\n# text = a b c d\n" + "".join(
    row(n, form, "NOUN", 0 if form == "c" else 3, deprel=label)
    for n, (form, label) in enumerate(zip("abcd", LABELS, strict=True), 1)
)
CLITIC = (
    "# sent_id = 1\n# text = bolu=ma rek\n# text_orig = Bolu=ma rek\n# text_en = dog = hound\n"
    + row(1, "bolu=ma", "NOUN", 2, deprel="nsubj", misc="Gloss=dogs|MGloss=dog=PL")
    + row(2, "rek", "VERB", 0, deprel="root", misc="Gloss=see")
)


def exported(project):
    [sentence] = read_all(project.export())
    return sentence


def test_labels_of_sud_survive_checking_saving_and_exchange(opened):
    project = opened(SUD)
    assert list(exported(project).deprels) == LABELS
    project.change(1, upos="PRON", checked=True)
    assert (list(exported(project).deprels), project.statuses()) == (LABELS, [True])
    assert project.counts(through_arborator(project.export())) == (0, 0, 1, [])
    project.change(1, word=3, deprel="root@y", checked=True)
    assert project.counts(edited(project.export(), 1, DEPREL, "subj@x")) == (1, 0, 0, [])
    assert list(exported(project).deprels) == ["subj@x", LABELS[1], "root@y", LABELS[3]]
    assert project.statuses() == [True]


def test_the_glosses_of_morphemes_come_before_the_translation_of_a_word():
    assert read_all(CLITIC)[0].glosses == ["dog=PL", "see"]


@pytest.mark.parametrize(
    ("key", "value", "is_taken"),
    [
        ("text", "bolu", False),
        ("text", "something else", False),
        ("text_orig", "Bolu", False),
        ("text_en", "dog", False),
        ("text_en", "A dog sees.", True),
        ("text_orig", "Bolu=ma rek!", True),
    ],
)
def test_a_comment_that_another_editor_damaged_is_not_taken(opened, key, value, is_taken):
    project = opened(CLITIC)
    old = exported(project).comment(key)
    report = project.take(project.export().replace(f"# {key} = {old}", f"# {key} = {value}"))
    assert exported(project).comment(key) == (value if is_taken else old)
    assert (report.changed, report.conflicts) == (is_taken, [])
