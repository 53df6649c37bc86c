"""How closely plain text is split into the source treebanks' words, with and without --lang."""

from collections import Counter

from benchmarks.shared import treebanks
from ilps.reading import Orthography, ReadOptions, read
from ilps.reading.tokenization.clitics import RULES

LINES = ReadOptions(format="lines", skip_bad=True)


def f1(gold: list, orthography: Orthography) -> float:
    """Of each sentence's words as a bag, in lower case."""
    found = read("\n".join(sentence.text for sentence in gold), LINES, orthography=orthography)
    shared = total = 0
    for pair in zip(found, gold, strict=True):
        ours, theirs = (Counter(map(str.lower, sentence.forms)) for sentence in pair)
        shared, total = shared + (ours & theirs).total(), total + ours.total() + theirs.total()
    return 200 * shared / total


def main() -> None:
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--sentences", type=int, default=300, help="from each file")
    arguments = parser.parse_args()
    rows, sources = [], treebanks.files(arguments.treebanks, "source")
    for code, rules in RULES.items():
        paths = [path for path in sources if path.match(f"{code}_*-test.conllu*")]
        gold = [sentence for path in paths for sentence in list(read(path))[: arguments.sentences]]
        rows.append(
            [rules.name, len(paths), f1(gold, Orthography()), f1(gold, Orthography([code]))]
        )
    treebanks.print_table(["language", "treebanks", "unnamed", "named"], rows)


if __name__ == "__main__":
    main()
