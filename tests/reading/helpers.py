"""What the tests of the readers and the writer share."""

import io
from functools import cache
from pathlib import Path

from udtools import Validator

from ilps.corpus import Sentence, Warnings
from ilps.corpus.conllu.writer import write
from ilps.reading import ReadOptions, read

INPUTS = Path(__file__).parent / "inputs"
CLEAN = (INPUTS / "clean.conllu").read_text(encoding="utf-8")


def words(source, warnings: Warnings | None = None, **options) -> list[list[tuple[str, str]]]:
    sentences = read(source, ReadOptions(**options), warnings)
    return [list(zip(sentence.forms, sentence.tags, strict=True)) for sentence in sentences]


def read_all(*arguments):
    return list(read(*arguments))


def chain(sentence: Sentence) -> tuple[list[int], list[str]]:
    """A tree in which each word depends on the one before it."""
    return list(range(len(sentence))), ["dep" if n else "root" for n in range(len(sentence))]


def parsed(source, warnings: Warnings | None = None, **options) -> str:
    return "".join(
        write(sentence, *chain(sentence), tags=["X"] * len(sentence), warnings=warnings)
        for sentence in read(source, ReadOptions(**options), warnings)
    )


def without_tree(text: str, head: int = 6) -> list[list[str]]:
    rows = [line.split("\t") for line in text.split("\n")]
    return [row[:head] + row[head + 2 :] if row[0].isdigit() else row for row in rows]


def row(word_id: object, form: str = "w", tag: str = "X", head: object = "_", **cells: str) -> str:
    deprel, deps, misc = (cells.get(name, "_") for name in ("deprel", "deps", "misc"))
    return f"{word_id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{deprel}\t{deps}\t{misc}\n"


@cache
def _validator() -> Validator:
    return Validator(lang="ud", level=2, output=None)


def validator_report(text: str) -> str:
    """What the official validator finds at level 2: nothing, for valid CoNLL-U."""
    state = _validator().validate_file_handle(io.StringIO(text))
    return "" if state.passed() else str(state)


WORDS = words(CLEAN)


def analysed(source, **options) -> tuple[list[Sentence], list[str]]:
    """The sentences and warnings of an input, once its output is known to be valid."""
    assert validator_report(parsed(source, **options)) == ""
    warnings = Warnings()
    return list(read(source, ReadOptions(**options), warnings)), warnings.messages()


def misc(sentence: Sentence, key: str) -> list[str | None]:
    cells = [dict(i.partition("=")[::2] for i in c.split("|")) for c in sentence.column("MISC")]
    return [cell.get(key) for cell in cells]


def analysis(sentence: Sentence) -> list[str]:
    """Each word as form/morphemes/gloss/label, without the parts that it lacks."""
    columns = sentence.forms, misc(sentence, "MSeg"), sentence.glosses, sentence.column("XPOS")
    return ["/".join(p for p in word if p and p != "_") for word in zip(*columns, strict=True)]


def tiers_read(source, **options) -> dict[str, list[str]]:
    """Which markers, columns or lines gave each role."""
    read_all(source, ReadOptions(**options), warnings := Warnings())
    return warnings.reading.tiers
