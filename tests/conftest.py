import os
import shutil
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


@pytest.fixture(scope="session")
def sample():
    """The shipped sample of 600 labelled comments."""
    from insult.stack.config import DataSettings
    from insult.stack.dataset import Dataset
    from insult.tables.reading import read_table

    return Dataset.of_table(read_table(ROOT / "examples/train.csv"), DataSettings())


@pytest.fixture(scope="session")
def sample_corpus(sample):
    """The sample, with tags and dependencies."""
    from insult.text.annotator import Annotator, TextSettings

    return Annotator.fit(TextSettings(), sample.texts, syntax=True)[1]


@pytest.fixture(scope="session")
def sample_model(sample):
    """`fast`, trained on the sample."""
    from insult.stack.config_file import load_config
    from insult.stack.training import train

    return train(load_config("fast"), sample)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)
