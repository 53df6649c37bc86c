import io

import pandas
import pytest
from pydantic import TypeAdapter

import ilps
from ilps.evaluation import tidy
from ilps.evaluation.result import EvaluationResult
from tests.evaluation.test_scores import SOV, official
from tests.support.toy import toy_treebank

AMONG = ["en_ewt", "ja_gsd", "tr_boun"]


@pytest.fixture(scope="module")
def result(folder, pipeline):
    return ilps.evaluate(folder, methods="kl", among=AMONG, tables=True, pipeline=pipeline)


def test_the_figures_are_those_of_each_parser_under_the_official_scorer(result, folder, pipeline):
    gold = (folder / SOV).read_text()
    sources = pandas.DataFrame(ilps.records(result, "sources")).set_index(["target", "source"])
    sentences = pandas.DataFrame(ilps.records(result, "sentences"))
    assert (len(sources), len(sentences)) == (2 * 3, (40 + 25) * 3)
    predicted = pipeline.rank(gold, ranker="ilps").sentences
    for parser in AMONG:
        trees, row = pipeline.parse(gold, parsers=[parser]), sources.loc["mr_toy", parser]
        assert row[["uas", "las"]].to_dict() == official(gold, trees.to_conllu())
        divergence = dict(pipeline.rank(gold, ranker="kl").ranking)[parser]
        assert row["score_kl"] == pytest.approx(divergence, abs=1e-5)
        own = sentences.query("target == 'mr_toy' and source == @parser")
        blocks = [f"{block}\n\n" for block in gold.split("\n\n")[:-1]]
        assert own[["uas", "las"]].to_dict("records") == [
            official(block, tree.to_conllu()) for block, tree in zip(blocks, trees, strict=True)
        ]
        expected = [100 * dict(ranking)[parser] for ranking in predicted]
        assert list(own.predicted_uas) == pytest.approx(expected, abs=0.006)
    assert list(row[["target_language", "target_family", "source_family"]]) == [
        "mr", "Indo-European", "Turkic",
    ]  # fmt: skip


@pytest.mark.parametrize("table", ["sources", "sentences"])
def test_pandas_reads_the_csv_as_the_records(result, table, monkeypatch):
    monkeypatch.setattr(tidy, "_PIECE_ROWS", 4)
    frame = pandas.read_csv(io.StringIO(tidy.as_csv(result, table)), dtype={"sent_id": str})
    assert frame.to_dict("records") == ilps.records(result, table)


def test_the_api_describes_the_tables(result):
    assert TypeAdapter(EvaluationResult).validate_python(result, strict=True) == result


def test_ids_stay_text_in_a_spreadsheet(pipeline):
    risky, plain = ["=1+1", "@a", "3-1", "007", "1.10", "1e5", "Mar-3"], ["12", 'a,"b"', "s-1"]
    gold = "".join(toy_treebank(1).replace("id = 1", f"id = {id}") for id in risky + plain)
    gold += "1\t.\t_\tPUNCT\t_\t_\t0\troot\t_\t_\n\n"
    options = {"among": "en", "punct": False, "tables": True, "pipeline": pipeline}
    result = ilps.evaluate(gold, methods="kl", **options)
    *named, unscored = ilps.records(result, "sentences")
    assert [row["sent_id"] for row in named] == risky + plain
    assert (unscored["sent_id"], unscored["words"], unscored["uas"]) == (None, 0, None)
    frame = pandas.read_csv(io.StringIO(tidy.as_csv(result, "sentences")))
    assert list(frame.sent_id[:-1]) == [f"'{id}" for id in risky] + plain


def test_a_table_that_was_not_made_names_its_option(everything):
    with pytest.raises(ilps.OptionError, match="--tables"):
        ilps.records(everything, "sentences")
    with pytest.raises(ilps.OptionError, match="Nearest: sources"):
        ilps.records(everything, "source")
