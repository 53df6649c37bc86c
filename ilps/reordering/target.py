"""Learning a target's word order from its sentences, a window at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import cleared
from ilps.corpus.inventory import BLANK, RELATIONS, TAG_INDEX, universal
from ilps.corpus.trees import arc_fault
from ilps.corpus.warnings import counted
from ilps.errors import InputError
from ilps.features.words import SYMBOLS
from ilps.library.pipeline import Pipeline
from ilps.models.kl import trigram_counts
from ilps.models.kneser_ney import KneserNey
from ilps.pipeline.options import InputOptions, ParseOptions
from ilps.reordering.directions import DirectionModel, direction_counts

# With fewer pairs of tagged neighbours, most of a model is smoothing.
_FEW_PAIRS = 500
_USABLE_LABELS = {*RELATIONS, BLANK}


class TargetModel(NamedTuple):
    """What is known of a language's word order."""

    trigrams: KneserNey
    directions: DirectionModel


def target_model(
    pipeline: Pipeline, sentences: Iterable[Sentence], options: InputOptions, warnings: Warnings
) -> TargetModel:
    """From the sentences' tags and trees. `auto` guesses those that they lack."""
    parsing = ParseOptions(
        lang=options.lang, profile=options.profile, gloss_map=options.gloss_map, keep=True
    )
    usable = (_with_usable_arcs(sentence, warnings) for sentence in sentences)
    trigrams, directions = np.zeros(SYMBOLS**3, np.int64), direction_counts([], [])
    annotated = 0
    for window in pipeline.stream(usable, parsing, warnings, with_confidence=False):
        if window.words:
            trigrams += trigram_counts(window.words)
        for tree in window:
            directions += direction_counts(tree.heads, tree.deprels)
            annotated += any(head != BLANK for head in tree.sentence.heads)
    if annotated:
        warnings.add(
            f"Its own arcs were used, in {counted(annotated, 'sentence')}.",
            "If you will test a parser on them, blank its HEAD and DEPREL first.",
        )
    tagged = slice(TAG_INDEX[BLANK])
    _check_length(int(trigrams.reshape(-1, SYMBOLS, SYMBOLS)[:, tagged, tagged].sum()), warnings)
    return TargetModel(KneserNey(trigrams), DirectionModel(directions))


def about_target(messages: Iterable[str]) -> list[str]:
    return [f"In the target: {message}" for message in messages]


def _with_usable_arcs(sentence: Sentence, warnings: Warnings) -> Sentence:
    """The sentence, less its arcs if no UD tree can have them."""
    has_ud_labels = _USABLE_LABELS.issuperset(map(universal, sentence.deprels))
    if sentence.problem is not None or (has_ud_labels and not arc_fault(sentence)):
        return sentence
    warnings.count("Ignored arcs that form no tree or are not UD's", "sentence", sentence.line)
    return cleared(sentence, "HEAD", "DEPREL")


def _check_length(pairs: int, warnings: Warnings) -> None:
    if not pairs:
        cause = "The target shows no word order: it has no two tagged words in a row."
        raise InputError(cause, "Give $like sentences, with their words or their UPOS tags.")
    if pairs < _FEW_PAIRS:
        warnings.add(
            f"Only {counted(pairs, 'pair')} of neighbouring words show the word order.",
            "A few thousand words give a more reliable one.",
        )
