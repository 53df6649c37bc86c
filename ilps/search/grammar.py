"""The grammar of patterns, commands and grouping keys, and the faults in their text."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from ilps.corpus.characters import nfc
from ilps.corpus.warnings import quoted
from ilps.errors import OptionError

if TYPE_CHECKING:
    from lark import Lark, Token

MAX_LENGTH = 10_000

_GRAMMAR = r"""
pattern: block+
block: KIND "{" (_clause ";")* _clause? "}"
_clause: node | edge | dominance | order | constraint
node: NAME tests ("|" tests)*
tests: "[" (_test ("," _test)*)? "]"
_test: present | absent | valued
present: WORD ("=" _ANY)?
absent: "!" WORD
valued: WORD comparator values
values: _value ("|" _value)*
_value: WORD | STRING | STR_REGEX | REGEX
edge: [NAME ":"] _end ("->" | "-[" label "]->") _end
_end: NAME | any
any: _ANY
label: [NOT] values -> whole_label
     | _label_test ("," _label_test)* -> label_parts
_label_test: valued | absent | has_part
has_part: WORD "=" _ANY -> present
dominance: NAME "->>" NAME
order: NAME ORDER NAME
constraint: KEY comparator (KEY | values)
!comparator: "=" | "<>"

commands: "commands" "{" _commands "}" | _commands
_commands: _command (";" _command)* ";"?
_command: assignment | del_feat | del_edge | add_edge
assignment: KEY "=" term ("+" term)*
term: WORD | STRING | KEY SLICE?
del_feat: "del_feat" KEY
del_edge: "del_edge" (NAME | arc)
add_edge: "add_edge" arc
arc: NAME "-[" (WORD | STRING) "]->" NAME

group: KEY | NAME ("#" NAME)+

KIND: /(pattern|without|with)\b/
ORDER: /<<|<(?!>)|>>|>(?!<)/
NOT: "^"
_ANY: "*"
NAME: /[^\W\d]\w*/
KEY.2: /[^\W\d]\w*\.\w+/
WORD: /[^\s\[\]{}()|,;=<>!^"*%+\/.$#“”„‘’']+/
STRING: /"([^"\\\n]|\\.)*"/
STR_REGEX.3: /re"([^"\\\n]|\\.)*"/
REGEX: /\/([^\/\\\n]|\\.)*\/i?/
SLICE: /\[(-?\d{1,9})?:(-?\d{1,9})?\]/
%ignore /\s+/
%ignore /%[^\n]*/
"""
_TERMINALS = {
    "KIND": '"pattern", "with" or "without"',
    "ORDER": '"<", "<<"',
    "NAME": "a name such as X",
    "KEY": "a feature such as X.lemma",
    "WORD": "a word",
    "STRING": "text in double quotes",
    "STR_REGEX": 'a regular expression such as re"a.*"',
    "$END": "the end",
}
_UNLISTED_TERMINALS = ("REGEX", "SLICE")
_EXAMPLES = {
    "pattern": "pattern { X [upos=NOUN]; Y -[obj]-> X }",
    "commands": 'X.upos = AUX; X.lemma = "be"',
    "group": "X.lemma",
}
# Grew's syntax that is not ours, and what to call it.
_UNSUPPORTED = {
    r"\bglobal(?=\s*\{)": "global blocks. Ask for a comment with meta.sent_id = \"a\" in a pattern",
    r"\b(rule|package|strat|import|include)\b": "rules and strategies. Give one pattern and its "
    "commands apart",
    r"\b(shift_in|shift_out|shift)\b": "the command {0}. Move each arc with del_edge and add_edge",
    r"\b(add_node|del_node|append_feats|prepend_feats|unorder|insert)\b": "the command {0}",
    r"\badd_edge\s+\w+\s*:": "named edges in add_edge. Write add_edge X -[obj]-> Y",
    r"\w+\$": "non-injective nodes, such as {0}",
    r"><": "crossing edges, with ><",
    r"\b[^\W\d]\w*\s*<>\s*\w+\s*[;}]": "disjoint edges, with <>",
    r"\b(length|delta)\s*\(": "distances, with length() or delta()",
    r"\w+\.\w+\s*(<=|>=|<(?!>)|>)": "numeric comparisons of features",
    r"#BEGIN": "lexicons",
    r"\w+\s*<?->\s*\w+$": "grouping by a relation. Name the edge, as in e: X -> Y, and use e.label",
    r"\w\.\w+/\w+": "grouping by several features, with /",
}  # fmt: skip
_MISTAKES = {
    r"\w+\[[a-z]+\]": "Write a layered feature with two underscores, as in Number__psor.",
    r"[“”„‘’']": 'Put text in straight double quotes, as in lemma="a".',
    r'"(?=[^"]*$)': 'Close the text with a second ".',
    r"\w\.\w+": 'Put a value with a full stop in quotes, as in gloss="dog.PL".',
}
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"|%[^\n]*')


class PatternError(OptionError):
    """A fault in a pattern, its commands or a grouping key. `line` and `column` count from 1."""

    line: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Source:
    """What a user wrote. `field` is `pattern`, `commands` or `group`."""

    field: str
    text: str

    def parse(self) -> Any:
        """Gives lark's tree."""
        from lark import UnexpectedInput

        if not isinstance(self.text, str) or not self.text.strip():
            cause = f"{self.field}: nothing is given."
            raise PatternError(cause, self._example(), field=self.field)
        if len(self.text) > MAX_LENGTH:
            raise self.fault(MAX_LENGTH, f"the limit is {MAX_LENGTH:,} characters.")
        if odd := re.search(r"[\0\ud800-\udfff]", self.text):
            raise self.fault(odd.start(), f"{quoted(odd[0])} is no text.", "Type it as UTF-8.")
        parser: Any = _parser().parse_interactive(self.text, self.field)
        try:
            return parser.resume_parse()
        except UnexpectedInput as error:
            is_end = getattr(getattr(error, "token", None), "type", "") == "$END"
            at = len(self.text.rstrip()) if is_end else error.pos_in_stream or 0
            raise self._syntax_fault(at, parser.accepts()) from None

    def fault(self, at: "Token | int", cause: str, remedy: str = "") -> PatternError:
        """An error that is placed at a token, or at an index into the text."""
        before = self.text[: at if isinstance(at, int) else at.start_pos]
        error = PatternError(cause, remedy, field=self.field)
        error.line, error.column = before.count("\n") + 1, len(before) - before.rfind("\n")
        error.place = f"{self.field}, line {error.line}, column {error.column}"
        error.args = (error.explain(),)
        return error

    def unsupported(self, at: "Token | int", what: str) -> PatternError:
        what, _, remedy = what.partition(". ")
        return self.fault(at, f"ilps lacks this part of Grew: {what}.", remedy and f"{remedy}.")

    def _syntax_fault(self, at: int, expected: set[str]) -> PatternError:
        unquoted = _QUOTED.sub(lambda found: "\0" * len(found[0]), self.text.rstrip())
        start = max(0, at - 100)

        def near(signs: str) -> re.Match[str] | None:
            found = re.compile(signs).finditer(unquoted, start)
            return next((each for each in found if each.start() <= at <= each.end()), None)

        for signs, what in _UNSUPPORTED.items():
            if found := near(signs):
                return self.unsupported(found.start(), what.format(found[0]))
        rest = self.text[at:].split()
        cause = f"{quoted(rest[0])} cannot stand here." if rest else "the text ends too soon."
        remedy = next((remedy for signs, remedy in _MISTAKES.items() if near(signs)), None)
        wanted = sorted(map(_described, expected - {*_UNLISTED_TERMINALS}))
        return self.fault(at, cause, remedy or f"Expected {' or '.join(wanted)}. {self._example()}")

    def _example(self) -> str:
        return f"For example: {_EXAMPLES[self.field]}"


def text_of(token: "Token") -> str:
    """A word or a quoted string, as the text that it stands for."""
    return nfc(re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token))


def _described(terminal: str) -> str:
    return _TERMINALS.get(terminal) or f'"{_parser().get_terminal(terminal).pattern.value}"'


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", start=list(_EXAMPLES))
