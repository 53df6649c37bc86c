"""The part-of-speech labels that field linguists usually write."""

import re

from ilps.corpus.inventory import UPOS

_USUAL = {
    "ADJ": "adj adjective a adjectival",
    "ADP": "adposition p post postp postpos postposition prep preposition pp",
    "ADV": "adverb adverbial",
    "AUX": "auxiliary cop copula vaux modal",
    "CCONJ": "conj conjunction coord coordconn coordinator conn connective",
    "DET": "determiner art article dem demonstrative quant quantifier",
    "INTJ": "interj interjection excl exclamation",
    "NOUN": "n nn nom nominal subst substantive",
    "NUM": "numeral number card cardinal cardnum",
    "PART": "prt ptc ptcl pcl particle neg negator",
    "PRON": "pro pronoun proform prn pers",
    "PROPN": "nprop propern propernoun name npr",
    "PUNCT": "punc punctuation",
    "SCONJ": "sub subord subordconn subordinator comp complementizer",
    "VERB": "v vb vi vt vd vtr vintr vitr vst",
}
_UPOS_OF = {label: tag for tag in UPOS for label in [tag.lower(), *_USUAL.get(tag, "").split()]}


def usual_upos(label: str) -> str | None:
    """The UPOS that a label such as `vt`, `n.fem` or `Transitive verb` usually means."""
    words = re.findall(r"[^\W\d_]+", label.casefold())
    if "".join(words) in _UPOS_OF:
        return _UPOS_OF["".join(words)]
    if words[:1] in (["subordinating"], ["auxiliary"]):
        return "SCONJ" if words[0] == "subordinating" else "AUX"
    # A name in full ends with its class, and an abbreviation starts with it.
    candidates = [*(word for word in words[-1:] if len(word) > 3), *words[:1]]
    return next((_UPOS_OF[word] for word in candidates if word in _UPOS_OF), None)
