"""`ilps train`, for real, on toy languages."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import ilps
from ilps.training.recipe import read_recipe
from tests.support.command import ILPS, run
from tests.support.graphs import toy_graphs
from tests.support.toy import blanked, toy_treebank

RECIPE = """
parsers = { words = 8000, width = 16, hidden_width = 16, learning_rate = 0.02, batch_words = 200 }
msp = { words = 3000, width = 16, hidden_width = 8 }
regressor = { words = 12000, width = 16, probe_words = 500, batch_words = 200 }
generalist = { words = 3000, width = 16, hidden_width = 8 }
distilled = { words = 3000, width = 8, hidden_width = 8, usage = false }
specialists = { words = 600, probe_words = 300, batch_words = 100 }
tagger = { words = 5000, width = 16, hidden_width = 8, batch_words = 100 }
distribution_tagger = { words = 5000, texts = 20, width = 16, hidden_width = 8, batch_words = 100 }
gloss_tagger = { words = 3000, width = 16, hidden_width = 8, batch_words = 100 }
translations = { words = 2000, texts = 40, probe_texts = 12, width = 8, hidden_width = 8 }
lexical = { encoder = 'ENCODER', words = 600, tagger_words = 600, plain_words = 200 }
tune = { is_toy = { folder = "UD_Icelandic-Toy" } }
[pool]
en_toy = { folder = "UD_English-Toy", release = "2.16" }
ja_toy = { folder = "UD_Japanese-Toy" }
"""
FAMILIES = """
[transition_parsers]
words = 8000
learning_rate = 0.02
batch_words = 200
[transition]
words = 1000
[rnng]
words = 6000
batch_words = 60
learning_rate = 0.03
width = 16
hidden_width = 16
labeller = { words = 1000, width = 8, hidden_width = 8 }
[enhanced]
words = 3000
batch_words = 60
learning_rate = 0.02
"""
TREEBANKS = {"en": "English", "ja": "Japanese", "is": "Icelandic", "ko": "Korean"}


def command(root, recipe):
    (root / "recipe.toml").write_text(recipe.replace("ENCODER", str(root / "encoder")))
    places = {"recipe": "recipe.toml", "treebanks": "ud", "out": "bundle", "cache": "cache"}
    return ["train", *(f"--{option}={root / name}" for option, name in places.items())]


def with_translations(conllu):
    """All toy languages have the same words, so a sentence backwards can stand for its English."""
    return re.sub(
        r"# text = (.*)\n", lambda m: f"{m[0]}# text_en = {' '.join(m[1].split()[::-1])}\n", conllu
    )


def trained(stderr):
    return set(re.findall(r"^(\S+): done", stderr, re.MULTILINE))


@pytest.fixture(scope="module")
def root(tmp_path_factory, tiny_encoder):
    root = tmp_path_factory.mktemp("training")
    shutil.copytree(tiny_encoder, root / "encoder")
    for seed, (code, language) in enumerate(TREEBANKS.items()):
        (folder := root / "ud" / f"UD_{language}-Toy").mkdir(parents=True)
        text = toy_treebank(100, seed=seed, head_final=code in ("ja", "ko")).encode()
        text = with_translations(text.decode()).encode() if code in ("ja", "is") else text
        text += toy_graphs(60).encode() if code == "en" else b""
        name, text = (".gz", gzip.compress(text)) if code == "ja" else ("", text)
        (folder / f"{code}_toy-ud-train.conllu{name}").write_bytes(text)
        (folder / "README.md").write_text("License: CC BY-NC 4.0\nContributors: a generator\n")
    return root


def test_a_build_resumes_works_and_retrains_only_what_changed(root, monkeypatch):
    with subprocess.Popen(
        [*ILPS, *command(root, RECIPE)], stderr=subprocess.PIPE, text=True
    ) as first:
        finished = next(filter(None, map(trained, first.stderr)))
        first.kill()
        first.stderr.read()  # ends when the workers have gone too
    assert not (root / "bundle").exists()
    resumed = trained(run(*command(root, RECIPE)).stderr)
    assert "regressor" in resumed
    assert not finished & resumed

    pipeline, gold = ilps.load(root / "bundle"), toy_treebank(30, seed=9, head_final=True)
    assert pipeline.rank(gold, ranker="kl").ranking[0].parser == "ja_toy"
    (result,) = ilps.evaluate(gold, pipeline=pipeline, methods=["kl"])["results"]
    assert result["macro"]["uas"] > 85
    assert pipeline.parse("le kalo kantis .")[0].tags == ["DET", "NOUN", "VERB", "PUNCT"]
    assert pipeline.bundle.tag_calibration.keys() == {
        "tags",
        "arcs",
        "lexical_tags",
        "lexical_arcs",
    }
    assert pipeline.bundle.calibration.keys() == {"auto", "fast", "lexical"}
    assert pipeline.bundle.agreement.keys() == {"regressor", "calibration"}
    assert pipeline.bundle.translation.keys() == {"trust", "tags", "arcs"}
    assert "translation" in dict(pipeline.parse(with_translations(gold))[0].parsers)
    assert pipeline.rank(gold).warnings == []
    with pytest.raises(ilps.OptionError, match="another encoder"):
        pipeline.parse(gold, method="lexical")
    monkeypatch.setenv("ILPS_ENCODER", str(root / "encoder"))
    assert "lexical" in dict(pipeline.parse(gold, method="lexical")[0].parsers)
    with pytest.raises(ilps.OptionError, match=r'no model for "rnng".*\[rnng\]'):
        pipeline.parse(gold, method="rnng")
    assert pipeline.parse(gold, method="fast")[0].parsers[0].parser == "msp"
    card = (root / "bundle" / "MODEL_CARD.md").read_text()
    assert "| 2.16 |" in card and "CC BY-NC 4.0 | a generator" in card and "restrict" in card

    voters = {vote.parser for vote in pipeline.parse(gold, top_k=1)[0].parsers}
    assert voters == {"generalist", "specialist:ja_toy"}

    assert {"distilled", "specialists", "distribution_tagger", "gloss_tagger"} <= finished | resumed
    dry = run(*command(root, RECIPE), "--dry-run", f"--cache={root / 'empty'}").stderr
    assert "needs 3 treebanks" in dry and "trained already" in dry
    dry = run(*command(root, RECIPE), "--dry-run", "--retrain").stderr
    assert re.search(r"steps to train \(generalist, .*specialists.*roughly \d+ minute", dry)
    assert not trained(dry)

    larger = (
        re.sub(r"(?m)^(distilled|specialists|lexical|translations|\w*tagger).*", "", RECIPE)
        + 'ko_toy = { folder = "UD_Korean-Toy", family = "transition" }'
    )
    again = trained(run(*command(root, larger + FAMILIES)).stderr)
    assert {name for name in again if "probes" not in name} == {
        "parsers/ko_toy", "msp", "trigrams", "regressor", "generalist", "export", "calibration",
        "transition", "rnng", "enhanced",
    }  # fmt: skip
    manifest = json.loads((root / "bundle" / "manifest.json").read_text())
    assert [parser["id"] for parser in manifest["parsers"]] == ["en_toy", "ja_toy", "ko_toy"]
    assert ilps.load(root / "bundle").parse(gold)[0].parsers[0].parser == "generalist"
    assert [parser["family"] for parser in manifest["parsers"]][1:] == ["biaffine", "transition"]
    mixed = ilps.evaluate(
        gold, pipeline=ilps.load(root / "bundle"), methods="all", lang="ko", beam=2
    )
    uas = {result["method"]: result["macro"]["uas"] for result in mixed["results"]}
    assert all(uas[name] > 85 for name in ("ilps", "kl", "ens-l2v", "l2v", "or-sbps", "ens-or-all"))
    assert "transition" in uas
    (wide,) = ilps.evaluate(gold, pipeline=ilps.load(root / "bundle"), methods="rnng")["results"]
    assert wide["macro"]["uas"] > 70
    graphs = toy_graphs(10, seed=1)
    found = ilps.load(root / "bundle").parse(blanked(graphs, 8), keep=True, enhanced=True)
    assert found.to_conllu() == graphs
    assert "graphs of en_toy\n" in (root / "bundle" / "MODEL_CARD.md").read_text()


def test_every_missing_treebank_is_named_at_once(root):
    recipe = RECIPE + 'xx_a.folder = "UD_Absent"\nxx_b.folder = "UD_Gone"'
    assert "UD_Absent, UD_Gone" in run(*command(root, recipe), status=1).stderr


def test_a_copied_recipe_names_the_deleted_treebanks_that_it_would_still_learn_from(root):
    whole = (Path(ilps.__file__).parent / "training/recipes/default.toml").read_text("utf-8")
    without = re.sub(r"(?m)^fi_.*", "", whole)
    assert "not list: fi_ftb, fi_ood, fi_tdt." in run(*command(root, without), status=1).stderr
    for recipe in (whole, without.replace('pool_of = "default"', "")):
        assert "pool_of" not in run(*command(root, recipe), status=1).stderr


def test_a_folder_of_other_files_is_never_replaced(root):
    assert "would be lost" in run(*command(root, RECIPE), f"--out={root / 'ud'}", status=1).stderr


def test_adding_to_the_default_pool_leaves_the_slow_networks_alone(tmp_path):
    (path := tmp_path / "more.toml").write_text('base = "default"\npool.cy_ccg.folder = "UD_Welsh"')
    recipe, default = read_recipe(str(path)), read_recipe("default")
    assert list(recipe.pool) == [*default.pool, "cy_ccg"]
    assert "cy_ccg" in default.tune and "cy_ccg" not in recipe.tune
    for settings in (recipe.generalist, recipe.distilled, recipe.fast, recipe.lexical, recipe.rnng):
        assert recipe.sources_of(settings) == default.pool | default.more_sources


def test_a_recipe_sets_the_family_of_its_pool_and_a_source_its_own(tmp_path):
    own = 'pool.cy_ccg = { folder = "UD_Welsh", family = "biaffine" }'
    (path := tmp_path / "more.toml").write_text(f'base = "paper"\nfamily = "transition"\n{own}')
    recipe = read_recipe(str(path))
    assert list(map(recipe.family_of, recipe.pool)) == ["transition"] * 42 + ["biaffine"]


def test_the_shipped_bundle_is_the_default_recipes(pipeline):
    manifest = json.loads((pipeline.bundle.folder / "manifest.json").read_text())
    assert manifest["recipe"] == read_recipe("default").model_dump(mode="json")
    assert len(read_recipe("paper").pool) == 42


@pytest.mark.parametrize(
    "text, message",
    [
        ("[pool", "line 1|end of document"),
        ('base = "defualt"', "Nearest: default"),
        ('base = "paper"\n[parsers]\nwidht = 3', "parsers.widht"),
        ('base = "default"\ngloss_tagger.languages = {}', "gloss_tagger.languages"),
        ('base = "default"\ngeneralist = false', "distilled = false"),
        ('base = "paper"\nfamily = "rnng"', "'biaffine' or 'transition'"),
        ('base = "paper"\npool.xx_a.folder = "../up"', "pool.xx_a.folder"),
    ],
)
def test_bad_recipes(tmp_path, text, message):
    (path := tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(ilps.OptionError, match=message):
        read_recipe(str(path))
