import re
import subprocess
import sys

import pytest

OURS = r"^/(v1/(parse|rank|parsers|methods)|udpipe/.*|healthz|metrics)$"


@pytest.fixture(scope="module")
def document(service):
    return service.get("/openapi.json").json()


@pytest.mark.parametrize("path", ["/v1/parse", "/v1/rank", "/udpipe/process"])
def test_examples_run(service, document, path):
    kinds = document["paths"][path]["post"]["requestBody"]["content"]
    keywords = {"application/json": "json", "text/plain": "content"}
    answers = [
        service.post(path, **{keywords.get(kind, "data"): example["value"]})
        for kind, content in kinds.items()
        for example in content.get("examples", {}).values()
    ]
    assert {answer.status_code for answer in answers} == {200}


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
