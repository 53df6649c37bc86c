"""What the script of a text says about where its words and sentences end."""

from ilps.corpus.characters import compiled

INDIC = (
    r"[\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}\p{Telugu}\p{Kannada}"
    r"\p{Malayalam}\p{Sinhala}\p{Ol_Chiki}\p{Meetei_Mayek}\p{Tibetan}]"
)
# What may stand between a sentence's last word and its full stop.
_CLOSED = r"[^\p{L}\p{N}\n]{0,3}"
# What keyboards give for the danda, for the Ethiopic, Armenian and Urdu full stops, and for the
# Greek question mark.
TYPED_STOP = (
    rf"\|(?<={INDIC}{_CLOSED}.)\|?|[:፡]{{2}}(?<=\p{{Ethiopic}}{_CLOSED}..)|፡፡"
    rf"|:(?<=\p{{Armenian}}{_CLOSED}.)|;(?<=\p{{Greek}}{_CLOSED}.)"
    r"|-(?=\s)(?<=\p{Arabic}\p{M}?.)(?<=[ےںہٹڈڑ].{1,40})"
)
_NATIVE_STOP = rf"[।॥৷።۔]|(?=[|:፡])(?:{TYPED_STOP})"
_DOT_AFTER_WORD = r"\.(?<=(?:\p{Lo}\p{M}{0,3}){3}.)(?=\s)"

_IDEOGRAPHIC = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}ー]"
_UNSPACED = (
    rf"[\p{{L}}&&[{_IDEOGRAPHIC}\p{{Line_Break=Complex_Context}}\p{{Tibetan}}\p{{Javanese}}"
    r"\p{Balinese}]]"
)


def has_native_stop(text: str) -> bool:
    """Whether most sentences end in a full stop of their script's own, and not in a dot."""
    if text.isascii():
        return False
    return len(compiled(_NATIVE_STOP).findall(text)) > len(compiled(_DOT_AFTER_WORD).findall(text))


def has_unspaced_letters(text: str) -> bool:
    """Whether some are of a script that has no spaces between words."""
    return bool(compiled(_UNSPACED).search(text))


def is_unspaced(text: str) -> bool:
    """Whether `text` is in a script that has no spaces between words, and was not split."""
    if text.isascii():
        return False
    letters = len(compiled(_UNSPACED).findall(text))
    if letters < 3 or letters <= sum(map(str.isalpha, text)) / 2:
        return False
    parts = len(compiled(rf"{_UNSPACED}[^\s\u200b]*+").findall(text))
    longest_mean = 3.5 if compiled(_IDEOGRAPHIC).search(text) else 6
    return parts == 1 or letters / parts > longest_mean
