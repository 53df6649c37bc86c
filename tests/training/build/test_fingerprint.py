"""A step is trained again when code that it runs has changed, and only then."""

import inspect

import pytest

from ilps.training.build import fingerprint as module
from ilps.training.build import workflow
from ilps.training.parsers.pool import train_parser


def fingerprint_with(monkeypatch, old, new):
    """Of the step that trains a parser, once `old` reads `new` in every source file."""
    source, edited = inspect.getsource, []

    def getsource(module):
        edited.append(old in source(module))
        return source(module).replace(old, new)

    with monkeypatch.context() as patch:
        patch.setattr(inspect, "getsource", getsource)
        patch.setattr(module, "_statements", module._statements.__wrapped__)
        found = module.code_hash.__wrapped__(train_parser)
    assert any(edited)
    return found


@pytest.mark.parametrize(
    "old, new, noticed",
    [
        ("0.5 * summed_loss", "0.6 * summed_loss", True),
        ("BATCH_WORDS = 1_400", "BATCH_WORDS = 1_500", True),
        ("Scores arcs, and gives", "Scores all arcs, and gives", False),
        ("# The tracing exporter", "# This exporter", False),
        ('"trigrams.safetensors"', '"counts.safetensors"', False),
    ],
)
def test_what_changes_a_step(monkeypatch, old, new, noticed):
    changed = fingerprint_with(monkeypatch, old, new) != module.code_hash(train_parser)
    assert changed == noticed


# A file of the shipped bundle for each function that is a step.
STEPS = {
    "train_parser": "msp.onnx",
    "count_trigrams": "trigrams.safetensors",
    "train_regressor": "regressor.onnx",
    "train_generalist": "generalist.safetensors",
    "distil_generalist": "distilled.safetensors",
    "export_generalist": "trunk.onnx",
    "train_specialists": "specialists.safetensors",
    "train_transition": "transition.onnx",
    "train_rnng": "rnng.safetensors",
    "train_enhanced": "enhanced.safetensors",
    "calibrate_edges": "enhanced_calibration.json",
    "train_lexical": "lexical.safetensors",
    "train_tagger": "tagger.onnx",
    "train_distribution_tagger": "distribution_tagger.onnx",
    "train_gloss_tagger": "gloss_tagger.onnx",
    "train_translations": "translation_tagger.onnx",
}


def test_the_shipped_steps_count_as_finished(pipeline):
    stale, lines = [], []
    for name, file in STEPS.items():
        function, shipped = getattr(workflow, name), pipeline.bundle.files[file]["step"][-8:]
        stale += [name] * (module.fingerprint(function) != shipped)
        lines.append(f'{module.code_hash(function)} = "{shipped}"  # {name}')
    assert not stale, "\n".join(
        ["Retrain these steps. If they train the same, put this in equivalent.toml:", *lines]
    )
