"""A new column takes an entry and a predictor, as ilps/corpus/columns.py says."""

import os

from tests.support.projects import make, rows, settled
from tests.support.server import serving

# Python runs this in the service and in each of its workers.
XPOS_COLUMN = """
from dataclasses import replace
from ilps.corpus.columns import COLUMNS

COLUMNS["XPOS"] = replace(COLUMNS["XPOS"], noun="subtag", predicted_as="subtags")

from ilps.pipeline.results import Tree

Tree.subtags = property(lambda tree: ["guess"] * len(tree.tags))
"""


def test_it_is_guessed_edited_stored_exported_and_imported(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(XPOS_COLUMN)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with serving(env={"PYTHONPATH": path, "ILPS_HOME": tmp_path}) as s, s.client() as client:

        def subtags(project):
            settled(client, project)
            words = client.get(f"{project}/sentences/1").json()["words"]
            return [(word["xpos"], "xpos" in word["guessed"]) for word in words]

        project = make(client, "p", "The/DET dog/NOUN barks/VERB\nCats/NOUN sleep/VERB")
        assert "xpos" in client.get(project).json()["columns"]
        assert subtags(project) == [("guess", True)] * 3

        sent = {"The": "_", "dog": "n", "barks": None}
        words = [{"form": form, "xpos": xpos} for form, xpos in sent.items()]
        assert client.put(f"{project}/sentences/1", json={"words": words}).is_success
        client.put(f"{project}/sentences/2", json={"status": "checked"})
        wanted = [("_", False), ("n", False), ("guess", True)]
        assert subtags(project) == wanted

        exported = client.get(f"{project}/conllu").text
        assert [row[4] for row in rows(exported)["1"]] == [value for value, _ in wanted]
        assert subtags(make(client, "copy", exported)) == wanted
