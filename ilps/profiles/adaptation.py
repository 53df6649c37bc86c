"""Making a profile from what a user has: tagged sentences, corrected trees, a word list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from io import IOBase
from itertools import chain
from pathlib import Path
from typing import Any

from ilps.bundle import GENERALIST_WEIGHTS
from ilps.corpus import Sentence, Warnings
from ilps.corpus.drafts import CHECKED, is_marked, status, without_guesses
from ilps.corpus.inventory import BLANK, RELATIONS, universal
from ilps.errors import InputError, OptionError
from ilps.features import LanguageStatistics
from ilps.models.languages import language_code, treebank_codes, warn_if_ambiguous
from ilps.morphology.annotated import with_true_feats
from ilps.morphology.examples import Example
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import AdaptOptions
from ilps.pipeline.samples import sample, tagged_views, trees_of
from ilps.profiles.alignment import count_alignments, with_chosen_translation
from ilps.profiles.estimate import Progress, estimate
from ilps.profiles.file import Profile, read_stored, stored
from ilps.profiles.fitting import QUICK, THOROUGH, Budget, auto, fit_morphology, fit_tags, fit_trees
from ilps.profiles.own_output import warn_of_own_output
from ilps.profiles.replacing import check_keeps_trees
from ilps.profiles.store import ProfileStore
from ilps.reading import Input, Orthography, read, read_word_list
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import with_label_tags

WordListInput = Mapping[str, Sequence[str]] | Path | str | bytes

# The words that give a language's statistics: fewer where their tags must first be guessed.
TAGGED_WORDS, _UNTAGGED_WORDS = 20_000, 3_000
_TUNED_WORDS = 60_000


def make_profile(
    engine: Engine,
    store: ProfileStore,
    name: str,
    sentences: Input | None,
    word_list: WordListInput | None,
    progress: Progress | None,
    options: AdaptOptions,
) -> dict[str, Any]:
    """Learn a profile, store it under the name, and give its summary."""
    warnings = Warnings()
    store.check_writable(name)
    warn_if_ambiguous(options.lang, warnings)
    listed = read_word_list(word_list, options, warnings) if word_list else {}
    spelling = Orthography(
        codes=treebank_codes(options.lang) if options.lang else (), listed=listed
    )
    if options.translation_file is not None and len(_sources(sentences)) > 1:
        remedy = "Join the inputs, or convert each with its own $translation_file first."
        raise InputError("One file of translations cannot go with several inputs.", remedy)
    files = [[*read(each, options, warnings, orthography=spelling)] for each in _sources(sentences)]
    found = [sentence for file in files for sentence in file]
    drafts = sum(status(sentence) == "draft" for sentence in found)
    gloss_map = options.gloss_map or {}
    true = (with_true_feats(list(map(without_guesses, file)), gloss_map) for file in files)
    chosen = (with_chosen_translation(each, options) for each in chain.from_iterable(true))
    found = with_label_tags(chosen, Tagset(options.tag_map), warnings)
    annotated = [sentence for sentence in found if _is_annotated(sentence)]
    text = [sentence for sentence in found if not _is_annotated(sentence)]
    if not annotated and not listed:
        raise _nothing_to_learn(drafts)
    trees = trees_of(annotated)
    if not options.force:
        check_keeps_trees(store, name, trees)
    if drafts:
        warnings.count("Left out what was guessed in untouched drafts", "sentence", None, drafts)
    elif text:
        warnings.count("Took only statistics from what has no tags", "sentence", None, len(text))
    if headless := sum(set(s.heads) == {BLANK} != set(s.deprels) for s in annotated):
        warnings.count("Learnt nothing from labels that have no heads", "sentence", None, headless)
    _check_labels(trees, warnings)
    for file in files:
        warn_of_own_output(engine, store, name, [s for s in file if not is_marked(s)], warnings)
    tune = options.tune and bool(trees) and can_tune(engine, warnings)

    def learn(tagged: Profile, progress: Progress) -> Profile:
        return _learn_trees(engine, tagged, tune, progress, THOROUGH)

    profile = _gather(
        name, annotated, text, options.lang, options.tag_map, options.gloss_map, listed
    )
    profile = replace(profile, alignment=count_alignments(engine, found, warnings))
    profile = fit_morphology(fit_tags(profile, engine), engine)
    progress = progress or (lambda share: None)
    if trees and options.estimate:
        untagged = sum(map(len, text)) > sum(map(len, annotated))
        profile = estimate(engine, profile, learn, untagged, progress, warnings)
    else:
        profile = learn(profile, progress)
    profile.report.update(drafts=drafts, warnings=warnings.messages())
    store.save(profile)
    return profile.summary()


def learn_profile(
    engine: Engine,
    name: str,
    checked: Sequence[Sentence],
    text: Sequence[Sentence],
    *,
    lang: str | None = None,
    tag_map: Mapping[str, str] | None = None,
    gloss_map: Mapping[str, str] | None = None,
    word_list: dict[str, list[str]] | None = None,
    examples: Sequence[Example] = (),
    trees: bool = True,
    tune: bool = False,
    progress: Progress | None = None,
    budget: Budget = QUICK,
) -> Profile:
    """Learn from `checked` sentences, whose every tag and arc is true, and store nothing.

    `text` is the rest of the text, with blank cells in place of any guesses. A `word_list` teaches
    further tags, and `examples` further lemmas and FEATS. Without `trees`, heads and labels
    are left for `fit_trees`. `tune` has no effect without torch.
    """
    # Each learner takes its own sample, and remembers what every checked word was given.
    annotated = list(filter(_is_annotated, sample(checked, _TUNED_WORDS) if tune else checked))
    annotated = with_true_feats(annotated, gloss_map or {})
    text = list(filter(len, sample(text, TAGGED_WORDS)))
    profile = _gather(name, annotated, text, lang, tag_map, gloss_map, word_list or {})
    alignment = count_alignments(engine, [*annotated, *text], Warnings())
    profile = fit_tags(replace(profile, alignment=alignment), engine, budget)
    profile, tune = fit_morphology(profile, engine, examples), tune and can_tune(engine)
    if not trees:
        return profile
    return _learn_trees(engine, profile, tune, progress or (lambda share: None), budget)


def can_tune(engine: Engine, warnings: Warnings | None = None) -> bool:
    """Whether the generalist can be tuned. If not, a warning says why."""
    from ilps.training import require_torch

    cause = "This bundle has no generalist to tune."
    try:
        require_torch("Tuning the whole parser as well, which adds 1 to 3 points of UAS,")
        if GENERALIST_WEIGHTS in engine.bundle:
            return True
    except OptionError as error:
        cause = error.cause
    if warnings:
        warnings.add(f"Learnt from the trees without tuning. {cause}")
    return False


def _sources(sentences: Input | None) -> list[Input]:
    items = list(sentences) if isinstance(sentences, list | tuple) else []
    if items and all(isinstance(item, Path | IOBase) for item in items):
        return items
    return [] if sentences is None else [sentences]


def _is_annotated(sentence: Sentence) -> bool:
    return bool({*sentence.tags, *sentence.heads} - {BLANK})


def _nothing_to_learn(drafts: int) -> InputError:
    if drafts:
        remedy = f'Correct some, or add the comment "# {CHECKED}" to those that are right.'
        return InputError("Nothing to learn from: no draft has been edited or checked.", remedy)
    remedy = "Give sentences with UPOS tags, interlinear text with parts of speech, or a word list."
    return InputError("Nothing to learn from.", remedy)


def _gather(
    name: str,
    annotated: Sequence[Sentence],
    text: Sequence[Sentence],
    lang: str | None,
    tag_map: Mapping[str, str] | None,
    gloss_map: Mapping[str, str] | None,
    word_list: dict[str, list[str]],
) -> Profile:
    """A profile that has its data, and has learnt nothing yet."""
    if any(BLANK in sentence.tags for sentence in text):
        text = sample(text, _UNTAGGED_WORDS)
    trees = len(trees_of(annotated))
    return Profile(
        name=name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        report={"sentences": len(annotated), "trees": trees, "listed_words": len(word_list)},
        lang=language_code(lang) if lang else None,
        tag_map=dict(tag_map or {}),
        gloss_map=dict(gloss_map or {}),
        word_list=word_list,
        sentences=stored(annotated),
        text=stored(text, "LEMMA", "HEAD", "DEPREL"),
    )


def _learn_trees(
    engine: Engine, profile: Profile, tune: bool, progress: Progress, budget: Budget
) -> Profile:
    """For a profile that has its tagger."""
    progress(0)
    profile = fit_trees(profile, engine, budget)
    if not (tune and profile.correction):
        return profile
    from ilps.training.parsers.tuning import tune_generalist

    trees = trees_of(sentences := read_stored(profile.sentences))
    views = tagged_views(auto(engine, profile), profile.local_tagger(), sentences, trees)
    statistics = LanguageStatistics(profile.tagged_words() or views[0])
    weights = engine.bundle.read(GENERALIST_WEIGHTS)
    tuned = tune_generalist(weights, trees, views, statistics, progress)
    return replace(profile, parser=tuned.model, labels=tuned.labels, lexicon=tuned.lexicon)


def _check_labels(trees: Sequence[Sentence], warnings: Warnings) -> None:
    labels = Counter(universal(deprel) for sentence in trees for deprel in sentence.deprels)
    foreign = [label for label, _ in labels.most_common() if label not in (*RELATIONS, BLANK)]
    if foreign:
        sud = {label.partition("@")[0] for label in foreign} & {"comp", "mod", "subj", "udep"}
        warnings.add(
            f"Labels that are not UD's: {', '.join(foreign[:8])}. "
            + ("They look like SUD's, in which function words are heads. " if sud else "")
            + "The source parsers and the rules follow UD: convert the trees to UD, or parse "
            "with --no-rules (rules=false)."
        )
