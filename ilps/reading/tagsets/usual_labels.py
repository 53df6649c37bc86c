"""The part-of-speech labels that field linguists usually write, and their UPOS."""

import re
from functools import lru_cache

from ilps.corpus.inventory import UPOS

_USUAL = {
    "ADJ": "a adjective adjectival",
    "ADP": "p prep preposition post postp postpos postposition adposition pp",
    "ADV": "adverb adverbial ideo ideoph ideophone proadv",
    "AUX": "auxiliary vaux cop copula modal tam",
    "CCONJ": "conj cnj conjunction conn connective coord coordconn coordinator",
    "DET": "determiner art article dem demonstrative quant quantifier",
    "INTJ": "interj interjection excl exclamation",
    "NOUN": "n nn nom nominal subst substantive cn nm nf clf classifier",
    "NUM": "numeral number card cardinal cardnum",
    "PART": "prt ptc ptcl pcl particle neg negator",
    "PRON": "pro prn pronoun proform pers perspro",
    "PROPN": "nprop npr propern propernoun name",
    "PUNCT": "punc punctuation",
    "SCONJ": "comp complementizer complementiser sub subord subordconn subordinator relativizer",
    "VERB": "v vb vi vt vd vtr vitr vintr vditr vdt vst",
}
_UPOS_OF = {label: tag for tag in UPOS for label in [tag.lower(), *_USUAL.get(tag, "").split()]}
# Words that change the class of the label that they qualify, as in "proper noun".
_QUALIFIED = {
    ("NOUN", "prop"): "PROPN",
    ("NOUN", "proper"): "PROPN",
    ("VERB", "aux"): "AUX",
    ("VERB", "auxiliary"): "AUX",
    ("VERB", "cop"): "AUX",
    ("VERB", "copulative"): "AUX",
    ("CCONJ", "sub"): "SCONJ",
    ("CCONJ", "subord"): "SCONJ",
    ("CCONJ", "subordinating"): "SCONJ",
}
_TRANSITIVE = {"vt", "vtr", "vditr", "vdt", "t", "tr", "trans", "transitive", "ditransitive"}
_INTRANSITIVE = {"vi", "vitr", "vintr", "i", "itr", "intr", "intrans", "intransitive"}
_LONGEST_ABBREVIATION = 3
_PERSON_AFFIX = re.compile(r"(?i)[abeops]\.?[123]\.?(s|p|d|sg|pl|du)")  # as in Mayan's A1S
_UNDECIDED = ("", "notsure", "unknown")


def is_label(label: str) -> bool:
    """Whether it names a class, unlike `_`, `***` and FieldWorks' `<Not Sure>`."""
    return re.sub(r"[\W_]", "", label.casefold()) not in _UNDECIDED


def usual_upos(label: str) -> str | None:
    """The UPOS of a usual label, such as `vt`, `n.prop` or `Transitive verb`."""
    if _PERSON_AFFIX.fullmatch(label.strip()):
        return None
    parts = _parts(label)
    if whole := _UPOS_OF.get("".join(parts)):
        return whole
    # The class comes last in a phrase (Personal pronoun), and first in an abbreviation (v.tr).
    candidates = [*(part for part in parts[-1:] if len(part) > _LONGEST_ABBREVIATION), *parts[:1]]
    tag = next((_UPOS_OF[part] for part in candidates if part in _UPOS_OF), None)
    if tag is None:
        return None
    return next((_QUALIFIED[tag, part] for part in parts if (tag, part) in _QUALIFIED), tag)


@lru_cache(maxsize=1_000)
def transitivity(label: str) -> int:
    """1 for a usual label of transitive verbs, -1 for one of intransitive verbs, and else 0."""
    if usual_upos(label) != "VERB":
        return 0
    parts = set(_parts(label))
    return bool(parts & _TRANSITIVE) - bool(parts & _INTRANSITIVE)


def _parts(label: str) -> list[str]:
    """A derivation such as v>n has the class that it ends in."""
    return re.findall(r"[^\W\d_]+", label.casefold().rpartition(">")[2])
