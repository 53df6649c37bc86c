"""The tutorial's steps lead to the release that it promises."""

import re
from zipfile import ZipFile

from tests.page import tutorial
from tests.support.docs import DOCS
from tests.support.projects import as_words, rows

PAGE = (DOCS / "tutorial" / "README.md").read_text("utf-8")


def test_the_page_shows_what_the_steps_use():
    record = re.search(r"(?ms)^\\ref.*?(?=^```)", PAGE)[0]
    assert record in tutorial.TEXT.read_text("utf-8")
    assert all(typed in PAGE for typed in (tutorial.PATTERN, tutorial.COMMAND, *tutorial.ADVERBS))


def test_from_a_glossed_text_to_a_release(page, client):
    editor = tutorial.start(page, client)
    tutorial.fill_the_lexicon(editor)
    assert [editor.stored(number)["words"][0]["upos"] for number in (4, 11, 19)] == ["ADV"] * 3
    tutorial.open_a_draft(editor)
    assert editor.arcs(4)[5] == (4, "nmod")  # the mistake that the page has the reader correct
    tutorial.correct(editor)
    tutorial.preview_a_rewrite(editor)
    tutorial.rewrite(editor)
    with ZipFile(tutorial.release(editor).path()) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}

    names = ["LICENSE.txt", "README.md", "sw_tutorial-ud-test.conllu"]
    assert sorted(files) == [f"UD_Swahili-Tutorial/{name}" for name in names]
    conllu = files[f"UD_Swahili-Tutorial/{names[-1]}"]
    assert conllu.count("nmod:poss") == 4 and "MGloss=3SG-PST-go" in conllu
    released = rows(conllu.replace("nmod:poss", "nmod"))
    assert list(map(as_words, released.values())) == list(map(as_words, tutorial.TREES.values()))
    failed = client.get(f"{editor.path}/release/validation").json()["tests"]
    assert [test for test in failed if test["level"] <= 3] == []
    client.delete(editor.path)
