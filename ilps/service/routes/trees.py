"""Sentences and their trees in JSON, as the routes of parsing take and give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Annotated, Self

from pydantic import BaseModel, Field

from ilps.corpus import partial_heads
from ilps.corpus.warnings import ReadingSummary, Warnings
from ilps.features.projection import Alignment
from ilps.models.languages import Language
from ilps.pipeline.results import Tree
from ilps.service.http.answers import Answer
from ilps.service.http.problems import member

Probability = Annotated[float, Field(ge=0, le=1)]
ExpectedShare = Annotated[float | None, Field(description="The expected share of right heads.")]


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


class ParsedWord(Answer):
    id: int
    form: str
    upos: str
    head: Annotated[int, Field(description="0 for the root.")]
    deprel: str
    confidence: Annotated[Probability, Field(description="The probability that the head is right.")]
    gloss: Annotated[str | None, Field(description="Only where the word has one.")] = None
    surprisal: Annotated[float | None, Field(description="The tag's, in bits, from rnng.")] = None
    deps: Annotated[str | None, Field(description="Its cell of DEPS, with `enhanced`.")] = None
    lemma: Annotated[str | None, Field(description="From a profile that has learnt lemmas.")] = None
    feats: Annotated[str | None, Field(description="From a profile that has learnt FEATS.")] = None
    guessed: Annotated[
        dict[str, Probability] | None,
        Field(description="Which of `lemma` and `feats` are guesses, and the confidence in each."),
    ] = None


class AddedEdge(Answer):
    head: int
    dependent: int
    deprel: str
    confidence: Annotated[Probability, Field(description="The probability that it is right.")]
    kept: Annotated[bool, Field(description="Whether it comes from the input's DEPS.")]


class WeightedParser(Answer):
    parser: str
    weight: float


class ParsedSentence(Answer):
    """Optional members are there only where they apply.

    `kept` has the ids of the words whose heads were kept, `enhanced` what the graph adds to the
    tree, `votes` each parser's own heads, and `error` why the sentence was skipped. From rnng come
    `strategy`, its order of generation, and the `log_probability` of the tags.
    """

    sent_id: str | None
    text: str
    confidence: ExpectedShare
    parsers: list[WeightedParser]
    words: list[ParsedWord]
    translation: str | None = None
    alignment: Alignment | None = None
    kept: list[int] | None = None
    enhanced: list[AddedEdge] | None = None
    strategy: str | None = None
    log_probability: float | None = None
    votes: Mapping[str, Sequence[int]] | None = None
    error: str | None = None

    @classmethod
    def of(cls, tree: Tree) -> Self:
        sentence, confidences = tree.sentence, [round(each, 4) for each in tree.confidences]
        columns = tree.forms, tree.tags, tree.heads, tree.deprels, confidences, tree.glosses
        surprisals = [round(bits, 4) for bits in tree.surprisals] or repeat(None)
        given_heads = partial_heads(sentence) if tree.kept else ()
        edges = [AddedEdge(*e._replace(confidence=round(e.confidence, 4))) for e in tree.enhanced]
        learnt = [tree.learnt_cells.get(name) or repeat(None) for name in ("LEMMA", "FEATS")]
        optional = surprisals, tree.deps or repeat(None), *learnt, _guessed(tree)
        return cls(
            sent_id=sentence.sent_id,
            text=sentence.text,
            confidence=tree.confidence and round(tree.confidence, 4),
            parsers=[WeightedParser(name, _significant(weight)) for name, weight in tree.parsers],
            words=list(map(ParsedWord, count(1), *columns, *optional)),
            translation=sentence.translation or None,
            alignment=tree.alignment,
            kept=[id for id, head in enumerate(given_heads, 1) if head >= 0] or None,
            enhanced=edges if tree.deps else None,
            strategy=tree.strategy,
            log_probability=tree.log_probability and round(tree.log_probability, 4),
            votes=tree.votes,
            error=sentence.problem.explain(member) if sentence.problem else None,
        )


def _guessed(tree: Tree) -> Iterable[dict[str, float] | None]:
    if not tree.learnt_cells:
        return repeat(None)
    found: list[dict[str, float]] = [{} for _ in tree.tags]
    for name, confidences in tree.learnt_confidences.items():
        for word, origin in enumerate(tree.with_morphology.origins(name)):
            if origin.is_guess:
                found[word][name.lower()] = round(confidences[word], 4)
    return (each or None for each in found)


def _significant(weight: float) -> float:
    """Even a tiny weight breaks ties, so it must survive being sent back in `parsers`."""
    return float(f"{weight:.6g}")


class UsedProfile(Answer):
    name: str
    version: Annotated[str, Field(description="Changes whenever the profile does.")]


@dataclass
class Reading(ReadingSummary):
    """How interlinear text was read. `choices` are the names that the option `tiers` takes."""

    description: str = ""

    @classmethod
    def of(cls, warnings: Warnings) -> Self | None:
        summary = warnings.reading
        return cls(**vars(summary), description=str(summary)) if summary else None


class ParseAnswer(Answer, kw_only=True):
    """`language`, `profile` and `reading` are there only where they apply."""

    method: str
    warnings: list[str]
    predicted_uas: ExpectedShare
    language: Language | None = None
    profile: UsedProfile | None = None
    reading: Reading | None = None
    sentences: list[ParsedSentence]
    conllu: str | None = None
