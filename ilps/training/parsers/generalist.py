"""The generalists: biaffine parsers for all languages, which read their input's statistics."""

import json
from collections.abc import Sequence

import safetensors.torch
import torch
from torch import Tensor

from ilps.bundle import GENERALIST_WEIGHTS
from ilps.training.data.batches import MixedLanguages
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine import ParserNetwork, Scores
from ilps.training.parsers.biaffine_export import export_parser, export_trunk
from ilps.training.recipe import DistilledSettings, GeneralistSettings


def train_generalist(
    run: Run, treebanks: Sequence[Treebank], languages: Sequence[str], settings: GeneralistSettings
) -> Files:
    """Gives the weights, from which `auto` is made and profiles are tuned, or `fast` itself."""
    mixed = MixedLanguages(treebanks, languages, settings)
    network = fit(ParserNetwork(settings), mixed.round, settings, run)
    if run.name == "fast":
        return {"fast.onnx": export_parser(network)}
    return {GENERALIST_WEIGHTS: _saved(network, settings)}


class Student(ParserNetwork):
    """Learns from a teacher's probabilities as well as from the trees (Hinton et al. 2015)."""

    def __init__(self, settings: DistilledSettings, teacher: bytes) -> None:
        super().__init__(settings)
        self.teacher_share = settings.teacher
        # In a list, the teacher is no submodule, and so is neither trained nor saved.
        self.teachers = [load_generalist(teacher).eval()]

    def loss(self, *example: Tensor) -> Tensor:
        features, statistics, heads, labels = example

        def scores_of(network: ParserNetwork) -> tuple[Scores, Tensor]:
            # Usage comes last in `features`, and a network may not read it.
            scores = network.forward(features[..., : network.embed.in_features], statistics)
            return scores, network.scorer.labels(*scores[1:], heads)

        with torch.no_grad():
            (wanted_arcs, *_), wanted_labels = scores_of(self.teachers[0].to(features.device))
        scores, label_logits = scores_of(self)
        arc_fit = (wanted_arcs.softmax(2) * scores[0].log_softmax(2)).sum()
        label_fit = wanted_labels.softmax(2) * label_logits.log_softmax(2)
        imitation = -arc_fit - label_fit.sum(2)[heads > 0].sum()
        supervised = self.scorer.loss(scores, heads, labels)
        return self.teacher_share * imitation + (1 - self.teacher_share) * supervised


def distil_generalist(
    run: Run,
    treebanks: Sequence[Treebank],
    languages: Sequence[str],
    settings: DistilledSettings,
    weights: bytes,
) -> Files:
    mixed = MixedLanguages(treebanks, languages, settings.model_copy(update={"usage": True}))
    network = fit(Student(settings, weights), mixed.round, settings, run)
    return {"distilled.safetensors": _saved(network, settings)}


def _saved(network: ParserNetwork, settings: GeneralistSettings) -> bytes:
    weights = {name: tensor.half() for name, tensor in network.state_dict().items()}
    described = settings.model_dump_json(exclude={"teacher"})
    return safetensors.torch.save(weights, {"settings": described})


def load_generalist(weights: bytes, dropout: float = 0.0) -> ParserNetwork:
    # safetensors reads metadata from files only. Its header is a length, then JSON.
    header = json.loads(weights[8 : 8 + int.from_bytes(weights[:8], "little")])
    settings = json.loads(header["__metadata__"]["settings"]) | {"dropout": dropout}
    network = ParserNetwork(GeneralistSettings(**settings))
    network.load_state_dict(safetensors.torch.load(weights))
    return network


def export_generalist(run: Run, weights: bytes, for_specialists: bool) -> Files:
    network = load_generalist(weights)
    return export_trunk(network) if for_specialists else {"generalist.onnx": export_parser(network)}
