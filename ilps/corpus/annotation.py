"""Setting, clearing and guessing a sentence's cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ilps.corpus.cells import ACCEPTED, GUESSED, Cells, Origin
from ilps.corpus.columns import predicted, required
from ilps.corpus.graphs import Arc, arcs_of, connected, fallback_arc, following
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Row, Sentence


def basic_arcs(sentence: Sentence) -> list[Arc]:
    return list(zip(sentence.heads, sentence.deprels, strict=True))


def has_graph(sentence: Sentence) -> bool:
    return sentence.column("DEPS").count(BLANK) < len(sentence)


def annotated(
    sentence: Sentence, cells: Mapping[str, Cells], origins: Mapping[str, Sequence[Origin]] = {}
) -> Sentence:
    """The sentence with these columns. Unless it is among them, DEPS follows the basic arcs."""
    new = sentence.with_columns(cells, origins)
    if "DEPS" in cells or not has_graph(sentence):
        return new
    deps = following(new.column("DEPS"), basic_arcs(sentence), basic_arcs(new), new.empty_nodes)
    return new.with_columns({"DEPS": deps})


def with_graph(sentence: Sentence, deps: Cells) -> Sentence:
    """The sentence with these DEPS for its words, and an arc for each empty node that has none."""
    extras = [(above, Row(row)) for above, row in sentence.extras]
    for _, row in extras:
        if not row.is_token and row["DEPS"] == BLANK:
            row["DEPS"] = ":".join(fallback_arc(deps))
    return replace(sentence.with_columns({"DEPS": deps}), extras=extras)


def with_whole_graph(sentence: Sentence) -> Sentence:
    """The sentence with basic arcs in DEPS for the words that an edit cut off from the graph."""
    tree, cells = basic_arcs(sentence), sentence.column("DEPS")
    cells = [
        ":".join(arc) if cell == BLANK else cell for cell, arc in zip(cells, tree, strict=True)
    ]
    return with_graph(sentence, connected(cells, tree, sentence.empty_nodes))


def without_blank_arcs(sentence: Sentence) -> Sentence:
    """The sentence without the arcs in DEPS that wait for a guessed head."""
    graph = map(arcs_of, sentence.column("DEPS"))
    cells = ["|".join(":".join(a) for a in arcs if a[0] != BLANK) or BLANK for arcs in graph]
    return sentence.with_columns({"DEPS": cells})


def cleared(sentence: Sentence, *names: str) -> Sentence:
    """The sentence with these columns blank, and left to be guessed."""
    blank, origins = [BLANK] * len(sentence), [GUESSED] * len(sentence)
    return annotated(sentence, dict.fromkeys(names, blank), dict.fromkeys(names, origins))


def without_guesses(sentence: Sentence, *names: str) -> Sentence:
    """The sentence with its guesses blank again, in these columns or by default in all."""
    columns = names or [column.name for column in predicted()]
    return with_guesses(sentence, dict.fromkeys(columns, [BLANK] * len(sentence)))


def with_guesses(
    sentence: Sentence,
    guesses: Mapping[str, Cells],
    confidences: Mapping[str, Sequence[float]] = {},
    *,
    only_blanks: bool = False,
) -> Sentence:
    """The sentence with new values for its guessed cells, or just for the blank ones among them."""
    cells = {name: list(sentence.column(name)) for name in guesses}
    origins = {name: list(sentence.origins(name)) for name in guesses}
    for name, values in guesses.items():
        for word, origin in enumerate(origins[name]):
            if origin.is_guess and (cells[name][word] == BLANK or not only_blanks):
                cells[name][word] = values[word]
                if name in confidences:
                    origins[name][word] = Origin("guessed", round(confidences[name][word], 4))
    return annotated(sentence, cells, origins)


def with_guesses_accepted(sentence: Sentence) -> Sentence:
    """The sentence with its guessed tags, heads and labels accepted."""
    origins = {
        column.name: [ACCEPTED if o.is_guess else o for o in sentence.origins(column.name)]
        for column in required()
    }
    return sentence.with_columns({}, origins)


def has_guesses(sentence: Sentence, name: str) -> bool:
    return any(origin.is_guess for origin in sentence.origins(name))


def has_blank_guesses(sentence: Sentence, name: str) -> bool:
    cells = zip(sentence.column(name), sentence.origins(name), strict=True)
    return any(cell == BLANK and origin.is_guess for cell, origin in cells)
