"""No command replaces a person's annotation, unless it is forced to."""

import gzip

import pytest

from ilps.corpus.losses import losses
from ilps.reading import read
from tests.support.command import run
from tests.support.projects import RICH
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(12, head_final=True)
CHECKED = GOLD.replace("# sent_id = 2\n", "# sent_id = 2\n# ilps_status = checked\n")
TOOLBOX = "\\ref 1\n\\tx dogs bark\n\\ge dog.PL bark\n\\ft Dogs bark.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "home"))
    files = {
        "gold.conllu": GOLD,
        "rival.conllu": GOLD.replace("\tnsubj\t", "\tobl\t"),
        "tags.conllu": blanked(GOLD, 6, 7),
        "words.conllu": blanked(GOLD, 3, 6, 7),
        "checked.conllu": CHECKED,
        "story.tbt": TOOLBOX,
        "map.txt": "n NOUN\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "link.conllu").symlink_to("gold.conllu")
    (tmp_path / "packed.conllu.gz").write_bytes(gzip.compress(CHECKED.encode("utf-16")))
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refused(folder, command, lost, **options):
    before = contents(folder)
    message = run(*command.split(), status=1, **options).stderr
    assert lost in message and "--force" in message
    assert contents(folder) == before
    return message


@pytest.mark.parametrize(
    ("command", "lost"),
    [
        ("parse gold.conllu --enhanced -o link.conllu", "heads"),
        ("merge gold.conllu rival.conllu rival.conllu -o gold.conllu", "12 labels"),
        ("convert story.tbt -o story.tbt", "the original"),
        ("parse story.tbt -o story.tbt", "the original"),
        ("convert gold.conllu --tag-map map.txt -o map.txt", "map.txt"),
        ("convert gold.conllu -o checked.conllu", "1 checked sentence"),
        ("convert tags.conllu -o packed.conllu.gz", "heads"),
        ("reorder gold.conllu --like story.tbt -o story.tbt", "the original"),
        ("evaluate gold.conllu --methods fast --report gold.conllu", "12 sentences"),
    ],
)
def test_annotation_is_replaced_only_by_force(folder, command, lost):
    message, before = refused(folder, command, lost), contents(folder)
    assert ("--keep" in message) == command.startswith("parse")
    if command.startswith(("parse gold", "merge", "convert story")):
        run(*command.split(), "--force")
        assert contents(folder) != before


def test_standard_input_may_be_the_target(folder):
    with (folder / "gold.conllu").open() as file:
        refused(folder, "parse -o gold.conllu", "heads", stdin=file)


@pytest.mark.parametrize(
    "command",
    [
        "parse gold.conllu -o rival.conllu",
        "parse words.conllu -o words.conllu",
        "parse checked.conllu --keep --enhanced --confidence -o checked.conllu",
        "convert checked.conllu -o copy.conllu",
    ],
)
def test_a_command_may_run_again_over_its_own_output(folder, command):
    for _ in range(2):
        run(*command.split())
    assert all("_" not in sentence.heads for sentence in read(folder / command.split()[-1]))


def test_drafts_are_redone_around_corrections_but_not_over_them(folder):
    first = "parse words.conllu --mark-drafts --highlight -o corpus.conllu"
    run(*first.split())
    corpus = folder / "corpus.conllu"
    corpus.write_text(corpus.read_text("utf-8").replace("\tpunct\t", "\tdep\t", 1), "utf-8")
    run("parse", corpus, "--keep", "--mark-drafts", "--method", "kl", "-o", corpus)
    assert next(read(corpus)).deprels[-1] == "dep"
    refused(folder, first, "1 checked sentence")
    refused(folder, "parse corpus.conllu -o corpus.conllu", "from line 1 on")


def test_an_export_replaces_no_corrections_that_were_never_imported(folder):
    export, file = "projects export p p.conllu", folder / "p.conllu"
    run("projects", "import", "words.conllu", "--name", "p", "--no-tune")
    run(*export.split())
    file.write_text(file.read_text("utf-8").replace("\tpunct\t", "\tdep\t", 1), "utf-8")
    assert "Import it first" in refused(folder, export, "1 sentence")
    refused(folder, "projects export p story.tbt", "no CoNLL-U")
    refused(folder, "projects export p -o gold.conllu", "12 sentences")
    run("projects", "import", file)
    run(*export.split(), "--status", "checked")
    assert [sentence.deprels[-1] for sentence in read(file)] == ["dep"]
    run("projects", "export", "p", "gold.conllu", "--force")


def test_a_name_in_gz_is_compressed_and_other_archives_are_refused(folder):
    run("convert", "gold.conllu", "-o", "out.conllu.gz")
    assert gzip.decompress((folder / "out.conllu.gz").read_bytes()).decode() == GOLD
    assert "no .xz files" in run("convert", "gold.conllu", "-o", "out.xz", status=1).stderr


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("Gloss=Ana", "Gloss=Ana|Note=new", ""),
        ("Gloss=too|SpaceAfter=No", "SpaceAfter=No|Gloss=too", ""),
        ("Gloss=Ana", "_", "1 note"),
        ("\tir\t", "\t_\t", "1 lemma and 1 multiword token or empty node"),
        ("# text_en", "# text_de", "1 comment"),
    ],
)
def test_any_column_can_be_lost(old, new, lost):
    both = read(RICH + GOLD), read(GOLD + RICH.replace(old, new))
    assert losses(*both) == (lost and f"{lost}, from line 1 on")
