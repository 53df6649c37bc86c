"""The report's figures, as inline SVG. Colours and type come from the report's style sheet."""

from collections.abc import Iterable, Sequence
from html import escape
from statistics import fmean

from ilps.evaluation.tables import Json

_LEFT, _PLOT, _RIGHT, _ROW, _TOP = 170, 620, 70, 24, 52
_KINDS = {
    "ours": "ILPS, auto or fast",
    "baseline": "baseline",
    "outside": "outside system",
    "oracle": "oracle",
}


def _svg(
    label: str, width: float, height: float, parts: Iterable[str], names: Iterable[str]
) -> str:
    """The left margin grows for the longest of the rows' `names`."""
    left = min(0, _LEFT - 14 - max(map(_width, names)))
    width -= left
    return (
        f'<svg role="img" aria-label="{label}" viewBox="{left} 0 {width} {height}" '
        f'style="max-width:{width}px;min-width:{width * 0.75:.0f}px">{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, text: str, style: str = "", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" class="{style}"{more}>{escape(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line x1="{x1:.1f}" y1="{y1}" x2="{x2:.1f}" y2="{y2}" class="{style}"/>'


def _dot(x: float, y: float, style: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y}" r="5.5" class="{style}"/>'


def _width(name: str) -> int:
    """Generous, since the reader's font is not known."""
    return sum(8 if c.isascii() and not c.isupper() and c not in "mw" else 13 for c in name)


class _Axis:
    """UAS along the width of a chart, zoomed to the values. Dots need no zero, as bars would."""

    def __init__(self, values: Sequence[float]) -> None:
        self._step = 10 if max(values) - min(values) > 35 else 5
        self._low = max(0, int((min(values) - 2) // self._step) * self._step)
        self._high = min(100, int((max(values) + 2) // self._step + 1) * self._step)

    def __call__(self, value: float) -> float:
        return _LEFT + 30 + (_PLOT - 30) * (value - self._low) / (self._high - self._low)

    def frame(self, bottom: float, legend: dict[str, str]) -> list[str]:
        parts = []
        for tick in range(self._low, self._high + 1, self._step):
            parts.append(_line(self(tick), _TOP - 16, self(tick), bottom, "grid"))
            parts.append(_text(self(tick), bottom + 12, str(tick), "middle faint"))
        parts.append(_text(_LEFT - 14, bottom + 12, "UAS", "end faint"))
        x = _LEFT + 36
        for style, label in legend.items():
            parts += [_dot(x, 14, style), _text(x + 12, 14, label)]
            x += 50 + 7 * len(label)
        return parts


def headroom(single: Json, by_sentence: Json) -> str:
    """For each treebank: its best single source, and the best parser for each sentence."""
    rows = sorted(
        (scores["uas"], by_sentence["treebanks"][name]["uas"], name)
        for name, scores in single["treebanks"].items()
    )[::-1]
    if len(rows) > 1:
        rows.append((single["macro"]["uas"], by_sentence["macro"]["uas"], "macro average"))
    axis = _Axis([value for row in rows for value in row[:2]])
    bottom = _TOP + _ROW * len(rows) - 8
    legend = {"baseline": "best single source (or-sbps)", "oracle": "best by sentence (or-ilps)"}
    parts = axis.frame(bottom, legend)
    for row, (low, high, name) in enumerate(rows):
        y, weight = _TOP + _ROW * row, "strong" if 0 < row == len(rows) - 1 else ""
        parts += [
            _text(_LEFT - 14, y, name, f"end {weight}"),
            _line(axis(low), y, axis(high), y, "span"),
            _dot(axis(low), y, "baseline"),
            _dot(axis(high), y, "oracle"),
            _text(axis(low) - 10, y, f"{low:.1f}", f"end value {weight}"),
            _text(axis(high) + 10, y, f"{high:.1f}", f"value {weight}"),
        ]
    label = "Best single source against best parser by sentence"
    return _svg(label, _LEFT + _PLOT + _RIGHT, bottom + 26, parts, single["treebanks"])


def methods(results: Sequence[Json]) -> str:
    """Macro UAS with its interval: one parser at a time above, ensembles below."""
    axis = _Axis([end for result in results for end in result["intervals"]["macro"]["uas"]])
    groups: dict[str, list[Json]] = {}
    for result in sorted(results, key=lambda result: -result["macro"]["uas"]):
        merges = result["method"].startswith("ens-") or result["method"] == "auto"
        group = "Ensembles" if merges else "One parser"
        groups.setdefault("Outside systems" if result.get("outside") else group, []).append(result)
    parts, y = [], _TOP
    for title, members in sorted(groups.items(), reverse=True):
        parts.append(_text(_LEFT - 14, y, title, "end strong"))
        for result in members:
            y += _ROW
            uas, (low, high) = result["macro"]["uas"], result["intervals"]["macro"]["uas"]
            parts += [
                _text(_LEFT - 14, y, result["method"], "end"),
                _line(axis(low), y, axis(high), y, "span"),
                _dot(axis(uas), y, _kind(result)),
                _text(max(axis(high), axis(uas) + 4) + 7, y, f"{uas:.1f}", "value"),
            ]
        y += _ROW + 8
    bottom, shown = y - 16, set(map(_kind, results))
    frame = axis.frame(bottom, {kind: label for kind, label in _KINDS.items() if kind in shown})
    names = [result["method"] for result in results]
    return _svg("Macro UAS by method", _LEFT + _PLOT + _RIGHT, bottom + 26, frame + parts, names)


def _kind(result: Json) -> str:
    if result["oracle"]:
        return "oracle"
    if result.get("outside"):  # results of earlier releases do not say
        return "outside"
    return "ours" if result["method"].endswith(("ilps", "auto", "fast")) else "baseline"


def heat_map(parsers: dict[str, dict[str, float]]) -> str:
    """Each source parser's UAS on each treebank. The best source on average comes first."""
    targets = list(parsers)
    sources = list(dict.fromkeys(source for scores in parsers.values() for source in scores))
    sources.sort(key=lambda s: -fmean(scores[s] for scores in parsers.values() if s in scores))
    width, height = 34, 18
    slant = round(0.71 * max(map(_width, targets)))
    top = 20 + slant
    parts = [
        _text(_LEFT - 8, top + height * (row + 0.5), source, "end value")
        for row, source in enumerate(sources)
    ]
    for column, target in enumerate(targets):
        x, best = _LEFT + width * column, max(parsers[target].values())
        turn = f' transform="rotate(-45 {x + 14} {top - 8})"'
        parts.append(_text(x + 14, top - 8, target, "value", turn))
        for row, source in enumerate(sources):
            if source not in parsers[target]:  # it was left out for this one
                continue
            uas, y = parsers[target][source], top + height * row
            # A source fades out over the 30 points below the treebank's best.
            heat = max(0, 1 - (best - uas) / 30) ** 1.5
            light, ink = (28, "best") if uas == best else (97 - 37 * heat, "")
            parts += [
                f"<g><title>{escape(f'{source} on {target}: {uas:.2f}')}</title>",
                f'<rect x="{x}" y="{y}" width="{width - 1}" height="{height - 1}" '
                f'fill="hsl(208 62% {light:.0f}%)"/>',
                _text(x + width / 2, y + height / 2, f"{uas:.0f}", f"middle cell {ink}"),
                "</g>",
            ]
    size = (_LEFT + width * len(targets) + slant, top + height * len(sources) + 4)
    return _svg("UAS of each source parser on each treebank", *size, parts, sources)
