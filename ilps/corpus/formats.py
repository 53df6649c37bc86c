"""Hand text to the reader of its format."""

from collections.abc import Iterator, Sequence

from ilps.corpus.decoding import lines
from ilps.corpus.detect import detect
from ilps.corpus.layouts import read_table, read_vertical
from ilps.corpus.notes import Notes
from ilps.corpus.options import ReadOptions
from ilps.corpus.sentence import Sentence
from ilps.corpus.tagged import read_horizontal, read_slash
from ilps.corpus.tags import Tagset
from ilps.corpus.text import read_text


def read_other(
    head: Sequence[str], pieces: Iterator[str], options: ReadOptions, notes: Notes
) -> Iterator[Sentence] | None:
    """The sentences, or None if the text is CoNLL-U after all."""
    tagset = Tagset(options.tag_map)
    match options.format or detect(head, tagset):
        case "conllu":
            return None
        case "slash":
            return read_slash(lines(pieces), options, tagset, notes)
        case "horizontal":
            return read_horizontal(lines(pieces), options)
        case "vertical":
            return read_vertical(head, lines(pieces), tagset, notes)
        case "table":
            return read_table(head, lines(pieces), tagset, notes)
        case plain:
            return read_text(pieces, notes, by_line=plain == "lines")
