"""A changing input: false alarms within treebanks, and the later part's UAS against its own alone.

Each `tune` language follows a source drawn at random, and then a list of its own words.
"""

import random
import time
import timeit
from itertools import accumulate

import ilps
from benchmarks.shared.treebanks import arguments, as_conllu, load, print_table, uas, without
from ilps.corpus import Warnings
from ilps.corpus.window import windows
from ilps.pipeline.windows.parts import windows_by_part
from ilps.reading import read


def first_words(sentences: list, words: int) -> list:
    totals = accumulate(map(len, sentences), initial=0)
    return [sentence for sentence, total in zip(sentences, totals, strict=False) if total < words]


def word_list(sentences: list) -> list:
    entries = sorted({pair for s in sentences for pair in zip(s.forms, s.tags, strict=True)})
    return [ilps.Sentence([form], [tag], ["_"], ["_"], ["_"]) for form, tag in entries]


def changes(sentences) -> int:
    return sum(begins for _, begins in windows_by_part(sentences, Warnings())) - 1


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--words", type=int, default=3_000, help="of each part")
    given = parser.parse_args()
    sources, tune = (load(given.treebanks, role) for role in ("source", "tune"))
    pipeline, chance, rows = ilps.load(threads=1), random.Random(0), []
    for blank in ([], ["tags", "feats"]):
        alarms = [n for n, found in (sources | tune).items() if changes(without(found, *blank))]
        losses: dict[str, list[float]] = {"another language": [], "a word list": []}
        for sentences in tune.values():
            later = first_words(sentences, given.words)
            alone = uas(pipeline.parse(without(later, *blank)), later)
            other = first_words(chance.choice([*sources.values()]), given.words)
            for lost, first in zip(losses.values(), (other, word_list(later)), strict=True):
                trees = pipeline.parse(without(first + later, *blank)).sentences[len(first) :]
                lost.append(alone - uas(trees, later))
        for name, lost in losses.items():
            row = [name, "none" if blank else "gold", sum(lost) / len(lost), max(lost)]
            rows.append([*row, ", ".join(alarms) or "none"])
    print_table(["after", "tags", "mean loss", "worst loss", "false alarms"], rows)

    text = as_conllu(max(sources.values(), key=len))
    plain, noticing, parsing = (
        min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3))
        for work in (
            lambda: list(windows(read(text))),
            lambda: changes(read(text)),
            lambda: pipeline.parse(text),
        )
    )
    print(f"Looking for changes takes {(noticing - plain) / parsing:.1%} of parsing a long input.")


if __name__ == "__main__":
    main()
