"""The two pages in a real browser."""

import pytest

HOSTILE = "🙂🙂 <img src=x onerror='window.hacked=1'> <b>Nice</b> photo. 🙂 You stupid idiot."


@pytest.fixture
def expect():
    expect = pytest.importorskip("playwright.sync_api").expect
    expect.set_options(timeout=30_000)
    return expect


def visit(browser, url, **options):
    page = browser.new_page(**options)
    page.complaints, page.fetched = [], []
    page.on("console", lambda message: page.complaints.append(message.text))
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on("request", lambda request: page.fetched.append(request.url))
    page.goto(url)
    return page


@pytest.mark.parametrize("scheme, width", [("light", 1000), ("dark", 320)])
def test_it_scores_as_you_type_and_marks_words(browser, client, expect, scheme, width):
    size = {"width": width, "height": 700}
    # Once without the content security policy, so that escaping is tested alone.
    page = visit(browser, client.url, color_scheme=scheme, viewport=size, bypass_csp=width < 500)
    page.get_by_label("Comment").press_sequentially("Thanks!")
    expect(page.locator("li bdi")).to_have_text(["Thanks!"])
    assert page.locator("mark, .flagged").count() == 0

    page.fill("#text", HOSTILE)
    result = client.post("/v1/score", json={"texts": [HOSTILE], "explain": True}).json()["results"][
        0
    ]
    for label, explanation in result["explanations"].items():
        card = page.locator(f"[data-label={label}]")
        expect(card.locator("output")).to_have_text(f"{result['scores'][label]:.2f}")
        card.click()
        expect(page.locator("#explained")).to_have_text(label)
        assert explanation["words"]
        expect(page.locator("mark")).to_have_text([word["text"] for word in explanation["words"]])
        expect(page.locator("li bdi")).to_have_text([s["text"] for s in explanation["sentences"]])
    assert page.evaluate("window.hacked") is None and page.locator("li img, li b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (red < 128) == (scheme == "dark")

    page.fill("#text", "")
    expect(page.locator("#explanation")).to_be_hidden()
    assert not page.complaints and all(url.startswith(client.url) for url in page.fetched)


def test_it_asks_for_the_key_and_the_models_columns(browser, serving, models, expect):
    page = visit(browser, serving(models.custom, key="open sesame").url)
    page.fill("#text", "You stupid idiot.")
    expect(page.get_by_role("alert")).to_contain_text("API key")
    page.get_by_label("API key").fill("open sesame")
    expect(page.locator(".flagged .name")).to_have_text(["removed", "kind_abuse"])
    page.get_by_label("days").fill("many")
    expect(page.get_by_role("alert")).to_contain_text("not a number")
    assert not any("sesame" in url for url in page.fetched)


def test_the_docs_work_with_no_other_host(browser, client, expect):
    page = visit(browser, f"{client.url}/docs")
    page.get_by_text("/v1/score").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"explanations"')
    assert not page.complaints
    assert all(url.startswith((client.url, "blob:")) for url in page.fetched)
