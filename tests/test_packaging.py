"""What pyproject.toml allows and constraints.txt pins. .ci/check_installs.py installs them."""

import re
import tomllib
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import ilps

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
PINS = [
    line
    for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def platform(system, machine, version=""):
    return {"sys_platform": system, "platform_machine": machine, "platform_version": version}


PLATFORMS = {
    "Linux": platform("linux", "x86_64"),
    "Windows": platform("win32", "AMD64"),
    "Intel Mac": platform("darwin", "x86_64", "Darwin Kernel Version 24.6.0: Mon Jul 14"),
    "macOS 13": platform("darwin", "arm64", "Darwin Kernel Version 22.6.0: Mon Feb 19"),
    "macOS 14": platform("darwin", "arm64", "Darwin Kernel Version 23.6.0: Mon Jul 29"),
}


def requirements_on(name, lines):
    return [
        (canonicalize_name(each.name), each.specifier)
        for each in map(Requirement, lines)
        if not each.marker or each.marker.evaluate(PLATFORMS[name])
    ]


def pins_on(name):
    pins = requirements_on(name, PINS)
    assert len(dict(pins)) == len(pins)
    return {package: str(pin).removeprefix("==") for package, pin in pins}


def test_what_users_install_is_capped():
    extras = (lines for extra, lines in EXTRAS.items() if extra != "dev")
    uncapped = [
        each.name
        for each in map(Requirement, chain(PROJECT["dependencies"], *extras))
        if not any(clause.operator in ("<", "==") for clause in each.specifier)
    ]
    assert uncapped == ["regex"]  # whose versions are dates


@pytest.mark.parametrize("name", PLATFORMS)
def test_each_dependency_is_pinned_within_its_range(name):
    pins = pins_on(name)
    for package, allowed in requirements_on(name, chain(PROJECT["dependencies"], *EXTRAS.values())):
        assert package in pins and pins[package] in allowed, f"{package}: run `make constraints`"


@pytest.mark.parametrize(
    ("name", "package", "last_with_wheels"),
    [
        ("Intel Mac", "numba", "0.62."),
        ("Intel Mac", "onnxruntime", "1.23."),
        ("macOS 13", "onnxruntime", "1.23."),
    ],
)
def test_only_older_macs_are_held_to_their_last_wheels(name, package, last_with_wheels):
    assert pins_on(name)[package].startswith(last_with_wheels)
    assert not pins_on("macOS 14")[package].startswith(last_with_wheels)


def test_the_changelog_begins_with_this_version():
    releases = re.findall(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    assert releases[0] == ilps.__version__
