import gzip

import conllu
import pytest

import ilps
from ilps.reading import read
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(6)


@pytest.fixture
def evaluate(pipeline):
    return lambda gold, methods="kl", **options: ilps.evaluate(
        gold, methods=methods, pipeline=pipeline, **options
    )


def write(folder, name, text=GOLD):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return path


def test_every_kind_of_input_gives_the_same_result(evaluate, tmp_path):
    path, packed = write(tmp_path, "a/input.conllu"), write(tmp_path, "b/input.conllu.gz")
    expected = evaluate(path)
    kinds = [str(path), [path, path], packed, path.parent, GOLD, GOLD.encode()]
    for gold in (*kinds, conllu.parse(GOLD), read(GOLD)):
        assert evaluate(gold) == expected
    assert evaluate(conllu.parse(GOLD)[0])["treebanks"]["input"]["sentences"] == 1


def test_in_a_folder_the_test_file_stands_for_its_treebank(evaluate, tmp_path):
    for name in (
        "UD_A/cy_a-ud-test.conllu", "UD_A/cy_a-ud-test.conllu.gz", "UD_A/cy_a-ud-train.conllu",
        "UD_B/mr_b-ud-dev.conllu.gz", "x/notes.conllu", "y/notes.conllu",
    ):  # fmt: skip
        write(tmp_path, name)
    write(tmp_path, "UD_A/._cy_a-ud-test.conllu", "\0")
    write(tmp_path, "UD_A/README.md", "Words.")
    found = {name: facts["lang"] for name, facts in evaluate(tmp_path)["treebanks"].items()}
    assert found == {"cy_a": "cym", "mr_b-dev": "mar", "notes": None, "notes (2)": None}


@pytest.mark.parametrize(
    ("heads", "line", "cause"),
    [("0_1", 5, "has no head"), ("032", 5, "form a cycle"), ("010", 6, "each a root")],
)
def test_bad_gold_is_named_before_anything_is_parsed(evaluate, tmp_path, heads, line, cause):
    rows = [f"{i}\tw\t_\tNOUN\t_\t_\t{head}\tdep\t_\t_\n" for i, head in enumerate(heads, 1)]
    text = f"{rows[0]}\n# sent_id = b\n{''.join(rows)}\n"
    paths, shares = [write(tmp_path, "good.conllu"), write(tmp_path, "bad.conllu", text)], []
    with pytest.raises(ilps.InputError, match=rf"bad\.conllu, line {line}: .*{cause}"):
        evaluate(paths, progress=shares.append)
    assert not shares
    with pytest.raises(ilps.InputError, match=rf"sentences\[1\]: .*{cause}"):
        evaluate(conllu.parse(text))


def test_nothing_to_score_is_refused(evaluate, tmp_path):
    for gold, options, cause in (
        (tmp_path, {}, "holds no .conllu"),
        (tmp_path / "absent", {}, "cannot be read"),
        ([], {}, "no words to score"),
        ("1\t.\t_\tPUNCT\t_\t_\t0\troot\t_\t_\n", {"punct": False}, "no words to score"),
    ):
        with pytest.raises(ilps.InputError, match=cause):
            evaluate(gold, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"methods": "or-ilp"}, "Nearest: or-ilps"),
        ({"methods": []}, "Unknown method"),
        ({"by": "size"}, "relation, length"),
        ({"top_k": 0}, "top_k is 0"),
        ({"lang": "Elvish", "methods": "l2v"}, "Unknown language"),
        ({"profile": "absent"}, "Unknown profile"),
        ({"methods": "l2v"}, "the language of input is not known"),
        ({"methods": "all,ens-l2v", "lang": "qaf"}, 'no syntax vector for "qaf"'),
    ],
)
def test_bad_options_are_refused(evaluate, options, cause):
    with pytest.raises(ilps.OptionError, match=cause):
        evaluate(GOLD, **options)


def test_the_paper_has_14_methods_and_goes_on_without_a_vector(evaluate, tmp_path):
    paths = [write(tmp_path, f"{code}_toy-ud-test.conllu") for code in ("cy", "qaf")]
    whole, partial = evaluate(paths, "paper", lang="Welsh"), evaluate(paths, "paper")
    names = [{method["method"] for method in result["results"]} for result in (whole, partial)]
    assert (len(names[0]), names[0] - names[1]) == (14, {"l2v", "ens-l2v"})
    assert "Left out l2v and ens-l2v: URIEL has no syntax vector" in partial["warnings"][0]
    assert [rated["ranker"] for rated in partial["rankers"]] == ["ilps", "kl", "lm"]


def test_scores_that_could_mislead_come_with_a_warning(evaluate, pipeline, tmp_path):
    seen = write(tmp_path, f"{pipeline.parsers[0].id}-ud-test.conllu", blanked(GOLD, 7))
    result = evaluate([seen, write(tmp_path, "sud", GOLD.replace("nsubj", "subj"))], top_k=2)
    for cause in ("no effect", "trained on this treebank", "no DEPREL", "UD 2 lacks: subj"):
        assert sum(cause in warning for warning in result["warnings"]) == 1
    assert result["results"][0]["treebanks"][pipeline.parsers[0].id]["las"] == 0


def test_the_signature_follows_data_and_settings_but_not_order(evaluate, pipeline, folder):
    changes = [{}, {"punct": False}, {"feats": False}, {"rules": True}, {"rules": False}]
    changes += [{"top_k": 1}, {"threshold": 0.5}, {"lang": "cy"}]
    signatures = {evaluate(GOLD, **options)["signature"] for options in changes}
    signatures.add(evaluate(GOLD.replace("nsubj", "obj", 1))["signature"])
    assert len(signatures) == len(changes) + 1
    assert all(ilps.__version__ in s and pipeline.bundle.digest in s for s in signatures)
    paths = sorted(folder.iterdir())
    assert evaluate(paths) == evaluate(paths[::-1])


def test_progress_rises_to_one(evaluate, folder):
    shares = []
    evaluate(folder, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 and shares[-1] == 1
