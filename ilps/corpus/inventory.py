"""Universal Dependencies' closed lists. Networks index them, so their order is fixed."""

UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
BLANK = "_"
TAGS = (*UPOS, BLANK)
TAG_INDEX = {tag: index for index, tag in enumerate(TAGS)}

RELATIONS = (
    "root", "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf",
    "compound", "conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed",
    "flat", "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan",
    "parataxis", "punct", "reparandum", "vocative", "xcomp",
)  # fmt: skip
RELATION_INDEX = {relation: index for index, relation in enumerate(RELATIONS)}


def universal(deprel: str) -> str:
    """The relation without its subtype or SUD's extension: `nmod` for `nmod:poss` and `nmod@x`."""
    relation = deprel.partition(":")[0]
    return relation.partition("@")[0] or relation
