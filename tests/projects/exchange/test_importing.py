"""Importing is a three-way merge. Each file is imported twice, and then does nothing."""

import re

import pytest

from ilps.errors import InputError
from ilps.projects.learning.retraining import learn
from ilps.projects.storage.texts import texts
from ilps.projects.storage.values import content
from tests.projects.workbench import (
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    LEMMA,
    MISC,
    UPOS,
    blocks,
    edited,
    merged_in_arborator,
    split_in_arborator,
    through_arborator,
)
from tests.reading.helpers import validator_report
from tests.support.projects import RICH, rows
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(6)
TEXT = blanked(GOLD, 6, 7)
WORDS = blanked(GOLD, 3, 6, 7)


def flex(*phrases):
    """Each phrase is `word=gloss word=gloss|translation`."""

    def phrase(number, line):
        words, _, translation = line.partition("|")
        items = "".join(
            f'<word><item type="txt" lang="x">{form}</item>'
            f'<item type="gls" lang="en">{gloss}</item></word>'
            for form, gloss in (word.split("=") for word in words.split())
        )
        return (
            f'<phrase><item type="segnum">{number}</item><words>{items}</words>'
            f'<item type="gls" lang="en">{translation}</item></phrase>'
        )

    body = "".join(phrase(*each) for each in enumerate(phrases, 1))
    return (
        '<document><interlinear-text><item type="title" lang="en">Story</item><paragraphs>'
        f"<paragraph><phrases>{body}</phrases></paragraph></paragraphs></interlinear-text></document>"
    )


STORY = [
    "kalo=dog lomis=bark.3SG|The dog barks.",
    "miro=cat veris=see.3SG kalo=dog|The cat sees the dog.",
    "pelo=bird kantis=sing.3SG bela=well|The bird sings well.",
    "hivo=fish tukis=swim.3SG|The fish swims.",
]


def state(project):
    return [(record.id, content(record)) for record in project.snapshot()]


def take(project, text, **options):
    """With a dry run before, which must say the same and change nothing."""
    before = state(project)
    preview = project.counts(text, dry_run=True, **options)
    assert state(project) == before
    counts = project.counts(text, **options)
    assert counts == preview
    after, last = state(project), project.last_changeset
    changed, added, _, conflicts = project.counts(text, **options)
    assert (changed, added, conflicts, state(project), project.last_changeset) == (
        0,
        0,
        [],
        after,
        last,
    )
    assert validator_report(project.export()) == ""
    return counts


def labels(project, word=0):
    return [record.sentence.deprels[word] for record in project.snapshot()]


def test_older_exports_and_the_original_undo_nothing_in_a_restored_project(opened):
    project = opened(flex(*STORY))
    older = project.export()
    project.change(1, True, deprel="dep:first")
    old = project.export()
    project.change(1, True, deprel="dep:second")
    project.change(2, True, form="mirro")
    project.merge(3)
    for copy in (opened(project.export()), project):
        before = state(copy)
        for file in (older, old, flex(*STORY)):
            assert take(copy, file) == (0, 0, 4, [])
        assert state(copy) == before
        assert take(copy, edited(old, 1, LEMMA, "lemma")) == (1, 0, 3, [])
        assert (labels(copy)[0], copy.statuses()) == ("dep:second", [True, True, False])


def test_a_corrected_original_brings_glosses_and_translations_and_leaves_the_trees(opened):
    project = opened(flex(*STORY))
    project.change(2, True, deprel="dep:mine")
    project.split(3, 3)
    trees = [(r.checked, r.sentence.heads, r.sentence.deprels) for r in project.snapshot()]
    corrected = [
        p.replace("=cat", "=lynx").replace("The cat", "A lynx").replace("=well", "=nicely")
        for p in STORY
    ]
    assert take(project, flex(*corrected[:3], "zuma=rain|It rains.", corrected[3])) == (2, 1, 2, [])
    assert project.forms()[4] == ["zuma"]
    project.remove(5)
    assert [(r.checked, r.sentence.heads, r.sentence.deprels) for r in project.snapshot()] == trees
    second = project[2].sentence
    assert (second.glosses[0], second.translation) == ("lynx", "A lynx sees the dog.")
    assert project[4].sentence.glosses == ["nicely"]
    assert take(project, flex(*STORY))[0] == 0 and project[2].sentence.glosses[0] == "lynx"


def test_a_gloss_that_a_person_changed_too_is_a_conflict(opened):
    project = opened(flex(*STORY))
    project.take(project.export().replace("Gloss=cat", "Gloss=kitten"))
    assert take(project, flex(*STORY).replace(">cat<", ">lynx<")) == (0, 0, 3, ["2"])
    assert project[2].sentence.glosses[0] == "kitten"


@pytest.mark.parametrize(
    "other",
    [
        ["zuma=rain|It rains."],
        [p.replace("is=", "as=") for p in STORY],
        [f"{STORY[0].partition('|')[0]} forte=loudly"],
    ],
)
def test_another_text_that_is_numbered_from_1_is_added(opened, other):
    project = opened(flex(*STORY))
    project.change(1, True)
    before = state(project)
    assert take(project, flex(*other)) == (0, len(other), 0, [])
    assert state(project)[:4] == before and len({record.text for record in project.snapshot()}) == 2
    assert project.export().count("# newdoc") == 2


def test_each_text_of_a_flex_export_is_a_text(opened):
    first, second = flex(*STORY[:2]), flex(*STORY[2:]).replace("Story", "Song")
    project = opened(first.removesuffix("</document>") + second.removeprefix("<document>"))
    assert [record.text for record in project.snapshot()] == ["Story", "Story", "Song", "Song"]
    assert take(project, second) == (0, 0, 2, [])


def test_a_short_sentence_that_two_texts_share_stays_in_both(opened):
    project = opened(flex(*STORY))
    other = [f"zuma{number}=rain" for number in range(5)]
    assert take(project, flex(*other[:2], STORY[0], *other[2:])) == (0, 6, 0, [])


@pytest.mark.parametrize("order", [1, -1])
def test_two_people_correct_copies_of_one_export(opened, order):
    export = opened(TEXT).export()
    ours, theirs = (opened(export), opened(export))[::order]
    ours.change(1, True, deprel="dep:a")
    theirs.change(2, True, deprel="dep:b")
    ours.change(3, True, deprel="dep:a")
    theirs.change(3, True, word=2, upos="X")
    ours.change(4, True, deprel="dep:a")
    theirs.change(4, True, deprel="dep:b")
    ours.change(5, True)
    theirs.change(5, True, deprel="dep:b")
    theirs.change(6, deprel="dep:b")
    file, kept = theirs.export(), labels(ours)[4]
    assert take(ours, file) == (3, 0, 1, ["4", "5"])
    assert labels(ours) == ["dep:a", "dep:b", "dep:a", "dep:a", kept, "dep:b"]
    assert ours[3].sentence.tags[1] == "X" and ours.statuses() == [True] * 5 + [False]

    # An open conflict is one for the other side too, and a choice settles it for both.
    assert theirs.counts(ours.export(), dry_run=True)[3] == ["4"]
    ours.resolve("theirs")
    ours.resolve("ours")
    assert take(theirs, ours.export())[3] == [] == take(ours, file)[3]
    assert labels(ours) == labels(theirs) == ["dep:a", "dep:b", "dep:a", "dep:b", kept, "dep:b"]


def test_overwrite_takes_the_files_side_of_conflicts_and_nothing_else(opened):
    project = opened(TEXT)
    project.change(1, deprel="dep:old")
    file = edited(project.export(), 2, DEPREL, "dep:there")
    project.change(1, deprel="dep:newer")
    project.change(2, deprel="dep:here")
    project.change(2, word=2, upos="X")
    assert take(project, file) == (0, 0, 5, ["2"])
    assert take(project, file, overwrite=True) == (1, 0, 5, [])
    assert labels(project)[:2] == ["dep:newer", "dep:there"] and not project.conflicts()
    assert project[2].sentence.tags[1] == "X" and project.statuses() == [False, True] + [False] * 4


def test_a_new_spelling_checks_no_draft(opened):
    project = opened(WORDS)
    project.change(1, True)
    assert take(project, project.export().replace("kalo", "qalo"))[0] > 1
    assert "kalo" not in {form for forms in project.forms() for form in forms}
    assert project.statuses() == [True] + [False] * 5
    assert all(o.is_guess for r in project.snapshot("draft") for o in r.sentence.origins("HEAD"))


def test_a_draft_is_checked_by_an_edit_of_its_tree_or_by_its_mark(opened):
    project = opened(WORDS)
    found = blocks(edited(edited(project.export(), 1, UPOS, "X"), 2, MISC, "Note=a"))
    found[2] = found[2].replace("= draft", "= checked")
    found[3] = re.sub("= draft.*", "= checked", found[3])
    found[4] = found[4].replace("\n1\t", "\n# ilps_status = checked\n1\t")
    assert take(project, "".join(found)) == (5, 0, 1, [])
    assert project.statuses() == [True, False, True, True, True, False]


def test_a_round_trip_through_arborator_changes_nothing(opened):
    rich = RICH.replace("Gloss=Ana", "Zed=1|Flag|Gloss=Ana").replace(
        "# text_en", "# newpar\n# note = a\n# note = b\n# text_en"
    )
    project = opened(
        rich.replace("2:nsubj", "2:nsubj|7.1:nsubj")
        + blanked(GOLD, 3, 6, 7).replace("\t_\t_\n", "\t_\tB=1|A=2\n")
    )
    project.change(2, True)
    file = through_arborator(project.export())
    project.change(1, deprel="dep:later")
    project.change(3, deprel="dep:later")
    before = state(project)
    assert project.counts(file) == (0, 0, 7, []) and state(project) == before


def test_a_file_can_be_edited_and_imported_again(opened):
    project = opened(TEXT)
    file = edited(project.export(), 1, DEPREL, "dep:a")
    assert take(project, file) == (1, 0, 5, [])
    assert take(project, edited(edited(file, 1, UPOS, "X", word=2), 2, DEPREL, "dep:b")) == (
        2,
        0,
        4,
        [],
    )
    assert labels(project)[:2] == ["dep:a", "dep:b"] and project[1].sentence.tags[1] == "X"


@pytest.mark.parametrize("comments", ["both", "first", "second", "none"])
def test_sentences_that_arborator_split_or_merged_come_back_once(opened, comments):
    project = opened(TEXT)
    words = [form for forms in project.forms() for form in forms]
    keep = {
        "both": lambda a, b: b | a,
        "first": lambda a, b: a,
        "second": lambda a, b: b,
        "none": lambda a, b: {},
    }

    def change(s):
        halves = split_in_arborator(s[0], 3, comments != "none")
        return [*halves, s[1], merged_in_arborator(s[2], s[3], keep[comments]), *s[4:]]

    file = through_arborator(project.export(), change)
    project.change(4, deprel="dep:newer")
    size = len(project.forms()[2])
    assert take(project, file) == (3, 0, 3, [])
    assert [form for forms in project.forms() for form in forms] == words
    assert [len(forms) for forms in project.forms()] == list(map(len, rows(file).values()))
    assert project[4].sentence.deprels[size] == "dep:newer"
    assert not any(project.statuses())


def test_two_divisions_are_a_conflict(opened):
    ours = opened(TEXT)
    theirs = opened(ours.export())
    ours.split(1, 2)
    theirs.split(1, 3)
    assert take(ours, theirs.export())[3] == ["1", "1-2"] and len(ours.forms()[0]) == 1
    ours.resolve("theirs")
    assert ours.forms() == theirs.forms()
    ours.undo()
    assert len(ours.forms()[0]) == 1 and len(ours.conflicts()) == 1


def test_a_lemma_leaves_unresolved_arcs_and_confidence(opened):
    project = opened(WORDS)
    for word in (1, 2):
        project.change(1, word=word, head="0", deprel="root")
    before = project[1]
    file = project.export()
    assert "unresolved:" in file
    assert take(project, edited(file, 1, LEMMA, "lemma")) == (1, 0, 5, [])
    after = project[1]
    assert (after.sentence.heads, after.confidence) == (before.sentence.heads, before.confidence)
    assert after.confidence < 1 and after.sentence.column("LEMMA")[0] == "lemma"


def test_deps_follows_a_head_that_was_changed_elsewhere(opened):
    project = opened(RICH)
    file = edited(edited(project.export(), 1, HEAD, "5"), 1, DEPREL, "nmod")
    assert take(project, file) == (1, 0, 0, [])
    for copy in (project, opened(file)):
        assert rows(copy.export())["rich"][0][6:9] == ["5", "nmod", "5:nmod"]
    take(project, edited(project.export(), 1, DEPS, "2:nsubj|5:nmod"))
    assert rows(project.export())["rich"][0][8] == "2:nsubj|5:nmod"


def test_plain_output_of_parse_remains_guesses(opened, pipeline):
    project = opened(WORDS)
    file = pipeline.parse(WORDS).to_conllu()
    project.change(1, True, deprel="dep:mine")
    assert take(project, file) == (0, 0, 6, [])
    long = pipeline.parse(blanked(toy_treebank(40), 3, 6, 7)).to_conllu()
    for each in (project, opened(long)):
        assert all(o.is_guess for name in ("UPOS", "HEAD") for o in each[2].sentence.origins(name))


def test_an_unmarked_file_fills_guesses_and_its_rival_values_are_conflicts(opened):
    gold = GOLD.replace("subj\t", "subj:own\t").replace("\tdet\t", "\tdet:own\t")
    project = opened(WORDS, columns="upos,head,deprel")
    project.change(1, deprel="dep:mine")
    assert take(project, gold) == (5, 0, 0, ["1"])
    assert rows(project.export())["2"] == rows(gold)["2"] and not any(project.statuses())
    assert take(project, WORDS) == (0, 0, 6, [])
    assert take(project, edited(gold, 2, DEPREL, "dep:rival"))[3] == ["2"]
    take(project, gold, checked=True)
    assert project.statuses() == [False] + [True] * 5


def test_a_removed_sentence_stays_removed_unless_someone_has_worked_on_it(opened):
    project = opened(TEXT)
    file = project.export()
    project.remove(2)
    assert take(project, file) == take(project, TEXT) == (0, 0, 6, [])
    assert take(project, edited(file, 2, FORM, "other")) == (0, 0, 5, ["2"])
    project.resolve("theirs")
    assert project.forms()[1][0] == "other" and project.count() == 6


def test_an_edit_does_not_bring_back_the_removed_half_of_its_sentence(opened):
    project = opened(TEXT)
    file = edited(project.export(), 1, LEMMA, "lemma")
    project.split(1, 3)
    project.remove(2)
    assert take(project, file) == (0, 0, 5, ["1"]) and len(project.forms()[0]) == 2
    project.resolve("theirs")
    assert rows(project.export()) == rows(file)


def test_an_export_of_checked_sentences_alone_fits_in(opened):
    ours = opened(TEXT)
    theirs = opened(ours.export())
    theirs.split(2, 3)
    theirs.change(3, True, word=2, upos="X")
    assert take(ours, theirs.export("checked")) == (1, 0, 0, [])
    assert ours.forms() == theirs.forms() and ours.statuses() == theirs.statuses()
    part = opened(theirs.export("checked"))
    assert take(part, theirs.export()) == (0, 6, 1, []) and part.forms() == theirs.forms()


def test_a_text_is_added_with_the_projects_tag_map_even_twice(opened):
    project = opened("le/d kalo/n lomis/VERB", tag_map={"d": "DET", "n": "NOUN"})
    for _ in range(2):
        project.add("un/d miro/n veris/VERB", "more")
    project.add(project.export(), "more")
    records = list(project.snapshot())
    assert [record.text for record in records[:3]] == ["project0", "more", "more-2"]
    assert (
        len({r.text for r in records})
        == len({r.id for r in records})
        == len({r.sent_id for r in records})
        == 6
    )
    assert records[2].sentence.tags == ["DET", "NOUN", "VERB"]
    assert take(project, edited(project.export(), 5, LEMMA, "x")) == (1, 0, 5, [])


def test_remarks_and_repeated_comments_are_taken(opened):
    project, remarks = opened(TEXT), ["# newpar", "# ask about this", "# note = a", "# note = b"]
    file = project.export().replace("# sent_id = 2\n", "\n".join([*remarks, "# sent_id = 2\n"]))
    assert take(project, file) == (1, 0, 5, [])
    assert take(project, through_arborator(project.export())) == (0, 0, 6, [])
    assert [line for line in project[2].sentence.comment_lines if line in remarks] == remarks


def test_a_newdoc_within_a_text_begins_another(opened):
    project = opened(TEXT)
    old, edit = project.export(), project.change(5, deprel="dep:mine")
    file = edited(old, 6, LEMMA, "x").replace("# sent_id = 4\n", "# newdoc id = b\n# sent_id = 4\n")
    take(project, file), take(project, old), project.undo(edit)
    assert [(text.first, text.sentences) for text in texts(project)] == [(1, 3), (4, 3)]
    project.undo()
    assert len(texts(project)) == 1


def test_a_file_can_make_a_checked_sentence_a_draft(opened):
    project = opened(TEXT)
    project.save(1, checked=True)
    assert take(project, project.export().replace("= checked", "= draft")) == (1, 0, 5, [])
    assert not any(project.statuses())


@pytest.mark.parametrize("letters", ["det", "ea"])
def test_a_replacement_that_hits_labels_or_marks_checks_nothing(opened, letters):
    project = opened(TEXT)
    project.take(project.export().replace(letters, "ä"))
    assert ("no relation of UD" in project.warnings) == (letters == "det")
    assert not any(project.statuses())
    assert all(origin.is_guess for origin in project[1].sentence.origins("HEAD")[1:])


def test_an_export_that_stands_twice_in_a_file_counts_once(opened):
    project = opened(TEXT)
    file = project.export()
    assert take(project, file + file) == (0, 0, 6, [])
    with pytest.raises(InputError, match="twice, in two versions"):
        project.take(file + edited(file, 2, DEPREL, "dep:other"))


def test_no_number_of_saves_hides_the_common_ancestor(opened):
    ours = opened(TEXT)
    tag = ours[1].sentence.tags[0]
    ours.change(1, upos="X")
    theirs = opened(ours.export())
    ours.change(1, upos=tag)
    for save in range(40):
        theirs.change(1, word=2, upos=["SYM", "INTJ"][save % 2])
    assert take(ours, theirs.export()) == (1, 0, 5, [])
    assert ours[1].sentence.tags[:2] == [tag, "INTJ"]


def test_a_gloss_can_be_corrected_again_and_again(opened):
    project = opened(flex(*STORY))
    for gloss in ("yap", "woof", "howl"):
        assert take(project, flex(*STORY).replace("bark.", f"{gloss}.")) == (1, 0, 3, [])
        assert project[1].sentence.glosses[1] == f"{gloss}.3SG"


@pytest.mark.parametrize("old", ["kalo", "lomis", "elo|ivo"])
def test_sentences_that_were_respelt_in_their_source_are_not_added(opened, old):
    project = opened(flex(*STORY))
    changed, added, _, conflicts = take(project, re.sub(f"({old})", r"\1h", flex(*STORY)))
    assert conflicts and (changed, added) == (0, 0)


def test_another_session_with_some_of_the_same_words_is_a_text_of_its_own(opened):
    project = opened(flex(*STORY))
    before, new = state(project), [f"sanu{n}=child dewi=sleep|Child {n} sleeps." for n in range(3)]
    file = flex("kalo=bell lomis=ring|The bell rings.", STORY[3], *new)
    assert take(project, file) == (0, 5, 0, [])
    assert state(project)[:4] == before and len(texts(project)) == 2


def test_the_original_cuts_no_tree_that_came_without_its_history(opened):
    first = opened(WORDS)
    first.merge(2), first.save(2, checked=True)
    project = opened(re.sub(" id:s.*", "", first.export()))
    assert take(project, WORDS) == (0, 0, 6, [])
    assert project.statuses() == first.statuses()


def test_output_of_parse_with_the_projects_profile_remains_guesses(opened, pipeline):
    project = opened(GOLD.replace("\tdet\t", "\tdet:own\t"), checked=True)
    learn(pipeline, project.name)
    file = pipeline.parse(blanked(toy_treebank(40), 3, 6, 7), profile=project.name).to_conllu()
    assert "det:own" in file
    project.add(file)
    assert all(origin.is_guess for origin in project[20].sentence.origins("HEAD"))


@pytest.mark.parametrize("edit", [("remove_word", 3, 1), ("add_word", 3, 1, "Oh"), ("merge", 3)])
def test_the_original_does_not_bring_back_what_was_edited_and_then_removed(opened, edit):
    text = "Dogs bark a lot.\nCats sleep all day.\nBirds sing at dawn.\nFish swim in it."
    project = opened(text)
    getattr(project, edit[0])(*edit[1:])
    project.remove(3)
    forms = project.forms()
    assert project.counts(text) == (0, 0, 4, []) and project.forms() == forms


@pytest.mark.parametrize(
    "edit",
    [
        ("merge", 1),
        ("merge", 2),
        ("merge", 3),
        ("remove", 1),
        ("remove", 3),
        ("add_word", 1, 1, "O"),
    ],
)
def test_a_repeated_sentence_is_not_taken_for_its_twin_after_an_edit(opened, edit):
    text = (
        "Text,Translation\nJa.,Yes.\nHan sover nå.,He sleeps.\nJa.,Well.\nHun går ut.,She left.\n"
    )
    project = opened(text)
    getattr(project, edit[0])(*edit[1:])
    before = project.export()
    assert project.counts(text) == (0, 0, 4, []) and project.export() == before


def test_a_removed_sentence_is_not_taken_for_its_respelt_twin(opened):
    project = opened(text := "Han sover nå.\nHun går ut.\nHan sover nå.\nDe spiser fisk.")
    export = project.export()
    project.change(1, form="Hann")
    project.remove(3)
    assert project.counts(export) == project.counts(text) == (0, 0, 4, [])


def test_a_corrected_original_reaches_the_copy_of_a_text_that_is_left(opened):
    text = "Text,Translation\nHan sover nå.,He sleeps.\nHun går ut.,She left.\n"
    project = opened(text)
    project.add(text, "again")
    for _ in range(2):
        project.remove(1)
    assert project.counts(text.replace("left", "leaves")) == (1, 0, 1, [])
    assert project[2].sentence.translation == "She leaves."
