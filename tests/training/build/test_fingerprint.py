"""A step is trained again when code that it runs has changed, and only then."""

import inspect

import pytest

from ilps.training.build import fingerprint as module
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
        found = module.fingerprint.__wrapped__(train_parser)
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
    changed = fingerprint_with(monkeypatch, old, new) != module.fingerprint(train_parser)
    assert changed == noticed
