"""Exported networks give what torch gives, at sizes other than the one that was traced."""

from types import SimpleNamespace

import numpy as np
import pytest
import safetensors.torch
import torch

from ilps.features import LanguageStatistics
from ilps.features.network import Network
from ilps.models.ilps import predicted_uas
from ilps.parsers.biaffine import BiaffineParser
from ilps.parsers.specialists import Specialists
from ilps.reading import read
from ilps.training import loop
from ilps.training.data.batches import plain_round
from ilps.training.data.treebank import Treebank
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser, export_trunk
from ilps.training.parsers.generalist import Student, load_generalist
from ilps.training.parsers.regressor import Regressor
from ilps.training.recipe import DistilledSettings, ParserSettings, RegressorSettings, read_recipe
from tests.support.toy import toy_treebank

# Threads only wait for each other on networks this small.
torch.set_num_threads(1)

TREEBANK = Treebank.encode(list(read(toy_treebank(40))))
WORDS = TREEBANK.words
STATISTICS = LanguageStatistics(WORDS)
SMALL = ParserSettings(words=3000, width=16, hidden_width=8, batch_words=100)


def trained(**options):
    torch.manual_seed(0)
    network = ParserNetwork(SMALL)

    def rounds(random):
        return plain_round([TREEBANK], SMALL, random)[:5]

    loop.fit(network, rounds, SMALL, loop.Run("test", 0, **options))
    return network


@torch.no_grad()
def assert_agree(network, parser):
    for batch in WORDS.batches():
        described = [STATISTICS.features(batch), STATISTICS.vector[None]]
        inputs = described if network.language else [batch.tag_probabilities]
        arcs, dependents, governors = network.eval()(*map(torch.from_numpy, inputs))
        heads, scores = TREEBANK.heads[batch.positions], parser.score(batch, STATISTICS)
        labels = network.scorer.labels(dependents, governors, torch.from_numpy(heads))
        np.testing.assert_allclose(scores.arcs, arcs.softmax(2), atol=0.005)
        np.testing.assert_allclose(scores.labels(heads), labels.softmax(2), atol=0.005)


def test_a_source_parser():
    network = trained()
    assert_agree(network, BiaffineParser(export_parser(network)))


def test_the_generalist_from_which_profiles_start(pipeline):
    network = load_generalist(pipeline.bundle.read("generalist.safetensors"))
    assert_agree(network, BiaffineParser(export_parser(network)))


def test_specialists_and_their_mean_give_what_torch_gives(pipeline):
    networks = [load_generalist(pipeline.bundle.read("generalist.safetensors")) for _ in range(3)]
    torch.manual_seed(0)
    states = [network.scorer.state_dict() for network in networks]
    for name, own in states[0].items():
        states[1][name] += 0.03 * torch.randn_like(own)
        states[2][name][:] = 0.25 * own + 0.75 * states[1][name]
    stacked = {name: torch.stack([state[name] for state in states[:2]]) for name in states[0]}
    files = export_trunk(networks[0]) | {"specialists.safetensors": safetensors.torch.save(stacked)}
    specialists = Specialists(SimpleNamespace(read=files.get))
    assert_agree(networks[1], specialists[1])
    assert_agree(networks[2], specialists.merged(np.float32([0.25, 0.75])))


def test_distillation_pulls_a_student_to_its_teacher(pipeline):
    weights = pipeline.bundle.read("generalist.safetensors")
    settings = read_recipe("default").generalist.model_dump()
    batch = max(WORDS.batches(), key=len)
    at = batch.positions
    arrays = STATISTICS.features(batch), STATISTICS.vector[None], TREEBANK.heads[at]
    example = [torch.from_numpy(array) for array in (*arrays, TREEBANK.labels[at])]

    def gradient(weight, change=0):
        student = Student(DistilledSettings(**settings, teacher=weight), weights).eval()
        student.load_state_dict(safetensors.torch.load(weights))
        student.scorer.root.bias.data += change
        student.loss(*example).backward()
        return float(student.scorer.root.bias.grad)

    assert gradient(1) == pytest.approx(0, abs=1e-4)
    assert gradient(1, -3) < -0.01 and gradient(1, 3) > 0.01
    assert gradient(0.5, 3) == pytest.approx((gradient(0, 3) + gradient(1, 3)) / 2, abs=1e-4)


@torch.no_grad()
def test_the_regressor():
    torch.manual_seed(0)
    network = Regressor(RegressorSettings(), 3).eval()
    model = network.to_onnx()
    bundle = SimpleNamespace(parsers=range(3), load=lambda *key: Network(model))
    found = predicted_uas(bundle, WORDS)
    for batch in WORDS.batches():
        wanted = network(torch.from_numpy(batch.tag_probabilities))
        np.testing.assert_allclose(found[batch.sentences], wanted, atol=0.002)


def test_resumed_training_equals_unbroken_training(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    scratch, shares = tmp_path / "scratch", []

    def interrupt(share):
        if share > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(scratch=scratch, report=interrupt)
    resumed = trained(scratch=scratch, report=shares.append)
    assert shares[0] > 0.4
    assert export_parser(resumed) == export_parser(trained())
