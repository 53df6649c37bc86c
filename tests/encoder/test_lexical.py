"""The method `lexical`, on the tiny encoder."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import ilps
from ilps.bundle import LEXICAL_ARRAYS
from ilps.corpus import Warnings
from ilps.encoder.files import MODEL, REVISION
from ilps.evaluation.tables import tables
from ilps.evaluation.tidy import as_csv
from ilps.features import Words
from ilps.features.states import EncoderStates
from ilps.layers.encoder import Encoder
from ilps.models.lexical import encoder_weights
from ilps.pipeline.options import ParseOptions
from ilps.reading import read
from tests.support.tiny_encoder import POSITIONS
from tests.support.toy import blanked, is_tree, toy_treebank

GOLD = toy_treebank(60, seed=7, head_final=True)
BARE = blanked(GOLD, 3, 6, 7)
# Read before the tests hide the hub's cache.
HUB = os.environ.get("HF_HUB_CACHE") or Path(
    os.environ.get("HF_HOME", "~/.cache/huggingface"), "hub"
)
REAL = os.environ.get("ILPS_ENCODER") or Path(
    HUB, f"models--{MODEL.replace('/', '--')}", "snapshots", REVISION
)


def test_words_that_the_encoder_knows_get_better_tags_and_trees(tiny):
    result = ilps.evaluate(GOLD, pipeline=tiny, methods="auto,lexical,or-sbps", tags=False)
    auto, lexical, _ = result["results"]
    assert lexical["upos"]["macro"] > max(90, result["upos"]["macro"] + 5)
    assert lexical["macro"]["uas"] > auto["macro"]["uas"] + 5
    assert any("UPOS of lexical" in table.header for table in tables(result))
    rows = csv.DictReader(as_csv(result).splitlines())
    macros = {row["method"]: row["upos"] for row in rows if row["scope"] == "macro"}
    assert macros["lexical"] == str(lexical["upos"]["macro"]) != macros["auto"]

    trees, gold = tiny.parse(BARE, method="lexical"), list(read(GOLD))
    right = [str(h) == g for t, s in zip(trees, gold) for h, g in zip(t.heads, s.heads)]  # noqa: B905
    assert lexical["macro"]["uas"] == pytest.approx(100 * np.mean(right), abs=0.01)


def test_answers_show_the_weights_and_keep_what_was_given(tiny):
    result = tiny.parse(blanked(GOLD, 6, 7), method="lexical", votes=True)
    assert result.method == "lexical"
    for tree in result:
        assert sum(vote.weight for vote in tree.parsers) == pytest.approx(1)
        assert tree.votes.keys() == dict(tree.parsers).keys() > {"lexical", "generalist"}
    assert blanked(result.to_conllu(), 6, 7) == blanked(GOLD, 6, 7)
    assert tiny.parse(GOLD, method="lexical", keep=True).to_conllu() == GOLD


def test_the_shipped_regressor_trusts_the_encoder_where_it_knows_the_words(pipeline):
    regressor = safetensors.numpy.load(pipeline.bundle.read(LEXICAL_ARRAYS))["regressor"]
    words = Words.encode(read(GOLD))

    def weight(agreement, pieces):
        tags = agreement * np.eye(17)[words.tags] + (1 - agreement) / 17
        encoded = words.with_layer(EncoderStates(tags, tags, np.full(len(words), pieces)))
        return encoder_weights(encoded, regressor).mean()

    assert weight(0.9, 1) > weight(0.3, 3) + 0.15


def test_odd_input_gets_trees(tiny):
    forms = [["kalo", "xyzzy"] * 3 * POSITIONS, ["日本", "\u200d", "<s>", "x" * 5000], ["_"]]
    trees = tiny.parse(
        [{"words": [{"form": form} for form in each]} for each in forms], method="lexical"
    )
    assert [len(tree.heads) for tree in trees] == list(map(len, forms))
    assert all(is_tree(tree.heads) and 0 < tree.confidence < 1 for tree in trees)
    with pytest.raises(ilps.InputError) as refused:
        tiny.parse("", method="lexical")
    with pytest.raises(ilps.InputError, match=refused.value.cause):
        tiny.parse("")


def test_threads_and_the_encoder_change_nothing_else(tiny, tiny_bundle, tiny_encoder, monkeypatch):
    monkeypatch.setenv("ILPS_ENCODER", str(tiny_encoder))
    other = ilps.load(tiny_bundle, threads=3)
    for method in ("auto", "lexical"):
        ours, theirs = (p.parse(BARE, method=method) for p in (tiny, other))
        assert ours.to_conllu(confidence=True) == theirs.to_conllu(confidence=True)


def test_only_auto_names_lexical_in_its_warning(tiny):
    text = "Ꮳꮃꭹ ꭶꮼꮒꭿꮝꮧ ꭴꮎꮣꮕꮦ ꮎꮝꭹ ꭰꮄ ꮒꭶꮫ ꭴꮒꭿ. " * 20
    assert '"lexical"' in " ".join(tiny.parse(text).warnings)
    assert '"lexical"' not in " ".join(tiny.parse(text, method="lexical").warnings)


def test_a_profile_tunes_the_encoders_tagger_and_parser(tiny):
    def own(conllu):
        return conllu.replace("\tDET\t", "\tPRON\t").replace("\tdet\t", "\tnmod:own\t")

    given = own(toy_treebank(20, seed=8, head_final=True))
    ilps.adapt(given, name="tiny", pipeline=tiny, tune=False, estimate=False)
    models, words = tiny.layer(Encoder).models(), Words.encode(read(own(GOLD)))
    runs = [tiny.run(ParseOptions(method="lexical", profile=p), Warnings()) for p in (None, "tiny")]
    before, after = (np.mean(models.read(run, words).tags.argmax(1) == words.tags) for run in runs)
    assert before < 0.9 < 0.97 < after
    assert "nmod:own" in models.tuning(runs[1]).correction.labels.names
    result = ilps.evaluate(own(GOLD), pipeline=tiny, methods="lexical", tags=False, profile="tiny")
    assert result["upos"]["macro"] > 97
    assert "\tnmod:own\t" in tiny.parse(BARE, method="lexical", profile="tiny").to_conllu()
    tiny.profiles.delete("tiny")


@pytest.mark.skipif(
    not Path(REAL, "model.safetensors").expanduser().exists(), reason=f"needs {MODEL} on disk"
)
def test_the_real_encoder_reads_a_language_that_no_source_has_without_torch():
    script = """
import sys, ilps
text = "Az öreg tanár hosszú levelet írt."  # Hungarian: the old teacher wrote a long letter
trees = ilps.load().parse(text, method="lexical")
print(*trees[0].tags, *trees[0].heads, "torch" in sys.modules)
"""
    env = os.environ | {"ILPS_ENCODER": str(REAL)}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout == "DET ADJ NOUN ADJ NOUN VERB PUNCT 3 3 6 5 6 0 6 False\n", done.stderr
