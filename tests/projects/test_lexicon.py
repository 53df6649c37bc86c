"""Entries, what they do to guesses, and the files that bring them."""

import csv
from pathlib import Path

import pytest

from ilps.corpus import Warnings
from ilps.errors import ConflictError, InputError
from ilps.projects.learning import retraining
from ilps.projects.lexicon.changing import change_entries, checked_entry
from ilps.projects.lexicon.files import add_entries, as_table, entries_of
from ilps.projects.lexicon.listing import Concordance
from ilps.projects.lexicon.meanings import meanings
from ilps.projects.options import LexiconOptions
from ilps.reading.tagsets.lists import read_listed_words, read_word_list
from tests.projects.workbench import LEMMA, edited
from tests.support.projects import GLOSSED

TEXT = "Ka mira tapo .\ntapo suni ka .\nka ka suni .\nkalu mira tapo .\n"
APALAI = Path(__file__).parents[3] / "shared" / "interlinear" / "apalai.lift"


def enter(project, form, gloss="", **members):
    with project.transaction(write=True):
        return change_entries(project, [checked_entry(form, gloss, members, "entry")]).edit


def add(project, content, **options):
    options, warnings = LexiconOptions(**options).within(project.options), Warnings()
    entries = entries_of(read_listed_words(content, options, warnings), "list", warnings)
    with project.transaction(write=True):
        added = add_entries(project, entries, "list", warnings, overwrite=options.overwrite)
    return added, " ".join(warnings.messages())


def cells(project, form, column="UPOS"):
    """Of its uses. A person's has a `!` after it."""
    return [
        cell + "!" * (not origin.is_guess)
        for sentence in (record.sentence for record in project.snapshot())
        for own, cell, origin in zip(
            sentence.forms, sentence.column(column), sentence.origins(column), strict=True
        )
        if own.lower() == form
    ]


def learn(project):
    retraining.learn(project.pipeline, project.name)


def test_an_entry_sets_guesses_at_once_and_in_later_drafts(opened):
    project = opened(TEXT)
    project.change(2, word=3, upos="NUM")
    versions = [record.version for record in project.snapshot()]
    enter(project, "KA", upos="PUNCT", lemma="kaa", feats="Number=Sing|Case=Nom")
    for _ in range(2):
        assert cells(project, "ka") == ["PUNCT", "NUM!", "PUNCT", "PUNCT"]
        assert cells(project, "ka", "LEMMA") == ["kaa"] * 4
        assert cells(project, "ka", "FEATS") == ["Case=Nom|Number=Sing"] * 4
        learn(project)
    assert project[3].sentence.deprels[:2] == ["punct", "punct"]
    assert [record.version for record in project.snapshot()] == versions
    assert [use.upos for use in Concordance(project).types["ka", ""].disagreeing] == ["NUM"]


def test_entries_outlast_checks_undoing_files_and_new_texts(opened):
    project = opened(TEXT)
    enter(project, "ka", upos="SYM", lemma="kaa")
    check, older = project.save(1, checked=True), project.export()
    change = enter(project, "ka", upos="INTJ")
    assert cells(project, "ka") == ["SYM!", "INTJ", "INTJ", "INTJ"]
    for export in [older, project.export()] * 2:
        assert project.counts(export) == (0, 0, 4, [])
    project.undo(check)
    assert cells(project, "ka") == ["INTJ"] * 4
    undoing = project.undo(change)
    assert cells(project, "ka") == ["SYM"] * 4
    project.add("suni ka .")
    project.take("kalu ka kalu mira .")
    project.change(4, form="ka")
    assert cells(project, "ka") == ["SYM"] * 7
    project.undo(undoing)
    project.take(edited(project.export(), 4, LEMMA, "other", word=2))
    assert cells(project, "ka") == ["INTJ"] * 7
    assert cells(project, "ka", "LEMMA") == ["kaa"] * 7
    copy = opened(project.export())
    assert not any("!" in cell for name in ("UPOS", "LEMMA") for cell in cells(copy, "ka", name))


def test_a_removed_entry_leaves_no_trace(opened):
    project = opened(TEXT)
    before = cells(project, "ka"), cells(project, "ka", "LEMMA")
    enter(project, "ka", upos="SYM", lemma="kaa")
    learn(project)
    removal = enter(project, "ka", upos=None, lemma=None)
    learn(project)
    assert (cells(project, "ka"), cells(project, "ka", "LEMMA")) == before
    assert not project.lexicon().entries
    assert enter(project, "ka", upos=None) is None
    project.undo(removal)
    assert cells(project, "ka") == ["SYM"] * 4


def test_undoing_keeps_later_members_and_refuses_changed_ones(opened):
    project = opened(TEXT)
    tag, lemma = enter(project, "ka", upos="SYM"), enter(project, "ka", lemma="kaa")
    project.undo(tag)
    assert project.lexicon().values(("ka", "")) == {"lemma": ["kaa"]}
    enter(project, "ka", lemma="kii")
    with pytest.raises(ConflictError, match='"ka" has been changed since'):
        project.undo(lemma)


def test_a_draft_that_was_begun_before_an_entry_obeys_it(opened):
    project = opened(TEXT)
    drafted = list(project.snapshot())
    enter(project, "ka", upos="SYM")
    project.redraft(drafted, 5)
    assert cells(project, "ka") == ["SYM"] * 4


def test_each_use_gets_the_likeliest_of_several_tags(opened):
    project = opened(
        "They work at home .\nThe work is hard .\nWe work here .\nI like your work .\n"
    )
    enter(project, "work", upos="X")
    enter(project, "work", upos=["SYM", "NOUN", "VERB"])
    assert set(cells(project, "work")) <= {"SYM", "NOUN", "VERB"}
    learn(project)
    assert cells(project, "work") == ["VERB", "NOUN", "VERB", "NOUN"]


def test_words_that_are_not_listed_gain(opened):
    stems = [
        first + second for first in ("ba", "do", "ki", "mu") for second in ("l", "n", "r", "t")
    ]
    project = opened("".join(f"o {stem}wesh {stem}ik a .\n" for stem in stems))
    rows = "".join(f"{stem}wesh\tADV\t{stem}\tDegree=Cmp\n" for stem in stems[1:])
    rows += "".join(f"{stem}ik\tVERB\t\t\n" for stem in stems)
    add(project, f"word\tpos\tlemma\tfeats\n{rows}")
    learn(project)
    found = [cells(project, "balwesh", name) for name in ("UPOS", "LEMMA", "FEATS")]
    assert found == [["ADV"], ["bal"], ["Degree=Cmp"]]


def test_an_entry_with_a_gloss_outranks_the_forms_own(opened):
    project = opened(GLOSSED.replace("cat|MSeg=tapo", "lion|MSeg=tapo", 1))
    enter(project, "tapo", "lion", upos="PROPN")
    enter(project, "tapo", upos="SYM", lemma="tap")
    learn(project)
    assert cells(project, "tapo") == ["PROPN", "SYM"]
    assert cells(project, "tapo", "LEMMA") == ["tap", "tap"]


def test_a_column_that_is_not_annotated_stays_blank(opened):
    project = opened(TEXT, columns="upos,head,deprel")
    enter(project, "ka", lemma="kaa")
    learn(project)
    assert cells(project, "ka", "LEMMA") == ["_"] * 4


def test_a_file_fills_what_is_open_and_overwrites_only_if_told(opened):
    project = opened(TEXT, tag_map={"v": "VERB"})
    enter(project, "ka", upos="SYM")
    listed = "word,POS,lemma,gloss\nka,PART,kaa,not\nmira,v,,see\nMira,NOUN,,sight\n"
    added, said = add(project, listed)
    assert (added.changed, added.kept) == (2, 1) and '"ka"' in said
    assert project.lexicon().values(("ka", "")) == {"upos": ["SYM"], "lemma": ["kaa"]}
    assert project.lexicon().values(("mira", "")) == {"upos": ["VERB", "NOUN"]}
    assert add(project, listed)[0].edit is None
    assert add(project, listed, overwrite=True)[0].changed == 1
    assert cells(project, "ka") == ["PART"] * 4
    with pytest.raises(InputError, match=r'line 3: An entry cannot have "plural" in FEATS'):
        add(project, "form,upos,feats\nsuni,VERB,_\ntapo,NOUN,plural\n")
    assert ("suni", "") not in project.lexicon().entries


def test_an_exported_table_is_text_and_comes_back_unchanged(opened):
    project, other = opened(TEXT), opened(TEXT)
    assert add(other, as_table(project.lexicon()))[0].changed == 0
    odd = [
        "=ka",
        "-ma",
        "+",
        "@",
        "#",
        "# a",
        "1.10",
        "'=a",
        "'a",
        '"',
        'a"b',
        "TRUE",
        "a b",
        "form",
    ]
    for form in odd:
        enter(project, form, "1-DEC", upos=["X", "SYM"], lemma=form, feats="_")
        enter(project, form, lemma="ñ")
    table = as_table(project.lexicon())
    rows = csv.reader(table.decode("utf-8-sig").splitlines(), delimiter="\t")
    assert not [cell for row in rows for cell in row if cell.startswith((*"=+-@1", "TRUE"))]
    assert add(project, table)[0].edit is None
    assert add(other, table)[0].changed == 2 * len(odd)
    assert other.lexicon().entries == project.lexicon().entries
    assert read_word_list(table, LexiconOptions(), Warnings())["=ka"] == ["X", "SYM"]


@pytest.mark.parametrize(
    "form, gloss, members",
    [("big", "", {"upos": "ADJ"}), ("ka=ne", "go=PART", {"lemma": "ka"})],
)
def test_an_exported_table_is_read_as_it_was_written(opened, form, gloss, members):
    project, other = opened(TEXT), opened(TEXT, tag_map={"ADJ": "VERB"})
    enter(project, form, gloss, **members)
    add(other, as_table(project.lexicon()))
    assert other.lexicon().entries == project.lexicon().entries


def test_an_exported_table_may_lose_a_column(opened):
    _, said = add(project := opened(TEXT), "form\tupos\tgloss\n'=ka\tPART\tTOP\n")
    assert list(project.lexicon().entries) == [("=ka", "")] and "glosses were not read" in said


@pytest.mark.parametrize(
    "table, cause",
    [
        ("upos\tlemma\tfeats\tgloss\nNOUN VERB\trun\t\t\n", "line 1: .* no column of words"),
        ("My words\nLexeme,Part of speech\ndog,NOUN\n", "line 2: .* no column of words"),
        ("form,upos,lemma,feats,gloss\nka,NOUN,,,dog,wolf\n", "line 2: .* more cells"),
    ],
)
def test_a_table_of_the_wrong_shape_is_not_blamed_for_its_tags(table, cause):
    with pytest.raises(InputError, match=cause):
        read_listed_words(table, LexiconOptions(), Warnings())


@pytest.mark.skipif(not APALAI.exists(), reason="needs ../shared/interlinear")
def test_a_real_lift_file_is_added_once(opened):
    project = opened(APALAI.with_suffix(".flextext"))
    assert add(project, APALAI)[0].changed > 50
    assert add(project, APALAI)[0].edit is None
    assert sum(bool(each.values and each.count) for each in Concordance(project).listed()) > 20


def test_labels_and_abbreviations_are_listed_with_their_meanings(opened):
    project = opened(GLOSSED.replace("\tv\t", "\tzz\t"))
    project.configure(tag_map={"unused": "X"}, gloss_map={"PST": "Aspect=Perf"})
    found = meanings(project)
    labels = [(each.name, each.count, each.source) for each in found.labels]
    assert labels == [("n", 4, "usual"), ("zz", 3, "words"), ("unused", 0, "map")]
    assert [(each.name, each.count, each.value) for each in found.abbreviations] == [
        ("PST", 3, "Aspect=Perf"),
        ("PL", 2, "Number=Plur"),
    ]
