"""A user's sentences as training examples: sampled, stripped, and tagged as new text would be."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.build import build
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import MAIN_COLUMNS, OWN_LABELS
from ilps.corpus.translations import translation_comments
from ilps.features import Words
from ilps.features.spelling import word_types
from ilps.features.words import tag_numbers
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import Run
from ilps.tagging.local import MOST_BLANK, Jackknife, UserTagger

_TAGGER_WORDS = 3_000  # up to which other sentences join the trees in jackknifing
_GLOSSES = re.compile(r"(?:^|\|)((?:M?Gloss|MSeg|MLemma|WordLemma)=[^|]*)")


def tagged_views(
    run: Run, local: UserTagger | None, sentences: Sequence[Sentence], trees: Sequence[Sentence]
) -> list[Words]:
    """The trees' words as a parser may meet them: as given, and then `jackknifed`."""
    guessed = jackknifed(run, local, sentences, trees)
    return [tagged_by(run, local, trees), *([guessed] if guessed else [])]


def jackknifed(
    run: Run,
    local: UserTagger | None,
    sentences: Sequence[Sentence],
    trees: Sequence[Sentence],
    text: Sequence[Sentence] = (),
) -> Words | None:
    """The trees' words with guessed tags and without their FEATS. None if no tag can be guessed.

    `local` has learnt the `sentences`. Each fold of the trees is tagged by a tagger that has not
    seen it, so that its tags err as on new text. A few trees are tagged amid the untagged `text`.
    """
    spelt = {tuple(tree.forms) for tree in trees}
    others = [
        each for each in sentences if is_mostly_tagged(each) and tuple(each.forms) not in spelt
    ]
    every = [*trees, *sample(others, max(0, _TAGGER_WORDS - sum(map(len, trees))))]
    every += [bare(s, "UPOS") for s in sample(text, max(0, _TAGGER_WORDS - sum(map(len, every))))]
    tags = [tag for s in every for tag in (s.tags if is_mostly_tagged(s) else [BLANK] * len(s))]
    _, groups = word_types([tuple(each.forms) for each in every])
    size, word_list = (local.size, local.word_list) if local else (0, {})
    jackknife = Jackknife(tag_numbers(tags), groups, size, word_list)
    guessed = tagged_by(run, jackknife, [bare(each, "UPOS", "FEATS") for each in every])
    return None if guessed.tag_probabilities is None else guessed.take(np.arange(len(trees)))


def is_mostly_tagged(sentence: Sentence) -> bool:
    blanks = sentence.tags.count(BLANK)
    return set(sentence.forms) != {BLANK} and blanks <= MOST_BLANK * len(sentence)


def tagged_by(run: Run, local: UserTagger | None, sentences: Sequence[Sentence]) -> Words:
    return run_for_learning(run, local).tag(sentences)


def run_for_learning(run: Run, local: UserTagger | None) -> Run:
    """A run with the same layers and maps, but none of its other options, and no warnings."""
    counts = run.profile.alignment_counts
    profile = ProfileModels(tagger=local, gloss_map=run.gloss_map, alignment_counts=counts)
    options = ParseOptions(tag_map=run.tag_map)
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
    """Just what ilps learns from, less the named columns: the main ones and the layers'."""
    names = [*MAIN_COLUMNS, *["XPOS"] * sentence.own_labels]
    columns = {name: sentence.column(name) for name in names if name not in blank}
    glosses = ["|".join(_GLOSSES.findall(cell)) or BLANK for cell in sentence.column("MISC")]
    stripped = build(columns | {"MISC": glosses})
    if sentence.own_labels:
        stripped.own_labels, stripped.comments = True, f"{OWN_LABELS}\n"
    stripped.comments += translation_comments(sentence.comments)
    return stripped
