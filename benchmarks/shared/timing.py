"""Timing calls, and whole processes of ilps and of its peer."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.shared import treebanks, udpipe
from ilps.corpus.inventory import universal
from ilps.training.recipe import read_recipe

ILPS = [str(Path(sys.executable).with_name("ilps")), "parse"]
UDPIPE = [sys.executable, udpipe.__file__]
SENTENCE = "The/DET old/ADJ dog/NOUN sleeps/VERB in/ADP the/DET sun/NOUN ./PUNCT\n"


def cpu_seconds(function, *arguments, **options) -> float:
    """Of one call in this process."""
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def seconds(command: list, cores: int = 1) -> float:
    """Of a whole process, on the clock."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    subprocess.run(
        command,
        check=True,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    return time.perf_counter() - start


def medians(commands: dict[str, tuple], runs: int, timer=seconds) -> dict[str, float]:
    """The commands take turns, so that a slow spell of the machine hits them all."""
    rounds = [{name: timer(*job) for name, job in commands.items()} for _ in range(runs)]
    return {name: statistics.median(times[name] for times in rounds) for name in commands}


def peer_model(root: Path) -> Path:
    """Trained on about 2,000 words of each default source. Its speed does not depend on that."""
    model = treebanks.scratch() / "delexicalized.udpipe"
    if model.exists():
        return model
    sources, sample = treebanks.load(root, "source"), []
    for name in read_recipe("default").pool:
        sample += sources[name][:: max(1, sum(map(len, sources[name])) // 2000)]
    # Subtypes would give UDPipe hundreds of transitions to score, where ilps has 37 labels.
    for sentence in sample:
        sentence.deprels = list(map(universal, sentence.deprels))
    options = f"{udpipe.DELEXICALIZED};iterations=2"
    return udpipe.train(treebanks.as_conllu(sample), model, parser=options)


def tagging_peer_model(root: Path, sentences: list) -> Path:
    """The same parser, after a tagger that guesses UPOS alone, as ilps does.

    That tagger learns from the sentences that it will tag, as it is quickest on words it knows.
    """
    return udpipe.train(
        treebanks.as_conllu(sentences),
        treebanks.scratch() / "tagging.udpipe",
        tagger=f"{udpipe.UPOS_ONLY};iterations=2",
        parser=f"from_model=file:{peer_model(root)}",
    )
