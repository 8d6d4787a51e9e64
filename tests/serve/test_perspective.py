import json

import pytest

import insult

ANALYZE = "/v1alpha1/comments:analyze"
ERROR_TYPE = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"


def summary(response, attribute="TOXICITY"):
    assert response.status_code == 200, response.text
    return response.json()["attributeScores"][attribute]["summaryScore"]["value"]


def test_scores_are_the_models(client, models):
    text = "What a damn mess. 🙂"
    answer = client.analyze(text, ["TOXICITY", "INSULT"], clientToken="t-1").json()
    model = insult.load(models.two)
    scores = {}
    for name, label in {"TOXICITY": "toxic", "INSULT": "insult"}.items():
        score = {"value": pytest.approx(model.score([text], label)[0]), "type": "PROBABILITY"}
        scores[name] = {
            "summaryScore": score,
            "spanScores": [{"begin": 0, "end": 20, "score": score}],
        }
    assert scores["TOXICITY"] != scores["INSULT"]
    languages = {"languages": ["en"], "detectedLanguages": ["en"]}
    assert answer == {"attributeScores": scores, **languages, "clientToken": "t-1"}


def test_spans_count_utf16_units(client):
    sentences = ["Lovely 🙂🙂 photo, café owner.", "You are a stupid 𝐢diot.", "Thanks!"]
    text = "  ".join(sentences)
    spans = client.analyze(text, spanAnnotations=True).json()["attributeScores"]["TOXICITY"]
    units = text.encode("utf-16-le")
    cut = [units[2 * s["begin"] : 2 * s["end"]].decode("utf-16-le") for s in spans["spanScores"]]
    assert cut == sentences
    alone = [summary(client.analyze(sentence)) for sentence in sentences]
    assert [s["score"]["value"] for s in spans["spanScores"]] == pytest.approx(alone, abs=1e-5)
    assert spans["summaryScore"]["value"] == pytest.approx(summary(client.analyze(text)))


def test_scores_under_the_threshold_are_left_out(client):
    asked = {"TOXICITY": {"scoreThreshold": 0.5}, "INSULT": {"scoreThreshold": 1}}
    text = "Thanks, that helped. You stupid idiot."
    answer = client.analyze(text, requestedAttributes=asked, spanAnnotations=True).json()
    assert list(answer["attributeScores"]) == ["TOXICITY"]
    assert [span["begin"] for span in answer["attributeScores"]["TOXICITY"]["spanScores"]] == [21]


@pytest.mark.parametrize(
    "fields",
    [
        {"doNotStore": "true"},
        {"languages": []},
        {"languages": ["de", "en-GB"]},
        {"languages": None, "spanAnnotations": None, "context": None, "clientToken": None},
        {"context": {"entries": [{"text": "Hi"}]}, "sessionId": "s", "communityId": "c"},
        {"comment": {"text": "You stupid idiot.", "type": "PLAIN_TEXT"}},
        {"requestedAttributes": {"TOXICITY": {"scoreType": "PROBABILITY"}}},
        {"requestedAttributes": {"TOXICITY": None}},
    ],
)
def test_what_clients_add_is_accepted(client, fields):
    assert summary(client.analyze(**fields)) == summary(client.analyze())


def test_snake_case_without_a_content_type(client):
    body = {
        "comment": {"text": "Hi"},
        "requested_attributes": {"TOXICITY": {}},
        "client_token": "x",
    }
    assert client.post(ANALYZE, content=json.dumps(body)).json()["clientToken"] == "x"


@pytest.mark.parametrize("half", ["\ud83d", "\ude42", "\ud83d\ud83d", "\\ud83d\ud83d", "🙂\ude42"])
def test_half_an_emoji_is_still_scored(client, half):
    text = f"You stupid idiot {half}"
    body = json.dumps({"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}})
    scores = client.post(ANALYZE, content=body).json()["attributeScores"]["TOXICITY"]
    assert scores["summaryScore"]["value"] > 0.5
    assert scores["spanScores"][0]["end"] == len(text.encode("utf-16-le", "surrogatepass")) // 2


@pytest.mark.parametrize(
    "fields, kind, said",
    [
        ({"text": ""}, "COMMENT_EMPTY", "non-empty"),
        ({"comment": None}, "COMMENT_EMPTY", "non-empty"),
        ({"text": "é" * 10_240 + "a"}, "COMMENT_TOO_LONG", "20,480"),
        ({"attributes": []}, "NO_REQUESTED_ATTRIBUTES", "TOXICITY"),
        ({"languages": ["de"]}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "supports: en"),
        ({"attributes": ["TOXICITY", "THREAT"]}, "INVALID_REQUEST", "has: INSULT, TOXICITY"),
        (
            {"attributes": ["THREAT"], "dropUnsupportedAttributes": True},
            "INVALID_REQUEST",
            "THREAT",
        ),
        ({"comment": {"text": "a", "type": "HTML"}}, "INVALID_REQUEST", "comment.type"),
        ({"text": 5}, "INVALID_REQUEST", "comment.text"),
        ({"requestedAttributes": {"INSULT": {"scoreType": "RAW"}}}, "INVALID_REQUEST", "scoreType"),
    ],
)
def test_errors_have_googles_envelope(client, fields, kind, said):
    response = client.analyze(**fields)
    error = response.json()["error"]
    assert said in error.pop("message")
    details = [{"@type": ERROR_TYPE, "errorType": kind}]
    assert error == {"code": 400, "status": "INVALID_ARGUMENT", "details": details}
    assert response.status_code == 400


def test_the_longest_comment_is_scored(client):
    assert summary(client.analyze("You idiot. " * 1861 + "é" * 4 + "!", spanAnnotations=True)) > 0.5


def test_languages(client, serving, models):
    dropped = client.analyze(languages=["de"], dropUnsupportedAttributes=True).json()
    assert dropped["attributeScores"] == {} and dropped["languages"] == ["de"]
    spanish = serving(models.two, languages=["es", "pt-BR"])
    assert spanish.analyze().json()["languages"] == ["es"]
    assert spanish.analyze(languages=["pt"]).json()["languages"] == ["pt"]
    assert spanish.analyze(languages=["en"]).status_code == 400


def test_a_custom_models_labels_are_served_in_capitals(custom):
    kinds = ["KIND_ABUSE", "KIND_QUESTION", "KIND_REMARK"]
    response = custom.analyze(attributes=["TOXICITY", "REMOVED", *kinds], spanAnnotations=True)
    assert summary(response) == summary(response, "REMOVED") > 0.5
    assert sum(summary(response, kind) for kind in kinds) == pytest.approx(1)
    assert custom.analyze(attributes=["INSULT"]).status_code == 400


def test_a_remapped_attribute_leaves_its_label_reachable(serving, models):
    attributes = serving(models.two, attributes=["TOXICITY=insult"]).model()["attributes"]
    assert attributes == {"TOXICITY": "insult", "INSULT": "insult", "TOXIC": "toxic"}


def test_googles_client(serving, models, tmp_path):
    discovery = pytest.importorskip("googleapiclient.discovery")
    from googleapiclient.errors import HttpError
    from httplib2 import Http

    server = serving(models.two, key="a key/with+signs&", feedback=tmp_path / "verdicts.jsonl")

    def comments(key):
        return discovery.build(
            "commentanalyzer",
            "v1alpha1",
            developerKey=key,
            discoveryServiceUrl=f"{server.url}/$discovery/rest?version=v1alpha1",
            static_discovery=False,
            cache_discovery=False,
            http=Http(proxy_info=None),
        ).comments()

    api = comments("a key/with+signs&")
    body = {"comment": {"text": "You stupid idiot."}, "requestedAttributes": {"TOXICITY": {}}}
    assert (
        api.analyze(body=body).execute()["attributeScores"]["TOXICITY"]["summaryScore"]["value"]
        > 0.5
    )
    assert "spanAnnotations" in api.analyze.__doc__
    scores = {"TOXICITY": {"summaryScore": {"value": 1}}}
    verdict = {"comment": body["comment"], "attributeScores": scores, "clientToken": "7"}
    assert api.suggestscore(body=verdict).execute()["clientToken"] == "7"
    with pytest.raises(HttpError) as refused:
        api.analyze(body=body | {"comment": {"text": ""}}).execute()
    assert refused.value.error_details[0]["errorType"] == "COMMENT_EMPTY"
    with pytest.raises(HttpError, match="API key is not valid"):
        comments("wrong").analyze(body=body).execute()


def test_discovery_names_this_server(client, serving, models):
    path = "/$discovery/rest?version=v1alpha1"
    assert client.get(path).json()["rootUrl"] == f"{client.url}/"
    proxied = client.get(path, headers={"host": "localhost:9", "x-forwarded-proto": "https"})
    assert proxied.json()["rootUrl"] == "https://localhost:9/"
    behind = serving(models.two, public_url="https://example.org/scores")
    assert behind.get(path).json()["rootUrl"] == "https://example.org/scores/"
    assert client.get("/$discovery/rest?version=v2").status_code == 404


def test_corals_requests(serving, models, tmp_path):
    server = serving(models.two, feedback=tmp_path / "verdicts.jsonl")
    server.params = {"key": "Coral always sends one"}
    assert summary(server.analyze(doNotStore=True, languages=["en"])) > 0.5
    for number, decision in enumerate(["APPROVED", "DELETED"]):
        response = server.suggest(
            f"Comment {number}",
            {decision: 1},
            context={"entries": [{"text": json.dumps({"Coral_comment_id": number})}]},
            languages=["en"],
            communityId="Coral:https://news.example.org",
            clientToken=f"comment:{number}",
        )
        languages = {"requestedLanguages": ["en"], "detectedLanguages": ["en"]}
        assert response.json() == {"clientToken": f"comment:{number}", **languages}
    rows = map(json.loads, (tmp_path / "verdicts.jsonl").read_text().splitlines())
    assert [(row["id"], row["toxic"]) for row in rows] == [("comment:0", 0), ("comment:1", 1)]
