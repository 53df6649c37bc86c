"""Shapes of requests and answers, most of which only describe the API."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, WithJsonSchema, create_model

from ilps.models.lineage import SourceParser
from ilps.options import Option, offered
from ilps.pipeline.options import CHOICES, ParseOptions, RankOptions


@cache
def options_model(options: type) -> type[BaseModel]:
    """Gives a request's options their types. The options' own class then checks their values."""
    fields: dict[str, Any] = {}
    for option in offered(options, "service"):
        kind, text, schema = option.kinds[0], option.help, dict[str, Any]()
        if kind is Mapping:
            kind, text = dict[str, str], f"{text} In a query or a form: `n=NOUN,v=VERB`, or JSON."
        elif kind is Sequence:
            # Pydantic would name a member of the union as the field at fault.
            kind = Annotated[Any, WithJsonSchema(_list_schema(option))]
        elif option.name in CHOICES:
            schema = {"enum": list(CHOICES[option.name]())}
        elif kind in (int, float):
            schema = {"minimum": option.least} | ({"maximum": option.most} if option.most else {})
        kind = Annotated[kind, Field(json_schema_extra=schema)]
        kind = kind | None if option.default is None else kind
        fields[option.name] = kind, Field(option.default, description=text)
    return create_model(options.__name__, __config__=ConfigDict(extra="forbid"), **fields)


def _list_schema(option: Option) -> dict[str, Any]:
    """A list, and any other shapes that the option takes."""
    kinds = [kind for kind in get_args(option.annotation) if kind is not NoneType]
    first, *others = (TypeAdapter(kind).json_schema() for kind in kinds)
    return {"anyOf": [first | {"minItems": option.least or 0}, *others]}


class InputWord(BaseModel):
    """Needs `form`, `upos` or both. `head`, `deprel` and `deps` count only with `keep`."""

    form: str | None = None
    upos: str | None = None
    gloss: str | None = Field(None, description="As in `dog-PL`. It helps to find a blank tag.")
    lemma: str | None = None
    xpos: str | None = None
    feats: str | dict[str, str | None] | None = None
    head: int | str | None = None
    deprel: str | None = None
    deps: str | None = None
    misc: str | dict[str, str | None] | None = None


class InputSentence(BaseModel):
    words: list[InputWord] = Field(min_length=1)
    sent_id: str | int | None = None
    text: str | None = None
    translation: str | None = None


class Input(BaseModel):
    sentences: list[InputSentence | str] | None = Field(
        None, min_length=1, description="Objects, or strings of word/TAG pairs."
    )
    text: str | None = Field(None, description="Instead of `sentences`: any format of text.")


ParseRequest = create_model("ParseRequest", __base__=(options_model(ParseOptions), Input))
RankRequest = create_model("RankRequest", __base__=(options_model(RankOptions), Input))


class ParsedWord(BaseModel):
    id: int
    form: str
    upos: str
    head: int = Field(description="0 for the root.")
    deprel: str
    confidence: float = Field(ge=0, le=1, description="The probability that the head is right.")
    gloss: str | None = Field(None, description="Only where the word has one.")
    surprisal: float | None = Field(None, description="The tag's, in bits. Only from rnng.")
    deps: str | None = Field(None, description="Its cell of DEPS. Only with `enhanced`.")


class AddedEdge(BaseModel):
    head: int
    dependent: int
    deprel: str
    confidence: float = Field(
        ge=0, le=1, description="How sure the model is. It is not calibrated."
    )
    kept: bool = Field(description="Whether it comes from the input's DEPS.")


class WeightedParser(BaseModel):
    parser: str
    weight: float


class ParsedSentence(BaseModel):
    sent_id: str | None
    text: str
    translation: str | None = Field(None, description="Only where the sentence has one.")
    confidence: float | None = Field(description="The expected share of right heads.")
    parsers: list[WeightedParser]
    words: list[ParsedWord]
    votes: dict[str, list[int]] | None = Field(None, description="Each parser's own heads.")
    kept: list[int] | None = Field(None, description="The ids of words whose heads were kept.")
    enhanced: list[AddedEdge] | None = Field(None, description="What the graph adds to the tree.")
    strategy: str | None = Field(None, description="The order of generation. Only from rnng.")
    log_probability: float | None = Field(None, description="Of the tags. Only from rnng.")
    error: str | None = Field(None, description="Why the sentence was skipped.")


class UsedLanguage(BaseModel):
    code: str = Field(description="Of ISO 639-3.")
    name: str


class UsedProfile(BaseModel):
    name: str
    version: str = Field(description="Changes whenever the profile does.")


class Answer(BaseModel):
    language: UsedLanguage | None = Field(None, description="Only where one was used.")
    profile: UsedProfile | None = Field(None, description="Only where one was used.")


class ParseAnswer(Answer):
    method: str
    warnings: list[str]
    predicted_uas: float | None = Field(description="The expected share of right heads.")
    sentences: list[ParsedSentence]
    conllu: str | None = None


class RankedParser(BaseModel):
    parser: str
    score: float


class RankedSentence(BaseModel):
    ranking: list[RankedParser]


class RankAnswer(Answer):
    ranker: str
    warnings: list[str]
    ranking: list[RankedParser] = Field(description="Best first, for the whole input.")
    sentences: list[RankedSentence]


class ParserList(BaseModel):
    parsers: list[SourceParser]


class Choice(BaseModel):
    name: str
    description: str


class MethodInfo(Choice):
    default: bool
    needs_lang: bool
    adjustable: bool = Field(description="Whether top_k and threshold have an effect.")
    top_k: int | None
    threshold: float | None
    rules: bool
    ranker: str | None = Field(description="The one of `rankers` that chooses its parsers.")


class RankerInfo(Choice):
    needs_lang: bool
    by_sentence: bool = Field(description="Whether each sentence has a ranking of its own.")


class MethodList(BaseModel):
    methods: list[MethodInfo]
    oracles: list[Choice] = Field(description="Further methods, for evaluations alone.")
    rankers: list[RankerInfo]
    formats: list[Choice]


class UdpipeRequest(BaseModel):
    # Swagger UI fills a form from the examples of its fields.
    data: str = Field(
        description="The input, as text or as a file.",
        examples=["The old dog sleeps in the garden."],
    )
    model: str = Field("auto", description="One of /udpipe/models, or its name up to a hyphen.")
    input: str = Field(
        "conllu",
        description="conllu, horizontal, vertical, generic_tokenizer or generic_tokenizer=OPTIONS.",
    )
    output: str = Field(
        "conllu",
        description="conllu, horizontal, vertical, plaintext or plaintext=normalized_spaces.",
    )
    tokenizer: str | None = Field(
        None,
        description="Empty, or presegmented, normalized_spaces and ranges, separated by `;`.",
        examples=[""],
    )
    tagger: str | None = Field(
        None, description="Empty, to fill blank tags; or none, for off.", examples=[""]
    )
    parser: str | None = Field(
        None, description="Empty, to parse; or none, for off.", examples=[""]
    )


class UdpipeAnswer(BaseModel):
    model: str
    acknowledgements: list[str]
    result: str


class UdpipeModels(BaseModel):
    models: dict[str, list[str]] = Field(description="Each model's components.")
    default_model: str


class Health(BaseModel):
    status: str
    version: str
    bundle: str = Field(description="The digest of the bundle's manifest.")


class ProblemDocument(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str = Field(description="Where, what, and how to mend it.")
    remedy: str | None = Field(None, description="The part of `detail` that says how to mend it.")
    field: str | None = None
    line: int | None = None


def reference(model: type[BaseModel]) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}
