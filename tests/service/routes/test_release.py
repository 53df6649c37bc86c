import io
from zipfile import ZipFile

from tests.projects.release.helpers import NAMED, TEST_FILE, block
from tests.support.projects import make


def test_answers_stay_until_withdrawn_and_a_release_is_a_zip(service):
    project = make(service, "released", block(1) + block(2, "Cats sleep"), checked=True)
    path = f"{project}/release"
    assert service.post(path).json()["field"] == "treebank"
    assert service.put(path, json={"folder": "/tmp"}).status_code == 422
    assert service.put(path, json={"genre": "tales"}).json()["field"] == "genre"
    service.put(path, json=NAMED | {"genre": "Spoken, fiction", "license": "CC BY 4.0"})
    details = service.put(path, json={"license": ""}).json()["details"]
    assert (details["genre"], details["license"]) == ("spoken fiction", "")

    names = ZipFile(io.BytesIO(service.post(path).content)).namelist()
    assert names == [f"UD_Faroese-Tales/{n}" for n in ("README.md", "LICENSE.txt", TEST_FILE)]
    assert [each["sentences"] for each in service.get(path).json()["releases"]] == [2]
    service.delete(project)
