"""Enhanced graphs in the DEPS column: its cells, and keeping them in step with the tree."""

from collections.abc import Iterable, Mapping, Sequence

from ilps.corpus.cells import Cells, cell_of, items_of
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.sentence import word_ids

Arc = tuple[str, str]  # the ID of a word or of an empty node, and a label


def arcs_of(cell: str) -> list[Arc]:
    return [arc.partition(":")[::2] for arc in items_of(cell)]


def deps_cell(arcs: Iterable[Arc]) -> str:
    """The cell for these arcs, in UD's order: by head, and then by label."""

    def place(arc: Arc) -> tuple[list[str], str]:
        return [number.zfill(9) for number in arc[0].split(".")], arc[1]

    return cell_of(map(":".join, sorted(set(arcs), key=place)))


def merged(
    old: Sequence[str], new: Sequence[str], empty_nodes: Mapping[str, str], *, keep: bool
) -> list[str]:
    """The words' cells: the `new` graph, with the `old` one's cells or just its empty nodes' arcs.

    `empty_nodes` has their cells by ID.
    """
    if not keep:
        return [
            deps_cell([*arcs_of(now), *(arc for arc in arcs_of(was) if arc[0] in empty_nodes)])
            for was, now in zip(old, new, strict=True)
        ]
    cells = [now if was == BLANK else was for was, now in zip(old, new, strict=True)]
    # A person's cells may lead round in a circle with the new ones, away from the root.
    reached = _Reached(cells, empty_nodes)
    arc = fallback_arc(cells)
    for word, was in enumerate(old):
        if was == BLANK and (node := str(word + 1)) not in reached:
            cells[word] = deps_cell([*arcs_of(cells[word]), arc])
            arc = (node, "dep") if arc[0] == "0" else arc
            reached.reach(node)
    return cells


class _Reached(set[str]):
    """The nodes that the root leads to. A node with no arcs has yet to be attached, and counts."""

    def __init__(self, cells: Cells, empty_nodes: Mapping[str, str]) -> None:
        self._below: dict[str, list[str]] = {}
        for node, cell in [*zip(word_ids(len(cells)), cells, strict=True), *empty_nodes.items()]:
            for head, _ in arcs_of(cell) or [("0", "")]:
                self._below.setdefault(head, []).append(node)
        self.reach("0")

    def reach(self, top: str) -> list[str]:
        """Add a node and all below it, and give them."""
        nodes = [top]
        for node in nodes:
            nodes += self._below.pop(node, ())
        self.update(nodes)
        return nodes


def following(
    cells: Cells, old: Iterable[Arc], new: Sequence[Arc], empty_nodes: Mapping[str, str]
) -> Cells:
    """DEPS once the words' basic arcs have changed from `old` to `new`. Its other arcs stay."""
    followed = [
        cell if cell == BLANK or was == now else _with_arc(cell, was, now)
        for cell, was, now in zip(cells, old, new, strict=True)
    ]
    return cells if followed == list(cells) else connected(followed, new, empty_nodes)


def _with_arc(cell: str, old: Arc, new: Arc) -> str:
    """The cell with its copy of a basic arc replaced. A blank head is copied too, to be found."""
    arcs = arcs_of(cell)
    copies = sorted(
        (arc for arc in arcs if arc[0] == old[0]),
        key=lambda arc: (arc[1] != old[1], universal(arc[1]) != universal(old[1])),
    )
    if old[0] == BLANK and not copies:  # nothing has changed: the graph came without a tree
        return cell
    if not copies and (len(arcs) > 1 or "." in arcs[0][0] or arcs[0][1] == "ref"):
        return deps_cell([*arcs, new])
    arcs.remove(copy := (copies or arcs)[0])
    label, base = new[1], new[1] if old[1] == BLANK else old[1]
    if label == BLANK:
        label = copy[1]
    elif universal(label) == universal(base) and f"{copy[1]}:".startswith(f"{base}:"):
        label += copy[1].removeprefix(base)  # a case marker, as in obl:in
    return deps_cell([*arcs, (new[0], label)])


def connected(cells: Cells, tree: Sequence[Arc], empty_nodes: Mapping[str, str]) -> list[str]:
    """The cells, with their arcs in the `tree` for any words that the root no longer leads to."""
    cells = list(cells)
    if all(f"|{arc[0]}:" in f"|{cell}" for cell, arc in zip(cells, tree, strict=True)):
        return cells
    reached, dependents = _Reached(cells, empty_nodes), dict[str, list[int]]()
    for word, (head, _) in enumerate(tree):
        dependents.setdefault(head, []).append(word)
    heads = sorted(reached)
    for head in heads:
        for word in dependents.pop(head, ()):
            if str(word + 1) not in reached:
                cells[word] = deps_cell([*arcs_of(cells[word]), tree[word]])
                heads += reached.reach(str(word + 1))
    return cells


def fallback_arc(cells: Sequence[str]) -> Arc:
    """A neutral arc that connects a node to these words' graph: `dep` from its top, or `root`."""
    tops = (word for word, cell in enumerate(cells, 1) if cell.startswith("0:"))
    return next(((str(word), "dep") for word in tops), ("0", "root"))


def lacks_heads(cells: Sequence[str], heads: Sequence[int]) -> bool:
    """Whether a word has lost its head in the tree, and not to a noun or an empty node."""
    return any(
        f"|{head}:" not in f"|{cell}" and cell != BLANK and "." not in cell and ":ref" not in cell
        for cell, head in zip(cells, heads, strict=True)
    )
