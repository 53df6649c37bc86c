"""Guessing the cells that no person has set."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import annotated, has_blank_guesses, with_guesses, without_guesses
from ilps.corpus.cells import GUESSED
from ilps.corpus.columns import optional
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_faults
from ilps.errors import StorageError
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.morphology.first_drafts import first_drafts
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.results import Tree
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.store import UnknownProfileError
from ilps.projects.storage.columns import guessed_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import Lexicon
from ilps.projects.storage.record import Json, Record

# The options of parsing that a project keeps for all its drafts.
KEPT_PARSE_OPTIONS = (
    "lang",
    "method",
    "top_k",
    "threshold",
    "parsers",
    "rules",
    "exclude",
    "among",
    "tag_map",
    "gloss_map",
    "translations",
    "translation_lang",
)
_MAX_CONFIDENCE = 0.9999  # still below 1 when it is rounded


def parse_options(options: Json) -> ParseOptions:
    """The options of parsing among those that a project has stored."""
    return ParseOptions(
        keep=True, **{name: options[name] for name in KEPT_PARSE_OPTIONS if name in options}
    )


class Drafter:
    """A project's parser, with the profile that it has at some moment."""

    def __init__(
        self,
        pipeline: Pipeline,
        options: Json,
        profile: LoadedProfile | None,
        lexicon_of: Callable[[Iterable[str]], Lexicon] = lambda forms: Lexicon(),
    ) -> None:
        self.pipeline, self.profile, self._lexicon_of = pipeline, profile, lexicon_of
        self.options = parse_options(options)
        self.columns = guessed_columns(options)

    def redraft(
        self,
        records: Sequence[Record],
        warnings: Warnings | None = None,
        check: CancelCheck = lambda: None,
        *,
        only_blanks: bool = False,
    ) -> None:
        """Guess anew, around the cells that are set. Many sentences are tagged better than few."""
        sentences = (r.sentence if only_blanks else without_guesses(r.sentence) for r in records)
        lexicon = self._lexicon_of(form for record in records for form in record.sentence.forms)
        given = self._with_entries(list(map(_without_faulty_arcs, sentences)), lexicon, check)
        windows = self.pipeline.stream(
            given, self.options, warnings or Warnings(), check, profile=self.profile
        )
        for record, tree in zip(records, chain.from_iterable(windows), strict=True):
            guesses, confidences = self._guesses(tree), _confidences(tree)
            guesses["DEPREL"] = _root_labels(record.sentence, guesses["DEPREL"])
            record.sentence = lexicon.applied(
                with_guesses(record.sentence, guesses, confidences, only_blanks=only_blanks)
            )

    def _with_entries(
        self, sentences: list[Sentence], lexicon: Lexicon, check: CancelCheck
    ) -> list[Sentence]:
        """The sentences with the lexicon's values. Among several tags, the tagger chooses."""
        sentences = list(map(lexicon.applied, sentences))
        if not any(map(lexicon.has_choices, sentences)):
            return sentences
        words = self.pipeline.run(self.options, Warnings(), check, self.profile).tag(sentences)
        probabilities = np.split(words.tag_distributions, words.starts[1:])
        return list(map(lexicon.applied, sentences, probabilities))

    def _guesses(self, tree: Tree) -> dict[str, list[str]]:
        """The guesses by predicted column, blank in those that the project does not guess."""
        # A word with neither form nor tag gives the tagger nothing to go by.
        guesses = tree.guesses | {"UPOS": ["X" if tag == BLANK else tag for tag in tree.tags]}
        tagged = tree.sentence.with_columns({"UPOS": guesses["UPOS"]})
        for name, cells in first_drafts(tagged, self.options.gloss_map or {}).items():
            if name not in tree.learnt_cells:
                guesses[name] = cells
        blank = [BLANK] * len(tagged)
        return {name: cells if name in self.columns else blank for name, cells in guesses.items()}


def fill_blanks(pipeline: Pipeline, project: Project, records: Sequence[Record]) -> None:
    """Guess the records' blank cells. The profile is loaded only if there are any to guess."""
    columns = guessed_columns(project.options)
    if blank := [r for r in records if any(has_blank_guesses(r.sentence, n) for n in columns)]:
        current_drafter(pipeline, project).redraft(blank, only_blanks=True)


def own_profile(pipeline: Pipeline, project: Project) -> str | None:
    """The name of the project's profile, if usable. It splits new texts like the checked ones."""
    return project.name if current_drafter(pipeline, project).profile else None


def current_drafter(pipeline: Pipeline, project: Project) -> Drafter:
    """A drafter with the profile that is on disk now, or with none if it is missing or damaged."""
    try:
        profile = _cached_profile(pipeline, project.name, pipeline.profiles.stamp(project.name))
    except (UnknownProfileError, StorageError):
        profile = None
    return Drafter(pipeline, project.options, profile, project.lexicon)


# Each check makes a profile, and the pipeline's own cache would fill up with outdated ones.
@lru_cache(maxsize=1)
def _cached_profile(pipeline: Pipeline, name: str, stamp: object) -> LoadedProfile:
    return LoadedProfile(pipeline.profiles.get(name), pipeline)


def _without_faulty_arcs(sentence: Sentence) -> Sentence:
    """The sentence without the arcs that prevent a tree, as unfinished work may have them."""
    while faults := arc_faults(sentence):
        cells = {name: list(sentence.column(name)) for name in ("HEAD", "DEPREL")}
        origins = {name: list(sentence.origins(name)) for name in cells}
        for name in cells:
            cells[name][faults[0].words[-1]], origins[name][faults[0].words[-1]] = BLANK, GUESSED
        sentence = annotated(sentence, cells, origins)
    return sentence


def _confidences(tree: Tree) -> dict[str, Sequence[float]]:
    """The confidences by column. Lemmas and FEATS have 1 where no model has guessed them."""
    unknown = {column.name: [1.0] * len(tree.tags) for column in optional()}
    learnt = {
        name: [min(p, _MAX_CONFIDENCE) for p in own]
        for name, own in tree.learnt_confidences.items()
    }
    return {"HEAD": tree.confidences, **unknown, **learnt}


def _root_labels(sentence: Sentence, labels: Sequence[str]) -> list[str]:
    """The labels, with `root` for each root that a person set. The parser saw only one of them."""
    arcs = zip(sentence.heads, sentence.origins("HEAD"), labels, strict=True)
    return [
        "root" if head == "0" and not origin.is_guess else label for head, origin, label in arcs
    ]
