import pytest


@pytest.fixture(autouse=True, scope="session")
def tables(tmp_path_factory):
    """One folder of tables for all the tests, and for the processes that they start."""
    folder = tmp_path_factory.mktemp("tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLIDEBASE_TABLES", str(folder))
        yield folder
