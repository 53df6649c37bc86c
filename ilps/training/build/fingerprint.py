"""A hash of the code that a step of training runs, so that a change to it retrains the step."""

import ast
import hashlib
import inspect
import tomllib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

# What a step takes from the other packages shows in the digests of its treebanks and settings.
_WATCHED = (
    "ilps.training", "ilps.features", "ilps.tagging", "ilps.parsers.biaffine", "ilps.encoder.model",
    "ilps.encoder.pieces", "ilps.models.lexical", "ilps.parsers.transition", "ilps.parsers.rnng",
    "ilps.decoding.lifting", "ilps.decoding.enhanced", "ilps.layers", "ilps.translations",
)  # fmt: skip
_SETTINGS = "ilps.training.recipe"
_EQUIVALENT: dict[str, str] = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text())


def fingerprint(function: Callable[..., object]) -> str:
    """The hash of its code, or the earlier one of code that is known to train the same."""
    return _EQUIVALENT.get(found := code_hash(function), found)


@cache
def code_hash(function: Callable[..., object]) -> str:
    """Of the function, and of all that it names, however indirectly. Prose does not count."""
    found: dict[tuple[str, str], list[str]] = {}
    waiting = [(function.__module__, function.__name__)]
    while waiting:
        module, name = place = waiting.pop()
        if place in found or not module.startswith(_WATCHED) or module == _SETTINGS:
            continue
        found[place] = []
        for node in _statements(module).get(name, ()):
            if isinstance(node, ast.ImportFrom):
                waiting.append((node.module or "", name))
            else:
                # Versions of Python differ in which quotation marks they write.
                found[place].append(ast.unparse(node).replace('"', "'"))
                waiting += ((module, n.id) for n in ast.walk(node) if isinstance(n, ast.Name))
    code = sorted(statement for statements in found.values() for statement in statements)
    return hashlib.sha256("\n".join(code).encode()).hexdigest()[:8]


@cache
def _statements(module: str) -> dict[str, list[ast.stmt]]:
    """For each name of a module, the statements that import, define or change it."""
    tree = ast.parse(inspect.getsource(import_module(module)))
    statements: dict[str, list[ast.stmt]] = {}
    for part in ast.walk(tree):
        if isinstance(part, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(part):
            part.body = part.body[1:]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names]
        else:
            targets = getattr(node, "targets", [getattr(node, "target", ast.Pass())])
            names = [
                n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)
            ]
        for name in names:
            statements.setdefault(name, []).append(node)
    return statements
