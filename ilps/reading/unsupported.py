"""Formats that ilps does not read. They are recognised so as to be refused, not read as words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ilps.corpus.inventory import UPOS
from ilps.errors import InputError

_EXPORT = "Export it as CoNLL-U, a table or plain text."
_APART = "Give it as a file of its own."
_TAG = f"(?:{'|'.join(UPOS)})"
_REST = r"[^\n]{0,300}+\n"
_ELEMENT = r"[A-Za-z][\w:.-]{0,40}+"
_OVERLAP = 2000
_LATEX_REMEDY = (
    "Give each example's words, glosses and translation as plain lines, or export the text from "
    "FLEx, ELAN or Toolbox."
)
_LATEX_COMMAND = re.compile(
    r"\s*+\\(?:documentclass|begingl|gll+\b|glt\b|[a-z]{1,3}g?\.|[A-Za-z]{2,30}\*?\{)"
    r"|.{0,200}\\(?:gll+ |textsc\{.{0,200}\\\\\s*$)"
)


class Shape(NamedTuple):
    """How a format is recognised: `pattern` matches at the start of a line's content.

    Its repeats are bounded, so that matching takes linear time.
    """

    name: str
    pattern: str
    remedy: str = _EXPORT


# Text in one of these is offered only to the formats that take `markup`.
UNSUPPORTED = (
    Shape(
        "the stream format of Constraint Grammar", r'"<[^\n]{1,200}?>"[^\n"]{0,80}+\n;?\s{1,9}+"'
    ),
    Shape(
        "Apertium's stream format",
        r"(?:\[[^\n\]]{0,80}+\])?\^[^\s^$<][^\n^$<]{0,200}+(?:<\w{1,20}+>|\$ ?\^)",
    ),
    Shape(
        "XML or HTML",
        rf"<\?xml|<!(?i:doctype)|<!--|<(?:html|body|p|div|br ?/?|{_ELEMENT} ?/)>(?![\t/])"
        rf"""|<{_ELEMENT} {{1,9}}+{_ELEMENT} ?= ?["']|[^\n<\t]{{0,300}}+</{_ELEMENT}>(?![\t/])"""
        rf"|[^\n<\t]{{0,300}}+<{_ELEMENT}(?: [^\n<>]{{0,200}}+)?>[^<\t]{{0,900}}+"
        rf"(?:<[^\n/<>][^\n<>]{{0,200}}+>[^<\t]{{0,300}}+){{0,5}}</{_ELEMENT}>(?![\t/])",
        f"Of XML, ilps reads FLEx, ELAN, Pangloss, and vertical text with <s>. {_EXPORT}",
    ),
    Shape(
        "JSON",
        r"""(?:\[\s{0,80}+){0,9}\{\s{0,80}+["'][^"'\n]{0,200}+["'] ?:"""
        r"""|(?:\[\s{0,80}+){1,9}\(?"""
        r"""(?:"[^"\n]{0,300}+"|'[^'\n]{0,300}+')(?:,\s{0,80}+["']|\s{0,80}+\]\s{0,80}+[],])""",
        f"{_EXPORT} Or send JSON sentences to the service as application/json.",
    ),
    Shape(
        "the bracketed format of phrase-structure trees",
        r"\(\s{0,9}+\(?[A-Z][A-Z\d$=-]{0,20}+\s{1,80}+\([A-Z][\w$=-]{0,20}+\s",
    ),
    Shape("the PENMAN format of meaning graphs", r"\([a-z]\w{0,5}+ / [\w-]{1,40}+\s{1,80}+:\w"),
    Shape("the format of Stanford dependencies", r"[a-z:_]{2,30}+\(\S{1,80}-\d+, \S{1,80}-\d+\)"),
    Shape("the standoff format of brat", r"T\d{1,9}+\t\S{1,40}+ \d{1,9}+ \d"),
    Shape(
        "the format of a morphological analyser",
        r"[^\s+]{1,80}+\t[^\s+A-Z]{2,80}+(?:\+[A-Z]\w{0,20}+){1,20}+(?:\t[\d.,]{1,20}+)?\n",
    ),
    Shape("a subtitle format", r"WEBVTT|(?:\d{1,6}+\n)?[\d:]{5,8}+[.,]\d{3} --> \d"),
    Shape(
        "Praat's TextGrid format", r'File type = "ooTextFile', "Import it into ELAN, and save it."
    ),
    Shape(
        "the CHAT format of transcripts",
        r"@(?:UTF8|Begin)\n|@Participants:|\*[A-Z]{3}:\t",
        "Import it into ELAN, and save it.",
    ),
    Shape("LaTeX", r"\\(?:documentclass|begin\{|begingl|gll+ )", _LATEX_REMEDY),
)
# Plain text must not go on in a format that ilps reads, either.
NOT_PLAIN_TEXT = (
    *UNSUPPORTED,
    Shape(
        "the CoNLL-U format",
        r"# ?sent_id ?=|\d{1,4}+(?:\t[^\t\n]{0,300}+){7}|1(?: {1,40}+\S{1,80}+){5,8} {1,40}+_ +_\n",
        _APART,
    ),
    Shape("Toolbox's format", rf"(?:\\[a-z]{{1,9}}+ {_REST}){{2}}", _APART),
    Shape("the word/TAG format", rf"(?:\S{{1,80}}[/_]{_TAG}\s{{1,9}}+){{3}}", _APART),
    Shape(
        "a table format, with a word in each row",
        rf"(?:(?:[^\s,;|]{{1,80}}+[\t,;| ]){{1,3}}{_TAG}(?:[\t,;|]{_REST}|\n)){{3}}"
        rf"|(?:\S{{1,80}}+\t[A-Z$.,]{{1,8}}+(?:\t{_REST}|\n)){{4}}",
        _APART,
    ),
)


def refusal(text: str, shapes: Sequence[Shape], line: int, *, anywhere: bool) -> InputError | None:
    """The error if one of the formats begins `text`, or any of its lines. It starts on `line`."""
    pattern = re.compile(rf"(?m)^[ \t]{{0,80}}+(?:{'|'.join(f'({s.pattern})' for s in shapes)})")
    if not (found := pattern.search(text) if anywhere else pattern.match(text)):
        return None
    name, _, remedy = shapes[(found.lastindex or 1) - 1]
    return InputError(
        f"this looks like {name}, and not like plain text.",
        f'{remedy} If it is plain text, name the format "text" with $format.',
        line=line + text.count("\n", 0, found.start()),
    )


def refusing(pieces: Iterable[str], shapes: Sequence[Shape]) -> Iterator[str]:
    """The pieces of a text, with an error where one of the formats begins."""
    tail, line = "", 1
    for piece in chain(pieces, [None]):
        text = tail + ("\n" if piece is None else piece)
        if error := refusal(text, shapes, line, anywhere=True):
            raise error
        if piece is not None:
            yield piece
        # A match may span two pieces. "<…" keeps a cut line from matching as a whole one.
        tail = text if len(text) <= _OVERLAP else "<…" + text[-_OVERLAP:]
        line += text.count("\n") - tail.count("\n")


def refuse_latex(head: Sequence[str]) -> None:
    for number, line in enumerate(head[:200], 1):
        # CoNLL-U and tables may hold commands as words or comments.
        if _LATEX_COMMAND.match(line[:500]) and "\t" not in line.strip() and line[0] != "#":
            cause = "this looks like LaTeX, whose macros ilps cannot expand."
            raise InputError(cause, _LATEX_REMEDY, line=number)
