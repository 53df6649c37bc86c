import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import ilps
from tests.page.actions import choose_again, downloaded, mend_on_disk, texts, upload
from tests.support.graphs import EXAMPLES, typed
from tests.support.server import serving, wait_for
from tests.support.toy import respelt, toy_treebank

GOLD = toy_treebank(20)
ADDRESS = re.compile(r"#evaluate/\w+$")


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

    expect(page.locator("#job-list tbody td").first).to_have_text("auto, fast")
    page.get_by_label("Language of all files").fill("Faroese")
    page.reload()
    expect(page.get_by_role("checkbox", name="fast")).to_be_checked()
    expect(page.get_by_role("checkbox", name="msp")).not_to_be_checked()
    expect(page.get_by_label("Language of all files")).to_have_value("Faroese")


def test_gold_graphs_are_scored_too(page, pipeline):
    evaluate(page, gold := typed(*EXAMPLES))
    expect(page.locator("#scores thead")).to_contain_text("EULAS")
    macro = ilps.evaluate(gold, pipeline=pipeline)["results"][0]["macro"]
    assert texts(page, "#scores tbody td")[2:4] == [f"{macro[m]:.2f}" for m in ("elas", "eulas")]


def test_a_job_outlasts_reloads_and_restarts_until_it_is_cancelled(visit, tmp_path):
    with serving(env={"ILPS_HOME": tmp_path}) as server:
        page = visit(server.url, "/#evaluate")
        status, fault = page.locator("#evaluate-status"), page.locator("#jobs-problem")
        page.get_by_role("checkbox", name="ens-all").check()
        evaluate(page, toy_treebank(500) * 60)  # minutes of work
        expect(page).to_have_url(ADDRESS)
        page.reload()
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.goto(f"{server.url}/healthz")
        page.go_back()
        expect(status).to_have_text("Evaluating…")
    expect(fault).to_contain_text("This page keeps trying.")

    with serving("--port", urlsplit(server.url).port, env={"ILPS_HOME": tmp_path}):
        expect(fault).to_be_hidden()
        page.get_by_role("link", name="Evaluate").click()
        expect(page.locator("#job")).to_be_hidden()
        page.locator("#job-list").get_by_role("link", name="<b>toy").click()
        page.get_by_role("button", name="Cancel").click()
        expect(status).to_have_text("Cancelled.")

        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Delete the evaluation").click()
        expect(page.locator("#jobs")).to_be_hidden()
        page.goto(f"{server.url}/#evaluate/absent")
        expect(fault).to_have_text("There is no evaluation at this address.")


def test_scores_say_what_they_are_of_and_go_when_that_changes(page, client):
    made = client.put("/v1/profiles/seen?tune=false", content=GOLD)
    wait_for(lambda: client.get(made.headers["location"]).json()["status"] == "done")
    for name, gold in [("cy_toy-ud-test", GOLD), ("mr_toy-ud-test", respelt(GOLD)), ("x", GOLD)]:
        upload(page, f"{name}.conllu", gold.encode(), "#gold")
    page.get_by_role("button", name="Remove x.conllu").click()
    page.get_by_label("Language of all files").fill("Welsh")
    page.locator("#gold-profile").focus()
    page.locator("#gold-profile").select_option("seen")
    page.get_by_role("button", name="Evaluate").click()
    expect(page).to_have_url(ADDRESS)
    page.context.set_offline(True)
    expect(page.locator("#jobs-problem")).to_contain_text("keeps trying")
    page.context.set_offline(False)

    expect(page.locator("#subject li")).to_contain_text(["cy_toyWelsh", "mr_toyWelsh"])
    expect(page.locator("#subject p")).to_have_text("With the profile seen.")
    warnings = page.locator("#scores .warnings").inner_text()
    assert 'cy_toy: The profile "seen" has learnt from 20 of these 20 sentences' in warnings
    assert "name says Marathi. Leave out “Language of all files”" in warnings
    page.locator("#gold-profile").select_option("")
    expect(page.locator("#scores")).to_be_hidden()
    page.go_back()
    expect(page.locator("#scores tbody tr")).to_have_count(3)
    client.delete("/v1/profiles/seen")


def test_a_faulty_gold_file_is_shown_at_its_line_and_can_be_mended(page, tmp_path):
    lines, problem = GOLD.split("\n"), page.locator("#evaluate-problem")
    lines[3] = lines[3].rpartition("\t")[0]
    (path := tmp_path / "toy.conllu").write_text("\n".join(lines))
    page.locator("#gold").set_input_files(path)
    page.get_by_role("button", name="Evaluate").click()
    expect(problem).to_contain_text("toy.conllu, line 4")
    assert texts(problem, "mark") == [f"4{lines[3]}"]

    mend_on_disk(path, GOLD)
    page.get_by_role("button", name="Evaluate").click()
    expect(problem).to_contain_text("toy.conllu has changed")
    choose_again(page, path)
    page.get_by_role("button", name="Evaluate").click()
    expect(page.locator("#job-title")).to_have_text("Evaluation on toy")


def test_errors_name_controls_that_the_form_has(page):
    problem = page.locator("#evaluate-problem")
    own = "1\tBørn\t_\tn\t_\t_\t2\tnsubj\t_\t_\n2\tlesa\t_\tv\t_\t_\t0\troot\t_\t_\n"
    upload(page, "old.conllu", own.encode("cp1252"), "#gold")
    page.locator("#gold-options summary").click()
    for label, value in [("File encoding", "windows-1252"), ("Tag map", "n NOUN\nv VERB")]:
        page.get_by_role("button", name="Evaluate").click()
        expect(problem).to_contain_text(f"“{label}” under More options")
        page.locator("#evaluate-form").get_by_label(label).fill(value)
    page.get_by_role("button", name="Evaluate").click()
    expect(page.locator("#job-title")).to_have_text("Evaluation on old")
