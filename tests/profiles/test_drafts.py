import re
import unicodedata

import conllu
import pytest

import ilps
from ilps.corpus import Warnings
from ilps.corpus.drafts import CHECKED, status, without_guesses
from ilps.pipeline.options import ParseOptions
from ilps.profiles.review import review_order
from ilps.reading import read
from tests.profiles.test_adapt import own_style
from tests.support.command import run
from tests.support.inflected import inflected_treebank
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(4).replace("kalo", "kålo")
WORDS = blanked(GOLD, 3, 6, 7)


def parsed(pipeline, text, **options):
    """By the path of the command and the service, which may never build a tree."""
    options, warnings = ParseOptions(**options), Warnings()
    windows = pipeline.stream(read(text), options, warnings)
    return b"".join(p for window in windows for p in window.to_conllu(options, warnings)).decode()


def statuses(text):
    return [status(sentence) for sentence in read(text)]


def edit(block, column, value):
    lines = block.split("\n")
    cells = lines[-1].split("\t")
    cells[column] = value
    return "\n".join([*lines[:-1], "\t".join(cells)])


@pytest.fixture(scope="module")
def draft(pipeline):
    return parsed(pipeline, WORDS, mark_drafts=True)


@pytest.fixture(scope="module")
def worked(draft):
    """One edited sentence, one checked, and two untouched."""
    first, second, *rest = draft.split("\n\n")
    return "\n\n".join([edit(first, 7, "dep:own"), f"# {CHECKED}\n{second}", *rest])


def test_a_draft_gives_back_just_what_was_given(pipeline, draft):
    assert draft == pipeline.parse(WORDS).to_conllu(mark_drafts=True)
    partial = GOLD.replace("NOUN", "_").replace("\t0\troot", "\t_\t_").replace("\tdet", "\t_")
    for given, keep in ((WORDS, False), (partial, True)):
        marked = pipeline.parse(given, keep=keep, mark_drafts=True).to_conllu()
        assert [without_guesses(s).main_columns for s in read(marked)] == [
            s.main_columns for s in read(given)
        ]
    assert parsed(pipeline, GOLD, keep=True, mark_drafts=True) == GOLD


@pytest.mark.parametrize(("column", "value"), [(1, "!"), (3, "SYM"), (6, "_"), (7, "dep")])
def test_any_edit_shows(draft, column, value):
    assert statuses(edit(draft.split("\n\n")[0], column, value)) == ["edited"]


def test_saving_in_another_editor_is_no_edit(draft):
    for saved in (
        "".join(sentence.serialize() for sentence in conllu.parse(draft)),
        "\ufeff" + unicodedata.normalize("NFD", draft).replace("\n", "\r\n"),
        draft.replace("# ilps_status = ", "# user_id = a\n#ilps_status="),
        re.sub(r"draft \w+", "draft", draft),
    ):
        assert statuses(saved) == ["draft"] * 4


def test_a_status_that_a_person_typed_is_no_draft(draft):
    assert statuses(re.sub(r"(= draft.*)", r"\1 Checked", draft)) == ["checked"] * 4
    assert statuses(re.sub(r"= draft.*", "= done", draft)) == ["edited"] * 4


def test_parsing_again_redoes_drafts_and_keeps_corrections(pipeline, worked):
    again = parsed(pipeline, worked, keep=True, method="msp")
    assert statuses(again) == ["edited", "checked", "draft", "draft"]
    assert again.split("\n\n")[:2] == worked.split("\n\n")[:2]
    assert again.split("\n\n")[2:] != worked.split("\n\n")[2:]
    replaced = pipeline.parse(worked)
    assert statuses(replaced.to_conllu()) == ["draft"] * 4
    assert any("Replaced corrected trees" in w and "2 sentences" in w for w in replaced.warnings)
    tagged = parsed(pipeline, GOLD, mark_drafts=True)
    assert statuses(parsed(pipeline, tagged, method="msp")) == ["draft"] * 4


@pytest.mark.parametrize("guesses_lemmas", [False, True])
def test_review_lists_the_untouched_drafts(pipeline, worked, guesses_lemmas):
    profile = adapt(pipeline, inflected_treebank(10))["name"] if guesses_lemmas else None
    listed = review_order(pipeline.parse(worked, keep=True, profile=profile), 10)
    assert sorted(candidate.number for candidate in listed) == [3, 4]


def test_parsing_again_replaces_or_removes_old_marks(pipeline):
    text = GOLD.replace("\t_\n", "\tNote=a\n", 1)
    marked = parsed(pipeline, text, confidence=True)
    marked = marked.replace("# text", "# highlight deprels = 1\n# text", 1)
    marked = marked.replace("# sent_id = 2", "# highlight deprels =\n# sent_id = 2")
    assert parsed(pipeline, marked) == parsed(pipeline, text)
    both = {"confidence": True, "highlight": True, "keep": True}
    assert parsed(pipeline, marked, **both) == parsed(pipeline, parsed(pipeline, text), **both)
    lists = pipeline.parse(conllu.parse(marked)).to_tokenlists()
    assert "".join(tokens.serialize() for tokens in lists) == parsed(pipeline, text)
    remark = GOLD.replace("\t_\n", "\tConfidence=0.50\n", 1)
    assert "Confidence=0.50" in parsed(pipeline, remark)


def adapt(pipeline, text, **options):
    options = {"name": "drafts", "tune": False, "estimate": False, "force": True} | options
    return ilps.adapt(text, pipeline=pipeline, **options)


def test_adapt_learns_only_from_edited_and_checked_sentences(pipeline, draft, worked):
    summary = adapt(pipeline, worked)
    assert (summary["sentences"], summary["trees"], summary["drafts"]) == (2, 2, 2)
    assert [s.main_columns for s in read(pipeline.profiles.get("drafts").sentences)] == [
        s.main_columns for s in read(worked)
    ][:2]
    with pytest.raises(ilps.InputError, match="no draft has been edited"):
        adapt(pipeline, draft)
    summary = adapt(pipeline, parsed(pipeline, GOLD, mark_drafts=True))
    assert (summary["sentences"], summary["trees"]) == (4, 0)


def test_adapt_warns_of_unmarked_output_in_any_of_its_files(pipeline, tmp_path):
    corrected = own_style(toy_treebank(30))
    (mine := tmp_path / "mine.conllu").write_text(corrected)
    (ours := tmp_path / "ours.conllu").write_text(parsed(pipeline, toy_treebank(30, seed=1)))
    done = run("adapt", mine, ours, "--name", "both", "--no-tune", "--no-estimate")
    assert "60 with trees" in done.stdout
    assert "ours.conllu looks like unmarked output" in done.stderr and "mine" not in done.stderr

    def warnings(text):
        return adapt(pipeline, text, name="both")["warnings"]

    assert warnings(corrected) == []
    assert warnings(parsed(pipeline, blanked(toy_treebank(30, seed=3), 3, 6, 7)))
    assert warnings(parsed(pipeline, toy_treebank(30, seed=2), profile="both"))


def test_the_estimate_says_what_it_was_measured_on(pipeline):
    easy = blanked(toy_treebank(30), 6, 7)
    hard = "".join(
        "".join(
            f"{i}\tw{n}\t_\t{t}\t_\t_\t{i - 1}\t_\t_\t_\n"
            for i, t in enumerate(["X", "PART"] * 4, 1)
        )
        + "\n"
        for n in range(4)
    )
    alone, amid, bare = (
        adapt(pipeline, text, estimate=True)["measured_on"]
        for text in (hard, hard + easy, hard + blanked(easy, 3))
    )
    assert "32 words" in alone and "your tags" in alone and "`ilps review`" in alone
    assert "harder than the rest" in amid and "words alone" in bare


def test_a_profile_that_is_worse_than_none_gets_a_warning(pipeline):
    # One sentence, given many times, teaches what is wrong for the others.
    rows = ["le\t_\tDET\t_\t_\t2", "{}\t_\tNOUN\t_\t_\t3", "lomis\t_\tVERB\t_\t_\t0"]
    tree = "".join(f"{i}\t{row}\t_\t_\t_\n" for i, row in enumerate(rows, 1)) + "\n"
    odd = tree.replace("DET\t_\t_\t2", "DET\t_\t_\t3")
    text = "".join(tree.format(noun) for noun in "abc") + odd.format("d") * 40
    summary = adapt(pipeline, text, estimate=True)
    assert summary["uas_after"] < summary["uas_before"]
    assert any("worse than none" in warning for warning in summary["warnings"])
