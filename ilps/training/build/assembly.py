"""From a recipe and treebanks to a bundle."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ilps import bundle
from ilps.corpus.warnings import counted
from ilps.encoder.files import NoEncoderError
from ilps.errors import OptionError, StorageError
from ilps.layers import LAYERS
from ilps.layers.encoder import Encoder
from ilps.pipeline.engine import Engine
from ilps.reading.options import DEFAULTS
from ilps.training.build.agreement import fit_agreement
from ilps.training.build.arc_calibration import calibrate_arcs
from ilps.training.build.forecast import describe_work
from ilps.training.build.model_card import CARD, model_card
from ilps.training.build.runner import Progress, Step, StepRunner
from ilps.training.build.tag_calibration import calibrate_tags
from ilps.training.build.translation_calibration import calibrate_translations
from ilps.training.build.workflow import Workflow
from ilps.training.data.treebank import LoadedSource, find_folders, load_source, translated_texts
from ilps.training.parsers.lexical import encoder_hashes
from ilps.training.recipe import Recipe
from ilps.training.taggers.ngram import language_sizes
from ilps.translations.models import TranslationModels


def build(
    recipe: Recipe,
    treebanks: Path,
    out: Path,
    *,
    cache: Path,
    workers: int,
    progress: Progress,
    max_words: int = DEFAULTS.max_words,
    retrain: bool = False,
    any_code: bool = False,
    dry_run: bool = False,
    say: Callable[[str], None] = lambda text: None,
) -> None:
    """Train what `cache`, `out` and the shipped bundle do not hold yet, then replace `out`."""
    out = out.resolve()
    _check_replaceable(out)
    wanted = recipe.treebanks()
    if unlisted := ", ".join(
        sorted(recipe.sources().keys() - {*recipe.pool, *recipe.more_sources})
    ):
        say(
            f"Through pool_of, some networks also learn from treebanks that this recipe does not "
            f"list: {unlisted}. To leave these out, delete every pool_of."
        )
    folders = find_folders(treebanks, wanted)
    names = ", ".join(folder.name for folder in folders.values())
    say(f"The recipe needs {counted(len(wanted), 'treebank')}, all found in {treebanks}: {names}.")
    sources = {name: load_source(folders[name], name, wanted[name], max_words) for name in wanted}
    # Steps taken from a bundle stay in the cache, where they would pass for retrained ones.
    cache = cache / "retrained" if retrain else cache
    with StepRunner(cache, recipe.seed, workers, progress, any_code) as runner:
        for folder in () if retrain else (bundle.SHIPPED, out):
            with suppress(StorageError):
                runner.adopt(bundle.Bundle(folder))
        workflow = Workflow(runner, recipe, sources)
        runner.is_planning = True
        workflow.run()
        say(describe_work(runner.planned, workers))
        if dry_run:
            return
        runner.is_planning = False
        made = workflow.run()

    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as scratch:
        draft = Path(scratch) / "new"
        manifest = _assemble(draft, recipe, sources, made)
        if recipe.tune:
            progress("calibration", 0.01)
            _calibrate(draft, manifest, recipe, sources, say)
            progress("calibration", 1)
        if out.exists():
            out.rename(Path(scratch) / "old")
        draft.rename(out)


def _calibrate(
    folder: Path,
    manifest: dict[str, object],
    recipe: Recipe,
    sources: Mapping[str, LoadedSource],
    say: Callable[[str], None],
) -> None:
    """Each fit builds on the earlier ones, which the engine's bundle takes on as they come."""
    engine, unseen = Engine(folder, LAYERS), [sources[name] for name in recipe.tune]
    opened, methods = engine.bundle, ["auto"]
    opened.calibration |= calibrate_arcs(engine, unseen, with_encoder=False)
    if recipe.generalist:
        pool = [sources[name] for name in recipe.pool]
        manifest["agreement"] = fit_agreement(opened, pool, unseen, recipe.ranking.probe_words)
    if recipe.lexical:
        access = engine.layer(Encoder)
        access.downloads = False
        access.folder = Path(recipe.lexical.encoder) if recipe.lexical.encoder else None
        try:
            access.models()
        except NoEncoderError:
            say('Without the encoder, "lexical" takes the calibration of "auto".')
        else:
            opened.calibration |= calibrate_arcs(engine, unseen, with_encoder=True)
            methods.append("lexical")
    seen = [sources[name] for name in recipe.sources_of(recipe.tagger)]
    for method in methods if recipe.tagger else ():
        calibrate_tags(engine, unseen, seen, method)
    if recipe.translations and TranslationModels.FILES[0] in opened:
        texts = translated_texts(seen, seen), translated_texts(unseen, seen)
        calibrate_translations(engine, *texts, recipe.translations.probe_texts)
        manifest["translation"] = opened.translation
    manifest |= {"calibration": opened.calibration, "tag_calibration": opened.tag_calibration}
    _write_manifest(folder, manifest)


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


def _assemble(
    folder: Path, recipe: Recipe, sources: Mapping[str, LoadedSource], made: list[Step]
) -> dict[str, object]:
    files, tagged = {}, [sources[name].text for name in recipe.sources_of(recipe.tagger)]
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
        "parsers": [
            asdict(sources[name].info) | {"family": recipe.family_of(name)} for name in recipe.pool
        ],
        "selection": {
            k: rule.model_dump(exclude_none=True) for k, rule in recipe.selection.items()
        },
        "tagger_languages": language_sizes(tagged),
        "encoder": encoder_hashes(recipe.lexical) if recipe.lexical else {},
        "vocabularies": bundle.VOCABULARIES,
        "files": files,
        "recipe": recipe.model_dump(),
    }
    (folder / CARD).write_text(model_card(recipe, sources), "utf-8")
    _write_manifest(folder, manifest)
    return manifest


def _write_manifest(folder: Path, manifest: dict[str, object]) -> None:
    (folder / bundle.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")
