"""The page in a real browser."""

import pytest

from insult.cli.main import main

OPEN_ALL = "document.querySelectorAll('details').forEach(one => one.open = true)"


@pytest.fixture(scope="module")
def address(trained, tmp_path_factory):
    out = tmp_path_factory.mktemp("page") / "report.html"
    command = ["report", trained / "two.insult", "--data", trained / "old.csv", "-o", out]
    assert main([*map(str, command), "--top", "100", "--jobs", "1"]) == 0
    return out.as_uri()


def test_comments_stay_text_and_nothing_is_fetched(browser, address, rows, trained):
    # Without the content security policy, so that escaping is tested alone.
    page = browser.new_page(bypass_csp=True, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.evaluate(OPEN_ALL)
    assert requests == [address]
    assert page.evaluate("window.hacked") is None
    assert page.evaluate("document.compatMode") == "CSS1Compat"
    assert page.locator("script, img, main h1, th b, th i").count() == 0
    text = page.inner_text("body")
    for shown in (rows[0]["comment"], rows[1]["comment"], "{{ 7 * 7 }}", "\\u202e", "<b>words</b>"):
        assert shown in text
    assert str(trained) not in text
    assert "nan" not in text.split()


@pytest.mark.parametrize("scheme, width", [("light", 1200), ("dark", 340)])
def test_it_follows_the_colour_scheme_and_fits_the_screen(browser, address, scheme, width):
    page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 700})
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(address)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (red < 128) == (scheme == "dark")
    assert page.locator("figure svg").count() == 6 and not complaints


def test_a_link_opens_its_label(browser, address):
    page = browser.new_page()
    page.goto(address)
    assert not page.locator("#label-2 .tiles").is_visible()
    page.click("nav >> text=kind")
    page.locator("#label-2 .tiles").wait_for(timeout=5000)
