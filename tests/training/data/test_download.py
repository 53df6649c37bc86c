import csv
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import ilps
from benchmarks.shared import treebanks
from ilps.training.data import download as downloading
from ilps.training.recipe import read_recipe
from tests.support.command import run
from tests.support.toy import toy_treebank

RECIPE = """
pool.aa_one = { folder = "UD_A-One", release = "2.16", splits = ["dev"] }
pool.bb_two = { folder = "UD_B-Two" }
"""
FILES = {
    "/UD_A-One/r2.16/aa_one-ud-dev.conllu": "dev",
    "/UD_A-One/r2.16/aa_one-ud-train.conllu": "not in the recipe",
    "/UD_A-One/r2.16/README.txt": "credits",
    "/UD_B-Two/master/bb_two-ud-test.conllu": "test",
    "/UD_B-Two/master/bb_two-ud-dev-a.conllu": "one part",
    "/UD_B-Two/master/bb_two-ud-dev-b.conllu": "another",
    "/UD_B-Two/master/LICENSE.txt": "terms",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = FILES.get(self.path, "").encode()
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body) + 10 * (self.path == self.server.cut)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.cut = [], None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def download(server, folder, recipe=RECIPE, status=0):
    (folder / "recipe.toml").write_text(recipe)
    url = f"http://127.0.0.1:{server.server_port}"
    return run("download", "--recipe=recipe.toml", f"--base-url={url}", cwd=folder, status=status)


def test_a_broken_download_leaves_no_part_and_resumes(server, tmp_path):
    def files():
        return {path.name: path.read_text() for path in tmp_path.glob("treebanks/*/[!.]*")}

    server.cut = "/UD_B-Two/master/bb_two-ud-test.conllu"
    assert "again to resume" in download(server, tmp_path, status=1).stderr
    first = {"aa_one-ud-dev.conllu": "dev", "README.txt": "credits"}
    first |= {"bb_two-ud-dev-a.conllu": "one part", "bb_two-ud-dev-b.conllu": "another"}
    assert files() == first
    server.cut = None
    download(server, tmp_path)
    assert files() == first | {"bb_two-ud-test.conllu": "test", "LICENSE.txt": "terms"}
    assert server.asked.count("/UD_A-One/r2.16/aa_one-ud-dev.conllu") == 1


def test_a_wrong_release_is_named(server, tmp_path):
    done = download(server, tmp_path, RECIPE.replace("2.16", "2.99"), status=1)
    assert "r2.99/aa_one-ud-dev.conllu does not exist" in done.stderr


def test_files_of_another_release_are_not_taken_for_this_one(server, tmp_path):
    download(server, tmp_path)
    done = download(server, tmp_path, RECIPE.replace("2.16", "2.17"), status=1)
    assert "holds r2.16, and the recipe asks for r2.17" in done.stderr


@pytest.mark.parametrize(
    "parts, is_listed",
    [("a-1 a-2 a-3 b-1 b-2", False), ("ca ct la st wt0 wt1 wt2", False), ("news q7 x-10", True)],
)
def test_any_number_of_parts(server, tmp_path, monkeypatch, parts, is_listed):
    names = [f"cc_big-ud-train-{part}.conllu" for part in parts.split()]
    for name in names:
        monkeypatch.setitem(FILES, f"/UD_C-Big/master/{name}", name)
    if is_listed:
        monkeypatch.setitem(FILES, "/UD_C-Big/master/", "".join(f'<a href="{n}">' for n in names))
    (tmp_path / "recipe.toml").write_text(RECIPE + 'pool.cc_big = { folder = "UD_C-Big" }')
    recipe, said = read_recipe(str(tmp_path / "recipe.toml")), []
    downloading.download_sources(
        recipe.treebanks(), tmp_path, f"http://127.0.0.1:{server.server_port}", said.append
    )
    assert sorted(path.read_text() for path in tmp_path.glob("UD_C-Big/*.conllu")) == names
    assert said[1:] == ["UD_B-Two: found no train file", "UD_C-Big: found no dev or test file"]


def test_sets_come_by_name_as_the_benchmarks_read_them(server, tmp_path, monkeypatch):
    sets, url = downloading.treebank_sets(), f"http://127.0.0.1:{server.server_port}"
    for name, source in (sets["test"] | sets["glossed"]).items():
        file = f"/{source.folder}/r{source.release}/{name}-ud-test.conllu"
        monkeypatch.setitem(FILES, file, toy_treebank(2))
    run("download", "test", "glossed", f"--base-url={url}", cwd=tmp_path)
    assert "/UD_Faroese-OFT/r2.3/fo_oft-ud-test.conllu" in server.asked
    assert (tmp_path / "treebanks/test/UD_Faroese-OFT/fo_oft-ud-test.conllu").is_file()

    root = tmp_path / "treebanks"
    assert [len(gold) for gold in treebanks.load(root, "test").values()] == [2] * 20
    assert treebanks.joined(root, "glossed").decode() == toy_treebank(2) * 4
    with pytest.raises(SystemExit, match="ilps download tune"):
        treebanks.load(root, "tune")

    server.asked.clear()
    ilps.download("glossed", treebanks=root, base_url=url)
    assert server.asked and not [path for path in server.asked if path.endswith(".conllu")]


def test_an_unknown_set_is_refused_before_any_request(server, tmp_path):
    url = f"http://127.0.0.1:{server.server_port}"
    done = run("download", "tune", "tets", f"--base-url={url}", cwd=tmp_path, status=1)
    assert "Nearest: test" in done.stderr
    assert not server.asked


def test_the_sets_are_the_files_that_the_figures_come_from(shared):
    root = shared / "treebanks"
    with (root / "index.tsv").open() as index:
        releases = {r["treebank"]: r["release"] for r in csv.DictReader(index, delimiter="\t")}
    sets = downloading.treebank_sets()
    assert {s.folder: s.release for own in sets.values() for s in own.values()} == releases
    assert set(root.glob("*/*/*.conllu.gz")) == {
        root / role / source.folder / f"{name}-ud-{split}.conllu.gz"
        for role, own in sets.items()
        for name, source in own.items()
        for split in source.splits
    }
