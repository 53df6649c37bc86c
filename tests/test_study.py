"""The code of docs/research/study.md, with toy treebanks on a mirror of its own."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ilps.models import RANKERS
from ilps.models.lineage import family
from ilps.training.data import download
from tests.support.docs import python_blocks
from tests.support.toy import toy_treebank


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    sources = {name: download.treebank_sets()["test"][name] for name in ("fo_oft", "kk_ktb")}
    for name, source in sources.items():
        (folder := tmp_path / "mirror" / source.folder / f"r{source.release}").mkdir(parents=True)
        text = toy_treebank(15, head_final=name == "kk_ktb")
        (folder / f"{name}-ud-test.conllu").write_text(text)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        monkeypatch.setenv("ILPS_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(download, "treebank_sets", lambda: {"test": sources})
        yield
        server.shutdown()


def test_the_study_runs_as_it_is_written(mirror, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(RANKERS, "_entries", dict(RANKERS))
    exec("\n".join(python_blocks("research/study.md")), page := {})

    result, sources, printed = page["result"], page["sources"], capsys.readouterr().out
    assert [each["method"] for each in result["results"]] == ["length", "kl", "sbps-ilps"]
    assert set(sources.target_family) == {family("fo"), family("kk")} < set(sources.source_family)
    assert (sources.source_family != sources.target_family).all()
    first = sources.loc[sources.groupby("target").score_length.idxmax()]
    own = result["results"][0]["treebanks"]
    assert list(first.uas) == [own["fo_oft"]["uas"], own["kk_ktb"]["uas"]]
    assert all(0 < pair["uas"]["p"] <= 1 for pair in result["comparisons"])
    assert "length against sbps-ilps" in printed and "exclude:same-family" in printed
