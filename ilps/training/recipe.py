"""Recipes: TOML files that say what a bundle is trained on, and how."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from ilps.errors import OptionError, unknown

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "recipes").glob("*.toml"))}

SPLITS = ("train", "dev", "test")

Share = Annotated[float, Field(ge=0, lt=1)]
PoolFamily = Literal["biaffine", "transition"]
Ensemble = Literal[
    "auto", "ens-agreement", "ens-sbps-agreement", "ens-ilps", "ens-sbps-ilps", "ens-kl", "ens-l2v",
    "ens-lm", "ens-or-sbps",
]  # fmt: skip
TreebankId = Annotated[str, Field(pattern=r"^[a-z]{2,3}_[a-z0-9]+$")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(Section):
    """A treebank. Without `splits`, every split that is present is used."""

    folder: str = Field(pattern=r"^\w[\w.-]*$")
    release: str | None = Field(None, pattern=r"^\d+\.\d+$")
    splits: tuple[Literal["train", "dev", "test"], ...] | None = Field(None, min_length=1)


class PoolSource(Source):
    family: PoolFamily | None = None  # by default, the recipe's


class Schedule(Section):
    """How a network is trained. It sees `words` in all, and `batch_words` at a time."""

    words: PositiveInt
    batch_words: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: float = Field(default=0.01, ge=0)
    dropout: Share = 0.1


class ParserSettings(Schedule):
    words: PositiveInt = 350_000
    batch_words: PositiveInt = 500
    learning_rate: PositiveFloat = 6e-3
    width: PositiveInt = 48
    hidden_width: PositiveInt = 48
    layers: PositiveInt = 2
    arc_width: PositiveInt = 48
    label_width: PositiveInt = 32
    masked_tags: Share = 0.12
    dropout: Share = 0.2
    weight_decay: float = Field(default=0.2, ge=0)


class MultiSourceSettings(ParserSettings):
    words: PositiveInt = 2_000_000
    batch_words: PositiveInt = 1_200
    width: PositiveInt = 64
    hidden_width: PositiveInt = 64
    arc_width: PositiveInt = 64
    masked_tags: Share = 0.02
    dropout: Share = 0.0
    weight_decay: float = Field(default=0.1, ge=0)


class TransitionParserSettings(ParserSettings):
    """`arc_width` is that of the layer that chooses transitions."""

    error_states: float = Field(default=0.5, ge=0, le=1)  # how often a step also makes a mistake


class TransitionSettings(MultiSourceSettings, TransitionParserSettings):
    pass


class LabellerSettings(MultiSourceSettings):
    words: PositiveInt = 1_500_000
    width: PositiveInt = 48
    hidden_width: PositiveInt = 48


class Shared(Section):
    """A slow network can learn from a shipped recipe's pool, so that adding a source keeps it."""

    pool_of: Literal["default", "paper"] | None = None


class GrammarSettings(Schedule, Shared):
    """The schedule is that of each strategy."""

    words: PositiveInt = 5_000_000
    batch_words: PositiveInt = 1_500
    learning_rate: PositiveFloat = 8e-3
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: Share = 0.0
    width: PositiveInt = 64
    hidden_width: PositiveInt = 128
    masked_tags: Share = 0.005
    labeller: LabellerSettings = LabellerSettings()


class GeneralistSettings(MultiSourceSettings, Shared):
    synthetic: Share = 0.5  # the share of its words that come from synthetic languages
    usage: bool = True  # whether it reads how each word and ending is used in the input


class DistilledSettings(GeneralistSettings):
    teacher: float = Field(default=0.75, ge=0, le=1)  # the generalist's share of the loss


class RegressorSettings(Schedule):
    words: PositiveInt = 2_500_000
    batch_words: PositiveInt = 1_000
    learning_rate: PositiveFloat = 4e-3
    width: int = Field(default=64, gt=0, multiple_of=4)
    layers: PositiveInt = 2
    probe_words: PositiveInt = 6_000  # of each source, on which every parser is run


class SpecialistSettings(Section):
    """`words` of each treebank tune its specialist, and `probe_words` test the others."""

    words: PositiveInt = 9_000
    epochs: PositiveInt = 2
    batch_words: PositiveInt = 500
    learning_rate: PositiveFloat = 3e-3
    probe_words: PositiveInt = 3_000


class RankingSettings(Section):
    """The pool is run on `probe_words` of each of its treebanks, for the ranker `agreement`.

    An input of fewer than `least_words` is too short for its ranking to be trusted.
    """

    probe_words: PositiveInt = 300
    least_words: int = Field(default=100, ge=0)


class TaggerSettings(Schedule, Shared):
    words: PositiveInt = 17_000_000
    batch_words: PositiveInt = 2_500
    learning_rate: PositiveFloat = 5e-3
    ngrams: PositiveInt = 590_000
    ngram_width: PositiveInt = 12
    width: PositiveInt = 96
    hidden_width: PositiveInt = 48
    layers: PositiveInt = 2


class DistributionTaggerSettings(Schedule):
    """It learns from the treebanks of `[tagger]`."""

    words: PositiveInt = 2_500_000
    batch_words: PositiveInt = 1_000
    learning_rate: PositiveFloat = 3e-3
    weight_decay: float = Field(default=0.1, ge=0)
    dropout: Share = 0.15
    texts: PositiveInt = 1_200
    width: PositiveInt = 96
    hidden_width: PositiveInt = 64
    layers: PositiveInt = 2


class GlossTaggerSettings(Schedule):
    """It learns from the treebanks of `[tagger]`. `languages` weighs those of made-up glosses."""

    words: PositiveInt = 1_500_000
    batch_words: PositiveInt = 1_500
    learning_rate: PositiveFloat = 5e-3
    weight_decay: float = Field(default=0.05, ge=0)
    languages: dict[str, PositiveFloat] = Field({"en": 1}, min_length=1)
    keys: PositiveInt = 40_000
    key_width: PositiveInt = 16
    width: PositiveInt = 64
    hidden_width: PositiveInt = 32
    layers: PositiveInt = 1


class TranslationSettings(Schedule):
    """It learns from the treebanks of `[tagger]` that have translations."""

    words: PositiveInt = 1_600_000
    batch_words: PositiveInt = 1_000
    learning_rate: PositiveFloat = 4e-3
    weight_decay: float = Field(default=0.1, ge=0)
    dropout: Share = 0.2
    texts: PositiveInt = 1_200
    probe_texts: PositiveInt = 200  # for each regression
    width: PositiveInt = 64
    hidden_width: PositiveInt = 32
    layers: PositiveInt = 1


class LexicalSettings(Schedule, Shared):
    """The schedule is the parser's. The encoder reads some words of each language, once."""

    encoder: str | None = None  # the folder of another XLM-RoBERTa model
    plain_words: PositiveInt = 4_000
    disguised_words: PositiveInt = 700
    words: PositiveInt = 2_500_000
    batch_words: PositiveInt = 1_000
    learning_rate: PositiveFloat = 1.5e-3
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: Share = 0.15
    state_dropout: Share = 0.3
    tagger_words: PositiveInt = 1_200_000
    tagger_width: PositiveInt = 128
    tagger_hidden_width: PositiveInt = 48


class EnhancedSettings(Schedule, Shared):
    """It learns from the treebanks that have enhanced graphs. Its `words` are decisions."""

    words: PositiveInt = 400_000
    batch_words: PositiveInt = 500
    learning_rate: PositiveFloat = 3e-3
    weight_decay: float = Field(default=0.1, ge=0)
    dropout: Share = 0.2
    width: PositiveInt = 64
    least_count: PositiveInt = 8  # of a rule
    masked_feats: Share = 0.4
    reordered: Share = 0.5  # those in a head-final or a head-initial order


class Selection(Section):
    """A method's default selection, as `ilps.models.selection` describes it."""

    top_k: PositiveInt | None = None
    threshold: float | None = Field(None, ge=0, le=1)
    power: PositiveInt | None = None
    generalist: Share | None = None
    kl: float | None = Field(None, ge=0)


class Recipe(Section):
    name: str = "custom"
    seed: int = Field(1, ge=0)
    family: PoolFamily = "biaffine"
    pool: dict[TreebankId, PoolSource] = Field(min_length=2)
    more_sources: dict[TreebankId, Source] = Field({}, alias="sources")
    tune: dict[TreebankId, Source] = {}
    parsers: ParserSettings = ParserSettings()
    transition_parsers: TransitionParserSettings = TransitionParserSettings()
    msp: MultiSourceSettings = MultiSourceSettings()
    transition: TransitionSettings | None = None
    rnng: GrammarSettings | None = None
    regressor: RegressorSettings = RegressorSettings()
    ranking: RankingSettings = RankingSettings()
    generalist: GeneralistSettings | None = None
    distilled: DistilledSettings | None = None
    specialists: SpecialistSettings | None = None
    fast: GeneralistSettings | None = None
    tagger: TaggerSettings | None = None
    distribution_tagger: DistributionTaggerSettings | None = None
    gloss_tagger: GlossTaggerSettings | None = None
    translations: TranslationSettings | None = None
    lexical: LexicalSettings | None = None
    enhanced: EnhancedSettings | None = None
    selection: dict[Ensemble, Selection] = {}

    def family_of(self, parser: str) -> PoolFamily:
        return self.pool[parser].family or self.family

    def sources_of(self, settings: Shared | None) -> dict[str, Source]:
        """The treebanks of a network that learns from many: the pool's, and `[sources]`."""
        if settings is None:
            return {}
        recipe = Recipe(**_tables(settings.pool_of)) if settings.pool_of else self
        return dict(sorted((recipe.more_sources | recipe.pool).items()))

    def sources(self) -> dict[str, Source]:
        """Every treebank that some network learns from."""
        generalists = self.generalist, self.distilled, self.fast
        sources = {}
        for settings in (*generalists, self.tagger, self.lexical, self.rnng, self.enhanced):
            sources.update(self.sources_of(settings))
        return sources | self.pool

    def treebanks(self) -> dict[str, Source]:
        """All that a build reads."""
        return self.sources() | self.tune


def read_recipe(name: str) -> Recipe:
    """A shipped recipe by name, or a file."""
    try:
        recipe = Recipe.model_validate(_tables(name))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors())
        raise OptionError(
            f"{name}: {'; '.join(faults)}.", "See docs/research/training.md."
        ) from None
    if both := sorted(recipe.tune.keys() & recipe.sources().keys()):
        raise OptionError(f"{name}: {both[0]} is both a source and in [tune].", "Keep one of them.")
    for table in ("distilled", "specialists", "lexical"):
        if getattr(recipe, table) and not recipe.generalist:
            remedy = f"Add that, or set {table} = false."
            raise OptionError(f"{name}: [{table}] learns from [generalist].", remedy)
    return recipe


def _tables(name: str) -> dict[str, Any]:
    path = SHIPPED.get(name, Path(name))
    if not path.is_file():
        raise unknown("recipe", name, [*SHIPPED, "the path of a TOML file"])
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise OptionError(f"{path} is not a UTF-8 TOML file: {error}.") from None
    tables.setdefault("name", path.stem)
    if "base" not in tables:
        return tables
    base = str(tables.pop("base"))
    if base not in SHIPPED:
        raise unknown("base recipe", base, SHIPPED)
    merged = _tables(base)
    for key, value in tables.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | value if both else value
    # A treebank that joins the pool is no longer unseen.
    if "tune" not in tables and isinstance(merged["pool"], dict):
        merged["tune"] = {k: v for k, v in merged["tune"].items() if k not in merged["pool"]}
    return {key: value for key, value in merged.items() if value is not False}
