"""Swagger UI fills in guesses of its own beside an example, so the examples are run there."""

import json
from urllib.parse import parse_qsl

from playwright.sync_api import expect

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
        if each.get("required") or each["schema"].get("default", "") != ""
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


def test_every_example_runs_from_top_to_bottom_as_it_is_filled_in(visit, service, client):
    def execute(block):
        with page.expect_response(lambda got: got.request.resource_type == "fetch") as got:
            block.locator(".execute").dispatch_event("click")
        assert got.value.ok, (method, path, got.value.text())
        return body_of(got.value.request)

    paths = client.get("/openapi.json").json()["paths"]
    page, ran = visit(service.url, "/docs"), []
    expect(page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))
    for block in page.locator(".opblock").all():
        method = block.locator(".opblock-summary-method").text_content().lower()
        path = block.locator("[data-path]").get_attribute("data-path")
        operation = paths[path][method]
        # No example can know the id of a job.
        if "{id}" in path or not operation.keys() & {"parameters", "requestBody"}:
            continue
        block.locator(".opblock-summary-control").dispatch_event("click")
        if path.endswith("/erase"):
            name = block.locator("[data-param-name=name] input")
            expect(name).to_have_value("")
            client.delete("/v1/projects/faroese")
            name.fill("faroese")
            name.blur()
        wait_until_filled_in(block, operation)
        for example in choose_each_example(block, operation):
            if (method, path) == ("post", "/v1/projects") and (method, path) in ran:
                # These are two ways to make one project.
                client.delete("/v1/projects/faroese")
                client.post("/v1/projects/faroese/erase")
            sent = execute(block)
            if isinstance(example, dict):
                assert example.items() <= sent.items(), (method, path)
            else:
                assert example == sent, (method, path)
            ran.append((method, path))
        block.locator(".opblock-summary-control").dispatch_event("click")
    assert len(ran) >= 30 and ("post", "/v1/projects/{name}/history/{edit}/undo") in ran
