"""Swagger UI fills in guesses of its own beside an example, so the examples are run there."""

import json
from urllib.parse import parse_qsl

from playwright.sync_api import expect

# No example can know the id of a job or of an edit.
UNKNOWABLE = ("{id}", "{edit}")
FORM = "application/x-www-form-urlencoded"


def choose_each_example(block, operation):
    """Yields the body that the form should then send."""
    content = operation.get("requestBody", {}).get("content", {})
    if not content:
        yield None
    for kind, described in content.items():
        examples = described.get("examples", {})
        if examples and kind != next(iter(content)):
            block.locator(".body-param-content-type select").select_option(kind)
        for name, example in examples.items():
            if len(examples) > 1:
                block.locator(
                    ".opblock-section-request-body .examples-select-element"
                ).select_option(name)
            yield example["value"]


def wait_until_filled_in(block, operation):
    """Swagger UI shows its button before it has resolved the schemas and set the examples."""
    fields = [
        f"[data-param-name={each['name']}] :is(input, select)"
        for each in operation.get("parameters", ())
        if each.get("required") or "default" in each["schema"]
    ]
    if content := operation.get("requestBody", {}).get("content"):
        fields.append("[data-property-name=data] input" if FORM in content else "textarea")
    for field in fields:
        expect(block.locator(field).first).not_to_have_value("")


def body_of(request):
    kind, body = request.headers.get("content-type", ""), request.post_data
    if FORM in kind:
        return dict(parse_qsl(body, keep_blank_values=True))
    return json.loads(body) if "json" in kind else body


def turn_of(method, path):
    """What is in a project is removed before the project is, and only that can be restored."""
    if path.endswith(("/restore", "/erase")):
        return 3
    return 0 if method != "delete" else 2 if path.endswith("{name}") else 1


def test_every_example_runs_as_it_is_filled_in(visit, service, client):
    paths = client.get("/openapi.json").json()["paths"]
    operations = [
        (method, path, operation)
        for path, methods in paths.items()
        for method, operation in methods.items()
        if not any(part in path for part in UNKNOWABLE)
        and operation.keys() & {"parameters", "requestBody"}
    ]
    operations.sort(key=lambda each: (turn_of(*each[:2]), "/merge" in each[1]))
    page, ran = visit(service.url, "/docs"), 0
    for method, path, operation in operations:
        block = page.locator(f".opblock-{method}:has([data-path='{path}'])")
        block.locator(".opblock-summary-control").dispatch_event("click")
        wait_until_filled_in(block, operation)
        for example in choose_each_example(block, operation):
            if (method, path) == ("post", "/v1/projects") or path.endswith("/erase"):
                client.delete("/v1/projects/faroese")
            with page.expect_response(lambda got: got.request.resource_type == "fetch") as got:
                block.locator(".execute").dispatch_event("click")
            assert got.value.ok, (method, path, got.value.text())
            sent = body_of(got.value.request)
            if isinstance(example, dict):
                assert example.items() <= sent.items(), (method, path)
            else:
                assert example == sent, (method, path)
            ran += 1
        block.locator(".opblock-summary-control").dispatch_event("click")
    assert ran >= 30
