"""Text into tokens, by Unicode's character properties and what is known of its orthography."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ilps.corpus.characters import compiled, nfc, without_invisible
from ilps.corpus.limits import CHUNK
from ilps.corpus.warnings import Warnings
from ilps.reading.tokenization.orthography import Letters, Orthography
from ilps.reading.tokenization.scripts import TYPED_STOP, has_native_stop

# Tone letters are modifier symbols, like the accents that keyboards give for apostrophes.
_TONE = r"[[\p{Sk}⁺⁻⁼]--[\x00-\xff\uff00-\uffef\p{Emoji_Modifier}]]"
# ZWJ, ZWNJ and the Tibetan tsheg are inside words. The zero-width space is between them, and a
# Bengali numerator stands in for the danda.
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\p{{Pc}}\p{{Cf}}{_TONE}\u0f0b\u0f0c]--[\u200b৷]]"
_GAP = r"[\s\u200b\p{Cc}]"
_APOSTROPHE = "['’‘`´]"
_LATIN_NEXT = rf"(?={_APOSTROPHE}?\p{{Latin}})"
_CLICK = rf"(?:\|=|=\||[!|‖≠‡]{{1,2}}){_LATIN_NEXT}"
# After a word, ! before a capital ends a sentence.
_INNER_CLICK = rf"(?!(?<!\b[gnGN])!+\p{{Lu}}){_CLICK}(?<=\p{{Latin}}\p{{M}}{{0,3}}\W{{1,3}})"
_FIRST_CLICK = rf"""(?<![^\s(\["“‘«„])(?:{_CLICK}|(?:\?|//|/(?![^\s/]{{0,40}}/)){_LATIN_NEXT})"""
# A consonant or cluster with its vowel, or a letter's name such as एम.
_SYLLABLE = (
    r"(?:\p{InSC=Vowel_Independent}(?:\p{Lo}\p{InSC=Virama})?\p{Lo}"
    r"|(?:\p{Lo}\p{InSC=Nukta}?\p{InSC=Virama}){0,2}\p{Lo}\p{M}{0,3})"
)
_LINE_END = r"[^\S\n]{0,80}+\n[^\S\n]{0,80}+"
# In Urdu, such a hyphen is a full stop.
_WRAP = rf"(?:(?<=[[\p{{L}}\p{{M}}]--\p{{Arabic}}])[\-‐]|(?<=\xad)){_LINE_END}(?=\p{{L}})"
_JOINED = "Joined words that a hyphen divides at the end of a line"


class Token(NamedTuple):
    """A token and the white space after it. A `stop` may end a sentence. `words` are its parts."""

    form: str
    gap: str
    line: int
    stop: bool = False
    words: tuple[str, ...] = ()


@lru_cache(maxsize=32)
def _pattern(letters: Letters, native_stop: bool, wraps: bool) -> Any:
    """The pattern of a token. Its groups are a stop, any other token, and the gap after either."""
    initial, inner, final = map(_one_of, letters)
    short = _SYLLABLE if native_stop else r"[\p{L}&&[\p{Arabic}\p{Hebrew}]]"
    return compiled(rf"""(?x)(?:
    ((?=[^\p{{L}}]) (?!{initial}{_LETTER}|{_FIRST_CLICK})
     (?: [.?!…]++ | [\p{{Sentence_Terminal}}\u037e།༎৷] | {TYPED_STOP} ))
    | ( [\p{{L}}\p{{M}}]++ (?=\ )                                   # most words
      | (?:https?://|www\.) [^\s<>"]* [\p{{L}}\p{{N}}/]             # a web address
      | [\w.+\-]{{1,64}}+ @ [\w\-]++ (?:\.[\w\-]++)+                # an email address
      | (?:\p{{L}}\p{{M}}{{0,3}}+\.){{2,12}}+ (?!{_LETTER})         # e.g., U.S.
      | (?:Mrs?|Ms|Dra?|Prof|Sra?|St)\. (?=\s{{0,80}}+\p{{Lu}})     # a title
      | (?!I)\p{{Lu}}\. (?=[\ \xa0]\p{{Lu}}|\p{{Lu}}\p{{Ll}})       # an initial
      | (?:{short}\.){{1,12}}+ (?=\ ?[\p{{L}}\p{{N}}])            # either, in a caseless script
      | (?: (?:{_FIRST_CLICK})? {_APOSTROPHE}? | {initial} ) {_LETTER}++
        (?: (?=[^\ ,.]|.\S)
            (?: {_APOSTROPHE}?[\-‐‑=]{_APOSTROPHE}? | {_APOSTROPHE}{{1,2}} | [·‧׳״־՚՛՜՞′]
              | {inner}{{1,2}} | {_INNER_CLICK}{_APOSTROPHE}?
              | (?<=\d)[.,:/٫٬](?=\d)                               # 1,000.5 or 10:30
              | (?<=(?<!\d)\d{{1,3}})[\xa0\u2007\u2009\u202f](?=\d{{3}}(?!\d))
              | (?<=[\p{{L}}\p{{M}}])[.:](?=\p{{Ll}})               # example.org, or a long vowel
              | (?<=\p{{Latin}}\p{{M}}?)\?(?=[\p{{Ll}}&&\p{{Latin}}])  # a glottal stop
              | (?<=\p{{Hebrew}})"(?=\p{{Hebrew}})
              | (?<=\p{{Mongolian}})\u202f(?=\p{{Mongolian}})       # before a suffix
              | {_WRAP if wraps else "(?!)"}
            ) {_LETTER}++
        )*+ (?:{_APOSTROPHE}|[׳՚]|{final})?
      | -++
      | (?!{_GAP}) \X
    )) ({_GAP}*+)""")


def _one_of(marks: str) -> str:
    marks += "’‘`´" * ("'" in marks)
    return "[" + "".join(rf"\U{ord(mark):08x}" for mark in marks) + "]" if marks else "(?:(?!))"


def split_words(
    pieces: Iterable[str],
    orthography: Orthography,
    warnings: Warnings,
    *,
    wraps: bool,
    line: int = 1,
) -> Iterator[Token]:
    """The tokens of a text. With `wraps`, a word may go on after a hyphen that ends a line."""
    for segment in _segments(pieces):
        text = nfc(without_invisible(segment, warnings, line))
        pattern = _pattern(orthography.letters, has_native_stop(text), wraps)
        start, closer = compiled(f"{_GAP}*").match(text).end(), -1
        line += text.count("\n", 0, start)
        while start < len(text):
            found = pattern.match(text, start)
            stop, form, gap = found.groups()
            end = start + len(form := stop or form)
            if orthography.longest and (known := _known_end(text, start, end, orthography)):
                stop, end, form = None, known, text[start:known]
                gap = compiled(f"{_GAP}*").match(text, end)[0]
            elif len(form) > 1 and not (stop or form.isalnum()):
                if (opened := _opens_quote(text, start, form, orthography)) is not None:
                    closer = opened
                if opened is not None or _is_stray(form[0], form[1:], orthography):
                    end, form, gap = start + 1, form[0], ""
                elif end == closer or _is_stray(form[-1], form[:-1], orthography):
                    end, form, gap = end - 1, form[:-1], ""
            if breaks := form.count("\n"):
                warnings.count(_JOINED, "word", line)
                form = _unwrapped(form, orthography)
            yield Token(form, gap, line, bool(stop))
            start, line = end + len(gap), line + breaks + gap.count("\n")


def _segments(pieces: Iterable[str]) -> Iterator[str]:
    """Text cut where a word starts, at a paragraph if there is one, so that no gap is cut."""
    rest = ""
    for piece in pieces:
        rest += piece
        if len(rest) < CHUNK:
            continue
        cuts = (r"\n\n(?=\S)", r"(?<=\p{L})\s(?=\p{L})", r"\s(?=\S)")
        found = next(filter(None, (compiled(f"(?r){cut}").search(rest) for cut in cuts)), None)
        if found or len(rest) > 4 * CHUNK:
            end = found.end() if found else len(rest)
            yield rest[:end]
            rest = rest[end:]
    yield rest + "\n"


def _known_end(text: str, start: int, end: int, orthography: Orthography) -> int | None:
    """The end of the longest known word with marks that holds the token from `start` to `end`."""
    run = compiled(r"\S*").match(text, start, start + orthography.longest)[0]
    if run.isalnum():
        return None
    for last in range(start + len(run), max(end - 1, start + 1), -1):
        form = text[start:last]
        if form.isalnum() or not orthography.knows(form) or not any(map(str.isalpha, form)):
            continue
        if not form.endswith("."):
            if not compiled(_LETTER).match(text, last):
                return last
        # Where "no" is a word too, "no." is one only in the middle of a sentence.
        elif orthography.knows(form[:-1]):
            if compiled(r"\s?[\p{Ll}\p{N},;:]").match(text, last):
                return last
        elif not text.startswith(".", last):
            return last
    return None


def _is_stray(mark: str, rest: str, orthography: Orthography) -> bool:
    """Whether a mark that is a letter elsewhere stands beside a word that is known without it."""
    initial, _, final = orthography.letters
    return mark in initial + final and mark != "'" and orthography.knows(rest)


def _opens_quote(text: str, start: int, form: str, orthography: Orthography) -> int | None:
    """Where a quotation that opens at `start` ends. With no end, the mark is a letter."""
    if form[0] not in "'‘`":
        return None
    initial, _, final = orthography.letters
    if "'" in initial and not orthography.knows(form[1:].rstrip("'’")):
        return None
    window = text[start + 1 : start + 400].partition("\n\n")[0]
    window = compiled(rf"(?<=\s)['‘`](?={_LETTER})").split(window, maxsplit=1)[0]
    # A mark after punctuation is surely a quotation's. One after a letter may be a glottal stop,
    # so it closes only a quotation that began in its own sentence.
    found = compiled(rf"(?<=\p{{P}})['’](?!{_LETTER})").search(window)
    if not found and ("'" not in final or form[0] != "'" or orthography.knows(form[1:-1])):
        sentence = compiled(r"[.?!]\s").split(window, maxsplit=1)[0]
        found = compiled(rf"(?<=\S)['’](?!{_LETTER})").search(sentence)
    return start + 1 + found.end() if found else None


def _unwrapped(form: str, orthography: Orthography) -> str:
    """Join a word that wraps. Its hyphen stays, unless the word is known only without it."""
    form = nfc(compiled(r"\xad\s+").sub("", form))
    hyphenated, joined = "".join(form.split()), compiled(r"[\-‐]\s+").sub("", form)
    return joined if orthography.knows(joined) and not orthography.knows(hyphenated) else hyphenated
