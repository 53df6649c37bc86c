"""The tables of docs/families.md. Name some parts to run just those."""

from benchmarks.families import ngrams as ngram_models
from benchmarks.families import parsers as searching_parsers
from benchmarks.shared import treebanks

# Each part takes the command line's options, and prints its tables.
PARTS = searching_parsers.PARTS | ngram_models.PARTS


def main() -> None:
    parser = treebanks.arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}. Choose from: {', '.join(PARTS)}")
    for name in options.parts or PARTS:
        print(f"## {name}\n", flush=True)
        PARTS[name](options)


if __name__ == "__main__":
    main()
