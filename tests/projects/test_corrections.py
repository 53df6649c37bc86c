"""A correction takes, and does no harm."""

import pytest

from ilps.projects import retraining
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
