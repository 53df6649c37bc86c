"""ilps against UDPipe as whole processes, on a long file made from the `tune` treebanks."""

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
from benchmarks.shared.timing import (
    ILPS,
    SENTENCE,
    UDPIPE,
    medians,
    peer_model,
    seconds,
    tagging_peer_model,
)
from ilps.reading import read

DEFAULT, GREEDY, TAGGING = "UDPipe's default, beam 5", "UDPipe, greedy", "UDPipe with its tagger"
ENSEMBLE, FROM_WORDS = "`ens-sbps-ilps`", ", from bare words"


def accuracy(root: Path, model: Path) -> dict[str, float]:
    """Macro UAS on `test`, a treebank at a time."""
    pipeline = ilps.load()

    def peer(options: str):
        return lambda s: read(udpipe.process(model, treebanks.as_conllu(s), parser=options))

    systems = {
        DEFAULT: peer(""),
        GREEDY: peer("beam_search=1"),
        "`auto`": pipeline.parse,
        "`fast`": lambda s: pipeline.parse(s, method="fast"),
        ENSEMBLE: lambda s: pipeline.parse(s, method="ens-sbps-ilps"),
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
        label = name.strip("`").removesuffix(", beam 5")
        axes.annotate(label, point, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.set(
        xlabel="speed on one core, as a multiple of UDPipe's default", ylabel="macro UAS, test"
    )
    axes.margins(0.13)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120, metadata={"Software": None})


def words_a_second(text: bytes, options: Namespace, tagger: Path | None = None) -> dict[str, float]:
    """Of each command, on the text repeated until it is long enough. `tagger` is a peer's model."""
    root, folder = options.treebanks, treebanks.scratch()
    tagged, bare, out = folder / "tagged", folder / "bare", folder / "out"
    sentences = list(read(text))
    size = sum(map(len, sentences))
    copies = max(1, round(options.words / size))
    tagged.write_bytes(text * copies)
    bare.write_bytes(treebanks.as_conllu(treebanks.only(sentences)).encode() * copies)

    def ours(method: str, path: Path = tagged) -> list:
        return [*ILPS, path, "-o", out, "--method", method]

    def timer(command: list, cores: int = 1) -> float:
        out.unlink(missing_ok=True)  # or ilps would read it, to protect its annotation
        return seconds(command, cores)

    peer = [*UDPIPE, peer_model(root), "none"]
    # The two sides of each target's ratio run next to each other.
    commands = {
        ENSEMBLE: (ours("ens-sbps-ilps"),),
        "`auto`": (ours("auto"),),
        DEFAULT: ([*peer, "", tagged, out],),
        f"`auto`{FROM_WORDS}": (ours("auto", bare),),
        **({f"{TAGGING}{FROM_WORDS}": ([*UDPIPE, tagger, "", "", bare, out],)} if tagger else {}),
        GREEDY: ([*peer, "beam_search=1", tagged, out],),
        "`fast`": (ours("fast"),),
    }
    for method in ("auto", "fast"):
        if options.two_cores:
            commands[f"`{method}`, two cores"] = (ours(method), 2)
        if options.release:
            released = ["env", f"PYTHONPATH={options.release}", *ours(method)]
            commands[f"`{method}`, as released"] = (released,)
    return {name: size * copies / t for name, t in medians(commands, options.runs, timer).items()}


def print_speeds(files: dict[str, dict[str, float]]) -> None:
    """A table for each file, with the peers first."""
    tagging = f"{TAGGING}{FROM_WORDS}"
    titles = {DEFAULT: "× UDPipe's default", GREEDY: "× greedy", tagging: "× with its tagger"}
    for file, speeds in files.items():
        peers = [peer for peer in titles if peer in speeds]
        rows = [
            [name, f"{round(speeds[name], -2):,.0f}"]
            + [
                f"{speeds[name] / speeds[peer]:.2f}" * (peer != tagging or FROM_WORDS in name)
                for peer in peers
            ]
            for name in dict.fromkeys([*peers, *speeds])
        ]
        print_table([file, "words a second", *map(titles.__getitem__, peers)], rows)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--words", type=int, default=600_000, help="about how many a file has")
    parser.add_argument("--two-cores", action="store_true", help="also time ilps on two cores")
    parser.add_argument("--plot", type=Path, help="also measure accuracy, and plot it here")
    parser.add_argument("--release", type=Path, help="also time the checkout in this folder")


def main(options: Namespace) -> None:
    root, one = options.treebanks, treebanks.scratch() / "one"
    compileall.compile_dir(Path(ilps.__file__).parent, quiet=1)  # as an install does
    largest = max(treebanks.load(root, "tune").values(), key=lambda gold: sum(map(len, gold)))
    one.write_text(treebanks.as_conllu(treebanks.only(largest)), "utf-8")
    seconds([*ILPS, one])  # the first run compiles the kernels
    welsh, tagger = treebanks.as_conllu(largest).encode(), tagging_peer_model(root, largest)
    files = {
        "Welsh": words_a_second(welsh, options, tagger),
        # Each change of language begins a part with a ranking of its own.
        "twenty languages": words_a_second(treebanks.joined(root, "tune"), options),
    }
    print_speeds(files)
    one.write_text(SENTENCE)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # as ilps sets it
    imports = [sys.executable, "-c", "import numpy, onnxruntime"]
    cold = medians({"ilps": ([*ILPS, one],), "imports": (imports,)}, 9)
    print(
        f"one sentence, cold: {cold['ilps']:.2f} s, {cold['ilps'] / cold['imports']:.2f} × imports"
    )
    if options.plot:
        scores = accuracy(root, peer_model(root))
        print({name: round(score, 1) for name, score in scores.items()})
        speeds = files["Welsh"]
        points = {name: (speeds[name] / speeds[DEFAULT], score) for name, score in scores.items()}
        plot(points, options.plot)
