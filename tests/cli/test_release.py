import json

from tests.projects.release.helpers import TEST_FILE, block, contents
from tests.support.command import run


def test_a_release_remembers_its_answers_and_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("ILPS_HOME", str(tmp_path / "home"))
    faulty = block(1, comments="# newdoc id = farm\n# speaker = Ana\n").replace(
        "advmod", "nummod:odd"
    )
    run("projects", "import", "-", "--name", "p", "--checked", "--lang", "fo", input=faulty)
    command = "projects", "release", "p", tmp_path
    assert "--treebank" in run(*command, "--license", "CC BY 4.0", status=1).stderr
    said = run(*command, "--treebank", "Tales").stdout
    for part in ("speaker (1)", "subtypes: nummod:odd (1)", "sentence 1 (1), word 1", "--contact"):
        assert part in said
    assert "go out in ids and in the names of recordings: farm.\n" in said
    files = contents(tmp_path / "UD_Faroese-Tales")
    assert set(files) == {"README.md", "LICENSE.txt", TEST_FILE}
    assert "License: CC BY 4.0\n" in files["README.md"] and "--license" not in said
    assert json.loads(run("projects", "validate", "p", "--json", status=1).stdout)["errors"] == 1
