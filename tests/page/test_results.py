import re

from playwright.sync_api import expect

from tests.page.actions import DOG, PARSING, annotated, boxes, downloaded, parse, percent, texts
from tests.support.toy import toy_treebank

TOY = toy_treebank(23, head_final=True)


def ask(service, path, **members):
    with service.client() as client:
        return client.post(path, json=members).raise_for_status().json()


def titles(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.title)")


def test_pages_and_sorting_by_least_confidence(page):
    sentences = parse(page, TOY)["sentences"]
    assert texts(page, ".card h3") == [f"Sentence {number}" for number in range(1, 11)]
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Next").click()
    assert texts(page, ".card h3") == ["Sentence 21", "Sentence 22", "Sentence 23"]
    expect(page.get_by_role("button", name="Next")).to_be_disabled()

    page.get_by_label("Order").select_option("doubt")
    doubtful = sorted(sentences, key=lambda sentence: sentence["confidence"])[:10]
    assert texts(page, ".card h3") == [f"Sentence {each['sent_id']}" for each in doubtful]


def test_rankings_of_the_input_and_of_the_chosen_sentence(page, service, pipeline):
    languages = {parser.id: parser.language_name for parser in pipeline.parsers}
    ranked = ask(service, "/v1/rank", text=TOY)
    parse(page, TOY)
    page.get_by_role("heading", name="Sentence 3").click()
    expect(page.locator("#sentence-ranking h3")).to_have_text("Sentence 3")
    own = ranked["sentences"][2]["ranking"][:8]
    assert titles(page, "#sentence-ranking li")[:8] == [each["parser"] for each in own]
    assert texts(page, "#sentence-ranking .score")[:8] == [percent(each["score"]) for each in own]

    page.get_by_role("button", name="Show all").click()
    for name, each in zip(texts(page, "#input-ranking .name"), ranked["ranking"], strict=True):
        assert name.startswith(languages[each["parser"]])
    lengths = [box["width"] for box in boxes(page, "#input-ranking .bar")]
    assert lengths == sorted(lengths, reverse=True) and lengths[0] > lengths[-1]

    page.get_by_label("Ranker").select_option("kl")
    nearest = ask(service, "/v1/rank", text=TOY, ranker="kl")["ranking"][0]
    expect(page.locator("#input-ranking .score").first).not_to_contain_text("%")
    assert titles(page, "#input-ranking li")[0] == nearest["parser"]
    expect(page.locator("#ranker-hint")).to_contain_text("Shorter is better")
    expect(page.locator("#sentence-ranking")).to_have_count(0)


def test_votes_show_who_agreed_and_who_did_not(page):
    [sentence] = parse(page, f"{DOG} {DOG}", "ens-all")["sentences"]
    proposed = [set(heads) for heads in zip(*sentence["votes"].values(), strict=True)]
    disputed = [word for word in sentence["words"] if proposed[word["id"] - 1] != {word["head"]}]
    page.get_by_text(f"They disagreed on {len(disputed)} of 16 heads.").click()
    assert titles(page, ".voters li") == [each["parser"] for each in sentence["parsers"]]
    assert texts(page, ".merge tbody th") == [f"{word['form']}{word['id']}" for word in disputed]

    word = disputed[0]
    page.locator(f".word[data-id='{word['id']}']").click()
    weight = sum(
        each["weight"]
        for each in sentence["parsers"]
        if sentence["votes"][each["parser"]][word["id"] - 1] == word["head"]
    )
    shares = texts(page, ".note .share")
    assert shares[0] == percent(weight)
    assert len(shares) == len(proposed[word["id"] - 1] | {word["head"]})


def test_a_comparison_parses_the_whole_input_and_marks_what_differs(page, service):
    def arcs(answer):
        return [(word["head"], word["deprel"]) for word in answer["sentences"][1]["words"]]

    first, second = (
        arcs(parse(page, TOY, "fast")),
        arcs(ask(service, "/v1/parse", text=TOY, method="kl")),
    )
    with page.expect_request(PARSING) as sent:
        page.get_by_label("Compare sentence 2 with").select_option("kl")
    assert sent.value.post_data_json == {"text": TOY}
    expect(page.locator(".comparison .tree")).to_be_visible()
    labels = [label.rstrip("?") for label in texts(page, ".comparison .label")]
    assert labels == [deprel for _, deprel in second]
    different = sum(one != other for one, other in zip(first, second, strict=True))
    expect(page.locator(".word.different")).to_have_count(2 * different)

    page.get_by_label("Compare sentence 2 with").select_option("")
    expect(page.locator(".comparison .tree, .different")).to_have_count(0)


def test_a_comparison_has_the_enhanced_graph_too(page):
    page.locator("#more-options summary").click()
    page.get_by_label("Enhanced graph").select_option("enhanced")
    parse(page, "Dogs/NOUN bark/VERB and/CCONJ howl/VERB ./PUNCT", "auto")
    page.get_by_label("Compare sentence 1 with").select_option("fast")
    expect(page.locator(".comparison .edge")).to_have_count(1)


def test_the_charts_show_every_voter_and_a_comparison_names_its_parser(page, service, pipeline):
    voters = {each["parser"] for each in parse(page, TOY, "ens-kl")["sentences"][0]["parsers"]}
    page.get_by_label("Ranker").select_option("ilps")
    expect(page.locator("#sentence-ranking")).to_be_visible()
    for chart in ("#input-ranking", "#sentence-ranking"):
        assert set(titles(page, f"{chart} .voted")) == voters
    assert not voters <= set(titles(page, "#input-ranking li")[:8])

    [chosen] = ask(service, "/v1/parse", text=TOY, method="kl")["sentences"][0]["parsers"]
    [language] = [each.language_name for each in pipeline.parsers if each.id == chosen["parser"]]
    page.get_by_label("Compare sentence 1 with").select_option("kl")
    expect(page.locator(".comparison").first).to_contain_text(f"made this tree: {language}")


def test_a_changed_profile_is_not_shown_as_a_difference_of_methods(page, client):
    menu, place = page.locator("#profile"), "/v1/profiles/changing"
    expect(page.locator("#parse-button")).to_be_enabled()
    client.put(place, json={"sentences": [DOG]}).raise_for_status()
    menu.focus()
    menu.select_option("changing")
    parse(page, DOG)
    expect(page.locator("#used")).to_have_text("Profile: changing")

    client.put(place, json={"sentences": ["Cats/NOUN purr/VERB"]}).raise_for_status()
    page.get_by_label("Compare sentence 1 with").select_option("fast")
    expect(page.locator(".comparison")).to_contain_text("“changing” has changed since this parse")
    expect(page.locator(".comparison .tree")).to_have_count(0)
    with page.expect_response(PARSING):
        page.locator(".comparison").get_by_role("button", name="Parse again").click()
    page.get_by_label("Compare sentence 1 with").select_option("fast")
    expect(page.locator(".comparison .tree")).to_be_visible()

    client.delete(place)
    menu.focus()
    expect(menu.locator("option:checked")).to_have_text("changing (deleted)")


def test_kept_heads_are_not_passed_off_as_predicted(page):
    page.locator("#more-options summary").click()
    page.get_by_label("Keep the input’s").check()
    gold = annotated([2, 0, 2])
    parse(page, gold)
    expect(page.locator("#counts")).to_contain_text("every head was kept from the input")
    assert not re.search("%|parsed by", page.locator("#summary").inner_text())
    assert texts(page, ".word text:last-child") == ["kept"] * 3

    guessed = parse(page, gold.replace("2\tdep", "_\t_", 1))["sentences"][0]["words"][0]
    expect(page.locator("#counts")).to_contain_text("2 heads kept from the input")
    assert texts(page, "#predicted-uas") == [percent(guessed["confidence"])]


def test_the_controls_follow_the_latest_parse_alone(page):
    parse(page, f"{DOG}\n" * 25)
    latest = parse(page, "Cats/NOUN purr/VERB\n" * 12)
    page.get_by_role("button", name="Next").click()
    assert texts(page, ".card h3") == ["Sentence 11", "Sentence 12"]
    assert downloaded(page, "Download CoNLL-U")[1] == latest["conllu"]
