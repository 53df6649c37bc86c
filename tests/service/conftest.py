import pytest

from tests.support.server import serving


@pytest.fixture(scope="session")
def server(isolated_home):
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def service(server):
    with server.client() as client:
        yield client
