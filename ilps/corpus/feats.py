"""FEATS as UD writes them, and the features and values that UD defines for all languages."""

import re

from ilps.corpus.cells import cell_of, items_of

_VALUE = "[A-Z0-9][A-Za-z0-9]*"
# As UD's validator wants it.
FEATURE = re.compile(rf"([A-Z][A-Za-z0-9]*(?:\[[a-z0-9]+\])?)=({_VALUE}(?:,{_VALUE})*)")

_UNIVERSAL = {
    "Abbr": "Yes",
    "Animacy": "Anim Hum Inan Nhum",
    "Aspect": "Hab Imp Iter Perf Prog Prosp",
    "Case": "Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill "
    "Ine Ins Lat Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc",
    "Clusivity": "Ex In",
    "Definite": "Com Cons Def Ind Spec",
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup",
    "Deixis": "Abv Bel Even Med Nvis Prox Remt",
    "DeixisRef": "1 2",
    "Evident": "Fh Nfh",
    "ExtPos": "ADJ ADP ADV AUX CCONJ DET INTJ PRON PROPN SCONJ",
    "Foreign": "Yes",
    "Gender": "Com Fem Masc Neut",
    "Mood": "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub",
    "NounClass": " ".join(
        [*(f"Bantu{n}" for n in range(1, 24)), *(f"Wol{n}" for n in range(1, 13))]
    ),
    "Number": "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri",
    "NumType": "Card Dist Frac Mult Ord Range Sets",
    "Person": "0 1 2 3 4",
    "Polarity": "Neg Pos",
    "Polite": "Elev Form Humb Infm",
    "Poss": "Yes",
    "PronType": "Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot",
    "Reflex": "Yes",
    "Tense": "Fut Imp Past Pqp Pres",
    "Typo": "Yes",
    "VerbForm": "Conv Fin Gdv Ger Inf Part Sup Vnoun",
    "Voice": "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
}
UD_FEATURES = {name: tuple(values.split()) for name, values in _UNIVERSAL.items()}


def feature_values(cell: str) -> list[tuple[str, str]]:
    """Each name with each of its values, so `Case=Acc,Dat` gives two."""
    items = (item.partition("=") for item in items_of(cell))
    return [(name, value) for name, _, values in items for value in values.split(",")]


def sorted_feats(cell: str) -> str:
    """With each name once, and with names and values in UD's order."""
    values: dict[str, dict[str, None]] = {}
    for name, value in feature_values(cell):
        values.setdefault(name, {})[value] = None
    items = (f"{name}={','.join(sorted(own, key=str.lower))}" for name, own in values.items())
    return cell_of(sorted((item.removesuffix("=") for item in items), key=str.lower))
