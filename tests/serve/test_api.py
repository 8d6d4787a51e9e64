import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import insult
from insult.serve import limits


def score(client, texts, **fields):
    return client.post("/v1/score", json={"texts": texts, **fields})


@pytest.fixture
def slow(serving, models, monkeypatch):
    """A server whose model is too slow for the event loop, and is held up by the text "wait"."""
    monkeypatch.setattr("insult.serve.scorer.seconds_per_character", lambda model: 1e-4)
    server = serving(models.two)
    model = server.state.slot.served.model
    server.entered, server.release, server.calls = threading.Event(), threading.Event(), []
    probabilities = model.probabilities

    def held(texts, *others):
        server.calls.append(list(texts))
        if "wait" in texts:
            server.entered.set()
            server.release.wait(60)
        if "a secret that breaks it" in texts:
            raise KeyError(texts)
        return probabilities(texts, *others)

    model.probabilities = held
    yield server
    server.release.set()


def test_a_batch_equals_predict(client, models, sample):
    texts = [*sample.texts, "", "word " * 20_000]
    results = score(client, texts).json()["results"]
    expected = insult.load(models.two).predict(texts)
    for label in ("insult", "toxic"):
        assert [r["scores"][label] for r in results] == pytest.approx(expected[f"{label}_score"])
        assert [r["flags"][label] for r in results] == expected[f"{label}_flag"].tolist()
    assert score(client, []).json() == {"model": client.model()["model"], "results": []}


def test_explanations_equal_the_models(client, models):
    texts = ["Thanks for the recipe.", "Nice 🙂 photo. You stupid idiot."]
    results = score(client, texts, explain=True).json()["results"]
    for label in ("insult", "toxic"):
        expected = insult.load(models.two).explain(texts[1], label).plain()
        assert results[1]["explanations"][label] == {k: expected[k] for k in ("sentences", "words")}
        assert expected["words"]


def test_columns_and_classes(custom, models):
    texts, columns = ["You stupid idiot."] * 3, {"days": [3, "500", None]}
    results = score(custom, texts, columns=columns, explain=True).json()["results"]
    expected = insult.load(models.custom).score(texts, "removed", columns)
    assert [result["scores"]["removed"] for result in results] == pytest.approx(expected)
    assert expected[0] > expected[1]
    assert [name for name, flag in results[0]["flags"].items() if flag] == ["removed", "kind_abuse"]
    assert list(results[0]["explanations"]) == ["removed", "kind_abuse"]
    described = custom.model()
    assert described["columns"] == ["days"] and described["thresholds"]["kind_abuse"] is None
    for wrong, said in [
        (None, "also reads"),
        ({"days": []}, "0 values"),
        ({"days": ["x"]}, "number"),
    ]:
        assert said in score(custom, ["a"], columns=wrong).json()["error"]["message"]


def test_a_quick_model_answers_between_the_slices_of_a_batch(models, monkeypatch):
    from insult.serve.metrics import Metrics
    from insult.serve.scorer import Scorer

    monkeypatch.setattr("insult.serve.scorer.seconds_per_character", lambda model: 1e-7)
    scorer, slices = Scorer(insult.load(models.two), Metrics()), []

    async def race():
        batches = [scorer.in_slices(slices.append, ["word " * 40] * 2000, 1) for _ in range(5)]
        running = asyncio.gather(*batches)
        while not slices:
            await asyncio.sleep(0)
        await scorer.probabilities("Hello")
        done_first = len(slices)
        await running
        return done_first

    assert asyncio.run(race()) <= 2 and len(slices) > 200


def test_a_slow_batch_holds_up_nothing_else(slow):
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(score, slow, ["wait"])
        assert slow.entered.wait(60)
        assert slow.analyze().status_code == slow.get("/health").status_code == 200
        assert not batch.done()
        slow.release.set()
        assert batch.result().status_code == 200


def test_waiting_comments_share_a_call_but_not_a_failure(slow, client, wait_for, caplog):
    texts = ["Thanks.", "You idiot.", "a secret that breaks it"]
    queue = slow.state.slot.served.scorer.probabilities
    with ThreadPoolExecutor(4) as pool, caplog.at_level(logging.ERROR, "insult"):
        pool.submit(slow.analyze, "wait")
        assert slow.entered.wait(60)
        responses = pool.map(slow.analyze, texts)
        wait_for(lambda: len(queue._queue) == 3)
        slow.release.set()
        *good, bad = responses
    assert sorted(slow.calls[1]) == sorted(texts)
    assert [one.json() for one in good] == [client.analyze(text).json() for text in texts[:2]]
    assert bad.json()["error"]["status"] == "INTERNAL"
    assert "KeyError" in caplog.text and "secret that" not in caplog.text + bad.text


def test_too_much_waiting_work_is_refused(monkeypatch, request):
    monkeypatch.setattr(limits, "WAITING_COMMENTS", 1)
    slow = request.getfixturevalue("slow")
    with ThreadPoolExecutor() as pool:
        pool.submit(slow.analyze, "wait")
        assert slow.entered.wait(60)
        refused = slow.analyze()
        slow.release.set()
    assert refused.status_code == 429 and refused.headers["retry-after"]
    assert slow.analyze().status_code == 200


def test_metrics(serving, models):
    from prometheus_client.parser import text_string_to_metric_families

    server = serving(models.two)
    server.analyze()
    server.analyze("")
    server.analyze("Thanks.", spanAnnotations=True)
    score(server, ["Thanks.", "You stupid idiot."])
    server.get("/private-path")
    text = server.get("/metrics").text
    families = text_string_to_metric_families(text)
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["insult_requests_total", "/v1alpha1/comments:analyze", "200"] == 2
    assert values["insult_requests_total", "/v1alpha1/comments:analyze", "400"] == 1
    assert values["insult_request_seconds_count", "/v1/score"] == 1
    assert values["insult_comments_total",] == 4
    assert values["insult_flagged_total", "insult"] == 2
    assert "private-path" not in text


def test_schemathesis_finds_no_server_error(serving, models, tmp_path):
    schemathesis = pytest.importorskip("schemathesis")
    from hypothesis import HealthCheck, given, settings
    from schemathesis.specs.openapi import checks

    server = serving(models.two, feedback=tmp_path / "verdicts.jsonl")
    schema = schemathesis.openapi.from_dict(server.get("/openapi.json").json())
    wanted = [
        schemathesis.checks.not_a_server_error,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    tried = set()
    for found in schema.get_all_operations():
        operation = found.ok()
        for mode in list(schemathesis.GenerationMode)[: 1 + (operation.method == "post")]:

            @given(operation.as_strategy(generation_mode=mode))
            @settings(
                max_examples=12,
                derandomize=True,
                database=None,
                deadline=None,
                suppress_health_check=list(HealthCheck),
            )
            def attempt(case):
                case.call_and_validate(base_url=server.url, checks=wanted)
                tried.add(case.path)

            attempt()
    assert len(tried) == 6
