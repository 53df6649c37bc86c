"""A new column takes an entry in the table and a predictor, as docs/architecture.md says."""

import os

from tests.support.projects import make, rows, settled
from tests.support.server import serving

# Python runs this in the service and in each of its workers.
FEATS_COLUMN = """
from dataclasses import replace
from ilps.corpus.columns import COLUMNS

COLUMNS["FEATS"] = replace(COLUMNS["FEATS"], predicted_as="features")

from ilps.pipeline.results import Tree

Tree.features = property(lambda tree: ["Guess=Yes"] * len(tree.tags))
"""


def test_it_is_guessed_edited_stored_exported_and_imported(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(FEATS_COLUMN)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with serving(env={"PYTHONPATH": path, "ILPS_HOME": tmp_path}) as s, s.client() as client:

        def features(project):
            settled(client, project)
            words = client.get(f"{project}/sentences/1").json()["words"]
            return [(word["feats"], "feats" in word["guessed"]) for word in words]

        project = make(client, "p", "The/DET dog/NOUN barks/VERB\nCats/NOUN sleep/VERB")
        assert "feats" in client.get(project).json()["columns"]
        assert features(project) == [("Guess=Yes", True)] * 3

        sent = {"The": "_", "dog": "Number=Sing", "barks": None}
        words = [{"form": form, "feats": feats} for form, feats in sent.items()]
        assert client.put(f"{project}/sentences/1", json={"words": words}).is_success
        client.put(f"{project}/sentences/2", json={"status": "checked"})
        wanted = [("_", False), ("Number=Sing", False), ("Guess=Yes", True)]
        assert features(project) == wanted

        exported = client.get(f"{project}/conllu").text
        assert [row[5] for row in rows(exported)["1"]] == [value for value, _ in wanted]
        assert features(make(client, "copy", exported)) == wanted
