"""What the pipeline gives back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from typing_extensions import TypedDict

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import with_graph, with_guesses
from ilps.corpus.cells import GIVEN, GUESSED, Cells
from ilps.corpus.columns import predicted
from ilps.corpus.conllu.writer import with_header, write
from ilps.corpus.drafts import GRAPH_KEY, draft_comment, graph_comment, is_marked
from ilps.corpus.earlier_parse import FIGURE, LOG_PROBABILITY, STRATEGY
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import ReadingSummary
from ilps.features.projection import Alignment
from ilps.models.languages import Language
from ilps.morphology.annotated import known_cells
from ilps.morphology.model import FilledColumn
from ilps.pipeline.documents import fill_stanza, fill_udapi
from ilps.pipeline.graphs import Edge
from ilps.reading.objects.values import to_tokenlist

if TYPE_CHECKING:
    from conllu import TokenList

DOUBTFUL = 0.5
_OWN_REMARK = rf"(^|\|)Confidence=(?!{FIGURE}($|\|))"


class Vote(NamedTuple):
    """A parser that took part in a tree, and its share of the votes."""

    parser: str
    weight: float


class Score(NamedTuple):
    """A parser, and what a ranker gave it."""

    parser: str
    score: float


@dataclass(slots=True)
class Tree:
    """A parsed sentence. One that was skipped has no words, and a `sentence.problem`."""

    sentence: Sentence
    tags: Sequence[str]
    heads: Sequence[int] = ()
    deprels: Sequence[str] = ()
    parsers: Sequence[Vote] = ()
    confidences: Sequence[float] = ()
    votes: Mapping[str, Sequence[int]] | None = None  # each parser's own heads
    kept: bool | None = None  # whether the input's arcs were kept, where there was that choice
    marks_draft: bool = False
    # What a generative method adds: each tag's surprisal in bits, the natural logarithm of the
    # probability of all the tags, and the order in which it generated them.
    surprisals: Sequence[float] = ()
    log_probability: float | None = None
    strategy: str | None = None
    marks_surprisal: bool = False
    # With `enhanced`: each word's cell of DEPS, and the edges that the tree lacks.
    deps: Sequence[str] | None = None
    enhanced: Sequence[Edge] = ()
    alignment: Alignment | None = None  # with the translation, if that was asked for and used
    # LEMMA and FEATS, if a profile has learnt them: the cells, and the confidence in each.
    learnt_cells: Mapping[str, Cells] = field(default_factory=dict)
    learnt_confidences: Mapping[str, Sequence[float]] = field(default_factory=dict)

    def fill(self, columns: Mapping[str, FilledColumn], span: slice) -> None:
        """Take this sentence's part of the columns that a profile has filled."""
        if columns:
            self.learnt_cells = {name: c.cells[span].tolist() for name, c in columns.items()}
            self.learnt_confidences = {n: c.confidences[span].tolist() for n, c in columns.items()}

    @property
    def forms(self) -> Sequence[str]:
        """The words."""
        return self.sentence.forms

    @property
    def lemmas(self) -> Sequence[str]:
        """The input's lemmas, and in blank cells the guesses of a profile that has learnt them."""
        return self.learnt_cells.get("LEMMA") or self.sentence.column("LEMMA")

    @property
    def feats(self) -> Sequence[str]:
        """The input's FEATS, and in blank cells the guesses of a profile that has learnt them."""
        return self.learnt_cells.get("FEATS") or self.sentence.feats

    @property
    def glosses(self) -> Sequence[str | None]:
        """Each word's gloss, or None."""
        return self.sentence.glosses

    @property
    def confidence(self) -> float | None:
        """The expected share of right heads."""
        return sum(self.confidences) / len(self.confidences) if self.confidences else None

    @property
    def guesses(self) -> dict[str, list[str]]:
        """The cells of each predicted column."""
        return {c.name: list(map(str, getattr(self, c.predicted_as or ""))) for c in predicted()}

    @property
    def with_morphology(self) -> Sentence:
        """The input sentence with `lemmas` and `feats`, whose origins tell the guesses."""
        if not self.learnt_cells:
            return self.sentence
        origins = {
            name: [
                GUESSED if cell is None else GIVEN if cell == BLANK and origin.is_guess else origin
                for cell, origin in zip(
                    known_cells(self.sentence, name), self.sentence.origins(name), strict=True
                )
            ]
            for name in self.learnt_cells
        }
        return self.sentence.with_columns(self.learnt_cells, origins)

    @property
    def annotated(self) -> Sentence:
        """The sentence with this tree, whose origins tell the guesses from what was given."""
        if self.sentence.problem is not None:
            return self.sentence
        origins = {} if self.kept else dict.fromkeys(("HEAD", "DEPREL"), [GUESSED] * len(self.tags))
        sentence = with_guesses(self.with_morphology.with_columns({}, origins), self.guesses)
        return with_graph(sentence, self.deps) if self.deps else sentence

    @property
    def draft_comment(self) -> str | None:
        """What records its guessed cells, if it has any."""
        return draft_comment(self.annotated)

    def to_conllu(
        self,
        *,
        confidence: bool = False,
        highlight: bool = False,
        mark_drafts: bool = False,
        warnings: Warnings | None = None,
    ) -> str:
        """The sentence's block. `confidence` goes to MISC; `highlight` marks doubtful arcs.

        `mark_drafts` records what was guessed, as does the option of that name.
        """
        extras: dict[str, Any] = {"deps": self.deps}
        if self.tags is not self.sentence.tags:
            extras["tags"] = self.tags
        if confidence:
            # An earlier run's figures are replaced, and a user's own remarks are not.
            taken = [bool(re.search(_OWN_REMARK, cell)) for cell in self.sentence.column("MISC")]
            extras["misc"] = [
                "" if own else f"Confidence={probability:.2f}"
                for own, probability in zip(taken, self.confidences, strict=False)
            ]
            if re.fullmatch(FIGURE, self.sentence.comment("confidence") or "0.00"):
                extras["comments"] = [f"confidence = {self.confidence or 0:.2f}"]
            if warnings and (any(taken) or "comments" not in extras):
                warnings.count("Kept your own notes of confidence", "sentence", self.sentence.line)
        if self.marks_surprisal:
            self._add_surprisals(extras, warnings)
        if highlight:
            words = [
                str(i)
                for i, probability in enumerate(self.confidences, 1)
                if probability < DOUBTFUL
            ]
            if words:  # ConlluEditor cannot open a file with an empty list
                extras.setdefault("comments", []).append(f"highlight deprels = {' '.join(words)}")
        # An old status is always renewed, or else the new guesses would pass for a person's.
        was_marked = is_marked(self.sentence)
        if mark_drafts or self.marks_draft or was_marked:
            graph = (
                graph_comment(self.sentence, self.deps, kept=bool(self.kept)) if self.deps else None
            )
            extras.setdefault("comments", []).extend(filter(None, [self.draft_comment, graph]))
        if warnings and was_marked and not self.kept and set(self.sentence.heads) - {BLANK}:
            warnings.count("Replaced corrected trees", "sentence", self.sentence.line)
            remedy = "" if self.kept is None else "To keep them, use $keep."
            warnings.add("The input has your own corrections.", remedy)
        return write(self.with_morphology, self.heads, self.deprels, warnings=warnings, **extras)

    def _add_surprisals(self, extras: dict[str, Any], warnings: Warnings | None) -> None:
        misc = extras.setdefault("misc", [""] * len(self.surprisals))
        # An earlier run's figures were taken out on reading, so any that are left are the user's.
        if "|Surprisal=" in "|".join(["", *self.sentence.column("MISC")]):
            if warnings:
                warnings.count("Kept your own notes of surprisal", "sentence", self.sentence.line)
            return
        for word, bits in enumerate(self.surprisals):
            misc[word] = f"{misc[word]}|Surprisal={bits:.2f}".lstrip("|")
        extras.setdefault("comments", []).append(f"{STRATEGY} = {self.strategy}")
        if self.log_probability is not None:
            extras["comments"].append(f"{LOG_PROBABILITY} = {self.log_probability:.2f}")

    def to_tokenlist(self, *, confidence: bool = False, highlight: bool = False) -> "TokenList":
        """The sentence with its tree, for the `conllu` package."""
        block = self.to_conllu(confidence=confidence, highlight=highlight)
        tokens = to_tokenlist(with_header(self.sentence, *["DEPS"] * bool(self.deps)), block)
        # A TokenList that came in may still have an earlier parse's comments.
        for key in ("confidence", "highlight deprels", STRATEGY, LOG_PROBABILITY, GRAPH_KEY):
            if self.tags and not re.search(rf"(?m)^# ?{key}", block):
                tokens.metadata.pop(key, None)
        return tokens


@dataclass
class ParseResult:
    """The trees of an input, by iteration or by index."""

    method: str
    sentences: list[Tree]
    _warnings: Warnings = field(repr=False)
    language: Language | None = None

    def __iter__(self) -> Iterator[Tree]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: int) -> Tree:
        return self.sentences[index]

    @property
    def warnings(self) -> list[str]:
        """What was repaired, guessed or skipped."""
        return self._warnings.messages()

    @property
    def reading(self) -> ReadingSummary | None:
        """How the input was read, if it was interlinear. `str` gives it in words."""
        return self._warnings.reading or None

    @property
    def predicted_uas(self) -> float | None:
        """The expected share of right heads in the whole input, from 0 to 1."""
        words = sum(len(tree.confidences) for tree in self)
        return sum(sum(tree.confidences) for tree in self) / words if words else None

    def to_conllu(
        self, *, confidence: bool = False, highlight: bool = False, mark_drafts: bool = False
    ) -> str:
        """The whole input with its trees."""
        marks = {"confidence": confidence, "highlight": highlight, "mark_drafts": mark_drafts}
        return "".join(tree.to_conllu(**marks, warnings=self._warnings) for tree in self)

    def to_tokenlists(self, *, confidence: bool = False) -> "list[TokenList]":
        """A `conllu.TokenList` for each tree."""
        return [tree.to_tokenlist(confidence=confidence) for tree in self]

    def to_stanza(self, document: Any = None) -> Any:
        """A new `stanza.Document`, or the one that was parsed, with these trees put in."""
        if document is None:
            from stanza.utils.conll import CoNLL

            return CoNLL.conll2doc(input_str=self.to_conllu(), ignore_gapping=False)
        fill_stanza([tree.annotated for tree in self], document)
        return document

    def to_udapi(self, document: Any) -> Any:
        """Put these trees into Udapi's that were parsed, or into an empty `udapi.Document`."""
        if getattr(document, "bundles", None) == []:
            document.from_conllu_string(self.to_conllu())
        else:
            fill_udapi([tree.annotated for tree in self], document)
        return document


@dataclass
class RankResult:
    """The parsers, best first. Some rankers give each sentence only the input's ranking."""

    ranker: str
    ranking: list[Score]
    sentences: list[list[Score]]
    warnings: list[str]
    language: Language | None = None
    higher_is_better: bool = True

    def to_json(self) -> dict[str, Any]:
        """What `ilps rank --json` prints."""
        return {
            "ranker": self.ranker,
            "higher_is_better": self.higher_is_better,
            **({"language": self.language} if self.language else {}),
            "warnings": self.warnings,
            "ranking": scores_json(self.ranking),
            "sentences": [{"ranking": scores_json(ranking)} for ranking in self.sentences],
        }


class RankedParser(TypedDict):
    """A `Score` in JSON."""

    parser: str
    score: float


def scores_json(ranking: list[Score]) -> list[RankedParser]:
    return [{"parser": parser, "score": round(score, 4)} for parser, score in ranking]
