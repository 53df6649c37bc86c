import json

from tests.support.command import run
from tests.support.projects import GLOSSED
from tests.support.toy import blanked, toy_treebank


def test_a_project_from_its_first_text_to_its_erasure(tmp_path, monkeypatch):
    def said(*arguments, **options):
        return run("projects", *arguments, **options).stdout

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "home"))
    (tmp_path / "p.conllu").write_text(blanked(toy_treebank(3), 6, 7))
    (tmp_path / "more.txt").write_text("Dogs/n bark/v")
    assert "Would make p" in said("import", "p.conllu", "--dry-run")
    (tmp_path / "map").write_text("n NOUN\nv VERB")
    said("import", "p.conllu", "--no-tune", "--tag-map", "map")
    assert json.loads(said("add", "p", "more.txt", "--json"))["texts"][0]["first"] == 4

    export = said("export", "p")
    first, second = (export.replace("\tpunct\t", f"\tdep:{each}\t", 1) for each in "ab")
    assert "Would merge into p: 1 changed" in said(
        "import", "-", "--name", "p", "--dry-run", input=first
    )
    assert "Newly checked: 1" in said("import", "-", "--name", "p", input=first)
    assert "1 in conflict" in said("import", "-", "--name", "p", input=second)
    changed = [line[0] for line in said("conflicts", "p").split("\n") if "\tdep:" in line]
    assert changed == ["-", "+"]
    said("resolve", "p", 1, "theirs")
    said("remove", "p", "--text", "more")
    said("rename", "p", "q")
    said("delete", "q", "--yes")
    assert "restore" in run("projects", "texts", "q", status=1).stderr
    said("restore", "q")
    assert "Undid edit 5" in said("undo", "q")
    edits = json.loads(said("history", "q", "--json"))["edits"]
    assert [e["action"] for e in edits] == ["undo", "remove", "resolve", "import", "import", "add"]
    export = said("export", "q")
    assert "dep:b" in export and "# newdoc id = more\n" in export
    said("delete", "q", "--yes")
    said("erase", "q", "--yes")
    assert not list((tmp_path / "home").rglob("q*"))


def test_a_projects_settings_are_shown_changed_and_undone(tmp_path, monkeypatch):
    def settings(*options):
        return json.loads(run("projects", "settings", "p", *options).stdout)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "home"))
    (tmp_path / "map").write_text("PL Number=Pauc")
    options = ["--name", "p", "--no-tune", "--columns", "upos,head,deprel"]
    run("projects", "import", "-", *options, input=GLOSSED)
    refused = run("projects", "settings", "p", "--columns", "upos,feats", status=1)
    assert "Add head, deprel to --columns" in refused.stderr
    changed = settings("--columns", "upos,feats,head,deprel", "--gloss-map", "map")
    assert changed["gloss_map"] == {"PL": "Number=Pauc"}
    assert "\tNumber=Pauc\t" in run("projects", "export", "p").stdout
    run("projects", "undo", "p")
    assert settings() == {"columns": ["upos", "head", "deprel"], "tag_map": {}, "gloss_map": {}}


def test_a_lexicon_is_added_and_exported_without_losing_a_file(tmp_path, monkeypatch):
    def lexicon(*arguments, **options):
        return run("projects", "lexicon", "p", *arguments, **options)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "home"))
    run("projects", "import", "-", "--name", "p", "--no-tune", input="Dogs bark")
    (table := tmp_path / "words.tsv").write_text("dogs SYM\n")
    assert "dogs" in lexicon("-o", table, status=1).stderr
    assert "1 word" in lexicon("--add", table, "-o", table).stdout
    assert table.read_text("utf-8-sig") == "form\tupos\tlemma\tfeats\tgloss\ndogs\tSYM\t\t\t\n"
    assert "\tSYM\t" in run("projects", "export", "p").stdout
