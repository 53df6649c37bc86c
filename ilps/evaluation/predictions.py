"""Outside systems' predictions: finding each treebank's, and reading them beside the gold trees."""

import re
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

from ilps.corpus.inventory import BLANK, RELATION_INDEX, TAG_INDEX, universal
from ilps.corpus.warnings import quoted
from ilps.errors import InputError, OptionError, unknown
from ilps.evaluation.gold import GoldTreebank, describe, find_files
from ilps.evaluation.parsing import Trees
from ilps.features import CancelCheck
from ilps.merging.outside import OutsideTrees, SystemOutput, as_output, is_path
from ilps.reading import ReadOptions

_LONGEST_NAME = 60


def check_name(name: object, methods: Container[str]) -> None:
    is_text = isinstance(name, str) and name.isprintable() and name == name.strip()
    if not (is_text and re.fullmatch(rf'[^"\\]{{1,{_LONGEST_NAME}}}', str(name))):
        remedy = f"Use 1 to {_LONGEST_NAME} characters, without quotes or backslashes."
        raise OptionError(f"{name!r:.100} cannot name a system.", remedy, field="predictions")
    if name in methods:
        remedy = f'Give the predictions another name, such as "my-{name}".'
        raise OptionError(f'"{name}" is the name of a method.', remedy, field="predictions")


def outputs_of(name: str, system: Any, treebanks: Sequence[str]) -> list[SystemOutput]:
    """One for each treebank, from files and folders, a mapping by treebank, or one's trees."""
    if isinstance(system, Mapping) and "words" not in system:
        for treebank in system:
            if treebank not in treebanks:
                raise unknown("treebank", str(treebank), treebanks, "predictions")
        if absent := [treebank for treebank in treebanks if treebank not in system]:
            raise _lacking(name, absent)
        return [as_output(system[treebank], name) for treebank in treebanks]
    paths = [system] if is_path(system) else system
    if isinstance(paths, list | tuple) and paths and all(map(is_path, paths)):
        files = find_files(map(Path, paths))
        return by_treebank(name, [SystemOutput(str(file), file) for file in files], treebanks)
    return by_treebank(name, [SystemOutput(name, system)], treebanks)


def by_treebank(
    name: str, files: Sequence[SystemOutput], treebanks: Sequence[str]
) -> list[SystemOutput]:
    """A file belongs to the treebank whose name it holds, unless there is just one of each."""
    if len(files) == len(treebanks) == 1:
        return list(files)
    found: dict[str, list[SystemOutput]] = {treebank: [] for treebank in treebanks}
    for file in files:
        stem = _words(describe(file.name)[0])
        if named := [treebank for treebank in treebanks if _words(treebank) in stem]:
            found[max(named, key=len)].append(file)
    if absent := [treebank for treebank in treebanks if not found[treebank]]:
        raise _lacking(name, absent)
    for treebank, matches in found.items():
        matches[:] = [file for file in matches if describe(file.name)[0] == treebank] or matches
        if len(matches) > 1:
            first, second = matches[:2]
            cause = f'"{name}" has several files for {treebank}: {first.name} and {second.name}.'
            raise OptionError(cause, "Give one, or give each its matches name in $predictions.")
    return [matches[0] for matches in found.values()]


def _words(name: str) -> str:
    """Between spaces, and without what the name of a treebank leaves out."""
    words = re.findall(r"[^_\W]+", name.lower())
    return f" {' '.join(word for word in words if word != 'ud')} "


def _lacking(name: str, treebanks: Sequence[str]) -> InputError:
    return InputError(
        f'"{name}" has no predictions for {", ".join(treebanks)}.',
        "Give $predictions a file for each gold file, with the treebank in its name, as in "
        f"{treebanks[0]}.conllu. A folder of them will do.",
    )


def read_predictions(
    output: SystemOutput, treebank: GoldTreebank, options: ReadOptions, check: CancelCheck
) -> Trees:
    system = OutsideTrees(output, options, treebank.warnings, check)
    gold, reference = treebank.gold, f"the gold {quoted(treebank.name)}"
    numbers = {name: number for number, name in enumerate(gold.names)}
    trees = Trees(len(gold.heads), [*gold.names, ""])  # the last stands for any other
    for expected, line, start in zip(treebank.sentences, treebank.lines, gold.starts, strict=True):
        sentence = system.matching(expected.forms, reference, line)
        span, relations = slice(start, start + len(sentence)), [*map(universal, sentence.deprels)]
        trees.heads[span] = system.heads(sentence)
        trees.labels[span] = [numbers.get(relation, len(numbers)) for relation in relations]
        trees.tags[span] = [TAG_INDEX.get(tag, len(TAG_INDEX)) for tag in sentence.tags]
        for column in treebank.cells:
            trees.cells.setdefault(column, []).extend(sentence.column(column))
        trees.deps += sentence.column("DEPS") if treebank.deps else ()
        if foreign := sum(relation not in RELATION_INDEX for relation in relations):
            what = f"{output.name} has labels that are blank or not UD's"
            treebank.warnings.count(what, "word", sentence.line, foreign)
    system.require_end(reference)
    system.require_heads()
    # A column that is blank, or the gold file's own throughout, was not guessed.
    for column, cells in list(trees.cells.items()):
        if set(cells) == {BLANK} or cells == treebank.cells[column]:
            del trees.cells[column]
    if treebank.deps and trees.deps.count(BLANK) == len(trees.deps):
        treebank.warnings.add(f"{output.name} has no DEPS, so its ELAS and EULAS are 0.")
    elif treebank.deps and trees.deps == treebank.deps and (trees.heads != gold.heads).any():
        cause = f"{output.name} has the gold DEPS beside other trees, so its ELAS means nothing."
        treebank.warnings.add(cause, "Run the system on input without DEPS.")
    return trees
