from playwright.sync_api import expect

from tests.page.actions import boxes, downloaded, parse, press, texts

TEXT = "\\aa kaluma mira tonga\n\\bb dogs <b>see</b> bird\n\\ft The dogs saw a <i>bird</i>.\n"


def test_the_glossed_example_shows_glosses_and_translations(page):
    answer = press(page, "Glossed")
    first = page.locator(".card").first
    assert texts(first, ".gloss") == ["small", "child-PL", "garden-LOC", "ball", "play-PROG"]
    assert texts(first, ".translation") == [answer["sentences"][0]["translation"]]
    assert "model-written" in page.locator("#input-hint").text_content()
    assert "glossed child-PL" in first.locator(".word").nth(1).get_attribute("aria-label")
    assert ">garden-LOC</text>" in downloaded(page, "Download sentence 1 as SVG")[1]
    for layout in ("across", "down"):
        page.locator("#layout").select_option(layout)
        forms, glosses = boxes(first, ".tree .form"), boxes(first, ".gloss")
        for form, gloss in zip(forms, glosses, strict=False):
            assert form["top"] + 10 < gloss["top"] < form["bottom"] + 10
            assert gloss["left"] < form["right"] and form["left"] < gloss["right"]
        assert boxes(first, ".translation")[0]["top"] >= boxes(first, ".tree")[0]["bottom"]


def test_an_error_names_the_control_for_tiers(page):
    parse(page, TEXT)
    assert "“Tiers or markers”" in page.locator("#parse-problem").text_content()
    page.locator("#more-options summary").click()
    page.get_by_label("Tiers or markers").fill("word=aa,gloss=bb")
    parse(page)
    assert texts(page, ".gloss") == ["dogs", "<b>see</b>", "bird"]
    assert texts(page, ".translation") == ["The dogs saw a <i>bird</i>."]


def test_a_ready_made_map_can_be_copied_from_the_error(page):
    parse(page, "Word,POS\nkalu,n\nmira,vt\n")
    offered = page.locator("#parse-problem p").inner_text().partition("\n")[2]
    assert offered == "n NOUN\nvt VERB"
    page.locator("#more-options summary").click()
    page.locator("#tag-map").fill(offered)
    assert [word["upos"] for word in parse(page)["sentences"][0]["words"]] == ["NOUN", "VERB"]


def test_a_new_project_shows_how_its_text_is_read_and_offers_other_tiers(visit, service, client):
    page = visit(service.url, "/#project")
    page.locator("#text").fill(
        "\\tx Kaluma mirako\n\\mb kalu-ma mira=ko\n\\ge dog-PL <b>see</b>=Q\n"
        "\\gn chien-PL voir=Q\n\\ft Do the dogs see?\n"
    )
    panel = page.get_by_role("region", name="How your text is read")
    expect(panel).to_contain_text("Read 1 sentence (100% translated) and 2 words (100% glossed).")
    assert texts(panel, ".read-word")[1:] == ["miramira<b>see</b>", "kokoQ"]
    for tier, gloss in (("gn", "chien-PL"), ("", "dog-PL"), ("gn", "chien-PL")):
        panel.get_by_label("Glosses").select_option(tier)
        expect(panel.locator(".read-word").first).to_contain_text(gloss)
    page.locator("#more-options summary").click()
    page.get_by_label("Clitics").select_option("keep words whole")
    expect(panel.locator(".read-word")).to_have_count(2)
    page.get_by_label("Project name").fill("previewed")
    page.get_by_role("button", name="Make the project").click()
    page.wait_for_url("**/projects#previewed*")
    expect(page.get_by_text('glosses from "gn"')).to_be_visible()
    words = client.get("/v1/projects/previewed/sentences/1").json()["words"]
    assert [word["gloss"] for word in words] == ["chien-PL", "voir=Q"]
    client.delete("/v1/projects/previewed")
