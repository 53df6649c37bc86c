"""LaTeX, which is known only so that it can be refused."""

import re
from collections.abc import Sequence

from ilps.errors import InputError

LATEX_REMEDY = (
    "Give each example's words, glosses and translation as plain lines, or export the text from "
    "FLEx, ELAN or Toolbox."
)
_COMMAND = re.compile(
    r"\s*+\\(?:documentclass|begingl|gll+\b|glt\b|[a-z]{1,3}g?\.|[A-Za-z]{2,30}\*?\{)"
    r"|.{0,200}\\(?:gll+ |textsc\{.{0,200}\\\\\s*$)"
)


def refuse_latex(head: Sequence[str]) -> None:
    for number, line in enumerate(head[:200], 1):
        # CoNLL-U and tables may hold commands as words or comments.
        if _COMMAND.match(line[:500]) and "\t" not in line.strip() and line[0] != "#":
            cause = "this looks like LaTeX, whose macros ilps cannot expand."
            raise InputError(cause, LATEX_REMEDY, line=number)
