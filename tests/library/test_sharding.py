"""Spreading an input over processes."""

import pickle
import shutil
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import ilps
from ilps.corpus import window
from tests.support.docs import python_blocks
from tests.support.toy import blanked, respelt, toy_treebank

TEXT = toy_treebank(150)
STORED = Path(__file__).parents[1] / "stored" / "format-1" / "bundle"
# Labels of a linguist's own, of which one first comes in the middle.
LABELLED = "".join(
    f"# xpos = own labels\n{block}\n\n".replace("\tNOUN\t_", "\t_\tzz" if at > 50 else "\t_\tn")
    for at, block in enumerate(TEXT.split("\n\n")[:-1])
)


@pytest.fixture(autouse=True)
def short_windows(monkeypatch):
    monkeypatch.setattr(window, "WINDOW_WORDS", 300)


def sent(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "text, options",
    [
        (TEXT + respelt(toy_treebank(150, head_final=True)), {}),
        (blanked(TEXT, 3), {"method": "ens-kl", "top_k": 2, "exclude": "Germanic"}),
        (LABELLED, {}),
        (TEXT.replace("\tADV\t", "\tadverb\t", 9), {"skip_bad": True, "keep": True}),
    ],
    ids=["two languages", "no tags", "own labels", "bad sentences"],
)
def test_shards_give_the_trees_of_one_process(pipeline, text, options):
    whole = pipeline.parse(text, **options)
    results = [sent(sent(s).parse()) for s in ilps.shards(text, pipeline=pipeline, **options)]
    assert len(results) > 3
    assert "".join(r.to_conllu(confidence=True) for r in results) == whole.to_conllu(
        confidence=True
    )
    read = [warning for warning in whole.warnings if "Skipped" in warning or "changes" in warning]
    assert set(read) <= set(results[-1].warnings)


def test_a_pickle_names_its_bundle(pipeline, tmp_path, monkeypatch):
    assert len(pickle.dumps(pipeline)) < 200 and sent(pipeline) is sent(pipeline)
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED, "own")
    own = pickle.dumps(ilps.load("own", threads=1))
    changed = pickle.dumps(ilps.load("own", threads=2))
    monkeypatch.chdir(STORED)
    assert pickle.loads(own).parsers == ilps.load(STORED).parsers
    with (tmp_path / "own" / "manifest.json").open("a") as manifest:
        manifest.write("\n")
    with pytest.raises(ilps.StorageError, match="not the bundle"):
        pickle.loads(changed)


def test_the_docs_example_on_a_dask_cluster(pipeline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (notes := tmp_path / "notes.conllu").write_text(blanked(TEXT, 6, 7))
    # Even with no dashboard, the scheduler listens for HTTP: by default on a fixed port.
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    place = {"host": "127.0.0.1", "scheduler_port": 0, "scheduler_kwargs": no_dashboard}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **place) as cluster,
        Client(cluster) as client,
    ):
        exec(python_blocks("reference/toolkits.md")[-1], page := {"client": client})
        (whole,) = client.gather(client.map(pipeline.parse, [notes]))
    assert len(page["futures"]) > 3 and len(whole) == 150
    assert (tmp_path / "parsed.conllu").read_text() == pipeline.parse(notes).to_conllu()
