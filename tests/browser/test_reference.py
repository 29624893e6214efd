import pytest
from playwright.sync_api import expect

PAGES = [
    "",
    "kravestorm/",
    "kravestorm/glossary",
    "kravestorm/search?q=wasted+damage",
    "kravestorm/rules/15",
    "kravestorm/rules/17.2.1(18)",
    "kravestorm/rules/29.3.1(target-pending-event)",
    "kravestorm/rules/17.99",
    "chess/",
]


def test_from_the_home_page_to_a_rule_without_scripts(page_without_scripts, live_server):
    page = page_without_scripts
    page.goto(live_server)
    page.get_by_role("searchbox").fill("hardened")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search?q=hardened")  # The first search builds the index.
    expect(page.locator(".hit mark").first).to_have_text("Hardened")
    page.get_by_role("link", name="15.9.1").click()
    expect(page.locator(".marked")).to_contain_text("15.9.1")
    expect(page.get_by_role("heading", level=1)).to_have_text("15.9 Hardened")


@pytest.mark.parametrize("citation", ["17.3.9", "17.2.1(18)", "29.2(pierce)", "glossary(hand)"])
def test_a_page_opens_at_its_marked_place(page_without_scripts, live_server, citation):
    page_without_scripts.goto(f"{live_server}/kravestorm/rules/{citation}")
    expect(page_without_scripts.locator(".marked")).to_be_in_viewport(ratio=1)
    expect(page_without_scripts.get_by_label("Edition")).to_be_in_viewport(ratio=1)


def test_a_citation_leads_to_the_official_wording(page, official_server, official_client):
    page.goto(f"{official_server}/kravestorm/rules/17.2.6")
    page.locator(".marked [data-layer=official]").get_by_role("link", name="17.2.7").click()
    rule = official_client.get("/api/v1/kravestorm/rules/17.2.7").json
    expect(page.locator(".marked .wording").first).to_have_text(rule["official"])
    expect(page.locator(".marked .wording").last).to_contain_text("Model-written summary")


def test_the_keyboard_starts_at_a_visible_skip_link(page, live_server):
    page.goto(f"{live_server}/kravestorm/")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the content")
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")


@pytest.mark.parametrize("path", PAGES)
def test_pages_fit_a_phone_and_a_finger(page, live_server, path):
    page.goto(f"{live_server}/{path}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    controls = page.locator("button, input, nav a, .button, .chip, .rows a, .self, .steps .number")
    heights = controls.evaluate_all("all => all.map(e => e.getBoundingClientRect().height)")
    assert min(heights) >= 44


@pytest.mark.parametrize(
    ("server", "scheme", "width"),
    [("live_server", "light", 1200), ("official_server", "dark", 360)],
)
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing(request, page, axe_violations, server, scheme, width, path):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 720})
    page.goto(f"{request.getfixturevalue(server)}/{path}")
    assert axe_violations(page) == []


def test_from_a_step_to_its_question_on_a_phone(page, live_server, axe_violations):
    page.goto(f"{live_server}/kravestorm/rules/17.2.1(13)")
    expect(page.locator(".marked .open-point")).to_have_count(1)
    page.locator(".marked .open-point").click()
    expect(page.locator("#negated-side-effect h3")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []
