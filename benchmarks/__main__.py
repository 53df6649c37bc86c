"""python -m benchmarks GROUP NAME [OPTIONS] runs a benchmark. Without a name, they are listed.

A benchmark is a module in a group's folder, and its docstring is its help. It has either `main`,
which takes the options that its `add_options` may add to, or `PARTS`: functions by name, each of
which takes the folder of treebanks.
"""

import ast
import os
import sys
import tempfile
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from benchmarks.shared import treebanks

GROUPS = ("accuracy", "families", "speed", "service", "projects")


def files(group: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name(group).glob("[!_]*.py"))}


def list_benchmarks() -> None:
    """From their source, so that no peer need be installed."""
    print(__doc__.partition("\n")[0])
    for group in GROUPS:
        print(f"\n{group}: {import_module(f'benchmarks.{group}').__doc__}")
        for name, path in files(group).items():
            summary, *_ = ast.get_docstring(ast.parse(path.read_bytes())).splitlines()
            print(f"  {name:17}{summary}")


def run(group: str, name: str, *arguments: str) -> None:
    module = import_module(f"benchmarks.{group}.{name}")
    parser = ArgumentParser(f"python -m benchmarks {group} {name}", description=module.__doc__)
    parser.add_argument("--treebanks", type=Path, default=treebanks.ROOT, help="of `ilps download`")
    if hasattr(module, "add_options"):
        module.add_options(parser)
    if hasattr(module, "main"):
        module.main(parser.parse_args(arguments))
        return
    known = ", ".join(module.PARTS)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default, all of: {known}")
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(module.PARTS):
        parser.error(f"unknown part {unknown.pop()}. Choose from: {known}")
    for part in options.parts or module.PARTS:
        print(f"## {part}\n", flush=True)
        module.PARTS[part](options.treebanks)


def main(arguments: list[str]) -> None:
    match arguments:
        case [group, name, *_] if group in GROUPS and name in files(group):
            # The profiles and projects that benchmarks make must not mix with the user's own.
            with tempfile.TemporaryDirectory() as home:
                os.environ["ILPS_HOME"] = home
                run(*arguments)
        case [] | ["-h" | "--help"]:
            list_benchmarks()
        case _:
            list_benchmarks()
            sys.exit(f'\nThere is no benchmark "{" ".join(arguments[:2])}".')


if __name__ == "__main__":
    main(sys.argv[1:])
