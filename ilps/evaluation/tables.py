"""A result as tables, for the terminal and the report."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill
from typing import Any, Literal, NamedTuple

from ilps.corpus.warnings import counted

Json = dict[str, Any]

_WIDTH = 100
MEANS = ("macro", "micro")
METRICS = ("uas", "las")
# Those that only some treebanks and methods have, with their headings.
GRAPH_METRICS: dict[Literal["elas", "eulas"], str] = {"elas": "ELAS", "eulas": "EULAS"}
WORD_METRICS: dict[Literal["lemmas", "feats", "ufeats", "mlas", "blex"], str] = {
    "lemmas": "lemmas", "feats": "FEATS", "ufeats": "UFeats", "mlas": "MLAS", "blex": "BLEX",
}  # fmt: skip


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def tables(result: Json) -> Iterator[Table]:
    yield _averages(result)
    methods = result["results"]
    names = [method["method"] for method in methods]
    if len(result["treebanks"]) > 1:
        for metric in METRICS:
            rows = [
                [name, f"{facts['words']:,}"]
                + [_number(method["treebanks"][name][metric]) for method in methods]
                for name, facts in result["treebanks"].items()
            ]
            yield Table(f"{metric.upper()} by treebank", ["treebank", "words", *names], rows)
    yield from _optional("Lemmas and features", WORD_METRICS, methods)
    yield from _optional("Enhanced graphs", GRAPH_METRICS, methods)
    upos = result.get("upos")  # results of earlier releases have none
    if upos and "|tags:no|" in result["signature"]:
        special = {m["method"]: m["upos"] for m in methods if m.get("upos", upos) != upos}
        columns = [upos, *special.values()]
        rows = [[n, *(_number(c["treebanks"][n]) for c in columns)] for n in upos["treebanks"]]
        for mean in MEANS if len(rows) > 1 else ():
            rows.append([f"{mean} average", *(_number(column[mean]) for column in columns)])
        header = ["treebank", "UPOS", *(f"UPOS of {name}" for name in special)]
        yield Table("Accuracy of the tags that were parsed", header, rows)
    for key, label, metric, title in (
        ("relations", "relation", "f1", "Labelled F1 by relation"),
        ("lengths", "length", "uas", "UAS by sentence length"),
        ("lengths", "length", "las", "LAS by sentence length"),
    ):
        groups = {name: row["words"] for m in methods for name, row in m.get(key, {}).items()}
        rows = [
            [name, f"{words:,}", *(_number(m[key].get(name, {}).get(metric)) for m in methods)]
            for name, words in sorted(groups.items())
        ]
        if rows:
            yield Table(title, [label, "words", *names], rows)
    if rows := [
        [r["ranker"], _number(r["macro"]["spearman"], 3), _number(r["macro"]["uas_lost"])]
        for r in result["rankers"]
    ]:
        yield Table("Rankers against the true ranking", ["ranker", "Spearman", "UAS lost"], rows)


def subject(result: Json) -> str:
    """The treebanks with their languages, and the profile. Earlier releases stored less."""

    def described(name: str, facts: Json) -> str:
        language = (facts.get("language") or {}).get("name", facts["lang"])
        return f"{name} ({language})" if language else name

    treebanks = ", ".join(described(*each) for each in result["treebanks"].items())
    profile = f', with the profile "{result["profile"]}"' if result.get("profile") else ""
    used = sum(facts.get("translations_used", 0) for facts in result["treebanks"].values())
    translations = f"The translations of {counted(used, 'sentence')}" if used else "No translations"
    return f"Scored on {treebanks}{profile}. {translations} were used."


def _averages(result: Json) -> Table:
    methods, count = result["results"], len(result["treebanks"])
    best = max(methods, key=lambda method: (not method["oracle"], method["macro"]["uas"]))["method"]
    header = ["method", "UAS", "95% interval", "LAS"]
    header += ["micro UAS", "micro LAS"] * (count > 1)
    header += [f"against {best}", "wins", "p"] * (len(methods) > 1)
    rows = []
    for method in methods:
        low, high = map(_number, method["intervals"]["macro"]["uas"])
        uas, las = (_number(method["macro"][metric]) for metric in METRICS)
        row = [method["method"], uas, f"{low}-{high}", las]
        if count > 1:
            row += (_number(method["micro"][metric]) for metric in METRICS)
        if method["method"] != best:
            difference, wins, p = compare(result, method["method"], best)
            row += [f"{difference:+.2f}", f"{wins} of {count}", f"{p:.3f}"]
        rows.append(row + [""] * (len(header) - len(row)))
    words = sum(facts["words"] for facts in result["treebanks"].values())
    scope = (
        f"Macro average over {count} treebanks" if count > 1 else next(iter(result["treebanks"]))
    )
    return Table(f"{scope}, {words:,} words", header, rows)


def _optional(title: str, metrics: Mapping[Any, str], methods: list[Json]) -> Iterator[Table]:
    """A table of the methods and treebanks that have some of these metrics, if any does."""
    shown = [metric for metric in metrics if any(metric in method["macro"] for method in methods)]
    rows = []
    for method in methods:
        scopes = [(name, each) for name, each in method["treebanks"].items() if each.keys() & shown]
        scopes += [(f"{mean} average", method[mean]) for mean in MEANS if len(scopes) > 1]
        rows += [
            [method["method"], name, *(_number(figures.get(metric)) for metric in shown)]
            for name, figures in scopes
        ]
    if rows:
        yield Table(title, ["method", "treebank", *(metrics[metric] for metric in shown)], rows)


def compare(result: Json, method: str, against: str) -> tuple[float, int, float]:
    """The difference in macro UAS, the treebanks that `method` wins, and the p-value."""
    pair = next(
        c for c in result["comparisons"] if {c["method"], c["against"]} == {method, against}
    )
    uas = pair["uas"]
    if pair["method"] == method:
        return uas["difference"], uas["wins"], uas["p"]
    return 0.0 - uas["difference"], uas["losses"], uas["p"]


def share(part: int, whole: int) -> float | None:
    """In percent."""
    return round(100 * (part / whole), 2) if whole else None


def _number(value: float | None, digits: int = 2) -> str:
    return "-" if value is None else f"{value:.{digits}f}"


def as_text(result: Json) -> str:
    blocks = [f"{table.title}\n{_aligned([table.header, *table.rows])}" for table in tables(result)]
    return "\n\n".join(
        [*blocks, fill(subject(result), _WIDTH), f"signature: {result['signature']}"]
    )


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """Columns that would overflow a line go on below, under the same labels."""
    labels, *columns = zip(*rows, strict=True)
    margin = [label.ljust(max(map(len, labels))) for label in labels]
    blocks = [margin]
    for column in columns:
        width = max(map(len, column)) + 2
        if len(blocks[-1][0]) + width > _WIDTH and blocks[-1] is not margin:
            blocks.append(margin)
        blocks[-1] = [
            line + cell.rjust(width) for line, cell in zip(blocks[-1], column, strict=True)
        ]
    return "\n\n".join("\n".join(map(str.rstrip, block)) for block in blocks)
