"""ilps against UDPipe as whole processes, on a million words of the `tune` treebanks."""

import compileall
import os
import statistics
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import ilps
from benchmarks.shared import treebanks, udpipe
from benchmarks.shared.scores import uas
from benchmarks.shared.tables import print_table
from benchmarks.shared.timing import ILPS, SENTENCE, UDPIPE, medians, peer_model, seconds
from ilps.reading import read


def accuracy(root: Path, model: Path) -> dict[str, float]:
    """Macro UAS on `test`, a treebank at a time."""
    pipeline = ilps.load()

    def peer(options: str):
        return lambda s: read(udpipe.process(model, treebanks.as_conllu(s), parser=options))

    systems = {
        "UDPipe, beam 5": peer(""),
        "UDPipe, greedy": peer("beam_search=1"),
        "auto": pipeline.parse,
        "fast": lambda s: pipeline.parse(s, method="fast"),
        "ens-sbps-ilps": lambda s: pipeline.parse(s, method="ens-sbps-ilps"),
    }
    golds = treebanks.load(root, "test").values()
    return {
        name: statistics.mean(
            uas(parse(treebanks.without(gold, "heads", "deprels")), gold) for gold in golds
        )
        for name, parse in systems.items()
    }


def plot(points: dict[str, tuple[float, float]], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
    for name, point in points.items():
        axes.plot(*point, "o", color="grey" if "UDPipe" in name else "tab:blue")
        axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.set(
        xlabel="speed on one core, as a multiple of UDPipe's default", ylabel="macro UAS, test"
    )
    axes.margins(0.13)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120, metadata={"Software": None})


def compare(name: str, text: bytes, model: Path, options) -> dict[str, float]:
    """Prints a table for a million words of the text, and gives each command's seconds."""
    path, out = treebanks.scratch() / "joined", treebanks.scratch() / "out"
    path.write_bytes(text * -(-1_000_000 // sum(map(len, read(text)))))
    words = sum(map(len, read(path)))

    def ours(method: str, cores: int = 1) -> tuple:
        return [*ILPS, path, "-o", out, "--method", method], cores

    seconds(*ours("auto"))  # the first run compiles the kernels
    peer = [*UDPIPE, model]
    # The two sides of each target's ratio run next to each other.
    commands = {
        "ens-sbps-ilps": ours("ens-sbps-ilps"),
        "UDPipe, beam 5": ([*peer, "", path, out],),
        "auto": ours("auto"),
        "auto, two cores": ours("auto", 2),
        "UDPipe, greedy": ([*peer, "beam_search=1", path, out],),
        "fast": ours("fast"),
        "fast, two cores": ours("fast", 2),
    }
    for method in ("auto", "fast") if options.release else ():
        command, _ = ours(method)
        commands[f"{method}, as released"] = (["env", f"PYTHONPATH={options.release}", *command],)
    times = medians(commands, options.runs)
    beam, greedy = times["UDPipe, beam 5"], times["UDPipe, greedy"]
    header = ["seconds", "words a second", "× UDPipe's default", "× UDPipe greedy"]
    print_table(
        [f"{name}, {words:,} words", *header],
        [
            [name, f"{t:.2f}", f"{words / t:,.0f}", f"{beam / t:.2f}", f"{greedy / t:.2f}"]
            for name, t in times.items()
        ],
    )
    return times


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--plot", type=Path, help="also measure accuracy, and plot it here")
    parser.add_argument("--release", type=Path, help="also time the checkout in this folder")


def main(options: Namespace) -> None:
    root, one = options.treebanks, treebanks.scratch() / "one"
    model = peer_model(root)
    compileall.compile_dir(Path(ilps.__file__).parent, quiet=1)  # as an install does
    largest = max(treebanks.load(root, "tune").values(), key=lambda gold: sum(map(len, gold)))
    times = compare("one language", treebanks.as_conllu(largest).encode(), model, options)
    # Each change of language begins a part with a ranking of its own.
    compare("all languages in turn", treebanks.joined(root, "tune"), model, options)
    one.write_text(SENTENCE)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # as ilps sets it
    imports = [sys.executable, "-c", "import numpy, onnxruntime"]
    cold = medians({"ilps": ([*ILPS, one],), "imports": (imports,)}, 9)
    print(
        f"one sentence, cold: {cold['ilps']:.2f} s, {cold['ilps'] / cold['imports']:.2f} × imports"
    )
    if options.plot:
        scores = accuracy(root, model)
        print({name: round(score, 1) for name, score in scores.items()})
        beam = times["UDPipe, beam 5"]
        plot({name: (beam / times[name], score) for name, score in scores.items()}, options.plot)
