"""Plain text, split into words and sentences by Unicode's character properties."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from ilps.corpus.build import as_comments, build, label
from ilps.corpus.formats import InputFormat, TextInput
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import NO_SPACE, Sentence, bad_sentence
from ilps.corpus.streams import CHUNK, MAX_HELD, too_long
from ilps.errors import InputError

_NO_SPACES = (
    "this script is written without spaces, so its words cannot be told apart.",
    "Split the words: put spaces between them and a sentence on each line, and name the format "
    '"horizontal" with $format.',
)
_WRAPPED = 'Read line breaks inside sentences as spaces; the format "lines" ends a sentence at each'


# Format characters such as ZWJ and ZWNJ are inside words. The zero-width space is between them.
_LETTER = r"[[\p{L}\p{M}\p{N}\p{Pc}\p{Cf}]--\u200b]"
_GAP = r"[\s\u200b\p{Cc}]"
_APOSTROPHE = "['’‘`´]"
_TOKEN = rf"""(?x)
    (   (?:https?://|www\.) [^\s<>"]* [\p{{L}}\p{{N}}/]             # a web address
      | [\w.+\-]{{1,64}}+ @ [\w\-]++ (?:\.[\w\-]++)+                # an email address
      | (?:\p{{L}}\p{{M}}*+\.){{2,}}+ (?!{_LETTER})                 # e.g., U.S.
      | (?:Mrs?|Ms|Dra?|Prof|Sra?|St)\. (?=\s+\p{{Lu}})             # a title
      | (?!I)\p{{Lu}}\. (?=[\ \xa0]\p{{Lu}})                        # an initial
      | {_APOSTROPHE}? {_LETTER}++
        (?: (?: {_APOSTROPHE}?[\-‐‑=]{_APOSTROPHE}? | {_APOSTROPHE}{{1,2}} | [·‧׳״־՚՛՜՞]
              | (?<=\d)[.,:/٫٬](?=\d)                               # 1,000.5 or 10:30
              | (?<=[\p{{L}}\p{{M}}])[.:](?=\p{{Ll}})               # example.org, or a long vowel
              | (?<=\p{{Hebrew}})"(?=\p{{Hebrew}})
            ) {_LETTER}++
        )*+ (?:{_APOSTROPHE}|[׳՚])?
      | [.?!…]++ | -++ | ፡፡
      | (?!{_GAP}) (?=\P{{M}}) \X
    ) ({_GAP}*+)
"""
_TERMINAL = r"[\p{Sentence_Terminal}…\u037e།༎]+|፡፡"
_CLOSER = r"""[\p{Pe}\p{Pf}\p{Pi}"']"""
_IDEOGRAPHIC = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}ー]"
_UNSPACED = (
    rf"[\p{{L}}&&[{_IDEOGRAPHIC}\p{{Line_Break=Complex_Context}}\p{{Tibetan}}\p{{Javanese}}"
    r"\p{Balinese}]]"
)


class Token(NamedTuple):
    """`gap` is the white space after the token."""

    form: str
    gap: str
    line: int


def _read(given: TextInput, *, by_line: bool = False) -> Iterator[Sentence]:
    sentences = _split_sentences(_split_words(given.pieces), by_line=by_line)
    for count, tokens in enumerate(sentences, 1):
        forms, gaps, lines = zip(*tokens, strict=True)
        text = "".join(token.form + token.gap for token in tokens).strip()
        if is_unspaced(text):
            yield bad_sentence(InputError(*_NO_SPACES, line=lines[0]), as_comments([text]))
            continue
        if lines[-1] > lines[0]:
            given.warnings.count(_WRAPPED, "sentence", lines[0])
        misc = [BLANK if gap else NO_SPACE for gap in gaps]
        sentence = build({"FORM": forms, "MISC": misc}, list(lines))
        sentence.raw = as_comments([text])
        yield label(sentence, str(count))


@cache
def _compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern, regex.VERSION1)


def is_unspaced(text: str) -> bool:
    """Whether `text` is in a script that has no spaces between words, and was not split."""
    if text.isascii():
        return False
    letters = len(_compiled(_UNSPACED).findall(text))
    if letters < 3 or letters <= sum(map(str.isalpha, text)) / 2:
        return False
    parts = len(_compiled(rf"[^\s\u200b]*?{_UNSPACED}[^\s\u200b]*+").findall(text[:5000]))
    longest_mean = 3.5 if _compiled(_IDEOGRAPHIC).search(text) else 6
    return parts == 1 or letters / parts > longest_mean


def _split_words(pieces: Iterable[str]) -> Iterator[Token]:
    line = 1
    for text in _segments(pieces):
        start = _compiled(f"{_GAP}*").match(text).end()
        line += text.count("\n", 0, start)
        closer = -1
        for found in _compiled(_TOKEN).finditer(text, start):
            form, gap = found.groups()
            if len(form) > 1 and form[0] in "'‘`" and (end := _closing_quote(text, found.start())):
                closer = end
                yield Token(form[0], "", line)
                form = form[1:]
            if len(form) > 1 and found.end(1) == closer:
                yield Token(form[:-1], "", line)
                form = form[-1]
            yield Token(form, gap, line)
            line += gap.count("\n")


def _split_sentences(tokens: Iterable[Token], *, by_line: bool = False) -> Iterator[list[Token]]:
    """A blank line always ends a sentence. With `by_line`, line ends alone do."""
    sentence: list[Token] = []
    terminal, size = "", 0
    for token in tokens:
        if terminal and not _trails(sentence[-1], token):
            if _starts_anew(sentence, terminal, token):
                yield sentence
                sentence, size = [], 0
            terminal = ""
        if not by_line and _is_terminal(token.form, sentence):
            terminal = token.form
        sentence.append(token)
        size += len(token.form) + 32
        if size > MAX_HELD:
            raise too_long(sentence[0].line)
        if token.gap.count("\n") > (0 if by_line else 1) or "\u2029" in token.gap:
            yield sentence
            sentence, terminal, size = [], "", 0
    if sentence:
        yield sentence


def _segments(pieces: Iterable[str]) -> Iterator[str]:
    """Text cut where a word starts, at a paragraph if there is one, so that no gap is cut."""
    rest = ""
    for piece in pieces:
        rest += piece
        if len(rest) < CHUNK:
            continue
        found = _compiled(r"(?r)\n\n(?=\S)").search(rest) or _compiled(r"(?r)\s(?=\S)").search(rest)
        if found or len(rest) > 4 * CHUNK:
            end = found.end() if found else len(rest)
            yield rest[:end]
            rest = rest[end:]
    yield rest + "\n"


def _closing_quote(text: str, start: int) -> int | None:
    """Where a quotation that opens at `start` ends. With no end, the mark is a letter."""
    window = text[start + 1 : start + 400].partition("\n\n")[0]
    window = _compiled(rf"(?<=\s)['‘`](?={_LETTER})").split(window, maxsplit=1)[0]
    # A mark after punctuation is surely a quotation's; one after a letter may be a glottal stop.
    found = _compiled(rf"(?<=\p{{P}})['’](?!{_LETTER})").search(window)
    found = found or _compiled(rf"(?<=\S)['’](?!{_LETTER})").search(window)
    return start + 1 + found.end() if found else None


def _is_terminal(form: str, before: list[Token]) -> bool:
    if form[0].isalnum():
        return False
    if form in (";", ":"):
        # Keyboards give these for the Greek question mark and the Armenian full stop.
        script = r"\p{Greek}" if form == ";" else r"\p{Armenian}"
        return bool(before and _compiled(script).search(before[-1].form))
    return bool(_compiled(_TERMINAL).fullmatch(form))


def _trails(last: Token, token: Token) -> bool:
    """Whether `token` closes a quotation or a bracket of the sentence that has just ended."""
    if _compiled(_TERMINAL).fullmatch(token.form):
        return True
    spaced = token.form in "»)" and bool(token.gap)
    return bool(_compiled(_CLOSER).fullmatch(token.form)) and (not last.gap or spaced)


def _starts_anew(sentence: list[Token], terminal: str, token: Token) -> bool:
    gap = sentence[-1].gap
    if (not gap and terminal.isascii()) or token.form in ",;:":
        return False
    if len(sentence) == 2 and sentence[0].form.isdigit() and "\n" not in gap:
        return False  # The number of an example or of a list's item.
    # Lower case continues a sentence only in a text that starts its sentences with capitals.
    initial = next((word.form[0] for word in sentence if word.form[0].isalpha()), "")
    return "\n" in gap or not (token.form[0].islower() and initial.isupper())


FORMAT = InputFormat("plain text", _read, lambda text: True)
LINES = InputFormat("plain text, a sentence a line", partial(_read, by_line=True))
