import re

import pytest
from playwright.sync_api import expect

from tests.page.actions import downloaded, texts, upload
from tests.support.toy import toy_treebank

GOLD = toy_treebank(20)
ONE_JOB = re.compile(r"/v1/evaluations/\w+$")


@pytest.fixture
def page(visit, service):
    return visit(service.url, "/#evaluate")


def evaluate(page, gold):
    upload(page, "<b>toy.conllu", gold.encode(), "#gold")
    page.get_by_role("button", name="Evaluate").click()


def test_an_evaluation_gives_scores_and_a_report(page, service):
    page.get_by_role("checkbox", name="msp").uncheck()
    evaluate(page, GOLD)
    report = page.get_by_role("link", name="Open the full report").get_attribute("href")
    with service.client() as client:
        results = client.get(report.removesuffix("/report")).json()["result"]["results"]
        assert downloaded(page, "Download the report")[1] == client.get(report).text
    assert texts(page, "#scores tbody th") == ["auto", "fast"]
    scores = [each["macro"][metric] for each in results for metric in ("uas", "las")]
    assert [float(shown) for shown in texts(page, "#scores td b")] == scores
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_progress_shows_until_the_job_is_cancelled(page):
    # A real job of this size would be over before it could be cancelled.
    job = {"status": "running", "progress": 0.25, "result": None, "error": None}

    def cancel(route):
        job["status"] = "cancelled"
        route.fulfill(json=job)

    page.route(re.compile(r"/v1/evaluations\?"), lambda route: route.fulfill(json={"id": "a1"}))
    page.route(ONE_JOB, lambda route: route.fulfill(json=job))
    page.route("**/v1/evaluations/a1/cancel", cancel)
    evaluate(page, GOLD)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.25")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#evaluate-status")).to_have_text("Cancelled.")
    expect(page.get_by_role("button", name="Evaluate")).to_be_enabled()


def test_a_faulty_gold_file_is_shown_at_its_line(page):
    lines = GOLD.split("\n")
    lines[3] = lines[3].rpartition("\t")[0]
    evaluate(page, "\n".join(lines))
    expect(page.locator("#evaluate-problem p")).to_contain_text("<b>toy.conllu, line 4")
    assert texts(page, "#evaluate-problem mark") == [f"4{lines[3]}"]
