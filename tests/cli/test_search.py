import json

from tests.search.samples import STORY
from tests.support.command import run

SUBJECTS = "pattern { V -[nsubj]-> S }"


def test_search_shows_each_match_in_context():
    done = run("search", SUBJECTS, input=STORY)
    assert (
        done.stdout == "a\tThe [S dog] [V sleeps] in the café .\nb\t[S She] [V saw] dogs today .\n"
    )
    assert done.stderr == "2 matches in 2 sentences.\n"


def test_search_gives_json_groups_or_sentences():
    answer = json.loads(run("search", SUBJECTS, "--json", "--limit", 1, input=STORY).stdout)
    assert (answer["total"], [m["nodes"] for m in answer["matches"]]) == (2, [{"V": 3, "S": 2}])
    table = run("search", "the", "--group", "X.lemma", input=STORY).stdout
    assert table.split() == ["matches", "X.lemma", "2", "the"]
    assert run("search", "the", "--conllu", input=STORY).stdout == STORY[: STORY.index("\n\n") + 2]


def test_search_reads_glosses_and_says_when_there_is_no_tree_to_search():
    text = "\\t inu-ga hoeru\n\\m inu-ga hoeru\n\\g dog-NOM bark\n\\l The dog barks.\n"
    assert "[X inu" in run("search", "NOM", input=text).stdout
    assert "has no tags or trees" in run("search", SUBJECTS, input="Dogs bark.").stderr


def test_a_fault_in_the_pattern_is_an_error():
    assert (
        "pattern, line 1, column 13" in run("search", "pattern { X }", input=STORY, status=1).stderr
    )


def test_rewrite_lists_what_it_skips_and_guards_its_input(tmp_path):
    (path := tmp_path / "story.conllu").write_text(STORY, "utf-8")
    arguments = "rewrite", "pattern { X [upos=NOUN] }", "X.Gloss = X.lemma", path, "-o", path
    assert "--force" in run(*arguments, status=1).stderr
    assert path.read_text("utf-8") == STORY
    assert run(*arguments, "--force").stderr == (
        "skipped: sentence b, line 11 (X = word 4): X.lemma has no value here.\n"
        "4 matches, of which 1 skipped. Changed 2 sentences.\n"
    )
    assert path.read_text("utf-8") == STORY.replace("dog-PL", "hound").replace(
        "obl\t_\tSpaceAfter=No", "obl\t_\tSpaceAfter=No|Gloss=café"
    )
