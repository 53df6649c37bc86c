"""The abbreviations of the Leipzig Glossing Rules and their usual variants, in UD's terms."""

from ilps.corpus.inventory import UPOS


def _pairs(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition(":") for pair in text.split())}


def _features(values: dict[str, str]) -> dict[str, tuple[str, str]]:
    return {
        abbreviation: (name, value)
        for name, pairs in values.items()
        for abbreviation, value in _pairs(pairs).items()
    }


# The gloss tagger was trained on what goes into KNOWN, so add new abbreviations to _MORE_VALUES.
_VALUES = {
    "Aspect": "IPFV:Imp PFV:Perf PROG:Prog HAB:Hab",
    "Case": "NOM:Nom ACC:Acc GEN:Gen DAT:Dat LOC:Loc INS:Ins ABL:Abl ERG:Erg ABS:Abs VOC:Voc "
    "PRTV:Par COM:Com ALL:All ILL:Ill INE:Ine ELA:Ela ADE:Ade ESS:Ess",
    "Definite": "DEF:Def INDF:Ind",
    "Degree": "CMPR:Cmp SUPL:Sup",
    "Gender": "M:Masc F:Fem NEUT:Neut",
    "Mood": "IND:Ind IMP:Imp COND:Cnd SBJV:Sub",
    "NumType": "CARD:Card ORD:Ord",
    "Number": "SG:Sing PL:Plur DU:Dual",
    "Person": "1:1 2:2 3:3",
    "Polarity": "NEG:Neg",
    "Poss": "POSS:Yes",
    "PronType": "DEM:Dem REL:Rel ART:Art WH:Int",
    "Reflex": "REFL:Yes",
    "Tense": "PST:Past PRS:Pres FUT:Fut",
    "VerbForm": "INF:Inf PTCP:Part CVB:Conv GER:Ger NMLZ:Vnoun",
    "Voice": "PASS:Pass",
}
# An abbreviation's UD feature and value.
FEATURE_OF = _features(_VALUES)

VARIANTS = _pairs(
    "SING:SG PLUR:PL DUAL:DU MASC:M FEM:F PAST:PST PRES:PRS PERF:PRF PF:PRF IPF:IPFV IMPF:IPFV "
    "IMPFV:IPFV INST:INS INSTR:INS INDEF:INDF NMZ:NMLZ NMLZR:NMLZ VNOUN:NMLZ CONV:CVB PTCL:PRT "
    "PART:PRT CL:CLF QOT:QUOT QUESTION:Q INTERJ:INTJ PRON:PRO"
)

# Those that may be the whole gloss of a word with each tag.
WHOLE_GLOSSES = {
    tag: abbreviations.split()
    for tag, abbreviations in {
        "ADP": "ACC GEN DAT LOC INS ABL ERG ABS COM ALL NOM OBL BEN PREP POSTP OBJ",
        "ADV": "IDEO",
        "AUX": "AUX COP PST PRS FUT NPST IPFV PFV PRF PROG HAB IRR PROSP COND SBJV PASS NEG AOR "
        "TAM MOD DUR COMPL",
        "CCONJ": "CONJ COORD DISJ SEQ",
        "DET": "DET DEF INDF ART DEM PROX MED DIST PL",
        "INTJ": "INTJ EXCL HES",
        "NOUN": "CLF",
        "PART": "PRT FOC TOP EMPH Q NEG ADD EVID MIR RESTR CONTR PROH HORT ASSERT REP",
        "PRON": "PRO DEM PROX MED DIST REL REFL RECP LOG",
        "SCONJ": "COMP REL SUB SUBR QUOT COND PURP CVB",
    }.items()
}
_VERBAL = "CAUS APPL ANTIP TR INTR RES INCH INCL EXCL MID AGR SBJ PRED NFUT A S P O"
VERBAL = _VERBAL.split()

KNOWN = frozenset([*FEATURE_OF, *VARIANTS, *VERBAL, "N", "DIM"]).union(*WHOLE_GLOSSES.values())

# In lower case, these are also words of English or of another common language of glosses.
_ALSO_WORDS = (
    "A ADD ALL ART ASSERT CARD COM DIM DU DUAL DUR ELA F ILL IMP LOG M MED MID MIR MOD N O P PART "
    "PASS PAST PRO QUESTION REP RES S SING SUB TAM TOP"
)
ALSO_WORDS = frozenset(_ALSO_WORDS.split())

# Those that tell a line of glosses from text, even in lower case: no word, tag or likely affix.
TELLING = {each for each in KNOWN - ALSO_WORDS if len(each) > 1}.difference(
    UPOS, ["ADE", "ESS", "FEM", "GER", "HES", "INE"]
) | {"ASP", "COM", "DECL", "DU", "DUR", "SUBJ"}

_MORE_VALUES = {
    "Animacy": "ANIM:Anim INAN:Inan HUM:Hum NHUM:Nhum",
    "Aspect": "PRF:Perf IMPERF:Imp PROSP:Prosp ITER:Iter HABIT:Hab",
    "Case": "BEN:Ben PERL:Per TRANSL:Tra ABE:Abe ABESS:Abe ADESS:Ade INESS:Ine ELAT:Ela",
    "Clusivity": "INCL:In INC:In EXCL:Ex EXC:Ex",
    "Deixis": "PROX:Prox MED:Med DIST:Remt",
    "Gender": "NT:Neut",
    "Mood": "OPT:Opt JUSS:Jus POT:Pot IRR:Irr IMPER:Imp PROH:Imp",
    "Number": "NSG:Plur PAUC:Pauc",
    "PronType": "Q:Int QST:Int",
    "Tense": "NPST:Pres NONPST:Pres NONPAST:Pres NPAST:Pres PLPF:Pqp PLUP:Pqp",  # as UD has it
    "VerbForm": "FIN:Fin",
    "Voice": "CAUS:Cau ANTIP:Antip MID:Mid RECP:Rcp INV:Inv",
}
_MEANING = FEATURE_OF | _features(_MORE_VALUES)
_MEANING |= {variant: _MEANING[usual] for variant, usual in VARIANTS.items() if usual in _MEANING}
_IMPLIED = {each: {"PronType": "Dem"} for each in ("PROX", "MED", "DIST")}
_IMPLIED["PROH"] = {"Polarity": "Neg"}
# The features that each abbreviation states, of a word with one of the tags below.
MEANINGS = {each: dict([pair]) | _IMPLIED.get(each, {}) for each, pair in _MEANING.items()}

_NOMINAL = "NOUN PROPN PRON DET ADJ NUM"
TAGS_WITH = {
    name: tags.split()
    for names, tags in {
        "Person Number Gender Clusivity": f"{_NOMINAL} VERB AUX ADP PART",
        "Case": f"{_NOMINAL} VERB AUX ADP ADV",  # but no finite verb
        "Animacy": _NOMINAL,
        "Definite": "NOUN PROPN DET ADJ NUM",
        "Tense Aspect Mood": "VERB AUX PART",
        "VerbForm Voice": "VERB AUX",
        "Polarity": "NOUN ADJ ADV VERB AUX PART INTJ CCONJ SCONJ",
        "PronType Deixis": "PRON DET ADV",
        "Poss": "PRON DET ADJ",
        "Reflex": "PRON DET VERB AUX",
        "Degree": "ADJ ADV",
        "NumType": "NUM ADJ ADV DET",
    }.items()
    for name in names.split()
}

# Beside a person: whose it is, as a layer of UD's. Some do not tell.
ARGUMENT_ROLES = _pairs(
    "SBJ:subj SUBJ:subj SUB:subj S:subj A:subj S/A:subj A/S:subj SM:subj AG:subj AGT:subj "
    "OBJ:obj O:obj P:obj OM:obj DO:obj PAT:obj IO:io IOBJ:io POSS:psor POS:psor PSR:psor "
    "S/O:? S/P:? OBL:? U:? UND:? REC:? R:? T:? G:? APPL:?"
)
