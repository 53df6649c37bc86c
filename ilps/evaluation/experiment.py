"""Gold treebanks in, figures out. Every fault of the input shows before any parser runs."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from conllu import TokenList

from ilps.corpus import Notes, ReadOptions, Sentence, read
from ilps.corpus.options import DEFAULTS
from ilps.errors import InputError, OptionError, unknown
from ilps.evaluation.counts import Counts
from ilps.evaluation.files import describe, find_files
from ilps.evaluation.options import Setup, names
from ilps.evaluation.oracles import Oracles
from ilps.evaluation.parsing import Advance, Parses
from ilps.evaluation.signature import signature
from ilps.evaluation.summary import Json, Outcome, method_figures, pool_figures
from ilps.evaluation.treebank import Treebank
from ilps.methods import ORACLES, Options
from ilps.models.l2v import syntax_similarity
from ilps.models.languages import language_code
from ilps.models.rankers import PUBLIC_RANKERS, RANKERS
from ilps.models.selection import Selection
from ilps.pipeline import Check, Input, Pipeline
from ilps.workers import Workers

FORMAT = 1
_NOT_IN_PAPER = ("auto", "fast")


class Experiment:
    """`limits` holds the largest sentence and file to accept."""

    def __init__(self, pipeline: Pipeline, setup: Setup, limits: ReadOptions = DEFAULTS) -> None:
        self._pipeline, self._setup = pipeline, setup
        self._options = Options(
            top_k=setup.top_k, threshold=setup.threshold, rules=setup.rules, confidence=False
        )
        self._wanted = _expand(names(setup.methods), [*pipeline.methods, *ORACLES])
        self._lang = language_code(setup.lang) if setup.lang else None
        self._language = pipeline.language(setup.profile)
        reading = replace(limits, tag_map=setup.tag_map or {}, encoding=setup.encoding)
        self._reading = pipeline.reading(reading, setup.profile)
        self.treebanks: list[Treebank] = []

    @property
    def words(self) -> int:
        return sum(len(treebank.gold.heads) for treebank in self.treebanks)

    def add(self, gold: Input) -> None:
        """Files and folders, or one treebank's text or sentences."""
        alone = isinstance(gold, str | bytes | os.PathLike | Sentence | TokenList)
        items = [gold] if alone else list(gold)  # type: ignore[arg-type]
        if items and all(map(_is_path, items)):
            for path in find_files(map(Path, items)):  # type: ignore[arg-type]
                self.add_file(str(path), path)
            return
        notes = Notes()
        sentences = self._pipeline.read(gold if alone else items, self._reading, notes)
        self._add(sentences, "input", None, notes)

    def add_file(self, file: str, content: Path | bytes, check: Check = lambda: None) -> None:
        """`check` runs between sentences, and may raise."""
        notes = Notes()

        def sentences() -> Iterator[Sentence]:
            for sentence in read(content, self._reading, notes, name=file):
                check()
                yield sentence

        self._add(sentences(), *describe(file), notes)

    def _add(
        self, sentences: Iterable[Sentence], name: str, lang: str | None, notes: Notes
    ) -> None:
        if name.partition("-")[0] in self._pipeline.pool.ids:
            notes.add("The bundle was trained on this treebank, so its scores are not transfer.")
        taken, stem, copy = {treebank.name for treebank in self.treebanks}, name, 1
        while name in taken:
            name = f"{stem} ({(copy := copy + 1)})"
        code = self._lang
        for guess in (lang, self._language and self._language.profile.lang):
            with suppress(OptionError):
                code = code or (language_code(guess) if guess else None)
        self.treebanks.append(Treebank.of(sentences, name, code, self._setup, notes))

    def methods(self, notes: Notes) -> list[str]:
        """Those that can run on every treebank, so that all averages are over the same ones."""
        if not self.treebanks:
            raise InputError("There is nothing to evaluate. Give one gold file or more.")
        known = self._pipeline.methods
        l2v = [name for name in self._wanted if name in known and known[name].needs_lang]
        if not l2v or not (causes := list(filter(None, map(_lacks_vector, self.treebanks)))):
            return self._wanted
        remedy = (
            "Give the language or a close relative with --lang (lang in a request), "
            "or name the file as UD does: fo_oft-ud-test.conllu."
        )
        if set(l2v) & set(names(self._setup.methods)):
            raise OptionError(f"L2V cannot run: {'; '.join(causes)}. {remedy}")
        notes.add(f"Left out {' and '.join(l2v)}: {'; '.join(causes)}. {remedy}")
        return [name for name in self._wanted if name not in l2v]

    def run(self, progress: Callable[[float], None] | None = None) -> Json:
        pipeline, setup, notes = self._pipeline, self._setup, Notes()
        methods = self.methods(notes)
        if self._adjusted and not any(map(self._adjustable, methods)):
            notes.add("top_k and threshold have no effect on these methods.")
        advance = _meter(self.words, progress)
        with Workers(pipeline.threads) as workers:
            outcomes = [self._score(t, methods, workers, advance) for t in self.treebanks]
        profile = self._language.profile if self._language else None
        return {
            "format": FORMAT,
            "signature": signature(pipeline.bundle, self.treebanks, setup, profile),
            "treebanks": {treebank.name: _facts(treebank) for treebank in self.treebanks},
            **method_figures(outcomes, methods, names(setup.by)),
            **pool_figures(outcomes, pipeline.pool.ids),
            "warnings": notes.messages()
            + [f"{t.name}: {message}" for t in self.treebanks for message in t.notes.messages()],
        }

    def _score(
        self, treebank: Treebank, methods: list[str], workers: Workers, advance: Advance
    ) -> Outcome:
        oracles = [name for name in methods if name in ORACLES]
        blind = {name: self._options_of(name, treebank) for name in methods if name not in ORACLES}
        parses = Parses(self._pipeline, treebank.sentences, self._language, treebank.notes, advance)
        parses.run(blind, bool(oracles), workers)

        gold = treebank.gold
        counts = {name: Counts.of(trees, gold) for name, trees in parses.methods.items()}
        outcome = Outcome(treebank.name, int(treebank.digest, 16), counts)
        if oracles:
            seers = Oracles(parses, gold)
            for name in oracles:
                weights = seers.weights(name, self._best_few())
                counts[name] = Counts.of(
                    seers.trees(weights, bool(self._setup.rules), workers), gold
                )
            outcome.accuracy = seers.accuracy
            for name in PUBLIC_RANKERS:
                with suppress(OptionError):  # L2V without a vector
                    scores = RANKERS[name].scores(parses.evidence, treebank.lang, treebank.notes)
                    outcome.merits[name] = RANKERS[name].merit(scores)
        return outcome

    @property
    def _adjusted(self) -> bool:
        return self._setup.top_k is not None or self._setup.threshold is not None

    def _adjustable(self, name: str) -> bool:
        return name == "ens-or-sbps" if name in ORACLES else self._pipeline.methods[name].adjustable

    def _options_of(self, name: str, treebank: Treebank) -> Options:
        options = replace(self._options, method=name, lang=treebank.lang)
        return options if self._adjustable(name) else replace(options, top_k=None, threshold=None)

    def _best_few(self) -> Selection:
        if self._adjusted:
            return Selection(self._setup.top_k, self._setup.threshold)
        return Selection(**self._pipeline.bundle.selection.get("ens-or-sbps", {"top_k": 8}))


def _expand(wanted: list[str], known: list[str]) -> list[str]:
    choices = {name: [name] for name in known}
    choices |= {"all": known, "paper": [name for name in known if name not in _NOT_IN_PAPER]}
    for name in wanted or [""]:
        if name not in choices:
            raise unknown("method", name, choices)
    return list(dict.fromkeys(method for name in wanted for method in choices[name]))


def _is_path(item: object) -> bool:
    # Gold trees take more than one line.
    return isinstance(item, os.PathLike) or (isinstance(item, str) and "\n" not in item)


def _lacks_vector(treebank: Treebank) -> str | None:
    if treebank.lang is None:
        return f"the language of {treebank.name} is not known"
    try:
        syntax_similarity(treebank.lang, [], Notes())
    except OptionError:
        return f'URIEL has no syntax vector for "{treebank.lang}", the language of {treebank.name}'
    return None


def _facts(treebank: Treebank) -> Json:
    return {
        "lang": treebank.lang,
        "sentences": len(treebank.sentences),
        "words": int(treebank.gold.scored.sum()),
        "digest": treebank.digest,
    }


def _meter(total: int, progress: Callable[[float], None] | None) -> Advance:
    done, lock = 0, threading.Lock()

    def advance(words: int) -> None:
        nonlocal done
        with lock:
            done += words
            if progress:
                progress(done / total)

    return advance
