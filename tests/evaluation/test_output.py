import csv
import io
import json
import re
from html.parser import HTMLParser

from pydantic import TypeAdapter

import ilps
from ilps.evaluation.report import as_html
from ilps.evaluation.result import EvaluationResult
from ilps.evaluation.tables import as_text
from ilps.evaluation.tidy import as_csv
from tests.support.command import run
from tests.support.toy import toy_treebank


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, text):
        self.texts.append(text)


def test_the_command_prints_json_and_writes_the_report(folder, pipeline, tmp_path):
    report = tmp_path / "report.html"
    options = [
        "--methods",
        "fast,ens-kl",
        "--top-k",
        2,
        "--no-punct",
        "--no-rules",
        "--by",
        "length",
    ]
    done = run("evaluate", folder, *options, "--json", "--report", report)
    same = {"top_k": 2, "punct": False, "rules": False, "by": "length", "pipeline": pipeline}
    expected = ilps.evaluate(folder, methods="fast,ens-kl", **same)
    assert json.loads(done.stdout) == expected
    assert report.read_text("utf-8") == as_html(expected)
    assert "Add the methods or-sbps and or-ilps" in as_html(expected)


def test_a_failed_run_leaves_no_report(tmp_path):
    done = run("evaluate", tmp_path / "absent", "--report", tmp_path / "report.html", status=1)
    assert "absent: cannot be read" in done.stderr
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


def test_the_api_describes_every_member_of_the_result(everything):
    assert TypeAdapter(EvaluationResult).validate_python(everything, strict=True) == everything


def test_the_table_fits_a_terminal_and_has_every_figure(everything, by_method):
    *lines, last = as_text(everything).splitlines()
    assert max(map(len, lines)) <= 100
    assert last == f"signature: {everything['signature']}"
    rows = [line.split() for line in lines if line]
    for name, method in by_method.items():
        row = next(row for row in rows if row[0] == name)
        assert [float(row[at]) for at in (1, 3)] == list(method["macro"].values())
    shown = [float(cell) for row in rows if row[0] == "cy_toy" for cell in row[1:] if "." in cell]
    assert shown == [
        m["treebanks"]["cy_toy"][key] for key in ("uas", "las") for m in by_method.values()
    ]


def test_csv_has_a_row_for_every_scope(everything, by_method):
    rows = csv.DictReader(io.StringIO(as_csv(everything)))
    found = {(row["scope"], row["name"]): row for row in rows if row["method"] == "kl"}
    kl = by_method["kl"]
    assert float(found["macro", ""]["uas_low"]) == kl["intervals"]["macro"]["uas"][0]
    assert float(found["treebank", "cy_toy"]["las"]) == kl["treebanks"]["cy_toy"]["las"]
    assert float(found["relation", "det"]["f1"]) == kl["relations"]["det"]["f1"]
    assert float(found["length", "1-10 words"]["uas"]) == kl["lengths"]["1-10"]["uas"]
    assert found["micro", ""]["signature"] == everything["signature"]


def test_the_report_has_three_charts_and_needs_nothing_else(everything, pipeline):
    html = as_html(everything)
    page = Page(html)
    assert page.tags.count("svg") == 3
    assert page.tags.count("rect") == 2 * len(pipeline.parsers)
    assert page.links == ["data:,"]
    assert "script" not in page.tags and "url(" not in html and "@import" not in html


def test_names_and_labels_stay_text(pipeline, tmp_path):
    name = '=<i a="b">&amp;'
    for file in (name, "plain"):
        (tmp_path / f"{file}.conllu").write_text(toy_treebank(3).replace("nsubj", "@<i>"))
    result = ilps.evaluate(tmp_path, methods="or-sbps,or-ilps", by="relation", pipeline=pipeline)
    page = Page(as_html(result))
    assert "i" not in page.tags
    assert name in page.texts and "@<i>" in page.texts
    assert {row["name"] for row in csv.DictReader(io.StringIO(as_csv(result)))} > {
        f"'{name}",
        "'@<i>",
    }


def test_charts_show_long_names_whole(pipeline, tmp_path):
    names = [f"fieldwork-northern-dialect-{year}" for year in (2019, 2021)]
    for name in names:
        (tmp_path / f"{name}.conllu").write_text(toy_treebank(2))
    result = ilps.evaluate(tmp_path, methods="or-sbps,or-ilps", pipeline=pipeline)
    drawn = re.findall(r"<text[^>]*>(fieldwork[^<]*)</text>", as_html(result))
    assert sorted(drawn) == sorted(2 * names)
