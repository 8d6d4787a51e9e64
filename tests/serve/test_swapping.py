import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import insult


@pytest.fixture
def live(models, tmp_path, monkeypatch):
    monkeypatch.setattr("insult.serve.served.POLL_SECONDS", 0.02)
    return shutil.copy(models.two, tmp_path / "live.insult")


def test_no_request_is_dropped_and_none_mixes_models(serving, models, live, wait_for):
    server, stop = serving(live), threading.Event()
    texts = ["You are wrong, you fool. " * 40] * 60
    old, new = (insult.load(path).score(texts[:1])[0] for path in (models.two, models.other))
    seen = []

    def ask(batch):
        while not stop.is_set():
            if batch:
                results = server.post("/v1/score", json={"texts": texts}).json()["results"]
                (score,) = {result["scores"]["insult"] for result in results}
            else:
                scores = server.analyze(texts[0], ["INSULT"]).json()["attributeScores"]
                score = scores["INSULT"]["summaryScore"]["value"]
            seen.append(score)

    with ThreadPoolExecutor() as pool:
        asking = [pool.submit(ask, batch) for batch in (False, True)]
        try:
            wait_for(lambda: seen)
            shutil.copy(models.other, live)
            wait_for(lambda: new in seen or any(one.done() for one in asking))
        finally:
            stop.set()
    assert [one.exception() for one in asking] == [None, None]
    assert set(seen) == {old, new} and old != new


@pytest.mark.parametrize("fault", ["cut off", "junk", "gone", "lacks a label"])
def test_a_bad_model_leaves_the_old_one_serving(serving, models, live, wait_for, fault, caplog):
    server = serving(live)
    answer, version = server.analyze().json(), server.model()["model"]
    if fault == "gone":
        live.unlink()
    elif fault == "lacks a label":
        shutil.copy(models.insult, live)
    else:
        live.write_bytes(models.other.read_bytes()[:-100] if fault == "cut off" else b"junk")
    wait_for(lambda: 'insult_model_swaps_total{result="refused"}' in server.get("/metrics").text)
    assert server.analyze().json() == answer and server.model()["stale"]
    assert f"Still serving model {version}" in caplog.text
    shutil.copy(models.other, live)
    wait_for(lambda: server.model()["model"] != version)
    assert not server.model()["stale"]
