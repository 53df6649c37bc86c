"""The abbreviations of the Leipzig Glossing Rules and their usual variants, in UD's terms."""


def _pairs(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition(":") for pair in text.split())}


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
FEATURE_OF = {
    abbreviation: (name, value)
    for name, pairs in _VALUES.items()
    for abbreviation, value in _pairs(pairs).items()
}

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
