"""The parts of a profile that are learnt without torch, from its own sentences, for one bundle."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.annotation import with_guesses
from ilps.corpus.build import build
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.drafts import draft_comment, without_guesses
from ilps.corpus.inventory import BLANK, TAGS
from ilps.corpus.sentence import MAIN_COLUMNS
from ilps.decoding.merging import Scores, own_trees
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Batch, Floats, LanguageStatistics, Words
from ilps.models import RankerInput
from ilps.parsers.correction import learn_correction
from ilps.parsers.pool import ScoreCache, voters
from ilps.pipeline.methods import methods_of
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.profiles.file import Profile, read_stored
from ilps.tagging.combination import ngram_tagger
from ilps.tagging.distribution import DistributionTagger
from ilps.tagging.filling import TagFiller
from ilps.tagging.local import LocalTagger, learn_to_tag

# How many words weigh the specialists, teach the correction, and teach a tagger of held-out trees.
_MEASURED_WORDS, _CORRECTED_WORDS, _TAUGHT_WORDS = 800, 10_000, 4_000
_FOLDS = 4
_GLOSSES = re.compile(r"(?:^|\|)((?:Gloss|MSeg)=[^|]*)")


def fit_tags(profile: Profile, bundle: Bundle) -> Profile:
    """With a tagger, and with its guesses in the sample of the text."""
    text = list(map(without_guesses, read_stored(profile.text)))
    sentences, general = read_stored(profile.sentences), bundle.load(_distribution_tagger)
    tagger = learn_to_tag(sentences, profile.word_list, ngram_tagger(bundle), general, text)
    profile = replace(profile, bundle=bundle.digest, tagger=tagger)
    if not text:
        return profile
    guessed, marked = _encode(bundle, profile.local_tagger(), text).sentences(range(len(text))), []
    for given, tagged in zip(text, guessed, strict=True):
        marked.append(with_guesses(given, {"UPOS": tagged.tags}))
        mark = draft_comment(marked[-1])
        marked[-1].comments = f"# {mark}\n" if mark else ""
    return replace(profile, text="".join(map(to_conllu, marked)).encode())


def fit_trees(profile: Profile, bundle: Bundle) -> Profile:
    """With the weights of the specialists, and a correction to `auto`. It follows `fit_tags`."""
    if not (trees := trees_of(read_stored(profile.sentences))):
        return profile
    labels = Annotation.read(trees, UD_LABELS).names
    measured = measure(bundle, trees, _MEASURED_WORDS)
    trees = sample(trees, _CORRECTED_WORDS)
    views = tagged_views(profile, bundle, trees)
    given = RankerInput(profile.tagged_words() or views[0], bundle, measured)
    plan = Plan(methods_of(bundle)["auto"], ParseOptions(), given, Warnings())
    weights = plan.weights(given.words)

    def score(batch: Batch) -> Scores:
        return plan.merge(ScoreCache(batch, given.statistics), weights.repeat(len(batch), 0))[0]

    correction = learn_correction(views, Annotation.read(trees, labels), score)
    return replace(profile, measured=measured.tolist(), correction=correction.pack())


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


def tagged_views(profile: Profile, bundle: Bundle, trees: Sequence[Sentence]) -> list[Words]:
    """The trees' words as a parser may meet them: as given, without FEATS, and with guessed tags.

    Each fold's tags are guessed by a tagger that has not seen it, so that they err as on new text.
    """
    local = profile.local_tagger()
    views = [_encode(bundle, local, trees)]
    if any(set(tree.feats) != {BLANK} for tree in trees):
        views.append(_encode(bundle, local, [bare(tree, "FEATS") for tree in trees]))
    untagged = [bare(tree, "UPOS", "FEATS") for tree in trees]
    words, sentences = Words.encode(untagged, glosses=True), read_stored(profile.sentences)
    tags, probabilities = words.tags.copy(), np.eye(len(TAGS), dtype=np.float32)[words.tags]
    for fold in range(min(_FOLDS, len(trees))):
        held = {tuple(tree.forms) for tree in trees[fold::_FOLDS]}
        others = sample([s for s in sentences if tuple(s.forms) not in held], _TAUGHT_WORDS)
        trial = replace(profile, tagger=learn_to_tag(others, {}, ngram_tagger(bundle)))
        guessed = _encode(bundle, trial.local_tagger(), untagged[fold::_FOLDS])
        if guessed.tag_probabilities is None:  # there are no words, or no tagger
            return views
        at = words.positions(np.arange(fold, len(trees), _FOLDS))
        tags[at], probabilities[at] = guessed.tags, guessed.tag_probabilities
    return [*views, words.retagged(tags, probabilities)]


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


def stored(sentences: Sequence[Sentence], *blank: str) -> bytes:
    """As a profile holds them."""
    return "".join(to_conllu(bare(sentence, *blank)) for sentence in sentences).encode()


def _encode(bundle: Bundle, local: LocalTagger | None, sentences: Sequence[Sentence]) -> Words:
    return TagFiller(bundle, local, None, Warnings(), lambda: None)(sentences)


def _distribution_tagger(bundle: Bundle) -> DistributionTagger | None:
    (file,) = DistributionTagger.FILES
    return DistributionTagger(bundle.read(file)) if file in bundle else None
