"""From a recipe and treebanks to a bundle."""

import hashlib
import json
import tempfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from ilps import bundle
from ilps.corpus.options import DEFAULTS
from ilps.errors import OptionError, StorageError
from ilps.pipeline.pipeline import Pipeline
from ilps.training import steps
from ilps.training.calibration import calibrate
from ilps.training.card import CARD, model_card
from ilps.training.recipe import Recipe, Section, Shared, Source
from ilps.training.runner import Progress, Step, StepRunner
from ilps.training.tag_calibration import calibrate_tags
from ilps.training.tagger import language_sizes
from ilps.training.tagger_steps import start_ngram_tagger, start_other_taggers
from ilps.training.treebank import LoadedSource, Treebank, load_source


def build(
    recipe: Recipe,
    treebanks: Path,
    out: Path,
    *,
    cache: Path,
    workers: int,
    progress: Progress,
    max_words: int = DEFAULTS.max_words,
) -> None:
    """Train what `cache`, `out` and the shipped bundle do not hold yet, then replace `out`."""
    out = out.resolve()
    _check_replaceable(out)
    wanted = recipe.sources() | recipe.tune
    sources = {
        name: load_source(treebanks, name, source, max_words) for name, source in wanted.items()
    }
    with StepRunner(cache, recipe.seed, workers, progress) as runner:
        for folder in (bundle.SHIPPED, out):
            with suppress(StorageError):
                runner.adopt(bundle.Bundle(folder))
        made = _train(runner, recipe, sources)

    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as scratch:
        draft = Path(scratch) / "new"
        manifest = _assemble(draft, recipe, sources, made)
        if recipe.tune:
            progress("calibration", 0.01)
            manifest["calibration"] = calibrate(Pipeline(draft), [sources[n] for n in recipe.tune])
            _write_manifest(draft, manifest)
            if recipe.tagger:
                unseen = [sources[name] for name in recipe.tune]
                seen = [sources[name] for name in recipe.tagger_sources()]
                manifest["tag_calibration"] = calibrate_tags(Pipeline(draft), unseen, seen)
                _write_manifest(draft, manifest)
            progress("calibration", 1)
        if out.exists():
            out.rename(Path(scratch) / "old")
        draft.rename(out)


def _check_replaceable(out: Path) -> None:
    """Replacing `out` must lose nothing but an earlier bundle."""
    if not out.exists():
        return
    known = {bundle.MANIFEST, CARD}
    try:
        known.update(json.loads((out / bundle.MANIFEST).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        known.clear()
    for path in out.rglob("*") if out.is_dir() else [out]:
        if path.is_file() and path.relative_to(out).as_posix() not in known:
            remedy = "Give --out a new folder, an empty one or an earlier bundle."
            raise OptionError(f"{path} is not part of a bundle, and would be lost.", remedy)


def _train(runner: StepRunner, recipe: Recipe, sources: Mapping[str, LoadedSource]) -> list[Step]:
    def start(
        name: str,
        function: Callable[..., steps.Files],
        data: Mapping[str, Source | None],
        *settings: Section,
    ) -> Step:
        treebanks, inputs = _inputs(sources, data, settings)
        return runner.start(name, inputs, function, treebanks, *settings)

    # The longest steps start first, so that the short ones fill the other cores.
    slow: dict[str, tuple[Callable[..., steps.Files], Shared | None]] = {
        "generalist": (steps.train_generalist, recipe.generalist),
        "fast": (steps.train_generalist, recipe.fast),
    }
    made = [
        start(name, function, recipe.sources_of(settings), settings)
        for name, (function, settings) in slow.items()
        if settings
    ]
    tagged = [sources[name] for name in recipe.tagger_sources()]
    ngram_tagger = start_ngram_tagger(runner, recipe, tagged)
    pool = [
        start(f"parsers/{name}", steps.train_parser, {name: None}, recipe.parsers)
        for name in recipe.pool
    ]
    made += [
        *pool,
        start("msp", steps.train_parser, recipe.pool, recipe.msp),
        start("trigrams", steps.count_trigrams, recipe.pool),
    ]
    if ngram_tagger:
        made += [ngram_tagger, *start_other_taggers(runner, recipe, tagged, ngram_tagger)]
    if recipe.generalist:
        made.append(_start_generalist(runner, recipe, sources, made[0]))
    runner.finish(pool)
    made.append(_start_regressor(runner, recipe, [sources[name] for name in recipe.pool], pool))
    runner.finish(made)
    return made


def _inputs(
    sources: Mapping[str, LoadedSource], names: Iterable[str], settings: Iterable[Section]
) -> tuple[list[Treebank], list[object]]:
    """A step's treebanks, and what stands for them and its settings in its key."""
    chosen = [sources[name] for name in names]
    described = [section.model_dump(exclude={"pool_of"}) for section in settings]
    return [source.treebank for source in chosen], [[s.digest for s in chosen], described]


def _start_generalist(
    runner: StepRunner, recipe: Recipe, sources: Mapping[str, LoadedSource], teacher: Step
) -> Step:
    """The network that `auto` runs: the trained generalist, or one that is distilled from it."""
    runner.finish([teacher])
    weights, settings = teacher.files()[bundle.GENERALIST_WEIGHTS], recipe.distilled
    if settings is None:
        return runner.start("export", teacher.key, steps.export_generalist, weights)
    treebanks, inputs = _inputs(sources, recipe.sources_of(settings), [settings])
    arguments = treebanks, settings, weights
    return runner.start("distilled", [*inputs, teacher.key], steps.distil_generalist, *arguments)


def _start_regressor(
    runner: StepRunner, recipe: Recipe, sources: list[LoadedSource], pool: list[Step]
) -> Step:
    size = recipe.regressor.probe_words
    models = [step.content() for step in pool]
    hashes = [hashlib.sha256(model).hexdigest() for model in models]
    data = [[source.digest for source in sources], size]
    inputs = [hashes, data, recipe.regressor.model_dump()]
    if found := runner.find("regressor", inputs):
        return found

    samples = [
        source.treebank.sample(
            size, np.random.default_rng([recipe.seed, zlib.crc32(source.info.id.encode())])
        )
        for source in sources
    ]
    joined = Treebank.join(samples)
    probes = [
        runner.start(f"probes/{source.info.id}", [sha, data], steps.probe_parser, model, joined)
        for source, model, sha in zip(sources, models, hashes, strict=True)
    ]
    runner.finish(probes)
    return runner.start(
        "regressor",
        inputs,
        steps.train_regressor,
        models,
        [step.content() for step in probes],
        samples,
        [source.info.language for source in sources],
        recipe.regressor,
    )


def _assemble(
    folder: Path, recipe: Recipe, sources: Mapping[str, LoadedSource], made: list[Step]
) -> dict[str, object]:
    files = {}
    folder.mkdir()
    for step in made:
        for name, content in step.files().items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
            files[name] = {"sha256": hashlib.sha256(content).hexdigest(), "step": step.key}
    manifest: dict[str, object] = {
        "format": bundle.FORMAT,
        "name": recipe.name,
        "seed": recipe.seed,
        "parsers": [asdict(sources[name].info) | {"family": "biaffine"} for name in recipe.pool],
        "selection": {
            k: rule.model_dump(exclude_none=True) for k, rule in recipe.selection.items()
        },
        "tagger_languages": language_sizes([sources[n].text for n in recipe.tagger_sources()]),
        "vocabularies": bundle.VOCABULARIES,
        "files": files,
        "recipe": recipe.model_dump(),
    }
    (folder / CARD).write_text(model_card(recipe, sources), "utf-8")
    _write_manifest(folder, manifest)
    return manifest


def _write_manifest(folder: Path, manifest: dict[str, object]) -> None:
    (folder / bundle.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")
