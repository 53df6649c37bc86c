"""A file that is damaged at random is read, or refused with an error for the user."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from ilps.errors import InputError
from tests.reading.helpers import parsed, validator_report
from tests.reading.interlinear import test_elan_table, test_flex, test_pangloss

SAMPLES = {
    "pangloss": test_pangloss.TEXT,
    "elan-table": test_elan_table.export(),
    "elan": (Path(__file__).parent / "cases" / "label-tier.eaf").read_text(encoding="utf-8"),
    "flex": test_flex.TEXT,
}
ODD = ["", "0", "-1", "1e9", "9" * 30, "***", "=", "-", "W", "S", "a@", "x.eaf", "\u0301", " ", "_"]


def damaged(text, chance):
    """Some values or whole lines are replaced, mostly so that XML stays well-formed."""
    parts = re.split(r'((?<=[>\t])[^<>\t\n]++|(?<==")[^"]*+)', text)
    for _ in range(chance.randint(1, 6)):
        parts[chance.randrange(1, len(parts), 2)] = chance.choice([*ODD, *parts[1::2]])
    lines = "".join(parts).split("\n")
    if chance.random() < 0.3:
        lines[chance.randrange(len(lines))] = chance.choice(["", *lines])
    return "\n".join(lines)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_valid_output_or_an_input_error(name):
    chance, outputs = random.Random(0), []
    for _ in range(25):
        with suppress(InputError):
            outputs.append(parsed(damaged(SAMPLES[name], chance), format=name))
    assert outputs
    assert {validator_report(output) for output in outputs} == {""}
