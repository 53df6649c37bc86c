import re
from itertools import combinations, product
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.page.actions import (
    DOG,
    PARSING,
    annotated,
    boxes,
    downloaded,
    parse,
    percent,
    press,
    texts,
)
from tests.support.graphs import RELATIVE, typed
from tests.support.toy import blanked


def overlap(one, other):
    return all(
        one[start] < other[end] - 0.5 and other[start] < one[end] - 0.5
        for start, end in [("left", "right"), ("top", "bottom")]
    )


def assert_legible(page):
    written = boxes(page, ".tree text")
    [frame] = boxes(page, ".tree")
    assert not [pair for pair in combinations(written, 2) if overlap(*pair)]
    assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] for box in written)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_example_gives_the_trees_of_the_answer(page):
    for example in ["Faroese", "Breton", "Persian", "Plain text"]:
        answer = press(page, example)
        words = [word for sentence in answer["sentences"] for word in sentence["words"]]
        assert texts(page, ".tree .form") == [word["form"] for word in words]
        labels = [label.rstrip("?") for label in texts(page, ".tree .label")]
        assert labels == [word["deprel"] for word in words]
        assert texts(page, "#predicted-uas") == [percent(answer["predicted_uas"])]
        assert len(texts(page, "#warnings li")) == len(answer["warnings"])


def test_arcs_join_their_words_and_stack_by_nesting(page):
    heads = [4, 3, 4, 0, 7, 4, 4]  # the arc to word 5 crosses the arc to word 6
    page.locator("#more-options summary").click()
    page.get_by_label("Keep the input’s").check()
    parse(page, annotated(heads, "dislocated:mod"))
    words, arcs = boxes(page, ".word rect"), boxes(page, ".arc path")
    for dependent, head in enumerate(heads):
        first, last = sorted([dependent, head - 1 if head else dependent])
        assert words[first]["left"] < arcs[dependent]["left"] < words[first]["right"]
        assert words[last]["left"] < arcs[dependent]["right"] < words[last]["right"]
    tops = sorted({round(arc["top"]) for arc in arcs}, reverse=True)
    assert [tops.index(round(arc["top"])) + 1 for arc in arcs] == [2, 1, 1, 4, 1, 2, 3]
    assert_legible(page)


@pytest.mark.parametrize("script", ["latin", "arabic"])
@pytest.mark.parametrize("width", [1280, 340])
def test_added_edges_join_their_words_on_the_free_side(page, width, script):
    page.set_viewport_size({"width": width, "height": 900})
    page.locator("#more-options summary").click()
    page.get_by_label("Keep the input’s").check()
    page.get_by_label("Enhanced graph").select_option("enhanced")
    text = blanked(typed(RELATIVE), 8)
    text = text if script == "latin" else re.sub(r"(?m)(?<=^\d\t)\w+", "كلب", text)
    answer = parse(page, text)
    edges = answer["sentences"][0]["enhanced"]
    assert texts(page, ".edge-label") == [edge["deprel"] for edge in edges] != []
    words, lines, tips = (
        boxes(page, part) for part in (".word rect", ".edge path", ".edge polygon")
    )
    start, end = ("left", "right") if width > 600 else ("top", "bottom")
    for edge, line, tip in zip(edges, lines, tips, strict=True):
        head, dependent = words[edge["head"] - 1], words[edge["dependent"] - 1]
        assert dependent[start] < (tip[start] + tip[end]) / 2 < dependent[end]
        assert any(head[start] < line[side] < head[end] for side in (start, end))
        assert line["top"] >= head["bottom"] - 1 if width > 600 else not overlap(line, head)
    assert not any(overlap(*pair) for pair in product(boxes(page, ".edge"), boxes(page, ".arc")))
    assert_legible(page)
    page.locator(".word").nth(3).click()
    expect(page.locator(".note")).to_contain_text("In the enhanced graph it is ref of")
    assert "\t3:ref\t" in downloaded(page, "Download CoNLL-U")[1]


def test_confidence_shows_without_colour(page):
    def doubting(route):
        answer = route.fetch().json()
        for word, chance in zip(answer["sentences"][0]["words"], [0.8, 0.5, 0.49], strict=True):
            word["confidence"] = chance
        route.fulfill(json=answer)

    page.route(PARSING, doubting)
    parse(page, "Dogs/NOUN bark/VERB loudly/ADV")
    dashes = [arc.get_attribute("stroke-dasharray") for arc in page.locator(".arc path").all()]
    assert len(set(dashes)) == 3
    assert [label.endswith("?") for label in texts(page, ".label")] == [False, False, True]
    assert texts(page, ".word text:last-child") == ["80%", "50%", "49%"]


def test_long_sentences_and_narrow_screens_run_down(page):
    tree = page.locator(".tree")
    parse(page, " ".join([DOG] * 8))
    expect(tree).to_have_attribute("data-runs", "down")
    assert_legible(page)
    page.get_by_label("Words run").select_option("across")
    expect(tree).to_have_attribute("data-runs", "across")
    assert_legible(page)

    page.get_by_label("Words run").select_option("auto")
    parse(page, DOG)
    expect(tree).to_have_attribute("data-runs", "across")
    page.set_viewport_size({"width": 340, "height": 700})
    expect(tree).to_have_attribute("data-runs", "down")
    assert_legible(page)


def test_right_to_left_follows_the_majority_of_letters(page):
    parse(page, "BBC/PROPN یک/DET کتاب/NOUN خرید/VERB")
    starts = [box["left"] for box in boxes(page, ".tree .form")]
    assert starts == sorted(starts, reverse=True)
    assert_legible(page)
    page.locator(".word").first.click()
    page.keyboard.press("ArrowLeft")
    assert texts(page, ".word:focus .form") == ["یک"]


def test_the_keyboard_walks_a_tree(page):
    words = parse(page, DOG, "ens-kl")["sentences"][0]["words"]
    dependent = next(word for word in words if word["head"])
    page.get_by_role("button", name="as SVG").focus()
    for key, reached in [("Tab", 1), ("ArrowRight", 2), ("End", 8), ("ArrowUp", 7), ("Home", 1)]:
        page.keyboard.press(key)
        expect(page.locator(".word:focus")).to_have_attribute("data-id", str(reached))
    page.get_by_role("option", name=f"{dependent['form']}, {dependent['upos']}").first.click()
    page.keyboard.press("h")
    expect(page.locator(".word:focus")).to_have_attribute("data-id", str(dependent["head"]))
    for stop in (page.get_by_role("button", name="Close"), page.locator(".merge summary")):
        page.keyboard.press("Tab")
        expect(stop).to_be_focused()


def test_markup_stays_text_on_the_page_and_in_downloads(page):
    forms = ["<script>", "<img/src=x>", "</text>&amp;", "bell\a"]
    rows = [f"{at}\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n" for at, form in enumerate(forms, 1)]
    answer = parse(page, "# sent_id = <i>one</i>\n" + "".join(rows), "ens-all")
    page.locator(".word").first.click()
    assert texts(page, ".tree .form") == forms
    expect(page.locator(".note")).to_contain_text("<script>")
    expect(page.locator(".card header")).to_contain_text("<i>one</i>")
    expect(page.locator("main :is(script, img, i)")).to_have_count(0)

    name, source = downloaded(page, "as SVG")
    drawing = ElementTree.fromstring(source)
    assert name == "sentence-1.svg"
    assert [each.text for each in drawing.iterfind(".//*[@class='form']")] == [*forms[:3], "bell�"]
    kinds = {each.tag.removeprefix("{http://www.w3.org/2000/svg}") for each in drawing.iter()}
    assert kinds == {"svg", "g", "rect", "text", "path", "polygon"}
    assert downloaded(page, "Download CoNLL-U") == ("sentences.parsed.conllu", answer["conllu"])


def test_the_plain_text_example_is_tagged_rightly(page):
    sentences = press(page, "Plain text")["sentences"]
    assert [" ".join(word["upos"] for word in each["words"]) for each in sentences] == [
        "PRON AUX VERB DET NOUN ADP DET NOUN SCONJ DET NOUN AUX ADJ PUNCT",
        "DET NOUN VERB DET ADJ NOUN ADP DET NOUN PUNCT",
    ]
    roots = [word["form"] for each in sentences for word in each["words"] if not word["head"]]
    assert roots == ["visit", "found"]


@pytest.mark.parametrize(("width", "height", "copies"), [(1280, 800, 1), (375, 667, 4)])
def test_the_votes_cover_nothing_and_close(page, width, height, copies):
    page.set_viewport_size({"width": width, "height": height})
    parse(page, " ".join([DOG] * copies), "ens-all")
    for word in (page.locator(".word").nth(2), page.locator(".word").last):
        word.click()
        expect(page.locator(".note")).to_be_in_viewport(ratio=0.99)
        expect(word).to_be_in_viewport(ratio=0.9)
        assert not overlap(*boxes(page, ".note, .figure > .scrolls"))
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".note")).to_be_empty()
    word.click()
    page.keyboard.press("Escape")
    expect(page.locator(".note")).to_be_empty()


def test_brackets_open_towards_their_words_in_either_direction(page):
    def bracket(text):
        parse(page, text)
        drawn = page.locator(".tree .form", has_text="(")
        saved = ElementTree.fromstring(downloaded(page, "as SVG")[1])
        [written] = [each for each in saved.iter() if each.text == "("]
        return drawn.evaluate("each => getComputedStyle(each).direction"), written.get("direction")

    assert bracket("او/PRON (/PUNCT دختر/NOUN )/PUNCT آمد/VERB") == ("rtl", "rtl")
    assert bracket("She/PRON (/PUNCT Ann/PROPN )/PUNCT came/VERB") == ("ltr", "ltr")
