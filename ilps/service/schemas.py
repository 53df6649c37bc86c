"""Shapes of requests and answers. Only the options are ever built: the rest describe the API."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from ilps.bundle import ParserInfo
from ilps.corpus import FORMATS
from ilps.models.rankers import PUBLIC_RANKERS

# The library checks these itself, and its messages name the nearest choices.
Format = Annotated[str, WithJsonSchema({"type": "string", "enum": list(FORMATS)})]
Ranker = Annotated[str, WithJsonSchema({"type": "string", "enum": list(PUBLIC_RANKERS)})]


class InputOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lang: str | None = Field(None, description="An ISO 639 code, BCP 47 tag or name, for L2V.")
    profile: str | None = Field(None, description="The name of a stored profile.")
    format: Format | None = Field(None, description="By default, detected from the content.")
    encoding: str | None = Field(None, description="Of a file. By default its charset, or UTF-8.")
    tag_map: dict[str, str] | None = Field(
        None, description="Your tags as UPOS. In a query or a form: `n=NOUN,v=VERB`, or JSON."
    )
    skip_bad: bool = Field(False, description="Pass bad sentences through, and list them.")


class ParseOptions(InputOptions):
    method: str = Field("auto", description="One of /v1/methods.")
    top_k: int | None = Field(None, ge=1, description="Merge this many parsers.")
    threshold: float | None = Field(
        None, ge=0, le=1, description="Merge parsers that score at least this share of the best."
    )
    parsers: list[str] | None = Field(
        None, min_length=1, description="Use just these. In a query or a form: `en_ewt,de_gsd`."
    )
    rules: bool | None = Field(None, description="Decode under UD's rules. Default: the method's.")
    keep: bool = Field(False, description="Keep the input's heads and labels, and fill the gaps.")
    votes: bool = Field(False, description="JSON: add each parser's own heads.")
    conllu: bool = Field(False, description="JSON: add the CoNLL-U as one string.")
    confidence: bool = Field(False, description="CoNLL-U: add confidence to MISC and a comment.")
    highlight: bool = Field(False, description="CoNLL-U: mark doubtful arcs for ConlluEditor.")


class RankOptions(InputOptions):
    ranker: Ranker = "ilps"
    limit: int | None = Field(None, ge=0, description="Cut each sentence's ranking to this length.")


class InputWord(BaseModel):
    """Needs `form`, `upos` or both. `head` and `deprel` count only with `keep`."""

    form: str | None = None
    upos: str | None = None
    lemma: str | None = None
    xpos: str | None = None
    feats: str | dict[str, str | None] | None = None
    head: int | str | None = None
    deprel: str | None = None
    misc: str | dict[str, str | None] | None = None


class InputSentence(BaseModel):
    words: list[InputWord] = Field(min_length=1)
    sent_id: str | int | None = None
    text: str | None = None


class Input(BaseModel):
    sentences: list[InputSentence | str] | None = Field(
        None, min_length=1, description="Objects, or strings of word/TAG pairs."
    )
    text: str | None = Field(None, description="Instead of `sentences`: any format of text.")


class ParseRequest(ParseOptions, Input):
    pass


class RankRequest(RankOptions, Input):
    pass


class ParsedWord(BaseModel):
    id: int
    form: str
    upos: str
    head: int = Field(description="0 for the root.")
    deprel: str
    confidence: float = Field(ge=0, le=1, description="The chance that the head is right.")


class WeightedParser(BaseModel):
    parser: str
    weight: float


class ParsedSentence(BaseModel):
    sent_id: str | None
    text: str
    confidence: float | None = Field(description="The expected share of right heads.")
    parsers: list[WeightedParser]
    words: list[ParsedWord]
    votes: dict[str, list[int]] | None = Field(None, description="Each parser's own heads.")
    error: str | None = Field(None, description="Why the sentence was skipped.")


class ParseAnswer(BaseModel):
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


class RankAnswer(BaseModel):
    ranker: str
    warnings: list[str]
    ranking: list[RankedParser] = Field(description="Best first, for the whole input.")
    sentences: list[RankedSentence]


class ParserList(BaseModel):
    parsers: list[ParserInfo]


class MethodInfo(BaseModel):
    name: str
    description: str
    default: bool
    needs_lang: bool
    adjustable: bool = Field(description="Whether top_k and threshold have an effect.")
    top_k: int | None
    threshold: float | None
    rules: bool


class MethodList(BaseModel):
    methods: list[MethodInfo]


class UdpipeRequest(BaseModel):
    data: str = Field(description="The input, as text or as a file.")
    model: str = Field("auto", description="One of /udpipe/models.")
    input: str = Field("conllu", description="conllu, horizontal or vertical.")
    output: str = Field("conllu", description="Also plaintext=normalized_spaces.")
    tokenizer: str | None = Field(None, description="Empty, presegmented or normalized_spaces.")
    tagger: str | None = Field(None, description="Empty, to fill blank tags.")
    parser: str | None = Field(None, description="Empty, to parse.")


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
    field: str | None = None
    line: int | None = None


def reference(model: type[BaseModel]) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}
