"""The options of parsing, ranking, adapting and evaluating."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.errors import InputError, OptionError, unknown
from ilps.features import Ints
from ilps.models import RANKERS
from ilps.models.candidates import candidates
from ilps.models.languages import known_code, language_code
from ilps.options import option
from ilps.parsers.beam import WIDEST_BEAM
from ilps.pipeline.methods import FAMILY_OPTIONS, all_methods, strategies
from ilps.pipeline.weights import parser_weights
from ilps.reading import ReadOptions
from ilps.reading.formats import FORMATS
from ilps.reading.tagsets.gloss_maps import gloss_map_of

_MOST_NAMES = 500
ENHANCED = "Fill DEPS with an enhanced graph."
CASE_MARKERS = "Make enhanced graphs whose labels name case markers, as in obl:in. Needs lemmas."
BREAKDOWNS = ("relation", "length")
# The values that help texts and schemas list for an option.
CHOICES: dict[str, Callable[[], Iterable[str]]] = {
    "format": FORMATS.keys,
    "ranker": lambda: [*RANKERS, "auto"],
    "method": all_methods,
    "strategy": strategies,
}
# The options of reading that commands leave out if their input must be finished trees.
_NOT_FOR_TREES = ("skip_bad", "format", "tiers", "gloss_lang", "translation_file", "split_clitics")


@dataclass(frozen=True, kw_only=True)
class InputOptions(ReadOptions):
    """How to read input, and what is known of its language."""

    lang: str | None = option(None, "The language's ISO 639 code, BCP 47 tag or English name.")
    profile: str | None = option(None, "The name of a stored profile.")
    gloss_map: Mapping[str, str] | None = option(
        None, 'Abbreviations in glosses and their FEATS, a pair a line, such as "COM Aspect=Perf".'
    )
    translations: bool = option(True, "Let auto and lexical use the input's free translations.")
    translation_lang: str | None = option(
        None, "The language of the translations to use. Default: what the input names or shows."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format is not None:
            FORMATS.find(self.format)
        if self.translation_lang:
            language_code(self.translation_lang, "translation_lang")
        if self.gloss_map:
            try:
                rows = ((0, [cell.strip() for cell in pair]) for pair in self.gloss_map.items())
                checked = gloss_map_of(rows)
            except InputError as error:
                cause = f"In the gloss map, {error.cause}"
                raise OptionError(cause, error.remedy, field="gloss_map") from None
            if checked != self.gloss_map:
                object.__setattr__(self, "gloss_map", checked)

    def with_known_lang(self) -> Self:
        """Less a `lang` that ISO lacks, for work that needs no language."""
        return replace(self, lang=None) if self.lang and not known_code(self.lang) else self


@dataclass(frozen=True, kw_only=True)
class PoolOptions(InputOptions):
    """Which of the pool's parsers may be chosen."""

    exclude: Sequence[str] | str | None = option(
        None,
        "Leave out these parsers, languages and families, as in de_gsd,is,Slavic; or the input's "
        "own: same-language, same-family. The generalist has still seen them.",
    )
    among: Sequence[str] | str | None = option(
        None, "Choose only among these parsers, languages and families.", least=1
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for field in ("exclude", "among"):
            if len(items(getattr(self, field))) > _MOST_NAMES:
                cause = f"{field} has more than {_MOST_NAMES} names."
                raise OptionError(cause, "Name families instead.", field=field)

    @property
    def restricts(self) -> bool:
        return bool(items(self.exclude) or items(self.among))

    def candidates(self, bundle: Bundle, lang: str | None, warnings: Warnings) -> Ints:
        """Their places in the pool, for an input in the language `lang`."""
        return candidates(bundle, items(self.among), items(self.exclude), lang, warnings)


@dataclass(frozen=True, kw_only=True)
class MethodOptions(PoolOptions):
    """What adjusts a method."""

    top_k: int | None = option(None, "Merge this many parsers.", least=1)
    threshold: float | None = option(
        None, "Merge the parsers that score at least this share of the best.", least=0, most=1
    )
    rules: bool | None = option(
        None, "Decode under UD's rules. Default: auto, fast and lexical do."
    )
    beam: int | None = option(
        None, "The width of the search, for transition and rnng.", least=1, most=WIDEST_BEAM
    )
    strategy: str | None = option(
        None, "The order in which rnng generates. Default: that of the lowest perplexity."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.strategy is not None and self.strategy not in strategies():
            raise unknown("strategy", self.strategy, strategies())

    @property
    def for_families(self) -> dict[str, Any]:
        """Those that are set, of the options that only some parser families take."""
        return {name: value for name in FAMILY_OPTIONS if (value := getattr(self, name, None))}

    @property
    def selects(self) -> bool:
        return self.top_k is not None or self.threshold is not None


@dataclass(frozen=True, kw_only=True)
class ParseOptions(MethodOptions):
    method: str = option("auto", "How to choose and merge parsers.")
    parsers: Sequence[str] | Mapping[str, float] | str | None = option(
        None, "Merge just these, perhaps with weights, as in en_ewt=2,de_gsd.", least=1
    )
    keep: bool = option(False, "Keep the input's heads and labels, and fill the gaps.")
    enhanced: bool = option(False, ENHANCED)
    case_markers: bool = option(False, CASE_MARKERS)
    gloss_feats: bool = option(False, "Fill blank FEATS with what the glosses state.")
    votes: bool = option(False, "Also give each parser's own heads.", only=("library", "service"))
    alignment: bool = option(
        False,
        "Also give the words of the translation that each word is aligned with.",
        only=("library", "service"),
    )
    conllu: bool = option(False, "Add the CoNLL-U to a JSON answer.", only=("service",))
    confidence: bool = option(
        False, "In CoNLL-U, add confidence to MISC and a comment.", only=("command", "service")
    )
    highlight: bool = option(
        False, "In CoNLL-U, mark doubtful arcs for ConlluEditor.", only=("command", "service")
    )
    surprisal: bool = option(False, "In CoNLL-U, add each tag's surprisal under rnng to MISC.")
    mark_drafts: bool = option(
        False, "In CoNLL-U, record what was guessed, so that adapt learns only from your edits."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.parsers is not None:
            parser_weights(self.parsers)

    @property
    def wants_graphs(self) -> bool:
        return self.enhanced or self.case_markers

    @property
    def marks(self) -> dict[str, bool]:
        """The keywords of `to_conllu` that need each arc's confidence."""
        return {"confidence": self.confidence, "highlight": self.highlight}


@dataclass(frozen=True, kw_only=True)
class RankOptions(PoolOptions):
    ranker: str | None = option(
        None, "How to score the parsers. Default: agreement, or ilps if there is no generalist."
    )
    top_k: int | None = option(None, "Cut the whole input's ranking to this length.", least=1)
    limit: int | None = option(None, "Cut each sentence's ranking to this length.", least=0)


@dataclass(frozen=True, kw_only=True)
class AdaptOptions(InputOptions):
    tune: bool = option(True, "Also tune the generalist on the trees, if torch is installed.")
    estimate: bool = option(
        True, "Measure the gain on held-out trees.", only=("library", "command")
    )
    force: bool = option(False, "Replace a profile even if it has trees that the input lacks.")

    WITHOUT = ("skip_bad", "split_clitics", "profile")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lang:  # the profile stores its code
            language_code(self.lang)


@dataclass(frozen=True, kw_only=True)
class EvaluationOptions(MethodOptions):
    methods: str | Sequence[str] = option(
        "auto",
        "Methods and oracles, as in kl,or-sbps; or all (but lexical); or the paper's 14: paper.",
    )
    punct: bool = option(True, "Score the words that are tagged PUNCT.")
    feats: bool = option(True, "Let the parsers see FEATS.")
    tags: bool = option(True, "Let the parsers see UPOS. Without it, they see no FEATS either.")
    glosses: bool = option(True, "Let the taggers and parsers see glosses and morphemes.")
    enhanced: bool | None = option(
        None, "Also score enhanced graphs, by ELAS and EULAS. Default: where the gold has DEPS."
    )
    case_markers: bool = option(False, CASE_MARKERS)
    by: str | Sequence[str] = option("", "Break scores down by relation, length or both.")
    tables: bool = option(
        False,
        "Also score every source parser on every treebank and sentence, for the tidy tables.",
        only=("library", "service"),
    )

    WITHOUT = _NOT_FOR_TREES

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in names(self.by):
            if name not in BREAKDOWNS:
                raise unknown("breakdown", name, BREAKDOWNS, "by")


@dataclass(frozen=True, kw_only=True)
class MergeOptions(ReadOptions):
    weights: Sequence[float] | None = option(
        None, "Each system's votes, in their order, as in 2,1,1. Default: equal.", least=1
    )
    rules: bool = option(False, "Decode under UD's rules, by the first system's tags.")
    confidence: bool = option(
        False, "In CoNLL-U, add each arc's share of the votes to MISC.", only=("command", "service")
    )

    WITHOUT = (*_NOT_FOR_TREES, "tag_map")


def names(listed: str | Iterable[str]) -> list[str]:
    """From "A,B" or a list."""
    text = listed if isinstance(listed, str) else ",".join(listed)
    return text.replace(",", " ").lower().split()


def items(listed: str | Iterable[str] | None) -> list[str]:
    """Like `names`, for items that may hold spaces and capitals."""
    text = listed if isinstance(listed, str) else ",".join(() if listed is None else listed)
    return [item.strip() for item in text.split(",") if item.strip()]
