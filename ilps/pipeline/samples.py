"""A user's sentences as training examples: sampled, stripped, and tagged as new text would be."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.build import build
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import MAIN_COLUMNS, OWN_LABELS
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.features.glosses import Glosses
from ilps.features.spelling import word_types
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import Run
from ilps.tagging.combination import add_labels
from ilps.tagging.filling import TagFiller
from ilps.tagging.guess import Guess
from ilps.tagging.local import MOST_BLANK, LocalTagger, jackknifed

_TAGGER_WORDS = 4_000  # up to which other sentences join the trees in jackknifing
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
    if not (guessed := _with_jackknifed_tags(run, local, sentences, trees)):
        return views
    assert guessed.tag_probabilities is not None
    words = views[-1].retagged(guessed.tags, guessed.tag_probabilities)
    if words.has([Glosses]):
        words = words.with_feats([BLANK] * len(words)).with_gloss_feats(run.gloss_map)
    return [*views, words]


def _with_jackknifed_tags(
    run: Run, local: LocalTagger | None, sentences: Sequence[Sentence], trees: Sequence[Sentence]
) -> Words | None:
    """None if the trees have no forms, or the bundle no tagger."""
    spelt = {tuple(tree.forms) for tree in trees}
    others = [each for each in sentences if teaches_tags(each) and tuple(each.forms) not in spelt]
    every = [*trees, *sample(others, max(0, _TAGGER_WORDS - sum(map(len, trees))))]
    if not (guess := untaught_guess(run, every)):
        return None
    untagged = guess.words
    tags = Words.encode([each if teaches_tags(each) else bare(each, "UPOS") for each in every]).tags
    _, groups = word_types([tuple(each.forms) for each in every])
    guess.probabilities = jackknifed(
        replace(untagged, tags=tags), guess.probabilities, groups, local.word_list if local else {}
    )
    guess.training_words = local.size if local else 0
    words = TagFiller(run.label_map, Warnings())(untagged, lambda _: guess)
    return None if words is untagged else words.take(np.arange(len(trees)))


def untaught_guess(run: Run, sentences: Sequence[Sentence]) -> Guess | None:
    """What a profile's tagger would have to improve, if the sentences had no tags."""
    run = _quiet(run, None)
    words = run.words(Window([bare(each, "UPOS", "FEATS") for each in sentences]))
    if guess := run.untaught_guess(words) if words else None:
        add_labels(guess, run.label_map)
    return guess


def teaches_tags(sentence: Sentence) -> bool:
    blanks = sentence.tags.count(BLANK)
    return set(sentence.forms) != {BLANK} and blanks <= MOST_BLANK * len(sentence)


def tagged_by(run: Run, local: LocalTagger | None, sentences: Sequence[Sentence]) -> Words:
    return _quiet(run, local).tag(sentences)


def _quiet(run: Run, local: LocalTagger | None) -> Run:
    """With the run's layers and maps, but none of its other options, and no warnings."""
    profile = ProfileModels(tagger=local, gloss_map=run.gloss_map)
    options = ParseOptions(tag_map=run.options.tag_map)
    return replace(run, options=options, profile=profile, warnings=Warnings())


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
    """Just what ilps learns from, less the named columns: the main ones, glosses and own labels."""
    names = [*MAIN_COLUMNS, *["XPOS"] * sentence.own_labels]
    columns = {name: sentence.column(name) for name in names if name not in blank}
    glosses = ["|".join(_GLOSSES.findall(cell)) or BLANK for cell in sentence.column("MISC")]
    stripped = build(columns | {"MISC": glosses})
    if sentence.own_labels:
        stripped.own_labels, stripped.comments = True, f"{OWN_LABELS}\n"
    return stripped
