import re
import subprocess
import sys
from itertools import chain

import pytest

from ilps.service.routes.udpipe import INPUTS, OUTPUTS, TOKENIZER_OPTIONS

OURS = r"^/(v1/(parse|rank|merge|parsers|methods)|udpipe/.*|healthz|metrics)$"


@pytest.fixture(scope="module")
def document(service):
    return service.get("/openapi.json").json()


@pytest.mark.parametrize("path", ["/v1/parse", "/v1/rank", "/v1/merge", "/udpipe/process"])
def test_examples_run(service, document, path):
    kinds = document["paths"][path]["post"]["requestBody"]["content"]
    keywords = {"application/json": "json", "text/plain": "content"}
    answers = [
        service.post(path, **{keywords.get(kind, "data"): example["value"]})
        for kind, content in kinds.items()
        for example in content.get("examples", {}).values()
    ]
    assert {answer.status_code for answer in answers} == {200}


def test_the_examples_of_projects_run_in_turn(service, document):
    def first(examples):
        return next(iter(examples.values()))["value"]

    operations = [
        (method, path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        if path.startswith("/v1/projects")
    ]
    # /docs has a section for each tag. Erasing alone has no example, since it cannot be undone.
    sections, statuses = {}, {}
    for each in operations:
        sections.setdefault(each[2]["tags"][0], []).append(each)
    *examples, erasing = chain(*sections.values())
    assert erasing[1].endswith("/erase")
    for method, path, operation in examples:
        named = {p["name"]: p for p in operation.get("parameters", ())}
        values = {n: first(p["examples"]) for n, p in named.items() if p["in"] == "path"}
        query = {n: p["example"] for n, p in named.items() if "example" in p}
        query |= {n: first(p["examples"]) for n, p in named.items() if n == "pattern"}
        body = {}
        for kind, content in list(operation.get("requestBody", {}).get("content", {}).items())[:1]:
            body = {"json" if "json" in kind else "content": first(content["examples"])}
        url = path.format_map(values)
        answer = service.request(method, url, params=query, **body)
        statuses[method, path] = answer.status_code
    assert len(statuses) == len(operations) - 1 > 20
    assert {route: status for route, status in statuses.items() if status >= 300} == {}
    service.delete("/v1/projects/faroese")


def test_the_refusal_of_other_sites_is_documented_where_it_is_given(service, document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            answer = service.request(method, path, headers={"Origin": "https://other.example"})
            assert (answer.status_code == 403) == ("403" in operation["responses"]), path


def test_every_value_of_udpipes_protocol_is_documented(document):
    fields = document["components"]["schemas"]["UdpipeRequest"]["properties"]
    for name, values in {
        "input": INPUTS,
        "output": OUTPUTS,
        "tokenizer": TOKENIZER_OPTIONS,
    }.items():
        assert set(values) <= set(re.findall(r"[\w=]+", fields[name]["description"]))


def test_every_reference_resolves(document):
    named = set(re.findall(r"#/components/schemas/([\w-]+)", str(document)))
    assert named <= document["components"]["schemas"].keys()


def test_docs_need_no_other_host(service):
    page = service.get("/docs").text
    assert "//" not in page
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert {service.get(link).status_code for link in links} == {200}


def test_schemathesis_finds_no_crash_and_no_undocumented_answer(server, tmp_path):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance"
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "15"]
    command += ["--seed", "1", "--suppress-health-check", "all", "--include-path-regex", OURS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"[1-9]\d+ generated", done.stdout)
