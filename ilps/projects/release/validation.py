"""Validating a treebank with UD's own validator, or without it by our rules.

udtools is under the GPL, so it only ever runs as a separate program.
"""

import os
import re
import shutil
import subprocess
import sysconfig
import time
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from tempfile import TemporaryFile
from typing import Literal

from ilps.corpus.inventory import RELATIONS
from ilps.features import CancelCheck
from ilps.projects.editing.violations import violations
from ilps.projects.release.treebank import Released, Treebank

Kind = Literal["error", "unregistered", "warning"]
Validator = Literal["udvalidate", "ilps"]

_OFFICIAL: Validator = "udvalidate"
_KINDS: tuple[Kind, ...] = ("error", "unregistered", "warning")
MOST_SECONDS = 300
_POLL_SECONDS = 0.2
_REPORT = re.compile(r"(?m)^\[Line (\S+) Sent .*?\]: \[L(\d) (\w+) (\S+)\] (.*)")
_UNIVERSAL_RELATION = re.compile(
    rf"(?m)^.*\[L4 SYNTAX unknown-deprel\].*'({'|'.join(RELATIONS)})'\r?$"
)
_NEW_LANGUAGE = (
    " It does not know this language yet, and so rejects even the universal relations at level 4. "
    "That ends when UD adds the language, and is not listed."
)
_OWN_RULES = "The rules of ilps ran instead. They judge the trees at level 3, and not the format."


@dataclass(frozen=True)
class Finding:
    """A fault. `sentence` is its sentence's id, or null for the treebank. `forms` are its words."""

    message: str
    sentence: str | None
    number: int | None
    sent_id: str | None
    forms: list[str]
    words: list[int]


@dataclass(frozen=True)
class FailedTest:
    """A test that failed. An `unregistered` one is of level 4 or 5, which UD's lists decide."""

    test: str
    kind: Kind
    level: int
    total: int
    findings: list[Finding]


@dataclass(frozen=True)
class Validation:
    """The outcome of validating, up to a `level`.

    `note` says what ran, and `errors` counts those at levels 1 to 3.
    """

    validator: Validator
    level: int
    note: str
    sentences: int
    errors: int
    tests: list[FailedTest]


# Findings by their test, its kind and its level.
_Found = dict[tuple[str, Kind, int], list[Finding]]


class _NoVerdict(Exception):
    pass


def validator_program() -> str | None:
    """The path of UD's validator. One installed with ilps comes first, even if not on PATH."""
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    return shutil.which(_OFFICIAL, path=os.pathsep.join(folders))


def validate(
    treebank: Treebank, limit: int | None = None, check: CancelCheck = lambda: None
) -> Validation:
    """Validate the treebank, and keep at most `limit` findings of each test."""
    sentences, validator = treebank.sentences, _OFFICIAL
    level = 5 if treebank.code else 3
    note = f"UD's validator ran up to level {level}."
    note += "" if treebank.code else " Levels 4 and 5 need the language."
    options = ["--lang", treebank.code or "ud", "--level", str(level), "--max-err", "0"]
    try:
        report = _run(options, "".join(each.block for each in sentences), check)
        report, is_new = _UNIVERSAL_RELATION.subn("", report)
        note += _NEW_LANGUAGE * bool(is_new)
        found = _reported(report, sentences)
    except _NoVerdict as reason:
        note = f"UD's validator {reason}. {_OWN_RULES}"
        validator, level, found = "ilps", 3, _by_own_rules(sentences)
    tests = [FailedTest(*key, len(each), each[:limit]) for key, each in found.items()]
    tests.sort(key=lambda test: (_KINDS.index(test.kind), -test.total))
    errors = sum(test.total for test in tests if test.kind == "error")
    return Validation(validator, level, note, len(sentences), errors, tests)


def _run(options: list[str], text: str, check: CancelCheck) -> str:
    if not (program := validator_program()):
        raise _NoVerdict("is not installed: it comes with the extra `validate` of ilps")
    deadline = time.monotonic() + MOST_SECONDS
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    with TemporaryFile() as source, TemporaryFile() as output:
        source.write(text.encode())
        source.seek(0)
        try:
            process = subprocess.Popen(
                [program, *options], stdin=source, stdout=output, stderr=output, env=environment
            )
        except OSError as error:
            raise _NoVerdict(f"did not start: {error.strerror}") from None
        try:
            while process.poll() is None:
                check()
                if time.monotonic() > deadline:
                    raise _NoVerdict(f"was stopped after {MOST_SECONDS} seconds")
                time.sleep(_POLL_SECONDS)
        finally:
            process.kill()
            process.wait()
        output.seek(0)
        report = output.read().decode(errors="replace")
    if not re.search(r"(?m)^\*\*\* (PASSED|FAILED) \*\*\*", report):
        last = report.strip().rpartition("\n")[2][:200].rstrip(".")
        raise _NoVerdict(f"ended with no verdict ({last or 'it said nothing'})")
    return report


def _reported(report: str, sentences: list[Released]) -> _Found:
    found: _Found = defaultdict(list)
    starts = list(accumulate((each.block.count("\n") for each in sentences), initial=1))
    for line, level, category, test, message in _REPORT.findall(report):
        finding = Finding(message.strip(), None, None, None, [], [])
        if line.isdigit() and 0 < int(line) < starts[-1]:
            at = bisect_right(starts, int(line)) - 1
            # A multiword token stands for its first word, and an empty node for the one before it.
            id = re.match(r"[1-9]\d*", sentences[at].block.split("\n")[int(line) - starts[at]])
            finding = _finding(finding.message, sentences[at], [int(id[0])] if id else [])
        kind: Kind = "unregistered" if int(level) > 3 else "error"
        found[test, "warning" if category == "WARNING" else kind, int(level)].append(finding)
    return found


def _by_own_rules(sentences: list[Released]) -> _Found:
    found: _Found = defaultdict(list)
    for each in sentences:
        for violation in violations(each.sentence):
            finding = _finding(violation.message, each, violation.words)
            found["rules-of-ilps", "warning" if violation.advisory else "error", 3].append(finding)
    return found


def _finding(message: str, at: Released, words: list[int]) -> Finding:
    return Finding(message, at.entry.id, at.number, at.entry.sent_id, [*at.sentence.forms], words)
