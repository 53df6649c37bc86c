"""What a profile gains, by cross-validation on the user's own trees."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.drafts import without_guesses
from ilps.features import Floats
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.results import Tree
from ilps.pipeline.samples import bare, sample, trees_of
from ilps.profiles.file import Profile, read_stored, stored
from ilps.profiles.fitting import fit_morphology, fit_tags
from ilps.profiles.loading import LoadedProfile

Progress = Callable[[float], None]

_FOLDS = 4
_HELD_OUT_WORDS, _OTHER_WORDS = 600, 3_000
# Trees are unlike the rest of a text if the UAS that is expected of them is lower by this much.
_HARDER = 0.05


def estimate(
    engine: Engine,
    profile: Profile,
    learn: Callable[[Profile, Progress], Profile],
    from_words: bool,
    progress: Progress,
    warnings: Warnings,
) -> Profile:
    """The profile once it has learnt its trees, with the UAS of `auto` without it and with it.

    `from_words` hides the tags of the held-out trees, from the parser and from the tagger.
    """
    sentences = read_stored(profile.sentences)
    if not (folds := _folds(trees_of(sentences))):
        warnings.add(f"The gain is not estimated: that takes at least {_FOLDS} different trees.")
        return learn(profile, progress)
    hidden = ("UPOS", "FEATS") if from_words else ()

    def part(number: int) -> Progress:
        return lambda share: progress((number + share) / (len(folds) + 1))

    after: list[Tree] = []
    for number, fold in enumerate(folds):
        forms = {tuple(tree.forms) for tree in fold}
        trial = replace(
            profile, sentences=stored([s for s in sentences if tuple(s.forms) not in forms])
        )
        trial = fit_tags(trial, engine) if from_words else trial
        trial = learn(fit_morphology(trial, engine), part(number))
        after += parse(engine, [bare(s, *hidden) for s in fold], LoadedProfile(trial, engine))
    # With no profile, only the rest of the text can show the language's statistics.
    held = [tree.sentence for tree in after]
    rest = (
        list(map(without_guesses, read_stored(profile.text)))
        if from_words
        else [s for s in sentences if max(partial_heads(s)) < 0]
    )
    before = parse(engine, [*held, *sample(rest, _OTHER_WORDS)], None)
    before, others = before[: len(held)], before[len(held) :]

    (old, _), (new, expected) = (_outcomes(trees).mean(0).tolist() for trees in (before, after))
    words = len(_outcomes(after))
    report = {
        "uas_before": round(100 * old, 1),
        "uas_after": round(100 * new, 1),
        "held_out_words": words,
        "measured_on": _describe(words, from_words, before, others),
    }
    if new < old:
        warnings.add(
            f"On held-out trees, the profile is worse than none: {100 * new:.1f} UAS against "
            f"{100 * old:.1f}. With few trees, that may be chance.",
            "Check that the trees are corrected and agree with each other, or parse without it.",
        )
    # Confidence moves towards the accuracy that was found, less so when few words show it.
    shift = words / (words + 300) * (new - expected) / max(0.1, expected * (1 - expected))
    profile = learn(profile, part(len(folds)))
    return replace(profile, report=profile.report | report, confidence_shift=shift)


def parse(
    engine: Engine, sentences: Sequence[Sentence], profile: LoadedProfile | None
) -> list[Tree]:
    """By `auto`."""
    windows = engine.stream(sentences, ParseOptions(), Warnings(), profile=profile)
    return [tree for window in windows for tree in window]


def _folds(trees: Sequence[Sentence]) -> list[list[Sentence]]:
    """As many as it takes to score enough words. A sentence that is given twice counts once."""
    distinct = list({tuple(tree.forms): tree for tree in trees}.values())
    order = [distinct[index] for index in np.random.default_rng(0).permutation(len(distinct))]
    folds: list[list[Sentence]] = []
    for fold in range(_FOLDS if len(order) >= _FOLDS else 0):
        if sum(len(tree) for held in folds for tree in held) < _HELD_OUT_WORDS:
            folds.append(order[fold::_FOLDS])
    return folds


def _outcomes(trees: Sequence[Tree]) -> Floats:
    """For each word with a gold head: whether it was found, and the confidence."""
    rows = [
        (head == gold, probability)
        for tree in trees
        for head, probability, gold in zip(
            tree.heads, tree.confidences, partial_heads(tree.sentence), strict=True
        )
        if gold >= 0
    ]
    return np.array(rows)


def _describe(words: int, from_words: bool, held: Sequence[Tree], others: Sequence[Tree]) -> str:
    def expected(trees: Sequence[Tree]) -> float:
        return float(np.concatenate([tree.confidences for tree in trees]).mean())

    tags = "from the words alone" if from_words else "with your tags"
    basis = f"{words:,} words of your own trees, held out of training in turn and parsed {tags}."
    if not others:
        return (
            f"{basis} It holds for other text only if they are typical of it. Sentences from "
            "`ilps review` are the hardest: other text then scores higher, and gains less."
        )
    if expected(held) < expected(others) - _HARDER:
        return (
            f"{basis} They are harder than the rest of the text, which will score higher and gain "
            f"less: with no profile, its predicted UAS is {100 * expected(others):.0f}, against "
            f"{100 * expected(held):.0f} for them."
        )
    return basis
