"""What a delexicalized network sees of a word: a vector of its tag, mark and FEATS."""

import unicodedata
from functools import lru_cache

from ilps.corpus.inventory import TAGS

MARKS = ("comma", "stop", "question", "colon", "semicolon", "open", "close", "quote", "dash")

_FEATS = {
    "Case": "Nom Acc Gen Dat Loc Ins Abl Erg Abs Voc Par Com All Ill Ine Ela Ade Ess",
    "Number": "Sing Plur",
    "Person": "1 2 3",
    "Gender": "Masc Fem Neut",
    "VerbForm": "Fin Inf Part Conv Ger Vnoun",
    "Mood": "Ind Imp Cnd Sub",
    "Tense": "Past Pres Fut",
    "Voice": "Act Pass",
    "PronType": "Prs Dem Rel Int Art Ind Tot Neg",
    "Definite": "Def Ind Cons",
    "Degree": "Cmp Sup",
    "NumType": "Card Ord",
    "Polarity": "Neg",
    "Poss": "Yes",
    "Reflex": "Yes",
    "Person[psor]": "1 2 3",
    "Foreign": "Yes",
    "Abbr": "Yes",
}
FEATS = tuple(f"{name}={value}" for name, values in _FEATS.items() for value in values.split())

# Trained networks index these columns: a change needs a new bundle format.
FEATURES = (*TAGS, *MARKS, *FEATS)
FIRST_MARK = len(TAGS)
FIRST_FEAT = FIRST_MARK + len(MARKS)
_COLUMN = {feature: column for column, feature in enumerate(FEATURES)}

# Unicode's names cover every script's punctuation. The first match counts.
_MARK_BY_NAME = {
    "QUOTATION": "quote",
    "APOSTROPHE": "quote",
    "GRAVE": "quote",
    "CORNER BRACKET": "quote",
    "SEMICOLON": "semicolon",
    "COLON": "colon",
    "COMMA": "comma",
    "INVERTED": "open",
    "QUESTION": "question",
    "EXCLAMATION": "stop",
    "FULL STOP": "stop",
    "DANDA": "stop",
    "ELLIPSIS": "stop",
}
_MARK_BY_CATEGORY = {"Ps": "open", "Pe": "close", "Pd": "dash"}


@lru_cache(maxsize=1024)
def mark_column(character: str) -> int:
    """The column for the kind of punctuation that starts with `character`, or -1."""
    if not character:
        return -1
    name = unicodedata.name(character, "")
    for part, mark in _MARK_BY_NAME.items():
        if part in name:
            return _COLUMN[mark]
    return _COLUMN.get(_MARK_BY_CATEGORY.get(unicodedata.category(character), ""), -1)


def feat_columns(feats: str) -> list[int]:
    """The columns of the known values in a FEATS cell such as `Case=Nom,Acc|Number=Sing`."""
    columns = []
    for pair in feats.split("|"):
        if "," in pair:
            name, _, values = pair.partition("=")
            columns += [_COLUMN.get(f"{name}={value}", -1) for value in values.split(",")]
        else:
            columns.append(_COLUMN.get(pair, -1))
    return [column for column in columns if column >= FIRST_FEAT]
