"""The rulings log on a phone."""

from playwright.sync_api import expect

from rulesite.event.keys import Keyring, Role

from .judge_page import opened


def open_the_form(page, server, text):
    opened(page, server, text).get_by_role("button", name="Save to the log").click()


def test_save_amend_and_find(page, own_server, tmp_path, sign_in, worked, axe_violations):
    def looks_right():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.get_by_role("navigation", name="Site").bounding_box()["y"] == 0
        assert not axe_violations(page)

    sign_in(page, own_server, tmp_path)
    open_the_form(page, own_server, worked)
    looks_right()
    page.get_by_label("Judge", exact=True).fill("Ana")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved to the log.")).to_be_visible()

    page.get_by_role("link", name="Amend").click()
    expect(page.get_by_label("Judge", exact=True)).to_have_value("Ana")
    page.get_by_label("Answer").fill("Three reach it.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Version 1: Ana")).to_be_visible()
    looks_right()

    page.get_by_role("link", name="Rulings", exact=True).click()
    page.get_by_label("Search the rulings").fill("thornback")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 ruling found")).to_be_visible()
    looks_right()
    page.get_by_role("link", name="Three reach it.").click()
    page.get_by_role("link", name="Open at the table").click()
    assert "expect Ben has hp 17" in page.locator("#scenario").input_value()


def test_a_visitor_pastes_the_key_and_loses_nothing(
    page_without_scripts, own_server, tmp_path, worked
):
    page = page_without_scripts
    open_the_form(page, own_server, worked)
    page.get_by_label("Answer").fill("My own words")
    page.get_by_label("Judge", exact=True).fill("Ana")
    for key in ("mistyped", Keyring(tmp_path).current()[Role.JUDGE]):
        page.get_by_label("Judge key").fill(key)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_text("Saved to the log.")).to_be_visible()
    expect(page.locator(".log-answer")).to_have_text("My own words")
