"""Retake the pictures in docs/images."""

import sys
from argparse import Namespace
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from tests.page import tutorial
from tests.page.browser import chromium, find_chromium
from tests.support.projects import settled
from tests.support.server import Server, serving

IMAGES = Path(__file__).parents[2] / "docs" / "images"

# Turkish, written and annotated by a language model. A word is form/gloss/tag/head/label.
_SENTENCES = {
    "The children are playing ball in the garden.": "Çocuk-lar/child-PL/NOUN/4/nsubj "
    "bahçe-de/garden-LOC/NOUN/4/obl top/ball/NOUN/4/obj oynu-yor/play-PROG/VERB/0/root",
    "My sister bought a new book.": "Kardeş-im/sister-1SG.POSS/NOUN/5/nsubj yeni/new/ADJ/4/amod "
    "bir/INDF/DET/4/det kitap/book/NOUN/5/obj al-dı/buy-PST/VERB/0/root",
    "The door of the house is open.": "Ev-in/house-GEN/NOUN/2/nmod:poss "
    "kapı-sı/door-3SG.POSS/NOUN/3/nsubj açık/open/ADJ/0/root",
    "We will go to the village tomorrow.": "Biz/1PL/PRON/4/nsubj yarın/tomorrow/NOUN/4/obl:tmod "
    "köy-e/village-DAT/NOUN/4/obl gid-eceğ-iz/go-FUT-1PL/VERB/0/root",
    "The teacher's son drank cold water.": "Öğretmen-in/teacher-GEN/NOUN/2/nmod:poss "
    "oğl-u/son-3SG.POSS/NOUN/5/nsubj soğuk/cold/ADJ/4/amod su/water/NOUN/5/obj "
    "iç-ti/drink-PST/VERB/0/root",
    "The old man came with his dog.": "Yaşlı/old/ADJ/2/amod adam/man/NOUN/5/nsubj "
    "köpeğ-i/dog-3SG.POSS/NOUN/5/obl ile/with/ADP/3/case gel-di/come-PST/VERB/0/root",
    "I read a long story yesterday.": "Ben/1SG/PRON/6/nsubj dün/yesterday/NOUN/6/obl:tmod "
    "uzun/long/ADJ/5/amod bir/INDF/DET/5/det hikâye/story/NOUN/6/obj "
    "oku-du-m/read-PST-1SG/VERB/0/root",
    "The neighbour's cat is sleeping on the roof.": "Komşu-nun/neighbour-GEN/NOUN/2/nmod:poss "
    "kedi-si/cat-3SG.POSS/NOUN/4/nsubj çatı-da/roof-LOC/NOUN/4/obl uyu-yor/sleep-PROG/VERB/0/root",
    "Yesterday the girl wrote her friend's mother a long letter.": "Kız/girl dün/yesterday "
    "arkadaş-ı-nın/friend-3SG.POSS-GEN anne-si-ne/mother-3SG.POSS-DAT uzun/long bir/INDF "
    "mektup/letter yaz-dı/write-PST",
    "It rained a lot in the evening.": "Akşam/evening çok/much yağmur/rain yağ-dı/fall-PST",
    "My father sells bread at the market.": "Baba-m/father-1SG.POSS pazar-da/market-LOC "
    "ekmek/bread sat-ıyor/sell-PROG",
    "The birds flew to the sea.": "Kuş-lar/bird-PL deniz-e/sea-DAT uç-tu/fly-PST",
}


def pose(page: Page) -> None:
    """The Faroese example, with the first tree's least sure word picked."""
    page.get_by_role("button", name="Faroese").click()
    page.locator("#sentence-ranking").wait_for()
    words = page.locator(".card").first.locator(".word").all()
    min(words, key=lambda word: int(word.locator("text").last.inner_html().rstrip("%"))).click()
    page.evaluate("scrollTo(0, 0)")


def pose_project(page: Page, server: Server) -> None:
    """A glossed text, of which the annotated sentences have been checked, and the next is open."""
    cells = [[word.split("/") for word in [*text.split(), "./"]] for text in _SENTENCES.values()]
    sentences = [
        {"translation": translation, "words": [{"form": w[0], "gloss": w[1]} for w in words]}
        for translation, words in zip(_SENTENCES, cells, strict=True)
    ]
    annotated = [words[:-1] for words in cells if len(words[0]) > 2]
    with server.client() as client:
        made = client.post("/v1/projects?name=Turkish&lang=tr", json={"sentences": sentences})
        path, drafts = made.raise_for_status().headers["location"], []
        for number, tree in enumerate(annotated, 1):
            words = [{"form": f, "upos": t, "head": int(h), "deprel": d} for f, _, t, h, d in tree]
            root = 1 + [word["head"] for word in words].index(0)
            words.append({"form": ".", "upos": "PUNCT", "head": root, "deprel": "punct"})
            for word in words:
                word["lemma"] = word["form"].split("-")[0].lower()
            drafts.append(client.put(f"{path}/sentences/{number}", json={"words": words}).json())
        # The features are checked as the glosses state them.
        for number, draft in enumerate(drafts, 1):
            change = {"words": draft["words"], "status": "checked"}
            client.put(f"{path}/sentences/{number}", json=change)
            settled(client, path)
    page.goto(f"{server.url}/projects#Turkish/{len(annotated) + 1}")
    page.locator("#word-1 .form").click()
    page.locator('#head-options [data-value="8"]').click()
    page.locator('#label-options [data-value="nsubj"]').click()
    page.locator("#word-3 .form").click()
    page.locator("#head-options .odds").first.wait_for()
    page.wait_for_load_state("networkidle")


def save(page: Page, name: str) -> None:
    """With a palette, which makes the file much smaller."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def take_tutorial(page: Page, server: Server) -> None:
    expect.set_options(timeout=60_000)
    page.goto(server.url)
    with server.client() as client:
        editor = tutorial.start(page, client)
        tutorial.fill_the_lexicon(editor)
        page.get_by_label("Find a word or a gloss").clear()
        page.locator("#entries").get_by_text("samaki").first.click()
        page.evaluate("scrollTo(0, 0)")
        save(page, "tutorial-lexicon")
        tutorial.open_a_draft(editor)
        save(page, "tutorial-editor")
        tutorial.correct(editor)
        tutorial.preview_a_rewrite(editor)
        save(page, "tutorial-rewrite")
        tutorial.rewrite(editor)
        tutorial.release(editor)
        page.locator("#release-validation details").first.wait_for()
        page.evaluate("scrollTo(0, 0)")
        save(page, "tutorial-release")


def main(options: Namespace) -> None:
    path = find_chromium() or sys.exit("The screenshot needs Chromium or Chrome on PATH.")
    with (
        serving() as server,
        chromium(path) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 1040}, device_scale_factor=1.5)
        page.goto(server.url)
        pose(page)
        save(page, "page")
        page.set_viewport_size({"width": 1280, "height": 800})
        pose_project(page, server)
        save(page, "project")
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        take_tutorial(page, server)
    print(IMAGES)
