"""Making a profile from what a user has: tagged sentences, corrected trees, a word list."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

import ilps
from ilps.bundle import GENERALIST_WEIGHTS
from ilps.corpus import Notes, ReadOptions, Sentence, read_word_list
from ilps.corpus.inventory import BLANK, RELATIONS, universal
from ilps.corpus.writer import unchanged
from ilps.errors import InputError, OptionError
from ilps.methods import Options
from ilps.models.languages import language_code
from ilps.parsers.decoding import partial_heads
from ilps.pipeline import Input, Pipeline
from ilps.profiles.language import Language, measure
from ilps.profiles.profile import Profile
from ilps.tagging.learning import learn_to_tag

Progress = Callable[[float], None]
WordListInput = Mapping[str, Sequence[str]] | Path | str | bytes

_FOLDS = 4
_HELD_OUT_WORDS = 600


def adapt(
    sentences: Input | None = None,
    *,
    name: str,
    pipeline: Pipeline | None = None,
    lang: str | None = None,
    word_list: WordListInput | None = None,
    tag_map: Mapping[str, str] | None = None,
    format: str | None = None,
    encoding: str | None = None,
    tune: bool = True,
    estimate: bool = True,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Store a profile in place of any with that name, and give its summary.

    With `tune=False`, trees only weigh the source parsers, which needs no torch.
    `estimate=False` saves the time that measuring the gain takes.
    """
    pipeline, notes = pipeline or ilps.load(), Notes()
    pipeline.profiles.path(name)
    reading = ReadOptions(format, encoding, tag_map or {})
    given = [] if sentences is None else list(pipeline.read(sentences, reading, notes))
    listed = _word_list(word_list, reading, notes)
    tagged = [sentence for sentence in given if set(sentence.tags) != {BLANK}]
    trees = [index for index, s in enumerate(tagged) if max(partial_heads(s)) >= 0]
    if not tagged and not listed:
        raise InputError("Nothing to learn from. Give sentences with UPOS tags, or a word list.")
    if len(tagged) < len(given):
        notes.count(
            "Learnt nothing from what has no tags", "sentence", None, len(given) - len(tagged)
        )
    if headless := sum(set(s.heads) == {BLANK} != set(s.deprels) for s in tagged):
        notes.count("Learnt nothing from labels that have no heads", "sentence", None, headless)
    _check_labels([tagged[index] for index in trees], notes)

    profile = Profile(
        name=name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        report={"sentences": len(tagged), "trees": len(trees), "listed_words": len(listed)},
        lang=language_code(lang) if lang else None,
        tag_map=dict(reading.tag_map),
        word_list=listed,
        sentences="".join(map(_stored, tagged)).encode(),
        tagger=learn_to_tag(tagged, listed, pipeline.tagger),
    )
    if trees:
        learner = _Learner(pipeline, profile, tagged, tune)
        progress = progress or (lambda share: None)
        if estimate and len(trees) >= _FOLDS:
            profile = learner.learn_and_estimate(trees, progress)
        else:
            profile = learner.learn(trees, progress)
            if estimate:
                notes.add(f"The gain is not estimated: that takes at least {_FOLDS} trees.")
    profile.report["warnings"] = notes.messages()
    pipeline.profiles.save(profile)
    return profile.summary()


class _Learner:
    def __init__(
        self, pipeline: Pipeline, profile: Profile, sentences: list[Sentence], tune: bool
    ) -> None:
        self.pipeline, self.profile, self.sentences = pipeline, profile, sentences
        self.before = self._language(profile)
        self.tune = tune
        if tune:
            check_can_tune(pipeline)

    def learn_and_estimate(self, trees: list[int], progress: Progress) -> Profile:
        """Cross-validate until enough words are scored, then learn from all the trees."""
        order = np.random.default_rng(0).permutation(trees).tolist()
        folds: list[list[int]] = []
        for fold in range(_FOLDS):
            if sum(len(self.sentences[i]) for held in folds for i in held) < _HELD_OUT_WORDS:
                folds.append(order[fold::_FOLDS])

        def part(number: int) -> Progress:
            return lambda share: progress((number + share) / (len(folds) + 1))

        before, after = [], []
        for number, held in enumerate(folds):
            trial = self.learn(sorted(set(trees) - set(held)), part(number))
            before += self._outcomes(held, self.before)
            after += self._outcomes(held, self._language(trial))
        profile = self.learn(trees, part(len(folds)))
        (old, _), (new, expected) = np.mean(before, 0), np.mean(after, 0)
        estimate = {
            "uas_before": round(100 * float(old), 1),
            "uas_after": round(100 * float(new), 1),
            "held_out_words": len(after),
        }
        # Confidence moves towards the accuracy that was found, less so when few words show it.
        trust = len(after) / (len(after) + 300)
        shift = trust * (new - expected) / max(0.1, expected * (1 - expected))
        return replace(profile, report=profile.report | estimate, confidence_shift=float(shift))

    def learn(self, trees: list[int], progress: Progress) -> Profile:
        pipeline, sentences = self.pipeline, [self.sentences[index] for index in trees]
        progress(0)
        measured = measure(pipeline.pool, sentences).tolist()
        profile = replace(self.profile, bundle=pipeline.bundle.digest, measured=measured)
        if not self.tune:
            return profile
        from ilps.training.tuning import tune_generalist

        words = pipeline.encode(sentences, self.before, Notes(), lambda: None)
        weights = pipeline.bundle.read(GENERALIST_WEIGHTS)
        portrait = pipeline.evidence(words, self.before).portrait
        tuned = tune_generalist(weights, sentences, words, portrait, progress)
        return replace(profile, parser=tuned.model, labels=tuned.labels, lexicon=tuned.lexicon)

    def _outcomes(self, held: list[int], language: Language) -> list[tuple[bool, float]]:
        """For each word with a gold head: whether `auto` finds it, and how sure it is."""
        sentences = [self.sentences[index] for index in held]
        trees = self.pipeline.stream(sentences, Options(), Notes(), language=language)
        return [
            (head == gold, chance)
            for tree in trees
            for head, chance, gold in zip(
                tree.heads, tree.confidences, partial_heads(tree.sentence), strict=True
            )
            if gold >= 0
        ]

    def _language(self, profile: Profile) -> Language:
        pipeline = self.pipeline
        return Language(profile, pipeline.bundle.digest, pipeline.pool, pipeline.models)


def check_can_tune(pipeline: Pipeline) -> None:
    from ilps.training import require_torch

    untuned = "Or use --no-tune (tune=false), with which trees only weigh the source parsers."
    require_torch("Learning from trees", untuned)
    if GENERALIST_WEIGHTS not in pipeline.bundle:
        raise OptionError(f"This bundle has no generalist to tune. Use the shipped one. {untuned}")


def _word_list(
    source: WordListInput | None, options: ReadOptions, notes: Notes
) -> dict[str, list[str]]:
    if source is None:
        return {}
    if isinstance(source, Mapping):
        pairs = [
            (word, tag)
            for word, tags in source.items()
            for tag in ([tags] if isinstance(tags, str) else tags)
        ]
        if any(set(word + tag) & set("\t\r\n") for word, tag in pairs):
            raise InputError("word_list: a word or tag holds a tab or line break. Take it out.")
        source = "".join(f"{word}\t{tag}\n" for word, tag in pairs)
    if not source:
        return {}
    return read_word_list(source, options.tag_map, encoding=options.encoding, notes=notes)


def _stored(sentence: Sentence) -> str:
    """Just the columns that ilps learns from, in plain CoNLL-U."""
    bare = Sentence(sentence.forms, sentence.tags, sentence.feats, sentence.heads, sentence.deprels)
    return unchanged(bare)


def _check_labels(trees: Sequence[Sentence], notes: Notes) -> None:
    labels = Counter(universal(deprel) for sentence in trees for deprel in sentence.deprels)
    foreign = [label for label, _ in labels.most_common() if label not in (*RELATIONS, BLANK)]
    if foreign:
        sud = {label.partition("@")[0] for label in foreign} & {"comp", "mod", "subj", "udep"}
        notes.add(
            f"Labels that are not UD's: {', '.join(foreign[:8])}. "
            + ("They look like SUD's, in which function words are heads. " if sud else "")
            + "The source parsers and the rules follow UD: convert the trees to UD, or parse "
            "with --no-rules (rules=false)."
        )
