import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSULT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets: $INSULT_DATA, else ./data."""
    folder = Path(os.environ.get("INSULT_DATA", ROOT / "data"))
    if not (folder / "impermium").is_dir():
        pytest.skip("needs the public data: run scripts/fetch_data.py or set INSULT_DATA")
    return folder
