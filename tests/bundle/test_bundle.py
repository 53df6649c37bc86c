import json
import shutil

import pytest

import ilps
from ilps.bundle import FORMAT, SHIPPED
from ilps.system import usable_cores

TAGGERS = ("tagger", "distribution_tagger", "gloss_tagger")


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "bundle")


def edit(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda f: (f / "parsers/en_ewt.onnx").write_bytes(b"x"), "en_ewt.onnx is damaged"),
        (lambda f: (f / "msp.onnx").unlink(), "msp.onnx cannot be read"),
        (lambda f: (f / "manifest.json").write_text("[1]"), "not a bundle's manifest"),
        (shutil.rmtree, "manifest.json cannot be read"),
        (lambda f: edit(f, lambda m: m.update(format=FORMAT + 1)), "newer ilps"),
        (lambda f: edit(f, lambda m: m["parsers"].reverse()), "another pool"),
        (lambda f: edit(f, lambda m: m["parsers"][0].update(family="odd")), 'family "odd"'),
        (lambda f: edit(f, lambda m: m["files"].update({"../x": {}})), "outside"),
        (lambda f: edit(f, lambda m: m["calibration"]["auto"].pop()), "calibration"),
    ],
)
def test_a_damaged_bundle_is_refused(copy, damage, message):
    damage(copy)
    with pytest.raises(ilps.StorageError, match=f"{message}.*Choose from"):
        ilps.load(copy)


def test_the_environment_picks_a_bundle(copy, monkeypatch):
    edit(copy, lambda manifest: manifest.update(name="mine"))
    monkeypatch.setenv("ILPS_BUNDLE", str(copy))
    assert ilps.load().bundle.name == "mine"


def test_the_shipped_bundle_is_small_free_and_credited(pipeline):
    sizes = {path: path.stat().st_size for path in SHIPPED.rglob("*.*")}
    tagger = sum(size for path, size in sizes.items() if path.stem in TAGGERS)
    assert tagger <= 13e6
    lexical = sum(size for path, size in sizes.items() if path.stem.startswith("lexical"))
    assert lexical <= 4e6
    families = sum(size for path, size in sizes.items() if path.stem in ("transition", "rnng"))
    assert 0 < families <= 2e6
    assert sum(sizes.values()) - tagger - lexical - families <= 25e6
    card = (SHIPPED / "MODEL_CARD.md").read_text("utf-8")
    assert len(pipeline.parsers) == 73
    for parser in pipeline.parsers:
        assert parser.licence.startswith(("CC BY ", "CC BY-SA ", "PD"))
        assert f"| {parser.id} | [{parser.treebank}]" in card


@pytest.mark.parametrize(
    "files, cores",
    [
        ({"cpu.max": "50000 100000"}, 1),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_threads_respect_a_containers_quota(tmp_path, monkeypatch, files, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores
