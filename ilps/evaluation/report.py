"""A result as one HTML page that needs no other file, no script and no network."""

from html import escape
from importlib.resources import files
from typing import Any

from ilps.evaluation import charts
from ilps.evaluation.tables import Table, compare, subject, tables

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def as_html(result: dict[str, Any]) -> str:
    averages, *details = tables(result)
    methods = {method["method"]: method for method in result["results"]}
    parts = [f"<h1>Parser evaluation</h1><p><code>{escape(result['signature'])}</code></p>"]
    parts.append(f"<p>{escape(subject(result))}</p>")
    if warnings := result["warnings"]:
        parts.append(f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in warnings)}</ul>")
    parts += [
        _table(
            averages,
            "Scores are in percent, as the CoNLL 2018 scorer counts them. Intervals and p-values "
            "come from a paired bootstrap over the sentences of each treebank.",
        ),
        _section(
            "Methods against baselines and oracles",
            "Macro UAS, with its 95% interval. Oracles choose their parsers by the gold trees.",
            charts.methods(result["results"]),
        ),
    ]
    chart, caption = "", "Add the methods or-sbps and or-ilps for this chart."
    if {"or-sbps", "or-ilps"} <= set(methods):
        chart = charts.headroom(methods["or-sbps"], methods["or-ilps"])
        caption = (
            "The gap is the most that choosing a parser for each sentence could add. "
            "Part of it is luck, which no ranker can reach."
        )
    parts.append(_section("Best single source against best parser by sentence", caption, chart))
    chart, caption = "", "Add an oracle, which runs every parser, for this map."
    if result["parsers"]:
        chart = charts.heat_map(result["parsers"])
        caption = (
            "Each source parser's UAS (rows) on each treebank (columns). "
            "The darker a cell, the nearer it is to its treebank's best."
        )
    parts.append(_section("Sources by targets", caption, chart))
    if len(methods) > 1 and len(result["treebanks"]) > 1:
        caption = (
            "The number of treebanks on which the row's UAS is above the column's. "
            "A star marks a lead in macro UAS with p below 0.05, not corrected for the many tests."
        )
        parts.append(_table(_wins(result, list(methods)), caption))
    parts += map(_table, details)
    style = files("ilps.evaluation").joinpath("report.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>Parser evaluation</title>\n<style>{style}</style>'
        "</head>\n<body><main>\n" + "\n".join(parts) + "\n</main></body></html>\n"
    )


def _wins(result: dict[str, Any], methods: list[str]) -> Table:
    def cell(method: str, against: str) -> str:
        if method == against:
            return ""
        difference, wins, p = compare(result, method, against)
        return f"{'*' if difference > 0 and p < 0.05 else ''}{wins}"

    rows = [[method, *(cell(method, against) for against in methods)] for method in methods]
    return Table(f"Wins out of {len(result['treebanks'])} treebanks", ["method", *methods], rows)


def _section(title: str, caption: str, body: str) -> str:
    text = f"<p>{escape(caption)}</p>" if caption else ""
    figure = f'<div class="scroll" tabindex="0">{body}</div>' if body else ""
    return f"<h2>{escape(title)}</h2>{text}{figure}"


def _table(table: Table, caption: str = "") -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table.header)
    body = "\n".join(
        f'<tr><th scope="row">{escape(label)}</th>'
        f"{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for label, *cells in table.rows
    )
    markup = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return _section(table.title, caption, markup)
