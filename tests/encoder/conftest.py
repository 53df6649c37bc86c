import hashlib
import json
import shutil

import pytest

import ilps
from ilps.bundle import GENERALIST_WEIGHTS, SHIPPED
from ilps.encoder.files import hashes
from ilps.layers.encoder import Encoder
from ilps.reading import read
from tests.support.toy import toy_treebank


@pytest.fixture(scope="session")
def tiny_bundle(tiny_encoder, tmp_path_factory):
    """The shipped bundle, with networks that learnt the toy languages from the tiny encoder."""
    from ilps.training.data.treebank import Treebank
    from ilps.training.loop import Run
    from ilps.training.parsers.lexical import train_lexical
    from ilps.training.recipe import LexicalSettings

    root = tmp_path_factory.mktemp("lexical")
    folder = shutil.copytree(SHIPPED, root / "bundle")
    treebanks = {
        f"{code}_toy": Treebank.encode(list(read(toy_treebank(80, seed=seed, head_final=seed % 2))))
        for seed, code in enumerate(["en", "ja", "is"])
    }
    settings = LexicalSettings(words=2000, tagger_words=12000, disguised_words=60, batch_words=150)
    run, start = Run("lexical", 0, root / "scratch"), (SHIPPED / GENERALIST_WEIGHTS).read_bytes()
    manifest = json.loads((folder / "manifest.json").read_text())
    for name, content in train_lexical(run, treebanks, settings, tiny_encoder, start).items():
        (folder / name).write_bytes(content)
        manifest["files"][name] = {"sha256": hashlib.sha256(content).hexdigest()}
    (folder / "manifest.json").write_text(json.dumps(manifest | {"encoder": hashes(tiny_encoder)}))
    return folder


@pytest.fixture(scope="session")
def tiny(tiny_bundle, tiny_encoder):
    """A pipeline that has loaded both."""
    pipeline = ilps.load(tiny_bundle, threads=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ILPS_ENCODER", str(tiny_encoder))
        pipeline.layer(Encoder).models()
    return pipeline
