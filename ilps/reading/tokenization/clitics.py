"""The clitics and contractions that treebanks split, and a warning where ilps does not."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ilps.corpus.characters import compiled
from ilps.corpus.warnings import Warnings, quoted
from ilps.reading.tokenization.orthography import Orthography
from ilps.reading.tokenization.words import Token


@dataclass(frozen=True)
class Rules:
    """How the treebanks of one language split words. Patterns see lower case and plain apostrophes.

    `elided` begins a token and `attached` ends it, and each becomes a token. `clitic` ends a
    multiword token, and `fused` has the words of others. `unsplit` is what stays whole. A
    text that matches all the `indicators` is likely to be in the language.
    """

    name: str
    indicators: tuple[str, ...]
    fused: Mapping[str, str] = field(default_factory=dict)
    elided: str = "(?!)"
    attached: str = "(?!)"
    clitic: str = "(?!)"
    unsplit: str = ""


def _fuse(first: str, second: str) -> dict[str, str]:
    """Every contraction of a preposition and a word. `d=de` says that `de` is written `d`."""
    starts, ends = ([part.partition("=") for part in parts.split()] for parts in (first, second))
    return {a + b: f"{word} {other or b}" for a, _, word in starts for b, _, other in ends}


_ITALIAN_ARTICLES = "l=il llo=lo lla=la ll'=l' i gli lle=le"
_PORTUGUESE = (
    "o a os as este esta estes estas isto esse essa esses essas isso aquele aquela aqueles "
    "aquelas aquilo ele ela eles elas"
)
RULES = {
    "en": Rules(
        "English",
        (
            r"n't\b|\w'(?:ll|re|ve)\b|\bi'm\b|\w's\b",
            r"\b(?:the|and|is|you|it|of|not|s?he|we|they|\w+n't|i'm)\b",
        ),
        {"cannot": "can not", "gonna": "gon na", "wanna": "wan na", "gotta": "got ta"},
        clitic=r"n't|'(?:s|m|d|ll|re|ve)|(?<=..s)'",
    ),
    "fr": Rules(
        "French",
        (r"\b(?:[cdjlns]|qu)'\w|\b(?:au|aux|du)\b", r"\b(?:les?|est|et|une|il|pas|l'\w+)\b"),
        {"au": "à le", "aux": "à les", "du": "de le", "auquel": "à lequel", "duquel": "de lequel"},
        elided=r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'",
        attached=r"(?:-t)?-(?:ils?|elles?|on)|-(?:je|tu|nous|(?<!rendez-)vous|ce|moi|toi|y|ci|là)",
        unsplit='"des", which may be one word or two',
    ),
    "it": Rules(
        "Italian",
        (r"\b(?:de|da|ne|su|a)ll[aeo']|\b(?:del|nel|dei)\b", r"\b(?:il|che|di|è|per)\b"),
        _fuse("de=di a=a da=da ne=in su=su", _ITALIAN_ARTICLES) | {"col": "con il"},
        elided=r"(?:[cdlmnstv]|un|(?:de|a|da|ne|su|que)ll|quest|anch|com|cos|dov|senz|tutt)'",
        unsplit='pronouns on verbs, as in "farlo"',
    ),
    "es": Rules(
        "Spanish",
        (r"\b(?:del|al)\b", r"\b(?:el|los|las)\b", r"\b(?:y|que|es|en|la)\b"),
        {"del": "de el", "al": "a el"},
        unsplit='pronouns on verbs, as in "hacerlo"',
    ),
    "pt": Rules(
        "Portuguese",
        (r"\b(?:[dn][ao]s?|aos?|pel[ao])\b", r"\b(?:não|uma|um|são|é|em|foi)\b", r"[ãõçé]"),
        _fuse("d=de n=em", _PORTUGUESE)
        | _fuse("pel=por", "o a os as")
        | _fuse("n=em", "um uma")
        | {"ao": "a o", "aos": "a os", "à": "a a", "às": "a as"},
        unsplit='pronouns on verbs, as in "diz-se"',
    ),
    "de": Rules(
        "German",
        (r"\b(?:im|am|zum|zur|vom|beim|ins)\b", r"\b(?:und|der|ist|nicht|das|ich)\b"),
        _fuse("i=in a=an zu=zu vo=von bei=bei", "m=dem")
        | _fuse("in=in an=an auf=auf für=für um=um", "s=das")
        | {"zur": "zu der"},
    ),
}
# Other source languages whose treebanks split or join one in 500 of the words between spaces.
_UNLIKE_TREEBANKS = (
    "aii ajp akk aqz ar azz ca ckb cpg cs egy el eme ess fa frm fro gd gl gub ha he hit hyw id ka "
    "la myu nhi orv ota pl pro qaf ro say scn sdh sga tpn tr vi xum yi zza"
)
# Most languages in these scripts write some words together.
_SCRIPTS = r"[\p{L}&&[\p{Hebrew}\p{Arabic}\p{Syriac}]]{3}"
_SPLIT_IT = 'put spaces between the words, and name the format "horizontal" with $format.'
_SAMPLED_CHARACTERS = 50_000


class Clitics:
    """Splits tokens by the rules of the named language, and warns of what stays whole."""

    def __init__(self, orthography: Orthography, warnings: Warnings) -> None:
        self.orthography, self.warnings = orthography, warnings
        self.rules = next((RULES[code] for code in orthography.codes if code in RULES), None)
        self.sample_left = 0 if orthography.codes else _SAMPLED_CHARACTERS
        if self.rules and self.rules.unsplit:
            cause = f"Split words as {self.rules.name} treebanks do, but for {self.rules.unsplit}."
            warnings.add(cause, f"To split those too, {_SPLIT_IT}")
        elif set(orthography.codes) & set(_UNLIKE_TREEBANKS.split()):
            warnings.add(
                "This language's treebanks divide words otherwise than spaces do, and ilps does "
                "not split its clitics, so the trees will suffer.",
                f"For better ones, {_SPLIT_IT}",
            )

    def split(self, tokens: list[Token], text: str) -> list[Token]:
        """The tokens of a sentence that reads `text`."""
        if self.sample_left > 0:
            self.sample_left -= len(text)
            self._warn_of_clitics(text[:2000])
        return list(self._split(tokens, self.rules)) if self.rules else tokens

    def _warn_of_clitics(self, text: str) -> None:
        """With no language named, warn once if a sentence shows one that has clitics."""
        plain = _plain(text)
        for code, rules in RULES.items():
            if (sign := re.search(rules.indicators[0], plain)) and all(
                re.search(other, plain) for other in rules.indicators[1:]
            ):
                word = re.search(r"[\w']*$", plain[: sign.start()][-20:])
                shown = (word[0] if word else "") + re.split(r"[^\w']", plain[sign.start() :])[0]
                cause = f"Did not split words such as {quoted(shown)}, as treebanks do."
                remedy = f'If the text is {rules.name}, give $lang as "{code}". Or {_SPLIT_IT}'
                break
        else:
            if text.isascii() or not compiled(_SCRIPTS).search(text):
                return
            cause = "Did not split prefixes and clitics off, as Hebrew and Arabic treebanks do."
            remedy = f"If the language has them, {_SPLIT_IT}"
        self.warnings.add(cause, remedy)
        self.sample_left = 0

    def _split(self, tokens: Iterable[Token], rules: Rules) -> Iterator[Token]:
        for token in tokens:
            form = token.form
            if len(form) > 100 or self.orthography.knows(form):
                yield token
                continue
            while (found := re.match(rules.elided, _plain(form))) and form[found.end() :]:
                yield _with_words(token._replace(form=form[: found.end()], gap=""), rules)
                form = form[found.end() :]
            if "-" in form and (found := re.search(rf"(?<=\w)(?:{rules.attached})$", _plain(form))):
                yield token._replace(form=form[: found.start()], gap="")
                form = form[found.start() :]
            yield _with_words(token._replace(form=form), rules)


def _with_words(token: Token, rules: Rules) -> Token:
    """The token, with its words if it has several."""
    form, plain = token.form, _plain(token.form)
    # In capitals, it may be an acronym.
    if plain in rules.fused and not (form.isupper() and len(form) > 1):
        first, second = rules.fused[plain].split()
        second = second.replace("'", form[-1])
        return token._replace(words=(first.title() if form[0].isupper() else first, second))
    words: list[str] = []
    while "'" in plain and (found := re.search(rf"(?<=\w)(?:{rules.clitic})$", plain)):
        words.insert(0, form[found.start() :])
        form, plain = form[: found.start()], plain[: found.start()]
    is_multiword = words and " " not in _plain(token.form)
    return token._replace(words=(form, *words)) if is_multiword else token


def _plain(text: str) -> str:
    """In lower case, with plain spaces and apostrophes. İ becomes i, to keep the length."""
    return re.sub(r"\s", " ", text).replace("İ", "i").lower().replace("’", "'")
