"""A correction takes, and does no harm."""

import pytest

from ilps.projects.learning import retraining
from tests.projects.workbench import blocks
from tests.support.toy import toy_treebank

LABELS = {"NOUN": "n", "VERB": "vt", "ADJ": "adj", "DET": "det", "ADP": "prep", "ADV": "prt"}


def uses(project, form, column="UPOS", status="draft"):
    """The sentence's number, the word's, and its cell."""
    return [
        (number, word, cell)
        for number, record in project.page()
        if record.status == status
        for word, (spelt, cell) in enumerate(
            zip(record.sentence.forms, record.sentence.column(column), strict=True), 1
        )
        if spelt.lower() == form
    ]


def correct(project, pipeline, form, **cells):
    """Check the first draft that has the form, with these cells for each of its uses."""
    found = uses(project, form)
    for number, word, _ in found:
        if number == found[0][0]:
            project.change(number, word=word, **cells)
    project.save(found[0][0], checked=True)
    retraining.learn(pipeline, project.name)


def words_of(conllu, row):
    """With `row` of each word's number, form and tag in place of its line."""
    lines = [line.split("\t") for line in conllu.split("\n")]
    return "\n".join(row(*cells[:2], cells[3]) if cells[1:] else cells[0] for cells in lines)


def labelled(comment):
    def row(number, form, tag):
        return f"{number}\t{form}\t_\t_\t{LABELS.get(tag, '_')}" + "\t_" * 5

    return words_of(toy_treebank(40), row).replace("# text", f"{comment}# text")


TAG_MAP = {label: tag for tag, label in LABELS.items()} | {"prt": "SCONJ"}


@pytest.mark.parametrize(
    "text, options, mapped",
    [
        (labelled("# xpos = own labels\n"), {}, "PART"),
        (labelled("# xpos = own labels\n"), {"tag_map": {"prt": "SCONJ"}}, "SCONJ"),
        (labelled(""), {"tag_map": TAG_MAP}, "SCONJ"),
    ],
    ids=["usual", "mapped", "xpos"],
)
def test_a_correction_overrules_a_label(opened, pipeline, text, options, mapped):
    project = opened(text, **options)
    assert {tag for *_, tag in uses(project, "monte")} == {mapped}
    project.save(next(n for n, *_ in uses(project, "jare")), checked=True)
    correct(project, pipeline, "monte", upos="ADV")
    assert {tag for *_, tag in uses(project, "monte")} == {"ADV"}
    assert {tag for *_, tag in uses(project, "jare")} == {mapped}


def test_a_correction_overrules_a_label_of_flex(opened, pipeline, shared):
    project = opened(shared / "interlinear" / "apalai.flextext")
    assert {tag for *_, tag in uses(project, "mame")} == {"PART"}
    correct(project, pipeline, "mame", upos="ADV")
    assert [tag for *_, tag in uses(project, "mame")] == ["ADV"] * 27


def test_a_correction_overrules_a_gloss(opened, pipeline):
    glosses = {"NOUN": "dog", "VERB": "see-PST", "ADJ": "small", "DET": "the", "ADP": "with"}

    def row(number, form, tag):
        return f"{number}\t{form}" + "\t_" * 7 + f"\tGloss={glosses.get(tag, form)}"

    project = opened(words_of(toy_treebank(40), row))
    assert {tag for *_, tag in uses(project, "ki")} == {"ADP"}
    correct(project, pipeline, "ki", upos="PRON")
    assert {tag for *_, tag in uses(project, "ki")} == {"PRON"}


def test_new_subjects_leave_the_adverbs_alone(opened, pipeline, shared):
    project = opened(shared / "interlinear" / "apalai.flextext")

    def adverbs():
        drafts = [record.sentence for _, record in project.page() if not record.checked]
        return [d for s in drafts for t, d in zip(s.tags, s.deprels, strict=True) if t == "ADV"]

    before = adverbs()
    for number, word in [
        (number, record.sentence.deprels.index("obj") + 1)
        for number, record in project.page()
        if "ADV" not in record.sentence.tags and "obj" in record.sentence.deprels
    ][:2]:
        project.change(number, checked=True, word=word, deprel="nsubj")
    retraining.learn(pipeline, project.name)
    assert project.count("checked") == 2
    assert adverbs().count("discourse") <= before.count("discourse")
    assert adverbs().count("advmod") > 0.9 * before.count("advmod") > 20


def test_a_mapped_tag_stays_a_guess_when_its_file_is_imported(opened):
    first, *_, last = blocks(text := labelled("# xpos = own labels\n"))
    project = opened(first, tag_map=TAG_MAP)
    for _ in range(2):
        project.take(text)
        assert not project.take(last).changed
        assert all(o.is_guess for r in project.snapshot() for o in r.sentence.origins("UPOS"))


def test_a_copy_keeps_a_tag_that_was_set_as_the_map_has_it(opened):
    project = opened(labelled("# xpos = own labels\n"), tag_map=TAG_MAP)
    mapped = project[1].sentence.tags[0]
    for tag in ("X", mapped):
        project.change(1, upos=tag)
    copy = opened(project.export(), tag_map=TAG_MAP)
    assert copy[1].sentence.origins("UPOS")[0].kind == "set"


def test_a_redraft_labels_both_of_two_roots_and_adds_no_third(opened, pipeline):
    project = opened("The big dog really sleeps here.\nCats sleep.")
    for word, head in [(3, "0"), (4, "0"), (2, "6")]:
        project.change(1, word=word, head=head, deprel=None)
    project.save(2, checked=True)
    retraining.learn(pipeline, project.name)
    sentence = project[1].sentence
    arcs = enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1)
    assert [(word, *arc) for word, arc in arcs if {"0", "root"} & {*arc}] == [
        (3, "0", "root"),
        (4, "0", "root"),
    ]
