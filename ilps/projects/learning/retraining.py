"""Learning from the checked sentences and the lexicon, and redoing the drafts.

Each change to these raises the training revision. A project records the one that
its profile, its drafts and its tuned parser have reached, so any process can take up the work.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from ilps.corpus.annotation import without_guesses
from ilps.errors import OptionError, StorageError
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.profiles.adaptation import TAGGED_WORDS, learn_profile
from ilps.profiles.alignment import with_chosen_translation
from ilps.profiles.file import Profile
from ilps.profiles.fitting import QUICK, THOROUGH, fit_tags, fit_trees
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.store import SUFFIX, UnknownProfileError
from ilps.projects.learning.drafting import Drafter, parse_options
from ilps.projects.learning.lexicon_examples import listed_examples, word_list
from ilps.projects.storage.columns import guessed_columns
from ilps.projects.storage.database import Project, partly_checked
from ilps.projects.storage.entries import Lexicon
from ilps.projects.storage.record import Json, Record
from ilps.projects.store import ProjectStore
from ilps.training import require_torch

# Tuning takes seconds, so it waits for this many more trees, and for this share more.
_TUNING_TREES, _TUNING_GROWTH = 10, 0.2
_WINDOW = 1000  # sentences that are redrafted together
_MIN_CONTEXT = 300  # sentences that the tagger sees together
_WRITTEN_AT_ONCE = 200  # a save waits for no more than these
_LEAST_CONFIDENT, _AFTER_LAST_EDIT = 250, 50  # drafts that are redone first


def needs_learning(project: Project) -> bool:
    """Whether the drafts are out of date, or the project was copied here without its profile."""
    state = project.state
    return (
        state["draft_revision"] < state["training_revision"]
        or not project.path.with_suffix(SUFFIX).exists()
    )


def needs_tuning(project: Project) -> bool:
    """Whether there are enough new trees, or the tuned parser is outdated."""
    if not (project.options["tune"] and _has_torch()):
        return False
    state, trees = project.state, project.count("checked")
    tuned = state["tuned_trees"]
    has_grown = trees - tuned >= max(_TUNING_TREES, _TUNING_GROWTH * tuned)
    return bool(has_grown or (tuned and state["invalidated_at"] > state["tuned_revision"]))


@cache
def _has_torch() -> bool:
    try:
        require_torch("Tuning")
    except OptionError:
        return False
    return True


class _NewerRevisionError(Exception):
    """What is being learnt is out of date."""


def learn(pipeline: Pipeline, name: str) -> None:
    """Learn quickly and redo the drafts, the soonest needed first. A new check cuts it short."""
    store = ProjectStore(pipeline.profiles)
    with store.open(name) as project, suppress(_NewerRevisionError):
        revision = project.state["training_revision"]

        def check() -> None:
            if project.state["training_revision"] > revision:
                raise _NewerRevisionError

        def drafter_of(profile: Profile) -> Drafter:
            return Drafter(
                pipeline, project.options, LoadedProfile(profile, pipeline), project.lexicon
            )

        profile = _with_tuned_parser(project, _train(pipeline, project, trees=False))
        # A new check stops nothing until the next drafts are redone, so they keep up with any run.
        if project.words("checked") <= QUICK.correction:
            profile = fit_trees(profile, pipeline, QUICK)
        else:
            profile, stale = (
                _with_earlier_arcs(pipeline, profile),
                _stale_drafts(project, revision, _LEAST_CONFIDENT),
            )
            _redraft(project, drafter_of(profile), stale, revision, is_final=False)
            store.publish(project, profile, revision)
            check()
            profile = fit_trees(fit_tags(profile, pipeline), pipeline, THOROUGH, check)
        store.publish(project, profile, revision)
        drafter = drafter_of(profile)
        _redraft(project, drafter, _stale_drafts(project, revision, _LEAST_CONFIDENT), revision)
        while stale := _stale_drafts(project, revision, _WINDOW):
            _redraft(project, drafter, stale, revision, check)
        project.db.execute(
            "UPDATE project SET draft_revision = max(draft_revision, ?)", (revision,)
        )


def _with_earlier_arcs(pipeline: Pipeline, profile: Profile) -> Profile:
    """The profile with its last model of arcs, which is slow to learn and changes little."""
    with suppress(UnknownProfileError, StorageError):
        earlier = pipeline.profiles.get(profile.name)
        is_current = (earlier.format, earlier.bundle) == (profile.format, profile.bundle)
        if earlier.correction and is_current:
            return replace(profile, measured=earlier.measured, correction=earlier.correction)
    return fit_trees(profile, pipeline, QUICK)


def _redraft(
    project: Project,
    drafter: Drafter,
    stale: Sequence[Record],
    revision: int,
    check: CancelCheck = lambda: None,
    *,
    is_final: bool = True,
) -> None:
    if stale:
        drafter.redraft([*stale, *_context(project, stale)], check=check)
    for start in range(0, len(stale), _WRITTEN_AT_ONCE):
        project.redraft(stale[start : start + _WRITTEN_AT_ONCE], revision, is_final=is_final)


def _with_tuned_parser(project: Project, profile: Profile) -> Profile:
    """The profile with the tuned parser, unless a tree that it learnt may have changed since."""
    with project.transaction():
        state, stored = project.state, project.db.execute("SELECT profile FROM tuning").fetchone()
    if not stored or state["invalidated_at"] > state["tuned_revision"]:
        return profile
    tuned = Profile.unpack(project.name, stored[0])
    return replace(profile, parser=tuned.parser, labels=tuned.labels, lexicon=tuned.lexicon)


def tune(pipeline: Pipeline, name: str) -> None:
    with ProjectStore(pipeline.profiles).open(name) as project:
        revision, trees = project.state["training_revision"], project.count("checked")
        profile = _train(pipeline, project, tune=trees >= _TUNING_TREES)
        _store_tuning(project, revision, trees, profile.pack() if profile.parser else None)


def give_up_tuning(project: Project) -> None:
    """Do without a tuned parser until the next tuning is due."""
    _store_tuning(project, project.state["training_revision"], project.count("checked"), None)


def _store_tuning(project: Project, revision: int, trees: int, packed: bytes | None) -> None:
    """Store a tuned parser, and raise the training revision so that the profile takes it up."""
    with project.transaction(write=True):
        project.db.execute("DELETE FROM tuning")
        if packed:
            project.db.execute("INSERT INTO tuning VALUES (?)", (packed,))
        trees = trees if trees >= _TUNING_TREES else 0
        project.update(
            tuned_revision=revision,
            tuned_trees=trees,
            training_revision=project.state["training_revision"] + 1,
        )


def _train(
    pipeline: Pipeline, project: Project, *, trees: bool = True, tune: bool = False
) -> Profile:
    """Learn a profile. Callers read the revision first, so a check meanwhile is learnt again."""
    options = project.options
    # A sample of drafts from all over the text is enough for the tagger.
    step = max(1, project.words("draft") // TAGGED_WORDS)
    sampled = project.select("status = 'checked' OR number % ? = 0 ORDER BY number", step)
    records = [record for _, record in sampled]
    return profile_of(
        pipeline, project.name, options, records, project.lexicon(), trees=trees, tune=tune
    )


def profile_of(
    pipeline: Pipeline,
    name: str,
    options: Json,
    records: Sequence[Record],
    lexicon: Lexicon | None = None,
    *,
    trees: bool = True,
    tune: bool = False,
) -> Profile:
    """What a project with these options learns from these sentences, and any lexicon."""
    chosen, lexicon = parse_options(options), lexicon or Lexicon()
    sentences = [
        (each.checked, with_chosen_translation(without_guesses(each.sentence), chosen))
        for each in records
    ]
    return learn_profile(
        pipeline,
        name,
        [sentence for checked, sentence in sentences if checked],
        [sentence for checked, sentence in sentences if not checked],
        lang=options["lang"],
        tag_map=options["tag_map"],
        gloss_map=options.get("gloss_map"),
        word_list=word_list(lexicon),
        examples=listed_examples(lexicon, (each.sentence for each in records)),
        trees=trees,
        tune=tune,
    )


def _stale_drafts(project: Project, revision: int, count: int) -> list[Record]:
    """Drafts to redo: those after the last edit and the least confident, then partly checked."""
    last = project.db.execute("SELECT number FROM changesets ORDER BY id DESC LIMIT 1").fetchone()
    clause = "status = 'draft' AND draft_revision < ? AND number > ? ORDER BY {} LIMIT ?"
    partly = partly_checked(guessed_columns(project.options))
    found = dict(
        project.select(clause.format("number"), revision, last[0] if last else 0, _AFTER_LAST_EDIT)
        + project.select(clause.format("confidence"), revision, 0, count)
    ) or dict(project.select(f"{partly} AND draft_revision < ? LIMIT ?", revision, count))
    return [found[number] for number in sorted(found)]


def _context(project: Project, stale: Sequence[Record]) -> list[Record]:
    """Further sentences for the tagger to see, if there are few to redraft."""
    if len(stale) >= _MIN_CONTEXT:
        return []
    named = {sentence.id for sentence in stale}
    others = [each for _, each in project.page(limit=_MIN_CONTEXT) if each.id not in named]
    return others[: _MIN_CONTEXT - len(stale)]
