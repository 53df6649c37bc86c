"""`reorder` changes the order of words, and nothing else."""

import gzip
import re

import pytest
from hypothesis import given, settings

import ilps
from ilps.corpus import Warnings, drafts
from ilps.corpus.build import with_comments
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.inventory import RELATION_INDEX
from ilps.pipeline.options import InputOptions
from ilps.reading import read
from ilps.reordering.target import target_model
from tests.reading.helpers import row, validator_report
from tests.reordering.trees import trees
from tests.support.command import run
from tests.support.toy import blanked, toy_treebank

SVO, SOV = toy_treebank(30), toy_treebank(200, seed=1, head_final=True)
# Objects, then verbs, then subjects, and all dependents of nouns after them.
MIRRORED = (
    "a/NOUN b/DET c/ADP d/VERB e/PRON ./PUNCT\na/NOUN b/ADJ c/DET d/VERB e/AUX f/PRON ./PUNCT\n"
) * 60


def tabbed(text):
    return re.sub(r"(?m)^\d.*", lambda line: "\t".join(line[0].split()), text)


def numbered(text):
    """Each node says in MISC which one it was."""
    node = r"(?m)^([\d.-]+)(\t.*\t)(_$)?"
    return re.sub(node, lambda m: f"{m[1]}{m[2]}Was={m[1]}{'' if m[3] else '|'}", text)


def annotation(block):
    """All of a numbered sentence but its order and spaces, with the nodes under their old IDs."""
    lines = block.split("\n")
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    old = {cells[0]: re.match("Was=([^|]*)", cells[9])[1] for cells in rows}
    old |= {"0": "0", "_": "_"}
    nodes = {}
    for node, *cells, head, deprel, deps, misc in rows:
        arcs = sorted((old[arc.split(":")[0]], arc.partition(":")[2]) for arc in deps.split("|"))
        items = [item for item in misc.split("|") if item != "SpaceAfter=No"]
        for at, item in enumerate(items):
            if item.startswith(("CopyOf=", "CopiedFrom=", "CxnElt=")):
                items[at] = re.sub(r"(?<=[=,])\d[\d.]*", lambda id: old.get(id[0], id[0]), item)
        span = range(int(node.split("-")[0]), int(node.split("-")[1]) + 1) if "-" in node else ()
        nodes[old[node]] = cells, old[head], deprel, arcs, items, [old[str(w)] for w in span]
    return [line for line in lines if re.match("#(?! text(_orig)? =)", line)], nodes


def check(source, result):
    before, after = (text.strip("\n").split("\n\n") for text in (source, result))
    for old, new in zip(before, after, strict=True):
        assert annotation(new) == annotation(old)
    assert validator_report(result) == ""


@pytest.fixture(scope="module")
def reorder(pipeline):
    return lambda source, like=MIRRORED, **options: ilps.reorder(
        source, like=like, pipeline=pipeline, **options
    )


def test_every_column_and_reference_follows_its_word(reorder):
    source = """\
# sent_id = 1
# text = Ela vai ao porto, ele ao rio.
# text_en = She goes to the harbour, he to the river.
1 Ela ela PRON P Case=Nom 2 nsubj 2:nsubj Gloss=she|CxnElt=2:Motion.Mover
2 vai ir VERB V _ 0 root 0:root Cxn=Motion
3-4 ao _ _ _ _ _ _ _ _
3 a a ADP S _ 5 case 5:case _
4 o o DET D _ 5 det 5:det _
5 porto porto NOUN N _ 2 obl 2:obl:a|7.1:obl SpaceAfter=No
6 , , PUNCT F _ 7 punct 7.1:punct _
7 ele ele PRON P _ 2 conj 7.1:nsubj _
7.1 vai ir VERB V _ _ _ 2:conj CopyOf=2
8-9 ao _ _ _ _ _ _ _ _
8 a a ADP S _ 10 case 10:case _
9 o o DET D _ 10 det 10:det _
10 rio rio NOUN N _ 7 orphan 7.1:obl:a SpaceAfter=No
11 . . PUNCT F _ 2 punct 2:punct _

"""
    like = "a/NOUN b/ADP c/DET d/VERB e/PRON ,/PUNCT a/NOUN b/ADP c/DET e/PRON ./PUNCT\n" * 60
    wanted = """\
# sent_id = 1
# text = porto ao vai Ela, rio ao ele.
# text_orig = Ela vai ao porto, ele ao rio.
# text_en = She goes to the harbour, he to the river.
1 porto porto NOUN N _ 4 obl 4:obl:a|10.1:obl _
2-3 ao _ _ _ _ _ _ _ _
2 a a ADP S _ 1 case 1:case _
3 o o DET D _ 1 det 1:det _
4 vai ir VERB V _ 0 root 0:root Cxn=Motion
5 Ela ela PRON P Case=Nom 4 nsubj 4:nsubj Gloss=she|CxnElt=4:Motion.Mover|SpaceAfter=No
6 , , PUNCT F _ 10 punct 10.1:punct _
7 rio rio NOUN N _ 10 orphan 10.1:obl:a _
8-9 ao _ _ _ _ _ _ _ _
8 a a ADP S _ 7 case 7:case _
9 o o DET D _ 7 det 7:det _
10 ele ele PRON P _ 4 conj 10.1:nsubj SpaceAfter=No
10.1 vai ir VERB V _ _ _ 4:conj CopyOf=4
11 . . PUNCT F _ 4 punct 4:punct _

"""
    result = reorder(tabbed(source), like)
    assert (result.to_conllu(), result.warnings) == (tabbed(wanted), [])


@settings(max_examples=60)
@given(trees(12))
def test_any_tree_keeps_its_annotation(reorder, sentence):
    source = numbered(to_conllu(with_comments(sentence, "1")))
    check(source, reorder(source).to_conllu())


# What a sample of each must hold, beside crossing arcs.
@pytest.mark.parametrize(
    "treebank, feature",
    [
        ("en_ewt", r"CopyOf=\d"),
        ("cs_cac", r"(?m)^\d+\.1\t"),
        ("fi_tdt", r"(?m)^\d+\.1\t"),
        ("he_iahltwiki", r"(?m)^\d+-\d+\t"),
        ("grc_ptnk", r"(?m)^\d+-\d+\t"),
        ("zh_gsd", r"\tflat"),
    ],
)
def test_real_treebanks_stay_whole_and_valid(reorder, shared, treebank, feature):
    path = min((shared / "treebanks" / "source").glob(f"*/{treebank}-ud-test.conllu.gz"))
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    crossing = [block for block in blocks[:400] if has_crossing_arcs(block)][:15]
    special = [block for block in blocks if re.search(feature, block)][:25]
    assert special
    source = numbered("".join(f"{block}\n\n" for block in dict.fromkeys(special + crossing)))
    result = reorder(source).to_conllu()
    check(source, result)
    assert result.count("# text_orig") > len(special) / 2


def has_crossing_arcs(block):
    arcs = [sorted(map(int, arc)) for arc in re.findall(r"(?m)^(\d+)(?:\t[^\t]*){5}\t(\d+)", block)]
    return any(a < c < b < d for a, b in arcs for c, d in arcs)


def test_the_command_gives_the_targets_order(reorder, tmp_path):
    (like := tmp_path / "like.conllu").write_text(blanked(SOV, 6, 7))
    done = run("reorder", "-", "--like", like, input=SVO)
    assert (done.stdout, done.stderr) == (reorder(SVO, SOV).to_conllu(), "")
    for sentence in read(done.stdout):
        assert sentence.tags[-2:] == ["VERB", "PUNCT"]
    (source := tmp_path / "source.conllu").write_text(SVO + row(1, tag="NOUN"))
    failed = run("reorder", source, "--like", like, "-o", source, status=1)
    assert "has no tree" in failed.stderr and "--skip-bad" in failed.stderr
    assert source.read_text().startswith(SVO)


def sides_of(result, deprel):
    return {
        "after" if word > int(head) else "before"
        for sentence in result.sentences
        for word, (head, label) in enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1)
        if label == deprel
    }


@pytest.mark.parametrize(
    "source, like, side", [(SVO, SOV, "after"), (SOV, SVO, "before")], ids=["post", "pre"]
)
def test_adpositions_take_the_side_that_the_parsed_target_gives_them(reorder, source, like, side):
    assert sides_of(reorder(source, blanked(like, 6, 7)), "case") == {side}


def noun_adp_noun(head, label="case"):
    """Tags that fit a postposition, with the `head` 1, and a preposition, with 3."""
    nouns = [(3, "nmod"), (0, "root")] if head == 1 else [(0, "root"), (1, "nmod")]
    first, last = (
        row(n, "n", "NOUN", h, deprel=d) for n, (h, d) in zip((1, 3), nouns, strict=True)
    )
    return f"{first}{row(2, 'p', 'ADP', head, deprel=label)}{last}\n" * 300


@pytest.mark.parametrize("head, side", [(1, "after"), (3, "before")])
def test_a_targets_own_trees_decide_what_its_tags_cannot(reorder, head, side):
    result = reorder(noun_adp_noun(4 - head), noun_adp_noun(head))
    assert sides_of(result, "case") == {side}
    (warning,) = result.warnings
    assert "Its own arcs were used, in 300 sentences" in warning


@pytest.mark.parametrize("head, label", [(2, "case"), (0, "case"), (9, "case"), (1, "prep")])
def test_a_target_is_parsed_anew_where_its_arcs_are_no_ud_tree(reorder, head, label):
    result = reorder(SVO, like := noun_adp_noun(head, label))
    assert result.to_conllu() == reorder(SVO, blanked(like, 6, 7)).to_conllu()
    (warning,) = result.warnings
    assert "Ignored arcs" in warning and "300 sentences, first on line 1" in warning


def test_a_target_counts_whole_in_windows_and_beside_skipped_sentences(pipeline, monkeypatch):
    monkeypatch.setattr("ilps.corpus.window.WINDOW_WORDS", 100)
    options, warnings = InputOptions(skip_bad=True), Warnings()
    target = pipeline.read(noun_adp_noun(1) + "1\tbad\n\n" + noun_adp_noun(3), options, warnings)
    counts = target_model(pipeline, target, options, warnings).directions.counts
    assert (counts[RELATION_INDEX["case"]].tolist(), warnings.skipped_count) == ([300, 300], 1)


def test_a_treebank_in_the_targets_order_stays_as_it_is(reorder):
    source = row(1, "le", "DET", 2, deprel="det") + row(2, "kalo", "NOUN", 3, deprel="nsubj")
    source += row(3, "lomis", "VERB", 0, deprel="root") + "\n"
    assert reorder(source, toy_treebank(200)).to_conllu() == source


def test_a_target_may_be_untagged_and_a_short_one_brings_a_warning(reorder):
    result = reorder(SVO, "The dogs of the town bark at night.")
    assert len(result.sentences) == 30
    assert "In the target: Guessed the tags" in result.warnings[0]
    assert "Only 8 pairs" in result.warnings[-1]


def test_further_columns_move_with_their_words(reorder):
    header = "# global.columns = FORM UPOS HEAD DEPREL MY:NOTE\n"
    result = reorder(f"{header}le\tDET\t2\tdet\tx\nkalo\tNOUN\t0\troot\ty\n\n").to_conllu()
    assert result == f"{header}kalo\tNOUN\t0\troot\ty\nle\tDET\t1\tdet\tx\n\n"


def test_a_script_without_spaces_gets_none(reorder):
    words = [("我", "PRON", 2), ("看", "VERB", 0), ("书", "NOUN", 2), ("。", "PUNCT", 2)]
    rows = (row(n, *word, misc="SpaceAfter=No") for n, word in enumerate(words, 1))
    assert reorder(f"# text = 我看书。\n{''.join(rows)}").sentences[0].text == "书看我。"


def test_a_draft_stays_a_draft(reorder, pipeline):
    source = pipeline.parse(blanked(SVO, 6, 7), mark_drafts=True).to_conllu()
    result = reorder(source).to_conllu()
    assert "text_orig" in result
    assert {drafts.status(sentence) for sentence in read(result)} == {"draft"}


@pytest.mark.parametrize(
    "rows, cause",
    [
        (row(1) + row(2), "line 1: the sentence has no tree"),
        (row(1, tag="_", head=0), "line 1: the sentence has no UPOS"),
        (row(1, head=0) + row(2), 'line 2: word 2 "w" has no head'),
        (row(1, head=2) + row(2, head=1), "form a cycle"),
        (row(1, head=0) + row(2, head=1, deps="1.1:obj"), 'line 2: node 2 has "1.1:obj" in DEPS'),
    ],
)
def test_a_bad_sentence_is_refused_or_left_as_it_is(reorder, rows, cause):
    with pytest.raises(ilps.InputError, match=cause):
        reorder(f"{rows}\n{SVO}")
    result = reorder(f"{rows}\n{SVO}", skip_bad=True)
    assert result.to_conllu() == f"{rows}\n{reorder(SVO).to_conllu()}"
    assert cause in result.warnings[0]


@pytest.mark.parametrize(
    "source, like, cause",
    [
        (SVO, "a/NOUN\nb/VERB\n", "shows no word order"),
        (SVO, "", "empty"),
        ("", MIRRORED, "empty"),
        (SVO.replace("kalo", "kälo").encode("cp1252"), MIRRORED, "`ilps convert` first"),
    ],
    ids=["list", "no target", "no source", "encoding"],
)
def test_useless_input_is_refused(reorder, source, like, cause):
    with pytest.raises(ilps.InputError, match=cause):
        reorder(source, like=like)
