"""A user's sentences as training examples: sampled, stripped, and tagged as new text would be."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.build import build
from ilps.corpus.inventory import BLANK, TAGS
from ilps.corpus.sentence import MAIN_COLUMNS
from ilps.features import Words
from ilps.features.glosses import Glosses
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import Run
from ilps.tagging.local import LocalTagger, learn_to_tag

_FOLDS = 4
_TAGGER_WORDS = 4_000  # that train each fold's tagger
_GLOSSES = re.compile(r"(?:^|\|)((?:M?Gloss|MSeg|MLemma|WordLemma)=[^|]*)")


def tagged_views(
    run: Run, local: LocalTagger | None, sentences: Sequence[Sentence], trees: Sequence[Sentence]
) -> list[Words]:
    """The trees' words as a parser may meet them: as given, without FEATS, and with guessed tags.

    `local` has learnt the `sentences`. Each fold of the trees is tagged by a tagger that has not
    seen it, so that its tags err as on new text (jackknifing).
    """
    views = [tagged_by(run, local, trees)]
    if any(set(tree.feats) != {BLANK} for tree in trees):
        views.append(tagged_by(run, local, [bare(tree, "FEATS") for tree in trees]))
    words = views[-1]
    tags, probabilities = np.empty_like(words.tags), np.empty((len(words), len(TAGS)), np.float32)
    for fold in range(min(_FOLDS, len(trees))):
        held = {tuple(tree.forms) for tree in trees[fold::_FOLDS]}
        others = sample([s for s in sentences if tuple(s.forms) not in held], _TAGGER_WORDS)
        weights = learn_to_tag(run.bundle, others, {})
        trial = LocalTagger(weights, local.word_list if local else {}) if weights else None
        guessed = tagged_by(run, trial, [bare(s, "UPOS", "FEATS") for s in trees[fold::_FOLDS]])
        if guessed.tag_probabilities is None:  # there are no words, or no tagger
            return views
        at = words.positions(np.arange(fold, len(trees), _FOLDS))
        tags[at], probabilities[at] = guessed.tags, guessed.tag_probabilities
    words = words.retagged(tags, probabilities)
    if words.has([Glosses]):
        words = words.with_feats([BLANK] * len(words)).with_gloss_feats(run.gloss_map)
    return [*views, words]


def tagged_by(run: Run, local: LocalTagger | None, sentences: Sequence[Sentence]) -> Words:
    """With the run's layers, but none of its options, and no warnings."""
    profile = ProfileModels(tagger=local, gloss_map=run.gloss_map)
    return replace(run, options=ParseOptions(), profile=profile, warnings=Warnings()).tag(sentences)


def trees_of(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Those with a head, at least."""
    return [sentence for sentence in sentences if max(partial_heads(sentence)) >= 0]


def sample(sentences: Sequence[Sentence], words: int) -> list[Sentence]:
    """Evenly spaced sentences with about this many words. Most others are never looked at."""

    def spaced(among: Sequence[Sentence], count: int) -> list[Sentence]:
        return [among[step * len(among) // count] for step in range(count)]

    few = spaced(sentences, min(len(sentences), words))
    return spaced(few, min(len(few), -(-len(few) * words // max(1, sum(map(len, few))))))


def bare(sentence: Sentence, *blank: str) -> Sentence:
    """Just what ilps learns from, which is the main columns and the glosses, less those named."""
    columns = {name: sentence.column(name) for name in MAIN_COLUMNS if name not in blank}
    glosses = ["|".join(_GLOSSES.findall(cell)) or BLANK for cell in sentence.column("MISC")]
    return build(columns | {"MISC": glosses})
