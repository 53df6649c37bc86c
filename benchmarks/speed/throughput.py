"""ilps against UDPipe as whole processes, on a million words of the `tune` treebanks."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import ilps
from benchmarks.shared import treebanks, udpipe
from ilps.reading import read

ILPS = [str(Path(sys.executable).with_name("ilps")), "parse"]
SENTENCE = "The/DET old/ADJ dog/NOUN sleeps/VERB in/ADP the/DET sun/NOUN ./PUNCT\n"


def seconds(command: list, cores: int = 1) -> float:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    subprocess.run(
        command,
        check=True,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    return time.perf_counter() - start


def medians(commands: dict[str, tuple], runs: int) -> dict[str, float]:
    """The commands take turns, so that a slow spell of the machine hits them all."""
    rounds = [{name: seconds(*job) for name, job in commands.items()} for _ in range(runs)]
    return {name: statistics.median(times[name] for times in rounds) for name in commands}


def peer_model(root: Path) -> Path:
    """Trained on about 2,000 words of each default source. Its speed does not depend on that."""
    model = treebanks.scratch() / "delexicalized.udpipe"
    if model.exists():
        return model
    from ilps.corpus.inventory import universal
    from ilps.training.recipe import read_recipe

    sources, sample = treebanks.load(root, "source"), []
    for name in read_recipe("default").pool:
        sample += sources[name][:: max(1, sum(map(len, sources[name])) // 2000)]
    # Subtypes would give UDPipe hundreds of transitions to score, where ilps has 37 labels.
    for sentence in sample:
        sentence.deprels = list(map(universal, sentence.deprels))
    options = f"{udpipe.DELEXICALIZED};iterations=2"
    return udpipe.train(treebanks.as_conllu(sample), model, parser=options)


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
            treebanks.uas(parse(treebanks.without(gold, "heads", "deprels")), gold)
            for gold in golds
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
    peer = [sys.executable, udpipe.__file__, model]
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
    treebanks.print_table(
        [f"{name}, {words:,} words", *header],
        [
            [name, f"{t:.2f}", f"{words / t:,.0f}", f"{beam / t:.2f}", f"{greedy / t:.2f}"]
            for name, t in times.items()
        ],
    )
    return times


def main() -> None:
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--plot", type=Path, help="also measure accuracy, and plot it here")
    parser.add_argument("--release", type=Path, help="also time the checkout in this folder")
    options = parser.parse_args()
    root, one = options.treebanks, treebanks.scratch() / "one"
    model = peer_model(root)
    compileall.compile_dir(Path(ilps.__file__).parent, quiet=1)  # as an install does
    largest = max(treebanks.load(root, "tune").values(), key=lambda own: sum(map(len, own)))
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


if __name__ == "__main__":
    main()
