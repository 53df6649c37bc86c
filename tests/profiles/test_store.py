import json
import threading
from dataclasses import replace

import pytest

import ilps
from ilps.profiles.file import FORMAT
from ilps.profiles.store import ProfileStore
from ilps.reading import read
from tests.support.command import run
from tests.support.toy import blanked, toy_treebank

TAGGED = blanked(toy_treebank(20), 6, 7)


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "a\\b", "/abs", "..", ".hidden", "", "a\n", "x" * 65]
)
def test_names_stay_in_their_folder(pipeline, name):
    with pytest.raises(ilps.OptionError, match="cannot name a profile"):
        ilps.adapt(TAGGED, name=name, pipeline=pipeline)


def test_the_commands_copy_a_profile_between_homes(tmp_path, monkeypatch):
    def names():
        return [p["name"] for p in json.loads(run("profiles", "list", "--json").stdout)["profiles"]]

    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "first"))
    assert "20 sentences" in run("adapt", "-", "--name", "Føroyskt", input=TAGGED).stdout
    parsed = run("parse", "--profile", "Føroyskt", input="le kalo kantis.").stdout
    run("profiles", "export", "Føroyskt", file := tmp_path / "copy.profile")

    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "second"))
    run("profiles", "import", file)
    assert "--replace" in run("profiles", "import", file, status=1).stderr
    assert names() == ["copy"]
    assert run("parse", "--profile", "copy", input="le kalo kantis.").stdout == parsed
    run("profiles", "delete", "copy")
    assert names() == []


def test_damaged_and_newer_profiles_are_refused(pipeline, tmp_path):
    ilps.adapt(TAGGED, name="good", pipeline=pipeline)
    store, good = ProfileStore(tmp_path), pipeline.profiles.get("good")
    packed = good.pack()
    for damaged in (packed[:-100], packed[:2000] + b"\0\0\0" + packed[2003:], b""):
        store.path("bad").write_bytes(damaged)
        with pytest.raises(ilps.StorageError, match="damaged"):
            store.get("bad")
    store.save(replace(good, format=FORMAT + 1))
    with pytest.raises(ilps.StorageError, match="Upgrade"):
        store.get("good")


def test_replacing_a_profile_in_use(pipeline):
    versions, answers = [], []
    for head_final in (False, True):
        text = blanked(toy_treebank(30, head_final=head_final), 6, 7)
        ilps.adapt(text, name="live", pipeline=pipeline)
        versions.append(pipeline.profiles.get("live"))
        answers.append(pipeline.parse(["a/NOUN b/ADP c/NOUN"], profile="live")[0].confidences)
    assert answers[0] != answers[1]
    writer = threading.Thread(
        target=lambda: [pipeline.profiles.save(replace(version)) for version in versions * 15]
    )
    writer.start()
    while writer.is_alive():
        assert pipeline.parse(["a/NOUN b/ADP c/NOUN"], profile="live")[0].confidences in answers


def test_review_lists_the_doubtful_sentences_that_are_not_corrected(pipeline):
    odd = "".join(f"{i}\tw\t_\t{t}\t_\t_\t_\t_\t_\t_\n" for i, t in enumerate(["X", "PART"] * 4, 1))
    text = toy_treebank(3) + TAGGED + odd + "\n"
    listed = json.loads(run("review", "--keep", "--json", "-n", 50, input=text).stdout)["sentences"]
    assert listed[0]["sentence"] == 24
    assert sorted(entry["sentence"] for entry in listed) == list(range(4, 25))
    probabilities = pipeline.parse(text)[-1].confidences
    doubtful = " ".join(str(word) for word, chance in enumerate(probabilities, 1) if chance < 0.5)
    marked = run("review", "--conllu", "-n", 1, input=text).stdout
    assert marked.startswith(f"# highlight deprels = {doubtful}\n")


def test_reviewed_conllu_plus_keeps_its_header_first():
    text = "# global.columns = ID FORM UPOS\n1\ta\tNOUN\n\n1\tb\tX\n2\tc\tPART\n3\td\tX\n\n"
    reviewed = run("review", "--conllu", input=text).stdout
    assert [list(sentence.forms) for sentence in read(reviewed)] == [["b", "c", "d"], ["a"]]


def test_a_name_that_the_disk_takes_for_another_replaces_nothing(pipeline):
    """A hard link stands in for a disk that ignores case."""
    ilps.adapt(TAGGED, name="twin", pipeline=pipeline)
    path = pipeline.profiles.path("twin")
    if not (other := path.with_name("Twin.profile")).exists():
        other.hardlink_to(path)
    with pytest.raises(ilps.OptionError, match='cannot tell "Twin" from "twin"'):
        ilps.adapt(TAGGED, name="Twin", pipeline=pipeline)
    other.unlink()


@pytest.mark.parametrize("name", ["aux", "CON", "nul.2", "com1"])
def test_windows_devices_cannot_name_a_profile(tmp_path, monkeypatch, name):
    store = ProfileStore(tmp_path)
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(ilps.OptionError, match="for a device"):
        store.path(name)
    assert store.path(f"{name[:3]}x").parent == store.folder
