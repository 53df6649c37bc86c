import gzip
import io

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.page.actions import DOG, PARSING, downloaded, parse, texts, upload

BAD = f"{DOG}\n{DOG}\n<b>Cats/NOUN purr/VERBB ./PUNCT\n{DOG}\n"


def workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in [("Word", "POS"), ("Børnini", "NOUN"), ("lesa", "VERB")]:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def test_options_reach_the_service(page):
    page.locator("#method").select_option("ens-l2v")
    page.get_by_label("Parsers (k)").fill("3")
    assert "lang" in parse(page, DOG)["detail"]
    expect(page.locator("#parse-problem")).to_contain_text("L2V")

    page.locator("#lang").fill("Faroese")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Tag map").fill("n NOUN\nv VERB")
    answer = parse(page, "Hundar/n goyggja/v")
    assert (answer["method"], len(answer["sentences"][0]["parsers"])) == ("ens-l2v", 3)
    assert texts(page, ".word text:nth-of-type(2)") == ["NOUN", "VERB"]
    expect(page.locator("#parse-problem")).to_be_hidden()

    assert "top_k" not in str(parse(page, DOG, "fast")["warnings"])
    expect(page.get_by_label("Parsers (k)")).to_be_disabled()


def test_a_stored_profile_can_be_chosen(visit, service):
    with service.client() as client:
        profile = {"sentences": ["Hundar/n goyggja/v"], "tag_map": {"n": "NOUN", "v": "VERB"}}
        client.put("/v1/profiles/faroese", json=profile).raise_for_status()
    page = visit(service.url)
    page.locator("#profile").select_option("faroese")
    parse(page, "Kettur/n sova/v")
    assert texts(page, ".word text:nth-of-type(2)") == ["NOUN", "VERB"]


def test_files_are_sent_as_bytes(page):
    text = "Børnini/NOUN lesa/VERB\n"
    for name, content in [
        ("notes.xlsx", workbook()),
        ("notes.txt", text.encode("utf-16")),
        ("notes.txt.gz", gzip.compress(text.encode())),
    ]:
        upload(page, name, content)
        parse(page)
        assert texts(page, ".tree .form") == ["Børnini", "lesa"]
    assert downloaded(page, "Download CoNLL-U")[0] == "notes.parsed.conllu"

    page.get_by_role("button", name="Remove").click()
    assert len(parse(page, DOG)["sentences"][0]["words"]) == 8


def test_an_error_points_at_its_line(page):
    line = BAD.splitlines()[2]
    parse(page, BAD)
    [message] = texts(page, "#parse-problem p")
    assert "VERBB" in message and "“Tag map” under More options" in message
    assert texts(page, "#parse-problem mark") == [f"3{line}"]
    page.get_by_role("button", name="Go to line 3").click()
    selection = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert page.locator("#text:focus").evaluate(selection) == line

    upload(page, "bad.txt.gz", gzip.compress(BAD.replace("purr", "mew").encode("utf-16")))
    parse(page)
    expect(page.locator("#parse-problem mark")).to_contain_text("mew/VERBB")


def test_skipped_sentences_are_shown_and_sorted_first(page):
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Skip bad sentences").check()
    parse(page, BAD)
    expect(page.locator("#warnings")).to_contain_text("Skipped a sentence: line 3")
    expect(page.locator("#counts")).to_contain_text("1 sentence skipped")
    page.get_by_label("Order").select_option("doubt")
    expect(page.locator(".card:first-child .skipped")).to_contain_text("VERBB")
    expect(page.locator(".tree")).to_have_count(3)


def test_a_service_that_has_gone_is_named(page):
    page.route(PARSING, lambda route: route.abort())
    page.get_by_role("button", name="Faroese").click()
    expect(page.locator("#parse-problem")).to_contain_text("does not answer")
    expect(page.locator("#parse-status")).to_be_empty()
