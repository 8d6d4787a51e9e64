import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytest.importorskip("pooch")
import fetch_data  # noqa: E402

FILES = {"pets/cats.csv": b"name\nTom\n", "pets/more/dogs.csv": b"name\nRex\n", "cars/a.txt": b"a"}


class Mirror:
    """A local server laid out as GitHub's raw files are, and a manifest of what it holds."""

    def __init__(self, root):
        self.served = root / "served" / "owner" / "repo" / "abc123"
        self.served.mkdir(parents=True)
        self.requests = requests = []
        self.manifest = root / "manifest.tsv"
        lines = ["file\trepo\tcommit\tpath\tsha256"]
        for name, content in FILES.items():
            remote = name.replace("/", " #")
            (self.served / remote).write_bytes(content)
            digest = hashlib.sha256(content).hexdigest()
            lines.append(f"{name}\towner/repo\tabc123\t{remote}\t{digest}")
        self.manifest.write_text("\n".join(lines))

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *_):
                requests.append(self.path)

        handler = partial(Handler, directory=root / "served")
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)

    def fetch(self, *sets):
        url = f"http://127.0.0.1:{self.server.server_port}"
        return fetch_data.main([*sets, "--base-url", url, "--manifest", str(self.manifest)])


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("INSULT_DATA", str(tmp_path / "got"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    mirror = Mirror(tmp_path)
    threading.Thread(target=mirror.server.serve_forever, args=[0.01], daemon=True).start()
    yield mirror
    mirror.server.shutdown()
    mirror.server.server_close()


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_fetches_each_file_once(mirror, tmp_path):
    assert mirror.fetch() == mirror.fetch() == 0
    assert contents(tmp_path / "got") == FILES
    assert len(mirror.requests) == len(FILES)


def test_fetches_a_chosen_set_into_the_default_folder(mirror, tmp_path, monkeypatch):
    monkeypatch.delenv("INSULT_DATA")
    monkeypatch.chdir(tmp_path)
    assert mirror.fetch("cars") == 0
    assert contents(tmp_path / "data") == {"cars/a.txt": b"a"}


def test_a_changed_or_missing_file_is_named_and_not_kept(mirror, tmp_path, capsys):
    (mirror.served / "pets #cats.csv").write_bytes(b"changed")
    (mirror.served / "pets #more #dogs.csv").unlink()
    assert mirror.fetch() == 1
    assert contents(tmp_path / "got") == {"cars/a.txt": b"a"}
    message = capsys.readouterr().err
    assert "pets/cats.csv: SHA256" in message
    assert "pets/more/dogs.csv: 404" in message


def test_an_unknown_set_lists_the_known_ones(mirror, capsys):
    with pytest.raises(SystemExit):
        mirror.fetch("boats")
    assert "cars, pets" in capsys.readouterr().err


def test_the_manifest_describes_the_data(data):
    entries = fetch_data.read_manifest(fetch_data.MANIFEST)
    assert all(len(entry["commit"]) == 40 for entry in entries)
    for entry in entries:
        if (path := data / entry["file"]).exists():
            assert hashlib.sha256(path.read_bytes()).hexdigest() == entry["sha256"], path
