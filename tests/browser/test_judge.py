import pytest
from playwright.sync_api import expect

from .judge_page import settled


def run(page, server, text):
    page.goto(f"{server}/kravestorm/judge?view=text")
    page.get_by_role("textbox", name="Scenario").fill(text)
    page.get_by_role("button", name="Run").click()
    page.locator("#answers").wait_for()
    settled(page)


def bens(page, zone):
    return page.locator(".final .seat", has_text="Ben").locator(
        ".zone", has=page.get_by_text(zone, exact=True)
    )


def test_a_phone_sees_the_verdict_without_scripts(page_without_scripts, live_server, worked):
    page = page_without_scripts
    run(page, live_server, worked)
    expect(page.locator(".said")).to_be_in_viewport(ratio=1)
    expect(page.locator(".said")).to_contain_text("20 to 17 HP")
    expect(bens(page, "Discard Pile")).to_contain_text("Thornback")
    expect(page.locator(".final .piece", has_text="Bog Brute")).to_contain_text("Exhausted hp 5")


def test_the_home_page_offers_the_worked_ruling(page, live_server):
    page.goto(live_server)
    page.get_by_role("link", name="Try this ruling").click()
    expect(bens(page, "Capital Zone")).to_contain_text("hp 17")


def test_the_examples_of_the_rulebook(page, live_server, book_example):
    scenario, capital, defender = book_example
    page.goto(f"{live_server}/kravestorm/judge")
    page.locator("summary", has_text="Attack damage").first.click()
    page.get_by_role("link", name=scenario.title).click()
    expect(bens(page, "Capital Zone")).to_contain_text(f"Capital hp {capital}")
    if defender:
        expect(bens(page, "Garrison")).to_contain_text(f"Exhausted hp {defender}")
    else:
        expect(bens(page, "Discard Pile").locator(".piece")).to_have_count(1)
        expect(bens(page, "Garrison").locator(".piece")).to_have_count(0)


def test_a_citation_leads_to_the_official_wording_and_back(
    page, official_server, official_client, worked
):
    run(page, official_server, worked)
    expect(page.locator(".deciding .wording").first).to_have_attribute("data-layer", "official")
    page.locator(".decisive").get_by_role("link", name="17.3.10").first.click()
    rule = official_client.get("/api/v1/kravestorm/rules/17.3.10").json
    expect(page.locator(".marked .wording").first).to_have_text(rule["official"])
    page.go_back()
    expect(page.locator(".said")).to_contain_text("20 to 17 HP")


def test_a_mistake_is_pointed_at_and_the_text_kept(page, live_server, worked):
    text = "\n" + worked.replace('with "Bog Brute"', 'with "Bog Brut"')
    run(page, live_server, text)
    mistake = page.get_by_role("alert")
    expect(mistake).to_be_in_viewport(ratio=1)
    expect(mistake).to_contain_text("Line 17, column 24")
    expect(mistake.locator("pre")).to_have_text('Ana attacks Ben with "^Bog Brut"')
    expect(mistake).to_contain_text("Did you mean “Bog Brute”?")
    expect(page.get_by_role("textbox", name="Scenario")).to_have_value(text)


@pytest.mark.parametrize(
    ("server", "scheme", "width"),
    [("live_server", "light", 1200), ("official_server", "dark", 360)],
)
@pytest.mark.parametrize("scenario", ["gamble", "unsettled", "illegal", None])
def test_a_result_fits_and_axe_finds_nothing(
    request, page, axe_violations, server, scheme, width, scenario
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 720})
    text = request.getfixturevalue(scenario) if scenario else "game " + "x" * 80
    run(page, request.getfixturevalue(server), text)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert axe_violations(page) == []
