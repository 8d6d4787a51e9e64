import os

import pytest

from insult import InsultError
from insult.core.files import replacing


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "model"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("model", "old")]


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as partial:
        partial.write_text("new")
    assert link.is_symlink() and target.read_text() == "new"
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name, message", [(".", "is a folder"), ("no/file", "does not exist")])
def test_a_hopeless_destination_is_refused(tmp_path, name, message):
    with pytest.raises(InsultError, match=message), replacing(tmp_path / name):
        pass


def test_a_read_only_file_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "kept"
    path.touch()
    # The superuser may write whatever the file's mode.
    monkeypatch.setattr(os, "access", lambda asked, mode: asked != path)
    with pytest.raises(InsultError, match="read-only"), replacing(path):
        pass
