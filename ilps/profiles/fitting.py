"""The parts of a profile that are learnt without torch, from its own sentences, for one bundle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.annotation import with_guesses
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.drafts import draft_comment, without_guesses, without_status
from ilps.corpus.inventory import BLANK
from ilps.decoding.merging import Scores, own_trees
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Batch, CancelCheck, Floats, LanguageStatistics, Words
from ilps.models import RankerInput
from ilps.morphology.examples import Example, examples_of
from ilps.morphology.model import Morphology
from ilps.parsers.correction import learn_correction
from ilps.parsers.pool import voters
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import Run
from ilps.pipeline.samples import jackknifed, sample, tagged_by, trees_of
from ilps.pipeline.tag_learning import learn_tagger
from ilps.profiles.file import Profile, read_stored


class Budget(NamedTuple):
    """The most words that each part learns from. A tagger still remembers all words' tags."""

    tagger: int
    specialists: int  # which these words weigh
    correction: int  # with their own tags, and as many with guessed ones


THOROUGH, QUICK = Budget(60_000, 800, 10_000), Budget(5_000, 400, 3_000)
# What fewer words teach of arcs counts only in part, so that one odd sentence does no harm.
_ENOUGH_WORDS = 150


def fit_tags(profile: Profile, engine: Engine, budget: Budget = THOROUGH) -> Profile:
    """With a tagger, and with its guesses in the sample of the text."""
    text = list(map(without_guesses, read_stored(profile.text)))
    run = auto(engine, profile)
    tagger = learn_tagger(
        run, read_stored(profile.sentences), profile.word_list, text, budget.tagger
    )
    profile = replace(profile, bundle=engine.bundle.digest, tagger=tagger.pack() if tagger else b"")
    if not text:
        return profile
    words, marked = tagged_by(run, profile.local_tagger(), text), []
    for sentence, tagged in zip(text, words.sentences(range(len(text))), strict=True):
        marked.append(with_guesses(sentence, {"UPOS": tagged.tags}))
        mark = draft_comment(marked[-1])
        marked[-1].comments = without_status(sentence.comments) + (f"# {mark}\n" if mark else "")
    return replace(profile, text="".join(map(to_conllu, marked)).encode())


def fit_morphology(profile: Profile, engine: Engine, listed: Sequence[Example] = ()) -> Profile:
    """With models of its sentences' and the `listed` lemmas and FEATS. It follows `fit_tags`."""
    sentences, tags = read_stored(profile.sentences), None
    if any(BLANK in sentence.tags for sentence in sentences):
        tags = tagged_by(auto(engine, profile), profile.local_tagger(), sentences).tag_names()
    forms = (form for sentence in read_stored(profile.text) for form in sentence.forms)
    learnt = Morphology.learn([*examples_of(sentences, tags), *listed], profile.gloss_map, forms)
    columns = {"lemmas": bool(learnt.lemmas), "feats": bool(learnt.feats)}
    return replace(profile, morphology=learnt.pack(), report=profile.report | columns)


def fit_trees(
    profile: Profile, engine: Engine, budget: Budget = THOROUGH, check: CancelCheck = lambda: None
) -> Profile:
    """With the weights of the specialists, and a correction to `auto`. It follows `fit_tags`."""
    if not (trees := trees_of(sentences := read_stored(profile.sentences))):
        return profile
    labels = Annotation.read(trees, UD_LABELS).names
    share = min(1, sum(map(len, trees)) / _ENOUGH_WORDS)
    measured = measure(engine.bundle, trees, budget.specialists)
    measured = measured.mean() + share**2 * (measured - measured.mean())
    # Where there are enough trees, each view gets others, which teaches more at the same cost.
    trees = sample(trees, 2 * budget.correction)
    trees, count = [*trees[::2], *trees[1::2]], len(sample(trees, budget.correction))
    run, tagger = auto(engine, profile), profile.local_tagger()
    given = tagged_by(run, tagger, trees[:count])
    views = [(given, Annotation.read(trees[:count], labels))]
    if guessed := jackknifed(run, tagger, sentences, trees[-count:], read_stored(profile.text)):
        views.append((guessed, Annotation.read(trees[-count:], labels)))
    plan = Plan(run, RankerInput(profile.tagged_words() or given, engine.bundle, measured))

    def scores(batch: Batch) -> Scores:
        check()
        return plan.scores(batch)

    correction = learn_correction(views, scores)
    return replace(profile, measured=measured.tolist(), correction=correction.scaled(share).pack())


def measure(bundle: Bundle, sentences: Sequence[Sentence], size: int = 3_000) -> Floats:
    """For each parser that `auto` chooses among, its share of the given heads that it finds."""
    sentences = sample(trees_of(sentences), size)
    words = Words.encode(sentences)
    gold = np.concatenate([partial_heads(sentence) for sentence in sentences])
    batches = list(words.batches())
    statistics = LanguageStatistics(words)
    right = [
        sum((own_trees(parser.score(b, statistics)) == gold[b.positions]).sum() for b in batches)
        for parser in voters(bundle)
    ]
    return np.array(right, np.float32) / int((gold >= 0).sum())


def auto(engine: Engine, profile: Profile) -> Run:
    """The method whose tags and trees a profile learns to improve."""
    options = ParseOptions(tag_map=profile.tag_map, gloss_map=profile.gloss_map)
    models = ProfileModels(alignment_counts=profile.alignment_counts())
    return engine.run(options, Warnings(), profile=models)
