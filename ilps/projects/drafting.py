"""Guessing the cells that no person has set."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.inventory import BLANK
from ilps.errors import InputError, StorageError
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.pipeline.options import ParseOptions
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.store import UnknownProfileError
from ilps.projects.database import Json, Project
from ilps.projects.sentence import TREE_CELLS, ProjectSentence

# The options of parsing that a project keeps for all its drafts.
PARSING = ("lang", "method", "top_k", "threshold", "parsers", "rules", "exclude", "among")


class Drafter:
    """A project's parser, as it stands after some lesson."""

    def __init__(self, pipeline: Pipeline, options: Json, profile: LoadedProfile | None) -> None:
        self.pipeline, self.profile = pipeline, profile
        self.options = ParseOptions(keep=True, **{n: options[n] for n in PARSING if n in options})

    def fill(self, sentences: Sequence[ProjectSentence]) -> None:
        self.redraft(sentences, only_blanks=True)

    def redraft(
        self,
        sentences: Sequence[ProjectSentence],
        warnings: Warnings | None = None,
        check: CancelCheck = lambda: None,
        *,
        only_blanks: bool = False,
    ) -> None:
        """Guess anew, around the cells that are set. Many sentences are tagged better than few."""
        given = (_keepable(each.to_sentence(guesses=only_blanks)) for each in sentences)
        windows = self.pipeline.stream(
            given, self.options, warnings or Warnings(), check, profile=self.profile
        )
        for sentence, tree in zip(sentences, chain.from_iterable(windows), strict=True):
            guesses = zip(tree.tags, map(str, tree.heads), tree.deprels, strict=True)
            for word, cells, confidence in zip(
                sentence.words, guesses, tree.confidences, strict=True
            ):
                for name, value in zip(TREE_CELLS, cells, strict=True):
                    if name in word.guessed and (getattr(word, name) == BLANK or not only_blanks):
                        # A word with neither form nor tag gives the tagger nothing to go by.
                        setattr(word, name, "X" if value == BLANK else value)
                        word.confidence = confidence if name == "head" else word.confidence


def current_drafter(pipeline: Pipeline, project: Project) -> Drafter:
    """With the profile as it is now on disk. One that is missing or damaged stops no edit."""
    try:
        profile = _loaded(pipeline, project.name, pipeline.profiles.stamp(project.name))
    except (UnknownProfileError, StorageError):
        profile = None
    return Drafter(pipeline, project.options, profile)


# Each lesson makes a profile, and the pipeline's own cache would fill up with outdated ones.
@lru_cache(maxsize=1)
def _loaded(pipeline: Pipeline, name: str, stamp: object) -> LoadedProfile:
    return LoadedProfile(pipeline.profiles.get(name), pipeline.bundle)


def _keepable(sentence: Sentence) -> Sentence:
    """Work in hand may be no part of any tree. It is then parsed as if it had no arcs."""
    try:
        partial_heads(sentence)
    except InputError:
        return replace(sentence, heads=[BLANK] * len(sentence), deprels=[BLANK] * len(sentence))
    return sentence
