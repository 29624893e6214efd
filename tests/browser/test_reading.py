import re

import pytest
from playwright.sync_api import expect

RULE = "/kravestorm/rules/17.2.6"  # It cites 17.2.7, and names the Reaction Window.


@pytest.fixture(scope="module", autouse=True)
def index(client):
    """Built beforehand, since a script's request for results is waited for only so long."""
    client.get("/kravestorm/search?q=draw")


def citation(page):
    return page.locator(".marked .wording").get_by_role("link", name="17.2.7").first


def test_pointing_shows_a_rule_and_a_click_follows_it(page, live_server, axe_violations):
    page.set_viewport_size({"width": 1200, "height": 720})
    page.goto(live_server + RULE)
    view = page.get_by_role("dialog", name="17.2.7")
    citation(page).hover()
    expect(view).to_be_in_viewport(ratio=1)
    view.hover()
    assert axe_violations(page) == []
    expect(view).to_be_visible()
    page.mouse.move(5, 400)
    expect(view).to_be_hidden()
    citation(page).click()
    expect(page).to_have_url(re.compile(r"/rules/17\.2\.7$"))


def test_a_tap_shows_a_rule_then_a_term_and_keeps_the_page(phone, live_server, axe_violations):
    phone.emulate_media(color_scheme="dark")
    phone.goto(live_server + RULE)
    expect(citation(phone)).to_be_in_viewport()
    scrolled = phone.evaluate("scrollY")
    view = phone.get_by_role("dialog")
    citation(phone).tap()
    expect(view).to_be_in_viewport(ratio=1)
    assert axe_violations(phone) == []
    view.get_by_role("link", name="Reaction Window", exact=True).tap()
    expect(view.get_by_role("heading")).to_have_text("Reaction Window")
    view.get_by_role("button", name="Back").tap()
    expect(view.get_by_role("heading")).to_contain_text("17.2.7")
    view.get_by_role("button", name="Close").tap()
    expect(view).to_be_hidden()
    assert (phone.url, phone.evaluate("scrollY")) == (live_server + RULE, scrolled)


def test_the_keyboard_opens_closes_and_follows(page, live_server):
    page.goto(live_server + RULE)
    follow = page.get_by_role("dialog").get_by_role("link", name="Open", exact=True)
    for leave in (["Escape"], ["Tab"] * 4 + ["Shift+Tab"]):
        citation(page).press("Enter")
        expect(follow).to_be_focused()
        for key in leave:
            page.keyboard.press(key)
        expect(follow).to_be_hidden()
        expect(citation(page)).to_be_focused()
    page.keyboard.press("Enter")
    expect(follow).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/rules/17\.2\.7$"))


def test_a_citation_that_is_added_later_opens_too(phone, live_server):
    phone.goto(f"{live_server}/kravestorm/judge")
    link = '<a class="cite" href="/kravestorm/rules/17.2.1(21)">late</a>'
    phone.locator("main").evaluate("(e, link) => e.insertAdjacentHTML('afterbegin', link)", link)
    phone.get_by_role("link", name="late", exact=True).tap()
    expect(phone.get_by_role("dialog")).to_contain_text("The attack is over.")


def test_with_no_signal_the_rule_stays_on_the_screen(phone, live_server):
    phone.goto(live_server + RULE)
    phone.context.set_offline(True)
    citation(phone).tap()
    expect(phone.get_by_role("dialog")).to_contain_text("The site did not answer")
    expect(phone).to_have_url(live_server + RULE)


def test_a_view_that_the_site_lacks_leaves_a_plain_link(phone, live_server):
    phone.route("**/peek/*", lambda route: route.fulfill(status=404))
    phone.goto(live_server + RULE)
    citation(phone).tap()
    expect(phone).to_have_url(re.compile(r"/rules/17\.2\.7$"))


@pytest.mark.parametrize("clipboard", ["offered", "withheld"])
def test_copying(page, live_server, clipboard):
    if clipboard == "withheld":
        page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(live_server + RULE)
    for name, text in [("citation", "Kravestorm rule 17.2.6"), ("link", live_server + RULE)]:
        button = page.get_by_role("button", name=f"Copy {name}")
        button.click()
        expect(page.locator("[data-copied]", has_text=name)).to_be_focused()
        page.get_by_role("searchbox").press("Control+v")
        expect(page.get_by_role("searchbox")).to_have_value(text)
        page.get_by_role("searchbox").clear()


def test_without_scripts_there_is_no_dead_button(page_without_scripts, live_server):
    page_without_scripts.goto(live_server + RULE)
    expect(page_without_scripts.locator("[data-copy]").first).to_be_hidden()


def test_results_come_as_you_type_and_follow_the_keyboard(page, live_server, axe_violations):
    page.set_viewport_size({"width": 1200, "height": 720})
    page.goto(live_server + RULE)
    box, results = page.get_by_role("searchbox"), page.locator(".drop-down")
    page.keyboard.type("/peirce")
    expect(results.locator(".notes")).to_contain_text(re.compile("peirce.*Pierce"))
    expect(results.locator(".beside .hit").first).to_contain_text("Pierce")
    expect(results.locator(".rulings a").first).to_be_visible()
    assert axe_violations(page) == []
    page.keyboard.press("ArrowDown")
    expect(results.locator(".hit a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(results).to_be_hidden()
    expect(box).to_have_value("peirce")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"/rules/29\.2\(pierce\)$"))


def test_a_number_is_found_as_you_type_and_tapped(phone, live_server):
    phone.goto(live_server)
    phone.get_by_role("searchbox").press_sequentially("17.3.9")
    expect(phone.locator(".drop-down .hit .number")).to_have_text(["17.3.9"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.locator(".drop-down .hit").tap()
    expect(phone.locator(".marked")).to_contain_text("17.3.9")


def test_the_search_page_updates_in_place(page, live_server):
    page.goto(f"{live_server}/kravestorm/search?q=hardened")
    page.get_by_role("searchbox").press("ArrowDown")
    page.keyboard.press("x")
    expect(page.get_by_role("searchbox")).to_have_value(re.compile("x"))
    page.get_by_role("searchbox").fill("draw from an empty deck")
    expect(page).to_have_url(re.compile("q=draw.from.an.empty.deck"))
    expect(page.locator(".hit .related", has_text="11.4.2")).to_contain_text("Also stated in")


def test_a_failed_search_leaves_no_stale_results(page, live_server):
    page.goto(f"{live_server}/kravestorm/search?q=hardened")
    page.route("**/results?*", lambda route: route.abort())
    page.get_by_role("searchbox").fill("pierce")
    expect(page.locator("#results")).to_contain_text("got no answer")
    expect(page.locator(".hit")).to_have_count(0)


def test_how_a_turn_goes_is_one_screen(page, live_server, axe_violations):
    page.goto(f"{live_server}/kravestorm/")
    page.get_by_role("link", name="How a turn goes").click()
    expect(page.get_by_role("navigation", name="Step by step")).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []


def test_a_second_visit_downloads_no_file_again(browser, live_server, client):
    sizes = """() => performance.getEntriesByType("resource")
        .filter((each) => /\\.(js|css)$/.test(each.name)).map((each) => each.transferSize)"""
    own = "() => performance.getEntriesByType('navigation')[0].transferSize"
    with browser.new_context() as context:
        page = context.new_page()
        client.get("/kravestorm/in-action/1.1")  # Settles the page's text.
        page.goto(live_server + "/kravestorm/rules/1.1")
        first, whole = page.evaluate(sizes), page.evaluate(own)
        assert len(first) >= 10 and all(first) and sum(first) + whole < 60_000
        page.goto("about:blank")
        page.goto(live_server + "/kravestorm/rules/1.1")
        assert page.evaluate(sizes) == [0] * len(first)
        assert page.evaluate(own) <= 300 < whole  # What a browser counts for headers alone.
