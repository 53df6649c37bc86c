import random

import pytest

import ilps
from ilps.corpus import drafts
from ilps.corpus.annotation import with_guesses
from ilps.corpus.conllu.writer import to_conllu
from ilps.reading import read
from tests.reading.helpers import validator_report
from tests.search.samples import STORY, as_conllu, random_words
from tests.support.docs import python_blocks
from tests.support.projects import RICH
from tests.support.toy import is_tree


def new_lines(pattern, commands, text=STORY):
    result = ilps.rewrite(pattern, commands, text)
    lines = [line for line in result.to_conllu().split("\n") if line not in text.split("\n")]
    return [line.replace("\t", " ") for line in lines], [reason for _, reason in result.skipped]


DOGS = "pattern { X [form=dogs]; e: V -> X; Y [form=today]; f: V -> Y }"


@pytest.mark.parametrize(
    ("commands", "line"),
    [
        ("X.upos = PROPN", "3 dogs hound PROPN _ Case=Acc|Number[psor]=Sing 2 obj _ Gloss=dog-PL"),
        ("Y.lemma = X.form[:-1] + ie", "4 today dogie NOUN _ _ 2 obl:tmod _ SpaceAfter=No"),
        ("Y.xpos = n; Y.lemma = Y.xpos", "4 today n NOUN n _ 2 obl:tmod _ SpaceAfter=No"),
        (
            "X.Gender = Fem; del_feat X.Gloss; X.Number__psor = Plur; del_feat X.lemma",
            "3 dogs _ NOUN _ Case=Acc|Gender=Fem|Number[psor]=Plur 2 obj _ _",
        ),
        (
            'Y.gloss = "a|b"; Y.__MISC__Case = x; Y.Case = "Nom,Acc"',
            r"4 today _ NOUN _ Case=Acc,Nom 2 obl:tmod _ SpaceAfter=No|Gloss=a\pb|Case=x",
        ),
        ("del_feat f.2", "4 today _ NOUN _ _ 2 obl _ SpaceAfter=No"),
        ("f.1 = advcl", "4 today _ NOUN _ _ 2 advcl:tmod _ SpaceAfter=No"),
        ("commands { f.label = e.label; }", "4 today _ NOUN _ _ 2 obj _ SpaceAfter=No"),
        ("del_edge f; add_edge X -[nmod]-> Y", "4 today _ NOUN _ _ 3 nmod _ SpaceAfter=No"),
        (
            "add_edge X -[nmod]-> Y; del_edge V -[obl:tmod]-> Y",
            "4 today _ NOUN _ _ 3 nmod _ SpaceAfter=No",
        ),
    ],
)
def test_commands_change_what_they_name_and_no_other_line(commands, line):
    assert new_lines(DOGS, commands) == ([line], [])


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ("Y.upos = ADV; del_edge f", "no tree: word 4 has no head"),
        ("add_edge X -[nmod]-> Y", "no tree: word 4 has two heads"),
        ("del_edge e; del_edge f; add_edge X -[dep]-> Y; add_edge Y -[dep]-> X", "form a cycle"),
        ("del_edge f; add_edge Y -[dep]-> Y", "its own head"),
        ("f.label = root", 'has head 2 and the label "root"'),
        ("X.lemma = Y.lemma", "Y.lemma has no value"),
        ("X.upos = Y.form", 'cannot get "today"'),
        ("X.Case = nom", "such as Case=Nom"),
        ("X.lemma = X.form[9:]", 'cannot get ""'),
        ("del_edge V -[obl]-> Y", "no such edge"),
        ("del_edge f; f.label = dep", "after deleting it"),
        ("X.lemma = X.lemma + X.lemma;" * 40, "more than 10,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_match_that_cannot_be_rewritten_is_skipped_whole(commands, reason):
    lines, (skipped,) = new_lines(DOGS, commands)
    assert lines == [] and reason in skipped


def test_the_anchor_gives_the_root_and_takes_nothing():
    pattern = "pattern { r: A -[root]-> V; e: V -[obj]-> X }"
    commands = "del_edge r; del_edge e; add_edge A -[root]-> X; add_edge X -[cop]-> V"
    assert ilps.rewrite(pattern, commands, STORY).sentences[1].heads == [*"23022"]
    assert "anchor" in new_lines(pattern, "A.upos = X")[1][0]


def test_each_match_reads_the_sentence_as_it_was():
    text = "a/NOUN b/NOUN c/NOUN"
    (new,) = ilps.rewrite("pattern { X [upos=NOUN]; X < Y }", "Y.form = X.form", text).sentences
    assert (new.forms, new.text, new.comment("text_orig")) == (["a", "a", "b"], "a a b", "a b c")
    result = ilps.rewrite("pattern { X [upos]; X << Y }", 'X.form = X.form + "s"', text)
    assert (result.sentences[0].forms, result.total, result.skipped) == (["as", "bs", "c"], 3, [])


def test_the_first_of_two_rival_matches_wins():
    result = ilps.rewrite("pattern { X [form=a]; X << Y }", "X.lemma = Y.form", "a/X b/X c/X")
    ((match, reason),) = result.skipped
    assert (result.sentences[0].column("LEMMA")[0], match.nodes) == ("b", {"X": 1, "Y": 3})
    assert "An earlier match changes word 1" in reason


def test_matches_may_make_a_tree_together():
    roots = "".join(f"{n}\tw{n}\t_\tX\t_\t_\t0\troot\t_\t_\n" for n in (1, 2, 3))
    pattern = "pattern { X [form=w1]; e: A -[root]-> Y }"
    result = ilps.rewrite(pattern, "del_edge e; add_edge X -[conj]-> Y", roots)
    assert (result.sentences[0].heads, result.skipped) == (["0", "1", "1"], [])


@pytest.mark.parametrize(
    ("pattern", "commands"),
    [
        ("e: H -> X; Y [upos]", "del_edge e; add_edge Y -[dep]-> X"),
        ("e: H -> X; f: H -> Y", "del_edge f; add_edge X -[dep]-> Y"),
        (
            "e: G -> H; f: H -> X",
            "del_edge e; del_edge f; add_edge G -[obj]-> X; add_edge X -[dep]-> H",
        ),
    ],
)
def test_whatever_the_matches_do_together_the_result_is_a_tree(pattern, commands):
    rng = random.Random(0)
    text = as_conllu([random_words(rng) for _ in range(150)])
    result = ilps.rewrite(f"pattern {{ {pattern} }}", commands, text)
    assert result.changed > 30 and len(result.skipped) > 30
    for old, new in zip(read(text), result.sentences, strict=True):
        assert is_tree([*map(int, new.heads)])
        assert [head == "0" for head in new.heads] == [label == "root" for label in new.deprels]
        assert (new.forms, new.tags, new.feats) == (old.forms, old.tags, old.feats)


def test_tokens_and_empty_nodes_stay_and_the_graph_follows():
    assert ilps.rewrite("nothing", "X.upos = X", RICH).to_conllu() == RICH
    pattern, commands = "pattern { e: X -[det]-> Y }", "e.label = amod"
    (line,), _ = new_lines(pattern, commands, RICH)
    assert " 5 amod 5:amod " in line
    assert validator_report(ilps.rewrite(pattern, commands, RICH).to_conllu()) == (
        validator_report(RICH)
    )


def test_a_draft_stays_one_and_its_rewritten_cells_are_no_guesses():
    (bare,) = read("a b")
    draft = with_guesses(bare, {"UPOS": ["X", "X"], "HEAD": ["0", "1"], "DEPREL": ["root", "dep"]})
    draft = draft.with_columns(
        {}, {name: bare.origins(name) for name in ("UPOS", "HEAD", "DEPREL")}
    )
    draft.comments += f"# {drafts.draft_comment(draft)}\n"
    (new,) = read(ilps.rewrite("b", "X.upos = NOUN", to_conllu(draft)).to_conllu())
    assert drafts.status(new) == "draft"
    assert drafts.without_guesses(new).tags == ["_", "NOUN"]


def test_a_column_that_the_file_lacks_is_not_dropped_silently():
    with pytest.raises(ilps.InputError, match="no column LEMMA"):
        ilps.rewrite("a", "X.lemma = b", "# global.columns = ID FORM UPOS\n1\ta\tNOUN\n\n")


def test_the_manuals_example_runs(capsys):
    exec(python_blocks("guides/search.md")[0], {})
    printed = capsys.readouterr().out
    assert "The dog [X is] [Y old] ." in printed and "\tis\t_\tAUX\t" in printed
